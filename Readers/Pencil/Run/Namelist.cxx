#include "Readers/Pencil/Run/Namelist.h"

#include "Library/Base/Text.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace simhdf::pencil
{
namespace
{

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view separators = " \t\r\n,=/!'\"";

class Scanner
{
public:
  explicit Scanner(std::string_view text)
    : rest_(text)
  {
  }

  /// Skips blanks and comments. False at the end of the text.
  bool findToken()
  {
    for (skipBlanks(); take('!'); skipBlanks())
    {
      until("\n");
    }
    return !rest_.empty();
  }

  void skipBlanks() { skip(rest_.find_first_not_of(blanks)); }

  bool take(char wanted)
  {
    const bool found = !rest_.empty() && rest_.front() == wanted;
    skip(found ? 1 : 0);
    return found;
  }

  std::string_view until(std::string_view stops)
  {
    const std::string_view part = rest_.substr(0, rest_.find_first_of(stops));
    skip(part.size());
    return part;
  }

  /// The quoted string that comes next, if any. Fortran doubles a quote inside a string, and may
  /// break a string across lines.
  std::string quoted()
  {
    std::string content;
    const char quote = !rest_.empty() && rest_.front() == '"' ? '"' : '\'';
    for (bool first = true; take(quote); first = false)
    {
      content.append(first ? 0 : 1, quote);
      content += until({&quote, 1});
      take(quote);
    }
    const auto isBreak = [](char letter) { return letter == '\n' || letter == '\r'; };
    content.erase(std::remove_if(content.begin(), content.end(), isBreak), content.end());
    return content.erase(content.find_last_not_of(' ') + 1);
  }

private:
  void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

  std::string_view rest_;
};

std::size_t countIn(std::string_view digits)
{
  std::size_t count = 1;
  std::from_chars(digits.data(), digits.data() + digits.size(), count);
  return std::clamp<std::size_t>(count, 1, Namelist::mostValues + 1);
}

} // namespace

Namelist::Namelist(std::string_view text)
{
  Scanner scanner(text);
  std::map<std::string, std::vector<std::string>> variables;
  std::string group;
  std::vector<std::string>* variable = nullptr;
  std::size_t next = 0;
  while (scanner.findToken())
  {
    if (scanner.take(',') || scanner.take('='))
    {
      continue;
    }
    if (const bool opens = scanner.take('&'); opens || scanner.take('/'))
    {
      group = opens ? lowerCase(std::string(scanner.until(separators))) : "";
      variable = nullptr;
      isWhole_ = !opens || group == "end";
      continue;
    }
    const std::string_view word = scanner.until(separators);
    const std::string string = scanner.quoted();
    scanner.skipBlanks();
    if (scanner.take('='))
    {
      const std::size_t subscript = std::min(word.find('('), word.size());
      variable = &variables[group + "/" + lowerCase(std::string(word.substr(0, subscript)))];
      next = subscript < word.size() ? countIn(word.substr(subscript + 1)) - 1 : 0;
    }
    else if (variable != nullptr)
    {
      const std::size_t star = word.find('*');
      const std::size_t repeats = star == std::string_view::npos ? 1 : countIn(word);
      const std::size_t end = std::min(next + repeats, mostValues);
      variable->resize(std::max(variable->size(), end));
      for (; next < end; ++next)
      {
        (*variable)[next] = std::string(word.substr(star + 1)) + string;
      }
    }
  }
  for (auto& [key, values] : variables)
  {
    keys_.push_back(key);
    values_.push_back(std::move(values));
  }
}

std::vector<std::string> Namelist::values(const std::string& group, const std::string& name) const
{
  const std::string key = group + "/" + name;
  const auto found = std::lower_bound(keys_.begin(), keys_.end(), key);
  return found != keys_.end() && *found == key ? values_[found - keys_.begin()]
                                               : std::vector<std::string>();
}

} // namespace simhdf::pencil
