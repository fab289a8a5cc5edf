/**
 * HDF5's datatypes in SimHDF's terms: what a stored type is read as, and how.
 *
 *   StoredType stored(place, std::move(typeId));
 *   if (stored.numeric()) { auto array = newArray(*stored.numeric(), count); ... }
 *
 * Enums, such as h5py's bool, are read as their integers. Floats narrower than 32 bits are read as
 * float32, and those wider than 64 as float64.
 */
#pragma once

#include "Library/Base/ValueType.h"
#include "Library/Hdf5/Id.h"

#include <functional>
#include <optional>
#include <vector>

namespace simhdf::h5
{

/// HDF5's predefined identifier, which is not to be closed.
hid_t nativeType(ValueType type);

class StoredType
{
public:
  /// Reads values into memory of the given HDF5 type, with H5Dread or H5Aread.
  using Read = std::function<void(hid_t memoryType, void* memory)>;

  StoredType(const Place& place, Id id);

  const std::optional<ValueType>& numeric() const { return numeric_; }
  bool isText() const { return class_ == H5T_STRING; }

  /// For complex numbers, the type of their two parts.
  const std::optional<ValueType>& complexParts() const { return complexParts_; }
  /// The type in memory for a real part followed by an imaginary one.
  Id complexInMemory(const Place& place) const;

  /// Whether the stored bytes are those of `numeric()` on this machine.
  bool isNative() const { return isNative_; }

  /// "float32", "text", "compound values" and so on, for messages.
  std::string name() const;

  /// Reads `count` values as `numeric()`.
  void readNumbers(Index count, void* values, const Read& read) const;

  /// Reads `count` strings of either kind, without their padding.
  std::vector<std::string> readTexts(Index count, const Read& read) const;

private:
  Id id_;
  H5T_class_t class_;
  std::optional<ValueType> numeric_;
  std::optional<ValueType> complexParts_;
  bool isNative_ = false;
  bool isBinary128_ = false;
};

} // namespace simhdf::h5
