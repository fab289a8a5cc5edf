#include "Readers/H5cPartition/Columns.h"

#include "Core/ArrayReading.h"

namespace simhdf::h5c
{
namespace
{

/// Fills the first of the components `filled` from `rows`, and the others with 0.
template <class Real>
void readColumn(const h5::RowReader& rows, Range filled, Index components, Real* tuples)
{
  withType(rows.type(),
    [&](auto storedZero)
    {
      rows.scan(
        [&](Range positions, const std::byte* tile)
        {
          const auto* stored = reinterpret_cast<const decltype(storedZero)*>(tile);
          Real* first = tuples + components * positions.begin * rows.valuesPerRow();
          const Index count = positions.size() * rows.valuesPerRow();
          for (Index i = 0; i < count; ++i)
          {
            first[components * i + filled.begin] = stored[i]; // NOLINT(bugprone-signed-char-misuse)
          }
          for (Index zeroed = filled.begin + 1; zeroed < filled.end; ++zeroed)
          {
            for (Index i = 0; i < count; ++i)
            {
              first[components * i + zeroed] = 0;
            }
          }
        });
    });
}

} // namespace

ArrayPointer readColumns(const std::vector<h5::RowReader>& columns, int components)
{
  const bool allSingle = std::all_of(columns.begin(), columns.end(),
    [](const h5::RowReader& rows) { return rows.type() == ValueType::Float32; });
  const ValueType type = allSingle ? ValueType::Float32 : ValueType::Float64;
  ArrayPointer array =
    newArrayFor(columns.front().place(), type, columns.front().valueCount(), components);
  const auto count = static_cast<Index>(columns.size());
  for (Index column = 0; column < count; ++column)
  {
    const Range filled{column, column + 1 < count ? column + 1 : components};
    withFloatType(type,
      [&](auto zero)
      { readColumn(columns[column], filled, components, valuesOf<decltype(zero)>(array)); });
  }
  return array;
}

} // namespace simhdf::h5c
