#include "Readers/H5c/FieldReading.h"

#include "Library/System/Memory.h"
#include "Readers/Common/Attributes.h"

#include <vtkFieldData.h>

namespace simhdf::h5c
{
namespace
{

/// Builds tuples from the stored columns that `sources` names; -1 gives 0.
template <std::size_t Size>
ArrayPointer readColumns(
  const h5::RowReader& rows, int storedColumns, const std::array<int, Size>& sources)
{
  const Index tuples = rows.valueCount() / storedColumns;
  ArrayPointer array = newArrayFor(rows.place(), rows.type(), tuples, Size);
  const Index tuplesPerRow = rows.valuesPerRow() / storedColumns;
  withType(integerType(sizeOf(rows.type()), false),
    [&](auto zero)
    {
      using Bits = decltype(zero);
      rows.scan(
        [&, values = valuesOf<Bits>(array)](Range positions, const std::byte* tile)
        {
          const std::array<int, Size> columns = sources;
          const Index count = positions.size() * tuplesPerRow;
          const auto* from = reinterpret_cast<const Bits*>(tile);
          Bits* to = values + positions.begin * tuplesPerRow * Size;
          os::touchPages(to, count * Size * sizeof(Bits));
          for (Index tuple = 0; tuple < count; ++tuple, from += storedColumns, to += Size)
          {
            for (std::size_t i = 0; i < Size; ++i)
            {
              to[i] = columns[i] < 0 ? zero : from[columns[i]];
            }
          }
        });
    });
  return array;
}

ArrayPointer readSymmetricTensor(const h5::RowReader& rows, const TensorOptions& tensors)
{
  // Where each stored order has XX, YY, ZZ, XY, YZ and XZ.
  constexpr std::array<std::array<int, 6>, 4> orders{{
    {0, 1, 2, 3, 4, 5},
    {0, 3, 5, 1, 4, 2},
    {0, 1, 2, 5, 3, 4},
    {0, 1, 2, 3, 5, 4},
  }};
  if (!tensors.expand)
  {
    return readColumns(rows, 6, orders.at(tensors.order));
  }
  const auto [xx, yy, zz, xy, yz, xz] = orders.at(tensors.order);
  return readColumns<9>(rows, 6, {xx, xy, xz, xy, yy, yz, xz, yz, zz});
}

ArrayPointer readComplex(const h5::RowReader& rows, int components)
{
  ArrayPointer array = readArray(rows, 2 * components);
  for (int i = 0; i < components; ++i)
  {
    const std::string number = components > 1 ? text('_', i) : "";
    array->SetComponentName(Index{2} * i, ("real" + number).c_str());
    array->SetComponentName(Index{2} * i + 1, ("imag" + number).c_str());
  }
  return array;
}

} // namespace

ArrayPointer readField(const h5::RowReader& rows, int components, const TensorOptions& tensors)
{
  if (rows.isComplex())
  {
    return readComplex(rows, components);
  }
  return tensors.rearrange(components) ? readSymmetricTensor(rows, tensors)
                                       : readArray(rows, components);
}

ArrayPointer readCoordinates(const h5::RowReader& rows, int components)
{
  return components == 3 ? readArray(rows, 3)
                         : readColumns<3>(rows, components, {0, components > 1 ? 1 : -1, -1});
}

vtkSmartPointer<vtkPoints> readPoints(const StepRequest& step, const std::string& key,
  const std::string& version, const std::function<h5::RowReader()>& open, int components)
{
  auto& kept = step.cache.entry<vtkSmartPointer<vtkPoints>>("points " + key);
  if (kept.version != version)
  {
    if (const h5::RowReader rows = open();
        !(kept.value && components == 3 && matches(rows, kept.value->GetData())))
    {
      kept = {};
      kept.value = pointsOf(readCoordinates(rows, components));
    }
    kept.version = version;
  }
  return kept.value;
}

void addUnits(vtkFieldData* fields, const std::string& name, const std::string& units)
{
  if (!units.empty())
  {
    addText(fields, name + "_units", {shownName(units)});
  }
}

} // namespace simhdf::h5c
