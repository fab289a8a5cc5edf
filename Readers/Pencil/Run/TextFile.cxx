#include "Readers/Pencil/Run/TextFile.h"

#include "Library/Base/Error.h"
#include "Library/Base/Limits.h"
#include "Library/System/FileStamp.h"

#include <cerrno>
#include <charconv>
#include <fstream>

namespace simhdf::pencil
{

TextFile TextFile::read(const std::string& path)
{
  const Index size = os::FileStamp::of(path).size;
  if (size > limits::namelistBytes)
  {
    throw Error(path, "", text("is larger than the limit of ", limits::namelistBytes, " bytes"));
  }
  std::ifstream file(path);
  std::string content(size, '\0');
  if (!file || file.read(content.data(), size).bad())
  {
    throw Error(path, "", "cannot be read (" + systemMessage(errno) + ")");
  }
  content.resize(file.gcount());
  return {path, std::move(content)};
}

std::vector<std::vector<std::string_view>> TextFile::lines() const
{
  std::vector<std::vector<std::string_view>> lines;
  bool startsLine = true;
  for (std::size_t next = 0; next < content.size();)
  {
    const std::size_t end = std::min(content.find_first_of(" \t\r\n", next), content.size());
    if (end > next)
    {
      (startsLine ? lines.emplace_back() : lines.back()).emplace_back(&content[next], end - next);
      startsLine = false;
    }
    startsLine = startsLine || content[end] == '\n';
    next = end + 1;
  }
  return lines;
}

std::string joinedWords(const std::vector<std::string_view>& words)
{
  std::string line;
  for (const std::string_view word : words)
  {
    line += word;
  }
  return line;
}

std::optional<Index> integerIn(std::string_view word)
{
  Index value = 0;
  const char* end = word.data() + word.size();
  const std::from_chars_result result = std::from_chars(word.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

std::optional<Index> numberAfter(std::string_view prefix, std::string_view name)
{
  const std::optional<Index> number =
    name.substr(0, prefix.size()) == prefix ? integerIn(name.substr(prefix.size())) : std::nullopt;
  return number >= 0 ? number : std::nullopt;
}

} // namespace simhdf::pencil
