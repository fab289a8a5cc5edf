/**
 * What a reader puts beside the values of its arrays: names, roles, units, ghost flags and ids.
 */
#pragma once

#include "Core/GridPoints.h"
#include "Library/Base/Slab.h"
#include "Library/Hdf5/Id.h"

#include <string>
#include <vector>

class vtkDataSet;
class vtkDataSetAttributes;
class vtkFieldData;
class vtkPoints;

namespace simhdf
{

/// The product of the axes of `shape` from `firstAxis` on. Throws if it is 0 or past the limit.
int componentsOf(const h5::Place& place, const Shape& shape, std::size_t firstAxis);

/// Names the array, and the components of a symmetric or full tensor unless they have names.
ArrayPointer named(ArrayPointer array, const std::string& name);

/// Makes the first scalar, vector and tensor of the points and of the cells the active ones,
/// preferring floats to integers.
void chooseActiveArrays(vtkDataSet* dataSet);

void addText(vtkFieldData* fields, const std::string& name, const std::vector<std::string>& texts,
  int components = 1);

/// A `vtkGhostType` array with the same flags everywhere.
ArrayPointer newGhostArray(Index count, std::uint8_t flags);

/// The rows of `runs`, one after another, as ids under this name.
ArrayPointer newIdArray(const std::string& name, const std::vector<Range>& runs);

/// Adds an array that the reader made, after the file's own. If the file has one of that name, that
/// stays, with `_stored` added to its name; stored ghost flags are joined with ours.
void addGenerated(vtkDataSetAttributes* attributes, vtkDataArray* array);

/// The same, for ids that are to be the global ones.
void addGlobalIds(vtkDataSetAttributes* attributes, vtkDataArray* ids);

} // namespace simhdf
