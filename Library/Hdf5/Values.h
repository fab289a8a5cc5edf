/**
 * What attributes and datasets have in common: a shape, a type, and values that can be read whole.
 *
 *   double time = root.attribute("time").number();
 *   std::vector<Index> bounds = group.dataset("__partition__").integers();
 *
 * Each reading takes every way of storing such a value: any width and byte order, a scalar or an
 * array of one, either kind of string. Anything else is an Error that says what was found. These
 * readings are for descriptions; bulk data goes through a SlabReader.
 */
#pragma once

#include "Library/Base/Slab.h"
#include "Library/Hdf5/Types.h"

namespace simhdf::h5
{

class Values
{
public:
  /// Empty for a scalar.
  const Shape& shape() const { return shape_; }
  Index size() const { return volume(shape_); }

  const StoredType& storedType() const { return type_; }
  bool isNumeric() const { return type_.numeric().has_value(); }
  bool isText() const { return type_.isText(); }

  /// Throws unless the values are numbers.
  ValueType type() const;

  /// Fills `values`, which has room for `size()` of `type()`.
  void readInto(void* values) const;

  std::vector<double> numbers() const;
  /// Floats pass if they are whole numbers.
  std::vector<Index> integers() const;
  std::vector<std::string> texts() const;

  /// These throw unless there is exactly one value.
  double number() const;
  Index integer() const;
  std::string text() const;

protected:
  using ReadAll = herr_t (*)(hid_t id, hid_t memoryType, void* memory);

  Values(Place place, Id id, hid_t (*typeOf)(hid_t), hid_t (*spaceOf)(hid_t), ReadAll readAll);

private:
  template <class T>
  std::vector<T> readAs() const;
  StoredType::Read wholeReader() const;
  void requireOne() const;

  Place valuesPlace_;
  Id valuesId_;
  ReadAll readAll_;
  StoredType type_;
  Shape shape_;
};

class Attribute : public Values
{
public:
  Attribute(Place place, Id id);
};

} // namespace simhdf::h5
