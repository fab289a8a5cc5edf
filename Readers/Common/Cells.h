/**
 * The cells of an unstructured grid whose cells are all of one type and size.
 */
#pragma once

#include "Readers/Common/StepRequest.h"

#include "Core/Arrays.h"

#include <vtkCellArray.h>
#include <vtkUnsignedCharArray.h>

class vtkUnstructuredGrid;

namespace simhdf
{

/// 32 bits where all of these `counts` fit: that halves the memory and the page faults of cells.
ValueType idTypeFor(std::initializer_list<Index> counts);

/// Calls `function` with a zero of the type that `idTypeFor` gave.
template <class Function>
auto withIdType(ValueType type, const Function& function)
{
  return type == ValueType::Int32 ? function(std::int32_t{}) : function(std::int64_t{});
}

/// Takes over both buffers, which hold values of `idType`.
vtkSmartPointer<vtkCellArray> cellArrayOf(Buffer offsets, Buffer ids, ValueType idType);

class UniformCells
{
public:
  UniformCells() = default;

  /// `connectivity` holds point ids of `idType`, cell after cell.
  UniformCells(Buffer connectivity, ValueType idType, int cellType, int pointsPerCell);

  /// A vertex for each point.
  static UniformCells vertices(Index count);

  vtkDataArray* connectivity() const { return cells_->GetConnectivityArray(); }
  void putInto(vtkUnstructuredGrid* grid) const;

private:
  vtkSmartPointer<vtkCellArray> cells_;
  vtkSmartPointer<vtkUnsignedCharArray> types_;
};

/// Gives `grid`, whose points are these of all the step's, a vertex for each. With several pieces
/// it adds global ids. Call it after the stored arrays are added.
void addVertices(
  const StepRequest& step, const std::string& key, Range points, vtkUnstructuredGrid* grid);

inline constexpr const char* globalPointIdsName = "GlobalPointIds";
inline constexpr const char* globalCellIdsName = "GlobalCellIds";

} // namespace simhdf
