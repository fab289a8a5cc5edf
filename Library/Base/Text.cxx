#include "Library/Base/Text.h"

#include <algorithm>
#include <string_view>

namespace simhdf
{
namespace
{

/// The length of the UTF-8 character that `bytes` starts with, or 0 if there is none.
std::size_t characterLength(std::string_view bytes)
{
  const auto first = static_cast<unsigned char>(bytes.front());
  if (first < 0x80)
  {
    return 1;
  }
  const std::size_t length = 2 + (first >= 0xE0 ? 1 : 0) + (first >= 0xF0 ? 1 : 0);
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  const bool complete = first >= 0xC2 && first <= 0xF4 && length <= bytes.size() &&
    std::all_of(bytes.begin() + 1, bytes.begin() + length, continues);
  return complete ? length : 0;
}

} // namespace

std::string quotedList(const std::vector<std::string>& names)
{
  const std::size_t shown = std::min<std::size_t>(names.size(), 12);
  std::string list;
  for (std::size_t i = 0; i < shown; ++i)
  {
    list += (i == 0 ? "\"" : ", \"") + names[i] + '"';
  }
  return shown == names.size() ? list : text(list, " and ", names.size() - shown, " more");
}

std::string shownName(const std::string& stored)
{
  constexpr std::string_view digits = "0123456789abcdef";
  std::string shown;
  for (std::string_view rest = stored; !rest.empty();)
  {
    const std::size_t length = characterLength(rest);
    const auto byte = static_cast<unsigned char>(rest.front());
    shown += length > 0 ? std::string(rest.substr(0, length))
                        : std::string{'\\', 'x', digits[byte / 16], digits[byte % 16]};
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string lowerCase(const std::string& name)
{
  std::string lower = name;
  std::use_facet<std::ctype<char>>(std::locale::classic())
    .tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

} // namespace simhdf
