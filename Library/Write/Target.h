/**
 * An array of the index, with the means to change its dataset in the step under way.
 */
#pragma once

#include "Library/Write/OutputFile.h"

namespace simhdf::writing
{

struct Target
{
  Target(OutputFile& file, Key key)
    : settings(file.settings())
    , commit(file.commit())
    , block(file.index().block(key.block))
    , array(file.index()[key])
  {
  }

  /// Null if the array has none yet.
  const h5::Dataset* dataset() const { return commit.find(block.pathOf(array)); }

  const Settings& settings;
  StepCommit& commit;
  const vtkhdf::Block& block;
  vtkhdf::Array& array;
};

} // namespace simhdf::writing
