#include "Library/Fortran/Variables.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>

namespace simhdf::fortran
{
namespace
{

std::string toString(const Form& form)
{
  return kindName(form.type) +
    (form.hasComponentAxis ? " with " + std::to_string(form.components) + " components"
                           : " scalars");
}

} // namespace

Form Form::of(const FortranArray& array, int tupleAxes)
{
  array.requireRank(tupleAxes, tupleAxes + 1);
  const bool hasComponentAxis = array.rank() > tupleAxes;
  const Form form{array.type(), hasComponentAxis, hasComponentAxis ? array.extent(0) : 1};
  require(form.components >= 1, "an array needs at least one component");
  return form;
}

simhdf_array Variable::describe() const
{
  return {name.c_str(), location == Location::Cell ? SIMHDF_CELL_DATA : SIMHDF_POINT_DATA,
    form.type, static_cast<int>(std::min<std::int64_t>(form.components, INT_MAX)), nullptr,
    attribute.c_str(), isStatic ? 1 : 0, givenName.c_str()};
}

void Variable::requireForm(const Form& given) const
{
  require(toString(given) == toString(form),
    subject() + " holds " + toString(form) + ", but is given as " + toString(given) +
      ": the kind, rank and component count must stay the same");
}

std::string Variable::subject() const
{
  constexpr std::array kinds{"point", "cell", "field"};
  return std::string("the ") + kinds.at(static_cast<std::size_t>(location)) + " array \"" + name +
    '"';
}

std::int64_t Variables::add(Location location, const std::string& name,
  const std::string& attribute, const Form& form, bool isStatic)
{
  constexpr std::array unnamed{"Unnamed_PointData", "Unnamed_CellData", "Unnamed_FieldData"};
  std::string stem = name.empty() ? unnamed.at(static_cast<std::size_t>(location)) : name;
  std::replace_if(
    stem.begin(), stem.end(), [](char c) { return c == '/' || c == '.' || c == ' '; }, '_');
  std::string stored = stem;
  for (int number = 1; !names_.emplace(location, stored).second; ++number)
  {
    stored = stem + '_' + std::to_string(number);
  }
  static std::atomic<std::int64_t> lastHandle{0};
  return variables_
    .emplace(++lastHandle, Variable{location, stored, name, attribute, form, isStatic})
    .first->first;
}

Variable& Variables::operator[](std::int64_t handle)
{
  const auto found = variables_.find(handle);
  require(found != variables_.end(),
    handle == 0 ? "the handle is not set" : "the handle belongs to another file");
  return found->second;
}

const Variable* Variables::firstUnwritten() const
{
  const auto found = std::find_if(variables_.begin(), variables_.end(),
    [](const auto& entry)
    { return entry.second.location != Location::Field && !entry.second.isWritten; });
  return found == variables_.end() ? nullptr : &found->second;
}

} // namespace simhdf::fortran
