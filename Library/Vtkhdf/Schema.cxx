#include "Library/Vtkhdf/Schema.h"

namespace simhdf::vtkhdf
{
namespace
{

/// In the order of DataType.
constexpr std::array schemas{
  structuredGridSchema, imageSchema, rectilinearGridSchema, unstructuredGridSchema};

} // namespace

Table offsetsOf(std::string path, const Array& array, Range steps)
{
  Table table{std::move(path)};
  for (Index step = steps.begin; step < steps.end; ++step)
  {
    table.values.push_back(array.entries[step].offset);
  }
  return table;
}

const Schema& schemaOf(DataType type)
{
  return schemas.at(static_cast<std::size_t>(type))();
}

std::optional<DataType> dataTypeNamed(const std::string& name)
{
  for (std::size_t type = 0; type < schemas.size(); ++type)
  {
    if (name == schemas[type]().name())
    {
      return static_cast<DataType>(type);
    }
  }
  return std::nullopt;
}

} // namespace simhdf::vtkhdf
