/**
 * The error for a field that cannot be derived rightly for a run.
 */
#pragma once

#include "Library/Base/Error.h"

namespace simhdf::pencil
{

struct Refusal
{
  std::string file;
  std::string field;

  [[noreturn]] void because(const std::string& reason) const
  {
    throw Error(file, field, "cannot be derived, because " + reason);
  }

  void when(bool applies, const std::string& reason) const
  {
    if (applies)
    {
      because(reason);
    }
  }
};

} // namespace simhdf::pencil
