#include "Library/Hdf5/TextReading.h"

#include "Library/Hdf5/Selection.h"
#include "Library/Hdf5/Writing.h"

namespace simhdf::h5
{

std::vector<std::string> readTexts(const Dataset& dataset, const Slab& part)
{
  const Place& place = dataset.place();
  return dataset.storedType().readTexts(volume(part),
    [&](hid_t memoryType, void* memory)
    {
      call(place, "cannot be read", H5Dread, dataset.id(), memoryType,
        select(place, part, part).get(),
        select(place, part, wholeSlab(currentShape(dataset))).get(), H5P_DEFAULT, memory);
    });
}

} // namespace simhdf::h5
