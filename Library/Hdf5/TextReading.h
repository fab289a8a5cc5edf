/**
 * Reads some of a dataset's strings. `Values::texts` reads them all.
 */
#pragma once

#include "Library/Hdf5/Objects.h"

namespace simhdf::h5
{

std::vector<std::string> readTexts(const Dataset& dataset, const Slab& part);

} // namespace simhdf::h5
