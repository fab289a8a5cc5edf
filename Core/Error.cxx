#include "Core/Error.h"

#include <algorithm>
#include <new>
#include <system_error>

namespace simhdf
{

Error::Error(const std::string& file, const std::string& object, const std::string& cause)
  : std::runtime_error(file + ": " + (object.empty() ? cause : object + ": " + cause))
{
}

std::string messageOf(const std::exception& exception)
{
  const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&exception) != nullptr ||
    dynamic_cast<const std::length_error*>(&exception) != nullptr;
  return outOfMemory ? "out of memory" : exception.what();
}

std::string systemMessage(int errorNumber)
{
  return std::generic_category().message(errorNumber);
}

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

} // namespace simhdf
