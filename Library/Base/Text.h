/**
 * Text for messages and names.
 */
#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace simhdf
{

/// Joins anything that can be streamed into one string.
template <class... Parts>
std::string text(const Parts&... parts)
{
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  stream.precision(15);
  (stream << ... << parts);
  return stream.str();
}

/// `"a", "b", "c"`; of a long list, the first few and how many follow.
std::string quotedList(const std::vector<std::string>& names);

/// A stored name as users see it. Bytes that are not UTF-8, as in a name that Fortran cut short in
/// the middle of a character, become `\xNN`: ParaView and Python pass nothing else on as text.
std::string shownName(const std::string& stored);

/// For names and keywords whose letter case does not matter.
std::string lowerCase(const std::string& name);

} // namespace simhdf
