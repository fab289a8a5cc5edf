#include "Library/Base/Times.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace simhdf
{
namespace
{

/// Whether the time ends well short of a double's last bit, as a sum of steps of 2^-20 does.
bool isExact(double time)
{
  int exponent = 0;
  const double first36Bits = std::ldexp(std::frexp(time, &exponent), 36);
  return first36Bits == std::floor(first36Bits);
}

/// Whether `single` is what is left of `time` in single precision. Rounding leaves a long tail of
/// digits, so a value such as 8000000 or 200000.375 was meant, and stands for no other time.
bool isRoundedToSingle(double single, double time)
{
  if (static_cast<float>(time) != single || isExact(time))
  {
    return false;
  }
  constexpr int mostDigitsMeant = 11;
  std::array<char, 32> digits{};
  const char* end =
    std::to_chars(digits.begin(), digits.end(), single, std::chars_format::general, mostDigitsMeant)
      .ptr;
  double printed = 0;
  std::from_chars(digits.data(), end, printed);
  return printed != single;
}

} // namespace

bool isSameTime(double a, double b)
{
  // Whole numbers, such as counts of steps or of nanoseconds, are exact however large they are.
  if (a == b || (a == std::floor(a) && b == std::floor(b) && std::abs(a) < 0x1p53))
  {
    return a == b;
  }
  // Ten thousand additions of a time step drift by this much. Milliseconds since 1970 differ by
  // more.
  constexpr double tolerance = 0x1p-42;
  return std::abs(a - b) <= tolerance * std::min(std::abs(a), std::abs(b)) ||
    isRoundedToSingle(a, b) || isRoundedToSingle(b, a);
}

} // namespace simhdf
