/**
 * Density, temperature and pressure, by the formulas of Pencil's eos_idealgas. A run with another
 * equation of state is refused, with the reason.
 */
#pragma once

#include "Readers/Common/DerivedArrays.h"
#include "Readers/Pencil/Snapshot.h"

namespace simhdf::pencil
{

/// Those of rho, TT and pp that a snapshot has the variables for.
std::vector<std::string> gasNames(const Snapshot& snapshot);

/// `name` is one of `gasNames`.
DerivedArray gasArray(const std::string& name, const Snapshot& snapshot, const Run& run);

} // namespace simhdf::pencil
