/**
 * The objects behind the C interface's handles.
 *
 * A handle is a number that is never used twice, not an address. So one that is closed, or was
 * never opened, is an error and not a crash.
 */
#pragma once

#include <simhdf/File.h>
#include <simhdf/simhdf.h>

namespace simhdf::c
{

simhdf_file* handleFor(std::shared_ptr<File> file);
simhdf_dataset* handleFor(simhdf_file* file, const Dataset& dataset);

/// These throw unless the handle is open.
std::shared_ptr<File> fileOf(simhdf_file* handle);
Dataset datasetOf(simhdf_dataset* handle);

/// Ends the handles of the file and of its datasets, and gives the file.
std::shared_ptr<File> release(simhdf_file* handle);

} // namespace simhdf::c
