/**
 * Writes the rows of a group Steps, and makes its tables when it first needs them.
 */
#pragma once

#include "Library/Vtkhdf/Contents.h"

namespace simhdf::vtkhdf
{

/// NSteps and the times. VTK 9.7 overruns a buffer if there are more times than NSteps, so the two
/// must become visible together.
void writeTimes(const h5::Group& steps, const std::vector<double>& times, std::size_t firstStep);

/// All the other tables of a block.
void writeTables(const h5::Group& steps, const Block& block, std::size_t firstStep);

} // namespace simhdf::vtkhdf
