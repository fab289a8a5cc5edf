/**
 * The exception that all of SimHDF throws. Its message names the file, the object and the cause:
 *
 *   throw Error("run.h5", "/fluid/geometry/nodes", text("has ", columns, " columns, not 3"));
 *
 * reads `run.h5: /fluid/geometry/nodes: has 2 columns, not 3`.
 */
#pragma once

#include "Library/Base/Text.h"

#include <stdexcept>

namespace simhdf
{

class Error : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;

  /// An empty `object` is left out of the message.
  Error(const std::string& file, const std::string& object, const std::string& cause);
};

/// The message for the user. The standard library's own for a failed allocation is only a type
/// name.
std::string messageOf(const std::exception& exception);

/// The operating system's text for an `errno` value.
std::string systemMessage(int errorNumber);

} // namespace simhdf
