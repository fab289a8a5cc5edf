/**
 * What a reader keeps from one request to the next, so that it reads only what has changed and
 * hands on the same objects for what has not.
 *
 *   auto array = cache.get<ArrayPointer>("point/p", fileVersion, [&] { return readPressure(); });
 *
 * An entry that a request does not ask for is dropped at its end.
 */
#pragma once

#include <any>
#include <map>
#include <string>
#include <utility>

namespace simhdf
{

class ReadCache
{
public:
  /// Starts a request. Entries stay only if the `context`, on which they all depend, is the same.
  void begin(std::string context)
  {
    earlier_ = std::exchange(current_, {});
    if (context != context_)
    {
      earlier_.clear();
      context_ = std::move(context);
    }
  }

  void end() { earlier_.clear(); }

  template <class T>
  struct Entry
  {
    std::string version;
    T value{};
  };

  /// The last request's entry under `key`, or an empty one, for the caller to bring up to date.
  template <class T>
  Entry<T>& entry(const std::string& key)
  {
    current_.insert(earlier_.extract(key));
    std::any& kept = current_[key];
    auto* found = std::any_cast<Entry<T>>(&kept);
    return found != nullptr ? *found : kept.emplace<Entry<T>>();
  }

  /// The kept value if it has this `version`, which is never empty; or else a new one.
  template <class T, class Make>
  T get(const std::string& key, const std::string& version, const Make& make)
  {
    Entry<T>& kept = entry<T>(key);
    if (kept.version != version)
    {
      // The old value goes first, so that both are never in memory.
      kept = {};
      kept = {version, make()};
    }
    return kept.value;
  }

private:
  std::string context_;
  std::map<std::string, std::any> current_;
  std::map<std::string, std::any> earlier_;
};

} // namespace simhdf
