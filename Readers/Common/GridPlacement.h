/**
 * Places a grid whose axes are straight: as an image, by its axes, or point by point.
 *
 *   SimplestGridType simplest;                             // in Describe, if GridType asks for it
 *   for (each file) { simplest.add(axesIfStraight); }
 *   simplest.applyTo(outline);
 *
 *   placeGrid(step, piece, axes, output);                  // in Read, for any of the three types
 */
#pragma once

#include "Core/Arrays.h"
#include "Readers/Common/GridPiece.h"

class vtkImageData;
class vtkPoints;

namespace simhdf
{

/// The coordinates along one axis, by the file's point indices.
class AxisCoordinates
{
public:
  /// The indices themselves.
  AxisCoordinates() = default;

  /// Index 0 is at `origin`.
  AxisCoordinates(double origin, double spacing, ValueType type = ValueType::Float64);

  /// `stored` is the type in the file, which says how much of an unevenness is only rounding.
  AxisCoordinates(std::vector<double> values, ValueType stored, Index firstIndex = 0);

  double at(Index index) const;
  ValueType type() const { return type_; }

  bool isEven() const { return isEven_; }
  bool rises() const;
  /// These two mean something only if it is even.
  double origin() const { return origin_; }
  double spacing() const { return spacing_; }

  /// For keys of caches: it differs whenever the coordinates do.
  std::string version() const;

private:
  std::vector<double> values_;
  Index firstIndex_ = 0;
  double origin_ = 0;
  double spacing_ = 1;
  ValueType type_ = ValueType::Float64;
  bool isEven_ = true;
};

using GridAxes = std::array<AxisCoordinates, 3>;

/// Gives the stored points of a box, with three components.
using ReadPoints = std::function<ArrayPointer(const Box&)>;

/// The axes of a grid that stores all its points and is known to be straight. It reads three edges.
GridAxes axesAlongEdges(const Box& grid, const ReadPoints& read);

/// The same, or nothing if the grid is not straight. It reads all points, unless one is out of
/// line.
std::optional<GridAxes> findStraightAxes(const Box& grid, const ReadPoints& read);

/// Finds the simplest type that holds all the steps of a series. An image must stay in its place.
class SimplestGridType
{
public:
  /// Nothing stands for a curved grid.
  void add(const std::optional<GridAxes>& axes);

  int dataType() const { return dataType_; }
  /// Sets the type, and the placement of an image.
  void applyTo(Outline& outline) const;

private:
  int dataType_ = VTK_IMAGE_DATA;
  std::optional<ImagePlacement> image_;
};

/// `output` is a vtkImageData, a vtkRectilinearGrid or a vtkStructuredGrid. Steps with the same
/// axes get the same objects.
void placeGrid(
  const StepRequest& step, const GridPiece& piece, const GridAxes& axes, vtkDataSet* output);

/// Lack of memory is blamed on `source`.
vtkSmartPointer<vtkPoints> pointsOnAxes(
  const h5::Place& source, const StridedBox& box, const GridAxes& axes);

/// For a file that gives an origin, a spacing and a direction, for its own indices.
void placeImage(const GridPiece& piece, const ImagePlacement& inFile, vtkImageData* output);

} // namespace simhdf
