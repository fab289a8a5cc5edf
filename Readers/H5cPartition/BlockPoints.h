/**
 * Reads the points of a block, from whichever arrays hold them, or makes them from Origin and
 * Spacing.
 */
#pragma once

#include "Readers/Common/GridPlacement.h"
#include "Readers/H5cPartition/BlockShape.h"

namespace simhdf::h5c
{

class BlockPoints
{
public:
  /// Gives the root of the file with the coordinates. It is not called if none need reading.
  using Open = std::function<const h5::Group&()>;

  BlockPoints(const BlockShape& shape, const PartitionOptions& options, Open open);

  /// Nothing if the grid is not straight along x, y and z. It may read all the points.
  std::optional<GridAxes> findStraightAxes() const;

  /// `output` is of a type that the points allow. `version` is that of the file with the
  /// coordinates.
  void placeGrid(const StepRequest& step, const GridPiece& piece, const std::string& version,
    vtkDataSet* output) const;

  /// Unchanged points are handed on from the last request, which knew them under `key`.
  vtkSmartPointer<vtkPoints> points(const StepRequest& step, const StridedBox& box,
    const std::string& key, const std::string& version) const;

private:
  bool storesEachPoint() const { return !shape_.hasAxes && !shape_.coordinates.arrays.empty(); }
  bool hasOneArrayOfTuples() const
  {
    return shape_.coordinates.arrays.size() == 1 && !shape_.hasComponentsFirst;
  }
  h5::RowReader rowsOf(const StoredArray& array, const StridedBox& box) const;
  ArrayPointer readEachPoint(const StridedBox& box) const;
  /// By x, y and z, for a block that does not store each point.
  GridAxes readAxes() const;

  const BlockShape& shape_;
  const PartitionOptions& options_;
  Open open_;
};

} // namespace simhdf::h5c
