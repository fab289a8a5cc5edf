#include "Readers/Common/UsualDerivedArrays.h"

#include "Library/Base/SymmetricTensor.h"

namespace simhdf
{
namespace
{

/// A formula that calls `function(tensor, result)` for each tuple.
template <int Components, class Function>
Formula ofEachTensor(bool isExpanded, Function function)
{
  return pointwise(
    [=](const auto* const* inputs, auto* result, Index count)
    {
      const auto* t = inputs[0];
      for (Index i = 0; i < count && isExpanded; ++i, t += 9)
      {
        function({t[0], t[4], t[8], t[1], t[5], t[2]}, result + Components * i);
      }
      for (Index i = 0; i < count && !isExpanded; ++i, t += 6)
      {
        function({t[0], t[1], t[2], t[3], t[4], t[5]}, result + Components * i);
      }
    });
}

void addInvariants(const std::string& name, bool isExpanded, DerivedArrays& derived)
{
  derived.add({name + "_von_mises", {name}, 1,
    ofEachTensor<1>(isExpanded,
      [](const SymmetricTensor& tensor, auto* result) { *result = vonMises(tensor); })});
  derived.add({name + "_principal", {name}, 3,
    ofEachTensor<3>(isExpanded,
      [](const SymmetricTensor& tensor, auto* result)
      { std::copy_n(principalValues(tensor).begin(), 3, result); })});
}

Formula withZeroThird()
{
  return pointwise(
    [](const auto* const* inputs, auto* result, Index count)
    {
      for (Index i = 0; i < count; ++i)
      {
        result[3 * i] = inputs[0][2 * i];
        result[3 * i + 1] = inputs[0][2 * i + 1];
        result[3 * i + 2] = 0;
      }
    });
}

Formula joining(bool hasThird)
{
  return pointwise(
    [hasThird](const auto* const* inputs, auto* result, Index count)
    {
      for (Index i = 0; i < count; ++i)
      {
        result[3 * i] = inputs[0][i];
        result[3 * i + 1] = inputs[1][i];
        result[3 * i + 2] = hasThird ? inputs[2][i] : 0;
      }
    });
}

/// The name of the vector whose first component has this name; empty if there is none.
std::string vectorBegunBy(const std::string& name)
{
  const std::string stem = name.substr(0, name.size() - 1);
  const char letter = lowerCase(name).back();
  if (letter == 'u' && (stem.empty() || stem.back() == '/'))
  {
    return stem + "velocity";
  }
  return letter == 'x' ? stem.substr(0, stem.find_last_not_of("_-./ ") + 1) : "";
}

void addJoinedVectors(const std::vector<Ingredient>& arrays, DerivedArrays& derived)
{
  std::map<std::string, std::string> scalars;
  for (const Ingredient& array : arrays)
  {
    if (array.components == 1 && !array.name.empty())
    {
      scalars[array.storedName.empty() ? array.name : array.storedName] = array.name;
    }
  }
  for (const auto& [first, firstInput] : scalars)
  {
    const std::string vector = vectorBegunBy(first);
    // The name `offset` letters on, in the other case only if there is none in the same.
    const auto sibling = [&, name = first](int offset)
    {
      std::string same = name;
      same.back() = static_cast<char>(same.back() + offset);
      std::string other = same;
      other.back() ^= 'a' ^ 'A';
      const auto exists = [&](const std::string& each)
      { return scalars.count(each) > 0 || derived.isTaken(each); };
      return exists(same) || !exists(other) ? same : other;
    };
    const std::string second = sibling(1);
    const std::string third = sibling(2);
    const bool hasThird = scalars.count(third) > 0;
    // A third component that is stored but cannot be used must not be taken for zero.
    if (vector.empty() || scalars.count(second) == 0 || (!hasThird && derived.isTaken(third)))
    {
      continue;
    }
    std::vector<std::string> inputs{firstInput, scalars.at(second)};
    if (hasThird)
    {
      inputs.push_back(scalars.at(third));
    }
    derived.add({vector, inputs, 3, joining(hasThird)});
  }
}

} // namespace

void addUsualDerivedArrays(
  const std::vector<Ingredient>& arrays, bool tensorsAreExpanded, DerivedArrays& derived)
{
  addJoinedVectors(arrays, derived);
  for (const Ingredient& array : arrays)
  {
    if (array.components == 6)
    {
      addInvariants(array.name, tensorsAreExpanded, derived);
    }
    else if (array.components == 2)
    {
      derived.add({array.name + "_vector", {array.name}, 3, withZeroThird()});
    }
  }
}

} // namespace simhdf
