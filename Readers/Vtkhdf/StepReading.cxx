#include "Readers/Vtkhdf/StepReading.h"

#include "Core/ArrayReading.h"
#include "Library/Hdf5/SlabReader.h"
#include "Readers/Common/Attributes.h"
#include "Readers/Common/GridPiece.h"

#include <vtkCellData.h>
#include <vtkIdTypeArray.h>
#include <vtkPointData.h>
#include <vtkStructuredGrid.h>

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
  const h5::Dataset& dataset, const Array& array, const Slab& slab, int components)
{
  const h5::SlabReader reader(dataset);
  ArrayPointer values;
  const std::vector<int> roles = rolesOf(array);
  // Filters take global ids only from this class of array.
  if (reader.type() == valueTypeOf<vtkIdType>() &&
    std::count(roles.begin(), roles.end(), vtkDataSetAttributes::GLOBALIDS) > 0)
  {
    values = vtkSmartPointer<vtkIdTypeArray>::New();
    adopt(values, h5::newBufferFor(dataset.place(), volume(slab), sizeof(vtkIdType)), components);
    reader.read(slab, bytesOf(values));
  }
  else
  {
    values = readArray(reader, slab, components);
  }
  values->SetName(shownName(array.name).c_str());
  for (int i = 0; i < std::min(components, static_cast<int>(array.componentNames.size())); ++i)
  {
    if (!array.componentNames[i].empty())
    {
      values->SetComponentName(i, shownName(array.componentNames[i]).c_str());
    }
  }
  return values;
}

void addFieldArray(
  const h5::Dataset& dataset, const Array& array, const Entry& entry, vtkFieldData* fields)
{
  const int components = componentsOf(dataset.place(), {entry.components}, 0);
  Slab slab = rowsOf(dataset.shape(), {entry.offset, entry.offset + entry.tuples});
  if (array.form.hasComponentAxis)
  {
    slab.back().end = components;
  }
  if (array.type)
  {
    fields->AddArray(readValues(dataset, array, slab, components));
    return;
  }
  const std::vector<std::string> all = dataset.texts();
  std::vector<std::string> texts;
  forEachRun(slab, wholeSlab(dataset.shape()), slab,
    [&](Index first, Index, Index count)
    { texts.insert(texts.end(), all.begin() + first, all.begin() + first + count); });
  addText(fields, shownName(array.name), texts, components);
}

} // namespace

std::optional<Offer> offerOf(const Array& array)
{
  if (array.form.location == Location::Field)
  {
    return FieldArrays;
  }
  if (array.form.location == Location::Mesh || array.name == vtkDataSetAttributes::GhostArrayName())
  {
    return std::nullopt;
  }
  return array.form.location == Location::Point ? PointArrays : CellArrays;
}

void readStep(const StepRequest& step, const Contents& contents, vtkStructuredGrid* output)
{
  const h5::Group root = step.file.root().group(rootGroup);
  const std::size_t position = step.position;
  const GridPiece piece(contents.grid.extent, step);
  double done = 0;
  for (const Array& array : contents.arrays)
  {
    step.request.progress(done++ / static_cast<double>(contents.arrays.size()));
    if (const auto kind = offerOf(array); kind && !step.selection.has(*kind, shownName(array.name)))
    {
      continue;
    }
    if (!array.damage.empty())
    {
      throw Error(array.damage);
    }
    if (isAbsent(step.file.root(), contents, array, position))
    {
      continue;
    }

    const Entry& entry = array.entries[position];
    const Location location = array.form.location;
    const std::string version = text(step.fileVersion, ' ', entry.offset);
    const auto read = [&]
    {
      const Box& box = location == Location::Cell ? piece.cells() : piece.points();
      return readValues(root.dataset(array.path()), array,
        contents.grid.slabOf(array.form, box, entry.offset), array.form.components);
    };
    if (location == Location::Field)
    {
      addFieldArray(root.dataset(array.path()), array, entry, output->GetFieldData());
    }
    else if (location == Location::Mesh)
    {
      output->SetPoints(step.cache.get<vtkSmartPointer<vtkPoints>>(
        array.path(), version, [&] { return pointsOf(read()); }));
    }
    else
    {
      vtkDataSetAttributes* attributes = output->GetAttributes(
        location == Location::Cell ? vtkDataObject::CELL : vtkDataObject::POINT);
      const int index =
        attributes->AddArray(step.cache.get<ArrayPointer>(array.path(), version, read));
      for (const int role : rolesOf(array))
      {
        attributes->SetActiveAttribute(index, role);
      }
    }
  }
  piece.finish(step, output);
}

} // namespace simhdf::vtkhdf
