#include "Readers/Pencil/Run/Dimensions.h"

#include "Library/Base/Error.h"
#include "Library/Base/Limits.h"

namespace simhdf::pencil
{

Dimensions parseDimensions(const TextFile& file)
{
  const std::vector<std::vector<std::string_view>> lines = file.lines();
  const auto word = [&](std::size_t line, std::size_t column, const std::string& name)
  {
    if (line >= lines.size() || column >= lines[line].size())
    {
      throw Error(file.path, name, text("is missing from line ", line + 1));
    }
    return std::string(lines[line][column]);
  };
  const auto number = [&](
                        std::size_t line, std::size_t column, const std::string& name, Range valid)
  {
    const std::string digits = word(line, column, name);
    const std::optional<Index> value = integerIn(digits);
    if (!value || !valid.contains(*value))
    {
      throw Error(file.path, name,
        text("is \"", shownName(digits.substr(0, 40)), "\", not a number from ", valid.begin,
          " to ", valid.end - 1));
    }
    return *value;
  };

  Dimensions result;
  constexpr Index widestGhosts = 64;
  result.ghosts = number(2, 0, "nghostx", {0, widestGhosts + 1});
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const char letter = "xyz"[axis];
    number(2, axis, text("nghost", letter), {result.ghosts, result.ghosts + 1});
    const Index withGhosts =
      number(0, axis, text('m', letter), {2 * result.ghosts + 1, limits::valuesInDescription});
    result.interior[axis] = {0, withGhosts - 2 * result.ghosts};
    result.ranks[axis] =
      number(3, axis, text("the ranks along ", letter), {0, limits::membersOfGroup + 1});
  }
  result.evolved = number(0, 3, "mvar", {0, limits::namesOnOffer + 1});
  result.auxiliary = number(0, 4, "maux", {0, limits::namesOnOffer + 1});

  const std::string precision = lowerCase(word(1, 0, "the precision"));
  if (precision != "s" && precision != "d")
  {
    throw Error(file.path, "the precision", "is neither S nor D");
  }
  result.real = precision == "s" ? ValueType::Float32 : ValueType::Float64;
  result.zIsSlowest = lines[3].size() < 4 || lines[3][3] != "0";
  return result;
}

} // namespace simhdf::pencil
