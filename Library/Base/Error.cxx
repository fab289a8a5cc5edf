#include "Library/Base/Error.h"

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
  return outOfMemory ? "out of memory" : shownName(exception.what());
}

std::string systemMessage(int errorNumber)
{
  return std::generic_category().message(errorNumber);
}

} // namespace simhdf
