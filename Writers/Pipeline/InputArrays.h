/**
 * VTK's arrays as the writer sees them: their names, their types and their plain memory.
 */
#pragma once

#include "Core/Arrays.h"
#include "Core/Request.h"
#include <simhdf/Arrays.h>

class vtkDataObject;
class vtkDataSet;

namespace simhdf::pipeline
{

using Kind = GridArray::Kind;

inline constexpr std::array<Kind, 2> pointsAndCells{Kind::PointData, Kind::CellData};

/// `array` itself if its numbers lie tuple after tuple, or else a copy in which they do.
ArrayPointer plainArray(vtkDataArray* array);

/// What the ranks tell each other of a point or cell array.
struct ArrayReport
{
  Kind kind{};
  /// `Unnamed`, `Unnamed_2` and so on for an array without one.
  std::string name;
  /// Nothing for an array that cannot be written.
  std::optional<ValueType> type;
  int components = 0;
  std::vector<std::string> componentNames = {};
  std::vector<std::string> attributes = {};
  /// Empty, or the warning that the user is to get about it.
  std::string warning = {};

  /// `the point array "p"`, for messages.
  std::string describe() const;

  auto members()
  {
    return std::tie(kind, name, type, components, componentNames, attributes, warning);
  }
};

std::vector<ArrayReport> reportArrays(vtkDataSet* data, Kind kind);

/// Each array that can be written, once. Throws if two reports on one array disagree.
std::vector<ArrayReport> mergeReports(
  const std::vector<const ArrayReport*>& reports, const Request& request);

/// The plain values of that array, or null if `data` lacks it. Throws unless it has `tuples`.
ArrayPointer findValues(vtkDataSet* data, const ArrayReport& array, Index tuples);

/// A copy of a field array.
struct Field
{
  std::string name;
  std::optional<ValueType> type;
  int components = 1;
  std::vector<std::string> componentNames;
  Bytes numbers;
  std::vector<std::string> texts;
  /// Of the values.
  std::size_t hash = 0;
  std::string warning;

  /// Points into this.
  FieldArray view() const;

  auto members()
  {
    return std::tie(name, type, components, componentNames, numbers, texts, hash, warning);
  }
};

/// Of two with one name and different values, the later holder's is renamed. Leaves out the array
/// `Time` if it only repeats the step's `time`. Without `withValues`, the fields have no values.
std::vector<Field> fieldsOf(
  const std::vector<vtkDataObject*>& holders, double time, bool withValues);

} // namespace simhdf::pipeline
