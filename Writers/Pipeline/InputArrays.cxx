#include "Writers/Pipeline/InputArrays.h"

#include "Library/Api/Arguments.h"
#include "Library/Base/Packing.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>

namespace simhdf::pipeline
{
namespace
{

struct NamedArray
{
  vtkAbstractArray* array;
  std::string name;
  std::string warning;
};

std::vector<NamedArray> namedArraysOf(vtkFieldData* arrays)
{
  std::vector<NamedArray> named;
  std::set<std::string> taken;
  for (int i = 0; arrays != nullptr && i < arrays->GetNumberOfArrays(); ++i)
  {
    vtkAbstractArray* array = arrays->GetAbstractArray(i);
    named.push_back({array, array->GetName() != nullptr ? array->GetName() : "", ""});
    taken.insert(named.back().name);
  }
  for (NamedArray& one : named)
  {
    if (one.name.empty())
    {
      one.name = vtkhdf::storedNameOf(vtkhdf::Location::Point, "Unnamed", taken);
      one.warning = "an array without a name is written as \"" + one.name + '"';
      taken.insert(one.name);
    }
  }
  return named;
}

/// Empty, or one for each component.
std::vector<std::string> componentNamesOf(vtkAbstractArray* array)
{
  std::vector<std::string> names;
  for (int i = 0; array->HasAComponentName() && i < array->GetNumberOfComponents(); ++i)
  {
    const char* name = array->GetComponentName(i);
    names.emplace_back(name != nullptr ? name : "");
  }
  return names;
}

vtkDataSetAttributes* arraysOf(vtkDataSet* data, Kind kind)
{
  return data->GetAttributes(kind == Kind::CellData ? vtkDataObject::CELL : vtkDataObject::POINT);
}

void copyValues(vtkAbstractArray* array, Field& field)
{
  if (auto* numbers = vtkDataArray::SafeDownCast(array))
  {
    const ArrayPointer plain = plainArray(numbers);
    field.type = valueTypeOf(plain).value();
    field.components = plain->GetNumberOfComponents();
    field.componentNames = componentNamesOf(numbers);
    const char* first = valuesOf<char>(plain);
    field.numbers.assign(first, first + plain->GetNumberOfValues() * sizeOf(*field.type));
    return;
  }
  // VTK's reader takes text with one component only.
  for (vtkIdType i = 0; i < array->GetNumberOfValues(); ++i)
  {
    field.texts.push_back(array->GetVariantValue(i).ToString());
  }
}

std::size_t hashOfValues(const Field& field)
{
  // Text has no type, and the bytes of an empty optional may be anything.
  const Bytes values = field.type ? pack(field) : pack(field.texts);
  return std::hash<std::string_view>()({values.data(), values.size()});
}

bool repeatsTime(const NamedArray& named, double time)
{
  auto* numbers = vtkDataArray::SafeDownCast(named.array);
  return named.name == "Time" && numbers != nullptr && numbers->GetNumberOfValues() == 1 &&
    numbers->GetComponent(0, 0) == time;
}

} // namespace

ArrayPointer plainArray(vtkDataArray* array)
{
  const std::optional<ValueType> type = valueTypeOf(array);
  if (type && array->HasStandardMemoryLayout())
  {
    return array;
  }
  auto copy = vtk::TakeSmartPointer(
    vtkDataArray::CreateDataArray(type ? array->GetDataType() : VTK_UNSIGNED_CHAR));
  copy->DeepCopy(array);
  return copy;
}

std::string ArrayReport::describe() const
{
  return vtkhdf::describe(
    kind == Kind::CellData ? vtkhdf::Location::Cell : vtkhdf::Location::Point, name);
}

std::vector<ArrayReport> reportArrays(vtkDataSet* data, Kind kind)
{
  vtkDataSetAttributes* arrays = arraysOf(data, kind);
  std::vector<ArrayReport> reports;
  for (const NamedArray& named : namedArraysOf(arrays))
  {
    ArrayReport& report = reports.emplace_back(ArrayReport{kind, named.name, std::nullopt});
    auto* numbers = vtkDataArray::SafeDownCast(named.array);
    if (numbers == nullptr)
    {
      report.warning =
        report.describe() + " is left out, since VTKHDF holds only numbers for points and cells";
      continue;
    }
    report.type = named.name == vtkhdf::ghostArray
      ? ValueType::UInt8
      : valueTypeOf(numbers).value_or(ValueType::UInt8);
    report.components = numbers->GetNumberOfComponents();
    report.componentNames = componentNamesOf(numbers);
    report.warning = named.warning;
    // The most specific comes first, since VTK's reader takes only that one.
    for (int role = vtkDataSetAttributes::NUM_ATTRIBUTES; role-- > 0;)
    {
      if (arrays->GetAbstractAttribute(role) == numbers)
      {
        report.attributes.emplace_back(vtkDataSetAttributes::GetAttributeTypeAsString(role));
      }
    }
  }
  return reports;
}

std::vector<ArrayReport> mergeReports(
  const std::vector<const ArrayReport*>& reports, const Request& request)
{
  const auto typeOf = [](const ArrayReport& one)
  { return one.type ? text(one.components, " x ", nameOf(*one.type)) : "text"; };
  // Those that keep their name in the file come first, so that none has to yield it.
  std::map<std::tuple<Kind, bool, std::string>, const ArrayReport*> firsts;
  for (const ArrayReport* one : reports)
  {
    const bool isRenamed = !vtkhdf::isStorable(vtkhdf::Location::Point, one->name);
    const ArrayReport& first =
      *firsts.try_emplace({one->kind, isRenamed, one->name}, one).first->second;
    if (first.type != one->type || first.components != one->components)
    {
      throw Error(text("the pieces of the input disagree: ", one->describe(), " is ", typeOf(first),
        " in one and ", typeOf(*one), " in another"));
    }
  }
  std::vector<ArrayReport> merged;
  for (const auto& [key, report] : firsts)
  {
    if (!report->warning.empty())
    {
      request.warn(report->warning);
    }
    if (report->type)
    {
      merged.push_back(*report);
    }
  }
  return merged;
}

ArrayPointer findValues(vtkDataSet* data, const ArrayReport& array, Index tuples)
{
  vtkDataSetAttributes* arrays = arraysOf(data, array.kind);
  vtkDataArray* values = arrays->GetArray(array.name.c_str());
  for (const NamedArray& named :
    values == nullptr ? namedArraysOf(arrays) : std::vector<NamedArray>())
  {
    values = named.name == array.name ? vtkDataArray::SafeDownCast(named.array) : values;
  }
  if (values == nullptr)
  {
    return nullptr;
  }
  if (values->GetNumberOfTuples() != tuples || values->GetNumberOfComponents() != array.components)
  {
    throw Error(text("in the input, ", array.describe(), " has ", values->GetNumberOfTuples(),
      " tuples, but its piece has ", tuples, array.kind == Kind::CellData ? " cells" : " points"));
  }
  return converted(plainArray(values), array.type.value());
}

FieldArray Field::view() const
{
  if (!type)
  {
    return fieldData(name, texts.data(), static_cast<Index>(texts.size()));
  }
  return {name, api::numberTypeOf(*type), numbers.data(),
    static_cast<Index>(numbers.size()) / sizeOf(*type) / components, components, componentNames};
}

std::vector<Field> fieldsOf(
  const std::vector<vtkDataObject*>& holders, double time, bool withValues)
{
  std::vector<Field> fields;
  std::set<std::string> taken;
  std::set<std::pair<std::string, std::size_t>> seen;
  for (vtkDataObject* holder : holders)
  {
    for (const NamedArray& named : namedArraysOf(holder->GetFieldData()))
    {
      if (repeatsTime(named, time))
      {
        continue;
      }
      Field field;
      copyValues(named.array, field);
      field.hash = hashOfValues(field);
      if (!seen.emplace(named.name, field.hash).second)
      {
        continue;
      }
      field.name = named.name;
      field.warning = named.warning;
      if (taken.count(named.name) > 0)
      {
        field.name = vtkhdf::storedNameOf(vtkhdf::Location::Point, named.name, taken);
        field.warning = text("a composite and its block differ in the field array \"", named.name,
          "\", so the composite's is written as \"", field.name, '"');
      }
      taken.insert(field.name);
      if (!withValues)
      {
        field.numbers = Bytes();
        field.texts = {};
      }
      fields.push_back(std::move(field));
    }
  }
  return fields;
}

} // namespace simhdf::pipeline
