/**
 * What vtkSimHDFReader and a format tell each other.
 */
#pragma once

#include "Readers/Common/FileSeries.h"
#include "Readers/Common/GridWindow.h"
#include "Readers/Common/ReadCache.h"

#include <vtkType.h>

namespace simhdf
{

/// What the pipeline must know of a series before any step is read.
struct Outline
{
  /// VTK_IMAGE_DATA, VTK_MULTIBLOCK_DATA_SET, or any other of VTK's types.
  int dataType = VTK_UNSTRUCTURED_GRID;
  /// Points enough to hold every step's grid, in the file's indices: VOI and Stride come later.
  /// For a composite dataset it only tells the user the size of the blocks.
  Box grid;
  /// For an image, by the file's indices.
  ImagePlacement image;
  /// Where the points come from, in a few words for the user.
  std::string pointsSource;
  /// What else all ranks must know, made with `pack`.
  Bytes shared;

  bool isGrid() const
  {
    return dataType == VTK_IMAGE_DATA || dataType == VTK_RECTILINEAR_GRID ||
      dataType == VTK_STRUCTURED_GRID;
  }

  auto members() { return std::tie(dataType, grid, image, pointsSource, shared); }

  /// Makes room for the points of a step in `file`. Throws if VTK cannot index them.
  void include(const Box& points, const std::string& file)
  {
    grid = boundingBox(grid, points);
    if (!grid.fitsExtent())
    {
      throw Error(file, "", "has the grid " + toString(points) + ", with an axis past 32 bits");
    }
  }
};

struct Piece
{
  int index = 0;
  int count = 1;
  int ghostLayers = 0;

  Range shareOf(Index rows) const { return share({0, rows}, index, count); }
};

/// One piece of one step, to be read.
struct StepRequest
{
  const Request& request;
  /// One for each piece; or this rank alone, when the pieces are not asked for rank by rank.
  const Ranks& ranks;
  const Step& step;
  /// Which of the series' steps it is.
  std::size_t stepNumber;
  const InputFile& file;
  /// Of the file as it is now, which may not be as it was when the series was scanned.
  const FileSummary& summary;
  /// Which of the summary's times the step has; 0 in a file of one step.
  std::size_t position;
  /// Changes whenever the file does, or one that it depends on. It may differ between ranks.
  const std::string& fileVersion;
  const Outline& outline;
  const Selection& selection;
  ReadCache& cache;
  Piece piece;
  /// For GridPiece: VOI and Stride, and the part of the output that the pipeline wants of all
  /// pieces together, unless it wants the whole.
  GridSampling sampling;
  std::optional<Box> region;

  /// Calls `read`, unless the last request has its result from the same file.
  template <class T, class Read>
  T fromFile(const std::string& key, const Read& read) const
  {
    return cache.get<T>(key, fileVersion, read);
  }
};

} // namespace simhdf
