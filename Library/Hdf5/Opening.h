/**
 * Opens files to read them without getting in a solver's way, and finds the other files that a
 * dataset's values lie in. Users of HDF5 objects reach this through Objects.h.
 */
#pragma once

#include "Library/Hdf5/Objects.h"

namespace simhdf::h5
{

/// A file identifier. It takes no lock, and opens a file that a writer holds, too.
Id openToRead(const std::string& path);

/// The name by which the file that holds this object was opened.
std::string fileNameOf(const Object& object);

/// Checks that the sources of a virtual dataset and the files of external raw storage are all
/// there, since HDF5 reads zeros for what is missing, and adds them to the dataset's watch. Gives
/// whether raw files must be looked for beside the HDF5 file, and not in the working folder.
bool checkOtherFiles(const Dataset& dataset);

/// Opens a dataset so that it looks for its raw files beside the HDF5 file. Invalid on failure.
Id openWithRawFilesBeside(const Group& parent, const std::string& path);

} // namespace simhdf::h5
