#include "Library/Hdf5/Types.h"

#include "Library/Base/Buffer.h"

#include <cfloat>
#include <set>
#include <string_view>

namespace simhdf::h5
{
namespace
{

#if LDBL_MANT_DIG == 113
using Binary128 = long double;
#else
using Binary128 = __float128;
#endif

/// HDF5's Fortran library describes real128 as 16 bytes with float32's fields. HDF5 converts such
/// values to garbage without an error, so they are decoded here, as truthfully labelled ones are.
bool holdsBinary128(hid_t type)
{
  std::size_t signBit = 0;
  std::size_t exponentBit = 0;
  std::size_t exponentBits = 0;
  std::size_t mantissaBit = 0;
  std::size_t mantissaBits = 0;
  H5Tget_fields(type, &signBit, &exponentBit, &exponentBits, &mantissaBit, &mantissaBits);
  return H5Tget_size(type) == sizeof(Binary128) && H5Tget_precision(type) == 128 &&
    H5Tget_order(type) == H5Tget_order(H5T_NATIVE_DOUBLE) &&
    (mantissaBits == 112 || mantissaBits == 23);
}

std::string memberName(hid_t compound, unsigned member)
{
  char* stored = H5Tget_member_name(compound, member);
  std::string name = stored != nullptr ? stored : "";
  H5free_memory(stored);
  return name;
}

/// Programs store a complex number as a compound of two floats, under one of these pairs of names.
std::optional<ValueType> partsOfComplex(hid_t compound)
{
  static const std::set<std::string> pairs{"r i", "re im", "real imag", "real imaginary"};
  if (H5Tget_nmembers(compound) != 2 || H5Tget_member_class(compound, 0) != H5T_FLOAT ||
    H5Tget_member_class(compound, 1) != H5T_FLOAT ||
    pairs.count(lowerCase(memberName(compound, 0) + ' ' + memberName(compound, 1))) == 0)
  {
    return std::nullopt;
  }
  return H5Tget_size(compound) <= 2 * sizeof(float) ? ValueType::Float32 : ValueType::Float64;
}

std::string_view withoutPadding(std::string_view stored)
{
  stored = stored.substr(0, stored.find('\0'));
  return stored.substr(0, stored.find_last_not_of(' ') + 1);
}

} // namespace

hid_t nativeType(ValueType type)
{
  const Lock lock;
  const hid_t types[] = {H5T_NATIVE_INT8, H5T_NATIVE_UINT8, H5T_NATIVE_INT16, H5T_NATIVE_UINT16,
    H5T_NATIVE_INT32, H5T_NATIVE_UINT32, H5T_NATIVE_INT64, H5T_NATIVE_UINT64, H5T_NATIVE_FLOAT,
    H5T_NATIVE_DOUBLE};
  return types[static_cast<int>(type)];
}

StoredType::StoredType(const Place& place, Id id)
  : id_(std::move(id))
  , class_(call(place, "has an unreadable type", H5Tget_class, id_.get()))
{
  const Lock lock;
  const Id base =
    class_ == H5T_ENUM ? Id(call(place, "has an unreadable type", H5Tget_super, id_.get())) : id_;
  const std::size_t size = H5Tget_size(base.get());
  if ((class_ == H5T_INTEGER || class_ == H5T_ENUM) && size <= 8)
  {
    numeric_ = integerType(size, H5Tget_sign(base.get()) != H5T_SGN_NONE);
  }
  else if (class_ == H5T_FLOAT)
  {
    numeric_ = size <= 4 ? ValueType::Float32 : ValueType::Float64;
    isBinary128_ = holdsBinary128(base.get());
  }
  else if (class_ == H5T_COMPOUND)
  {
    complexParts_ = partsOfComplex(id_.get());
  }
  isNative_ = numeric_ && H5Tequal(base.get(), nativeType(*numeric_)) > 0;
}

Id StoredType::complexInMemory(const Place& place) const
{
  constexpr const char* failure = "has an unreadable type";
  const Lock lock;
  const ValueType parts = complexParts_.value();
  Id pair(call(place, failure, H5Tcreate, H5T_COMPOUND, 2 * sizeOf(parts)));
  for (const unsigned member : {0, 1})
  {
    call(place, failure, H5Tinsert, pair.get(), memberName(id_.get(), member).c_str(),
      member * sizeOf(parts), nativeType(parts));
  }
  return pair;
}

std::string StoredType::name() const
{
  if (complexParts_)
  {
    return *complexParts_ == ValueType::Float32 ? "complex64" : "complex128";
  }
  if (numeric_)
  {
    return nameOf(*numeric_);
  }
  switch (class_)
  {
    case H5T_STRING:
      return "text";
    case H5T_COMPOUND:
      return "compound values";
    case H5T_INTEGER:
      return "integers of more than 64 bits";
    case H5T_VLEN:
    case H5T_ARRAY:
      return "sequences";
    default:
      return "opaque values";
  }
}

void StoredType::readNumbers(Index count, void* values, const Read& read) const
{
  if (isBinary128_)
  {
    const Buffer stored(count, sizeof(Binary128));
    read(id_.get(), stored.data());
    std::copy_n(stored.as<Binary128>(), count, static_cast<double*>(values));
  }
  else
  {
    read(isNative_ ? id_.get() : nativeType(numeric_.value()), values);
  }
}

std::vector<std::string> StoredType::readTexts(Index count, const Read& read) const
{
  const Lock lock;
  std::vector<std::string> texts;
  if (H5Tis_variable_str(id_.get()) > 0)
  {
    std::vector<char*> stored(count, nullptr);
    read(id_.get(), static_cast<void*>(stored.data()));
    for (char* one : stored)
    {
      texts.emplace_back(withoutPadding(one != nullptr ? one : ""));
      H5free_memory(one);
    }
  }
  else
  {
    const std::size_t width = H5Tget_size(id_.get());
    const Buffer stored(count, static_cast<Index>(width));
    read(id_.get(), stored.data());
    for (Index i = 0; i < count; ++i)
    {
      texts.emplace_back(withoutPadding({stored.as<char>() + i * width, width}));
    }
  }
  return texts;
}

} // namespace simhdf::h5
