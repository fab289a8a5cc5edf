#include "Writers/Pipeline/Fields.h"

#include "Library/Write/Arguments.h"
#include "Writers/Pipeline/ArrayNames.h"
#include "Writers/Pipeline/GridPiece.h"

#include <vtkCompositeDataSet.h>
#include <vtkStringArray.h>

namespace simhdf::pipeline
{
namespace
{

Field copyOf(const NamedArray& named)
{
  Field field;
  field.name = named.name;
  if (auto* numbers = vtkDataArray::SafeDownCast(named.array))
  {
    const ArrayPointer plain = plainArray(numbers);
    field.type = valueTypeOf(plain).value();
    field.components = plain->GetNumberOfComponents();
    field.componentNames = componentNamesOf(numbers);
    const char* first = valuesOf<char>(plain);
    field.numbers.assign(first, first + plain->GetNumberOfValues() * sizeOf(*field.type));
    return field;
  }
  // VTK's reader takes text with one component only.
  for (vtkIdType i = 0; i < named.array->GetNumberOfValues(); ++i)
  {
    field.texts.push_back(named.array->GetVariantValue(i).ToString());
  }
  return field;
}

bool repeatsTime(const NamedArray& named, double time)
{
  auto* numbers = vtkDataArray::SafeDownCast(named.array);
  return named.name == "Time" && numbers != nullptr && numbers->GetNumberOfValues() == 1 &&
    numbers->GetComponent(0, 0) == time;
}

} // namespace

FieldArray Field::view() const
{
  if (!type)
  {
    return fieldData(name, texts.data(), static_cast<Index>(texts.size()));
  }
  return {name, region::numberTypeOf(*type), numbers.data(),
    static_cast<Index>(numbers.size()) / sizeOf(*type) / components, components, componentNames};
}

std::vector<Field> fieldsOf(const Request& request, vtkDataObject* input, double time)
{
  std::vector<vtkDataObject*> holders = vtkCompositeDataSet::GetDataSets<vtkDataObject>(input);
  holders.insert(holders.begin(), input);
  std::vector<Field> fields;
  std::set<std::string> seen;
  for (vtkDataObject* holder : holders)
  {
    for (const NamedArray& named : namedArraysOf(holder->GetFieldData()))
    {
      if (!repeatsTime(named, time) && seen.insert(named.name).second)
      {
        fields.push_back(copyOf(named));
        if (!named.warning.empty())
        {
          request.warn(named.warning);
        }
      }
    }
  }
  // A rank without a piece may have only some of the arrays.
  const Ranks& ranks = request.ranks();
  const bool isComplete =
    ranks.maximum(static_cast<Index>(fields.size())) == static_cast<Index>(fields.size());
  const auto source = static_cast<int>(ranks.minimum(isComplete ? ranks.rank() : ranks.size()));
  return ranks.broadcast(std::move(fields), source);
}

} // namespace simhdf::pipeline
