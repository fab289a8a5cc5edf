/**
 * One block of one step of a VTKHDF file, and the reading of its arrays, whatever its type.
 *
 *   const vtkhdf::StoredBlock stored(step, block);
 *   vtkhdf::readGrid(stored, piece, output);              // or readMesh
 *
 * Steps that share a stored array get the same object, which is read once.
 */
#pragma once

#include "Core/Arrays.h"
#include "Library/Hdf5/SlabReader.h"
#include "Library/Vtkhdf/Contents.h"
#include "Readers/Common/StepRequest.h"

class vtkDataSet;

namespace simhdf::vtkhdf
{

/// Gives each array the name that users are to see: its label where that is unambiguous.
void useShownNames(Contents& contents);

/// Nothing for an array that is always read.
std::optional<Offer> offerOf(const Array& array);

inline StridedSlab withoutStride(const Slab& slab)
{
  return {slab, Shape(slab.size(), 1)};
}

class StoredBlock
{
public:
  StoredBlock(const StepRequest& request, const Block& stored)
    : step(request)
    , block(stored)
  {
  }

  const Entry& entryOf(const Array& array) const { return array.entries[step.position]; }
  h5::Dataset datasetOf(const Array& array) const;

  /// Calls `read`, unless the last request has read the same `part` of the same snapshot.
  template <class T, class Read>
  T cached(const Array& array, const std::string& part, const Read& read) const
  {
    return step.cache.get<T>(
      block.pathOf(array), text(step.fileVersion, ' ', entryOf(array).offset, ' ', part), read);
  }

  /// The part of a point or cell array's dataset that the output needs.
  using SlabOf = std::function<StridedSlab(const Array& array)>;

  /// Adds the point, cell and field arrays that are selected, and that the step has.
  void addArrays(const SlabOf& slabOf, vtkDataSet* output) const;

  const StepRequest& step;
  const Block& block;

private:
  void addFieldArray(const Array& array, vtkDataSet* output) const;
};

} // namespace simhdf::vtkhdf
