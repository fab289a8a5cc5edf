#include "Readers/Vtkhdf/StoredBlock.h"

#include "Core/ArrayReading.h"
#include "Library/Hdf5/TextReading.h"
#include "Readers/Common/Attributes.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkIdTypeArray.h>

namespace simhdf::vtkhdf
{
namespace
{

std::vector<int> rolesOf(const Array& array)
{
  std::vector<int> roles;
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role)
  {
    const std::string name = lowerCase(vtkDataSetAttributes::GetAttributeTypeAsString(role));
    const auto isRole = [&](const std::string& stored) { return lowerCase(stored) == name; };
    if (std::any_of(array.roles.begin(), array.roles.end(), isRole))
    {
      roles.push_back(role);
    }
  }
  return roles;
}

ArrayPointer readValues(
  const h5::Dataset& dataset, const Array& array, const StridedSlab& slab, int components)
{
  const h5::SlabReader reader(dataset);
  ArrayPointer values;
  const std::vector<int> roles = rolesOf(array);
  // Filters take global ids only from this class of array.
  if (reader.type() == valueTypeOf<vtkIdType>() &&
    std::count(roles.begin(), roles.end(), vtkDataSetAttributes::GLOBALIDS) > 0)
  {
    values = vtkSmartPointer<vtkIdTypeArray>::New();
    adopt(values, h5::newBufferFor(dataset.place(), volume(slab.shape()), sizeof(vtkIdType)),
      components);
    reader.readStrided(slab, bytesOf(values));
  }
  else
  {
    values = readStridedArray(reader, slab, components);
  }
  if (array.name == ghostArray)
  {
    values = converted(values, ValueType::UInt8); // VTK ignores flags of any other type.
  }
  values->SetName(array.name.c_str());
  for (int i = 0; i < std::min(components, static_cast<int>(array.componentNames.size())); ++i)
  {
    if (!array.componentNames[i].empty())
    {
      values->SetComponentName(i, shownName(array.componentNames[i]).c_str());
    }
  }
  return values;
}

} // namespace

void useShownNames(Contents& contents)
{
  for (Block& block : contents.blocks)
  {
    std::map<std::pair<Location, std::string>, int> uses;
    for (const Array& array : block.arrays)
    {
      ++uses[{array.location(), array.name}];
      uses[{array.location(), array.label}] += array.label != array.name ? 1 : 0;
    }
    for (Array& array : block.arrays)
    {
      const bool takesLabel = !array.label.empty() && uses[{array.location(), array.label}] == 1;
      array.name = shownName(takesLabel ? array.label : array.name);
    }
  }
}

std::optional<Offer> offerOf(const Array& array)
{
  if (array.location() == Location::Field)
  {
    return FieldArrays;
  }
  if (array.location() == Location::Mesh || array.name == ghostArray)
  {
    return std::nullopt;
  }
  return array.location() == Location::Point ? PointArrays : CellArrays;
}

h5::Dataset StoredBlock::datasetOf(const Array& array) const
{
  return step.file.root().dataset(text(rootGroup, '/', block.pathOf(array)));
}

void StoredBlock::addFieldArray(const Array& array, vtkDataSet* output) const
{
  const h5::Dataset dataset = datasetOf(array);
  const Entry& entry = entryOf(array);
  const int components = componentsOf(dataset.place(), {entry.components}, 0);
  Slab slab{{entry.offset, entry.offset + entry.tuples}};
  if (array.form.hasComponentAxis)
  {
    slab.push_back({0, components});
  }
  if (array.type)
  {
    output->GetFieldData()->AddArray(readValues(dataset, array, withoutStride(slab), components));
    return;
  }
  addText(output->GetFieldData(), array.name, h5::readTexts(dataset, slab), components);
}

void StoredBlock::addArrays(const SlabOf& slabOf, vtkDataSet* output) const
{
  double done = 0;
  for (const Array& array : block.arrays)
  {
    const std::optional<Offer> kind = offerOf(array);
    if (block.path.empty())
    {
      step.request.progress(++done / static_cast<double>(block.arrays.size() + 1));
    }
    if (array.location() == Location::Mesh || (kind && !step.selection.has(*kind, array.name)))
    {
      continue;
    }
    if (!array.damage.empty())
    {
      throw Error(array.damage);
    }
    if (entryOf(array).isAbsent())
    {
      continue;
    }
    if (array.location() == Location::Field)
    {
      addFieldArray(array, output);
      continue;
    }
    const StridedSlab slab = slabOf(array);
    vtkDataSetAttributes* attributes = output->GetAttributes(
      array.location() == Location::Cell ? vtkDataObject::CELL : vtkDataObject::POINT);
    const Bytes part = pack(slab.bounds);
    const int index = attributes->AddArray(cached<ArrayPointer>(array, {part.begin(), part.end()},
      [&] { return readValues(datasetOf(array), array, slab, array.form.components); }));
    for (const int role : rolesOf(array))
    {
      attributes->SetActiveAttribute(index, role);
    }
  }
}

} // namespace simhdf::vtkhdf
