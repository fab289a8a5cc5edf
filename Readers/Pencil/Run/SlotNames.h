/**
 * The names of the slots in Pencil's array of variables, or in its array of particle properties.
 * A binary file stores its slots in order, and has no names.
 *
 *   parseIndex({"index.pro", " iuu=1\n iux=1\n iuy=2\n iuz=3\n ilnrho=4"})   // ux, uy, uz, lnrho
 *
 * A slot gets the name that its dataset has in Pencil's HDF5 files. Any text parses: what is not
 * understood is passed over.
 */
#pragma once

#include "Readers/Pencil/Run/TextFile.h"

namespace simhdf::pencil
{

/// Element 0 is Pencil's slot 1. A slot without a name has an empty one.
using SlotNames = std::vector<std::string>;

/// For index.pro and particle_index.pro, which are IDL assignments.
SlotNames parseIndex(const TextFile& file);

/// For varname.dat, which has a slot and a name on each line.
SlotNames parseNameTable(const TextFile& file);

/// Distinct names for the slots in `wanted`, which count from 0. One that neither `index` nor
/// `table` names is called `slot<n>`.
std::vector<std::string> namesOfSlots(Range wanted, const SlotNames& index, const SlotNames& table);

} // namespace simhdf::pencil
