#include "Library/Hdf5/Values.h"

#include "Library/Base/Buffer.h"
#include "Library/Base/Limits.h"

#include <array>
#include <cmath>

namespace simhdf::h5
{
namespace
{

Shape shapeOfSpace(const Place& place, const Id& space)
{
  constexpr const char* failure = "has an unreadable shape";
  if (call(place, failure, H5Sget_simple_extent_type, space.get()) == H5S_NULL)
  {
    return {0};
  }
  std::array<hsize_t, H5S_MAX_RANK> sizes{};
  const int axes =
    call(place, failure, H5Sget_simple_extent_dims, space.get(), sizes.data(), nullptr);
  Shape shape;
  Shape filledAxes;
  for (int axis = 0; axis < axes; ++axis)
  {
    shape.push_back(static_cast<Index>(std::min<hsize_t>(sizes[axis], INT64_MAX)));
    filledAxes.push_back(std::max<Index>(shape.back(), 1));
  }
  if (volume(filledAxes) > limits::valuesInDataset)
  {
    place.fail(text("has the shape ", toString(shape), ", beyond the limit of ",
      limits::valuesInDataset, " values"));
  }
  return shape;
}

} // namespace

Values::Values(Place place, Id id, hid_t (*typeOf)(hid_t), hid_t (*spaceOf)(hid_t), ReadAll readAll)
  : valuesPlace_(std::move(place))
  , valuesId_(std::move(id))
  , readAll_(readAll)
  , type_(valuesPlace_, Id(call(valuesPlace_, "has an unreadable type", typeOf, valuesId_.get())))
  , shape_(shapeOfSpace(
      valuesPlace_, Id(call(valuesPlace_, "has an unreadable shape", spaceOf, valuesId_.get()))))
{
}

ValueType Values::type() const
{
  if (!type_.numeric())
  {
    valuesPlace_.fail("holds " + type_.name() + ", not numbers");
  }
  return *type_.numeric();
}

StoredType::Read Values::wholeReader() const
{
  if (size() > limits::valuesInDescription)
  {
    valuesPlace_.fail(simhdf::text(
      "has ", size(), " values, beyond the limit of ", limits::valuesInDescription, " for it"));
  }
  return [this](hid_t memoryType, void* memory)
  {
    if (size() > 0)
    {
      call(valuesPlace_, "cannot be read", readAll_, valuesId_.get(), memoryType, memory);
    }
  };
}

template <class T>
std::vector<T> Values::readAs() const
{
  const StoredType::Read read = wholeReader();
  const Buffer stored(size(), sizeOf(type()));
  type_.readNumbers(size(), stored.data(), read);
  return withType(type(),
    [&](auto zero)
    {
      const auto* first = stored.as<decltype(zero)>();
      return std::vector<T>(first, first + size());
    });
}

void Values::readInto(void* values) const
{
  type();
  type_.readNumbers(size(), values, wholeReader());
}

std::vector<double> Values::numbers() const
{
  return readAs<double>();
}

std::vector<Index> Values::integers() const
{
  if (isFloat(type()) || type() == ValueType::UInt64)
  {
    for (const double value : numbers())
    {
      if (value != std::floor(value) || std::abs(value) >= 0x1p63)
      {
        valuesPlace_.fail(simhdf::text("holds ", value, ", which is not a 64-bit integer"));
      }
    }
  }
  return readAs<Index>();
}

std::vector<std::string> Values::texts() const
{
  if (!isText())
  {
    valuesPlace_.fail("holds " + type_.name() + ", not text");
  }
  return type_.readTexts(size(), wholeReader());
}

void Values::requireOne() const
{
  if (size() != 1)
  {
    valuesPlace_.fail("has the shape " + toString(shape_) + ", where one value is expected");
  }
}

double Values::number() const
{
  requireOne();
  return numbers().front();
}

Index Values::integer() const
{
  requireOne();
  return integers().front();
}

std::string Values::text() const
{
  requireOne();
  return texts().front();
}

Attribute::Attribute(Place place, Id id)
  : Values(std::move(place), std::move(id), H5Aget_type, H5Aget_space, H5Aread)
{
}

} // namespace simhdf::h5
