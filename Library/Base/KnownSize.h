/**
 * Turns the usual sizes of an element into constants. The compiler then vectorises a loop over
 * them, and copies each without a call.
 *
 *   withKnownSize(bytes, [&](auto size) { std::memcpy(to, from, size); });
 */
#pragma once

#include "Library/Base/Range.h"

#include <type_traits>

namespace simhdf
{

template <class Function>
void withKnownSize(Index bytes, const Function& function)
{
  switch (bytes)
  {
    case 2:
      return function(std::integral_constant<Index, 2>());
    case 4:
      return function(std::integral_constant<Index, 4>());
    case 8:
      return function(std::integral_constant<Index, 8>());
    default:
      return function(bytes);
  }
}

} // namespace simhdf
