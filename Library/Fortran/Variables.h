/**
 * The arrays of one fVTKHDF file: their names, their handles, and the form that each must keep.
 */
#pragma once

#include "Library/Fortran/FortranArray.h"
#include <simhdf/simhdf.h>

#include <map>
#include <set>

namespace simhdf::fortran
{

enum class Location : std::uint8_t
{
  Point,
  Cell,
  Field
};

struct Form
{
  int type = 0;
  /// Rank alone tells one component from none.
  bool hasComponentAxis = false;
  std::int64_t components = 1;

  /// Of an array whose tuples take up its last `tupleAxes` axes.
  static Form of(const FortranArray& array, int tupleAxes);
};

struct Variable
{
  Location location;
  std::string name;
  std::string givenName;
  std::string attribute;
  Form form;
  bool isStatic;
  bool isWritten = false;

  /// Points into this.
  simhdf_array describe() const;
  void requireForm(const Form& given) const;
  /// `the point array "p"`, for messages.
  std::string subject() const;
};

class Variables
{
public:
  /// Gives its handle, which no other file has. A name that is in use never selects the old array.
  std::int64_t add(Location location, const std::string& name, const std::string& attribute,
    const Form& form, bool isStatic);

  /// Throws unless the handle is one of this file's.
  Variable& operator[](std::int64_t handle);

  /// Null if every registered point and cell array has been written.
  const Variable* firstUnwritten() const;

private:
  std::map<std::int64_t, Variable> variables_;
  std::set<std::pair<Location, std::string>> names_;
};

} // namespace simhdf::fortran
