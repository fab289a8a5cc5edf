/**
 * What vtkSimHDFReader and a format tell each other.
 */
#pragma once

#include "Library/Base/Box.h"
#include "Readers/Common/FileSeries.h"
#include "Readers/Common/ReadCache.h"

#include <vtkType.h>

namespace simhdf
{

/// What the pipeline must know of a series before any step is read.
struct Outline
{
  int dataType = VTK_UNSTRUCTURED_GRID;
  /// For a structured grid: points enough to hold every step's.
  Box grid;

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
  const h5::Group& root;
  /// Of the file as it is now, which may not be as it was when the series was scanned.
  const FileSummary& summary;
  const std::string& fileVersion;
  const Selection& selection;
  ReadCache& cache;
  Piece piece;
  /// Set when the pipeline wants only a part of a structured grid, for all pieces together.
  std::optional<Box> region;

  /// Calls `read`, unless the last request has its result from the same file.
  template <class T, class Read>
  T fromFile(const std::string& key, const Read& read) const
  {
    return cache.get<T>(key, fileVersion, read);
  }
};

} // namespace simhdf
