/**
 * Arrays that a reader works out from others. They are on offer beside the stored ones, start
 * switched off, and read only their own inputs.
 *
 *   DerivedArrays derived;
 *   derived.add({ "rho", { "lnrho" }, 1,
 *     pointwise([](const auto* const* in, auto* out, Index count) { ... }) });
 *   derived.offerIn(summary, PointArrays);                                    // in Summarize
 *
 *   addArrays(step, { "point ", version, derived, readStored }, names, pointData);   // in Read
 *
 * An input may be stored or derived. One that needs neighbours, as a curl does, has no formula
 * here: the format's own `read` is asked for it.
 */
#pragma once

#include "Core/ArrayReading.h"
#include "Readers/Common/StepRequest.h"

class vtkFieldData;

namespace simhdf
{

/// Computes `count` tuples. All values have the float `type`. Threads call it at once.
using Formula = std::function<void(
  ValueType type, const std::vector<const std::byte*>& inputs, std::byte* result, Index count)>;

/// A formula from a function of (const Real* const* inputs, Real* result, Index count).
template <class Function>
Formula pointwise(Function function)
{
  return [function](ValueType type, const std::vector<const std::byte*>& inputs, std::byte* result,
           Index count)
  {
    withFloatType(type,
      [&](auto zero)
      {
        using Real = decltype(zero);
        std::vector<const Real*> typed(inputs.size());
        std::transform(inputs.begin(), inputs.end(), typed.begin(),
          [](const std::byte* bytes) { return reinterpret_cast<const Real*>(bytes); });
        function(typed.data(), reinterpret_cast<Real*>(result), count);
      });
  };
}

struct DerivedArray
{
  std::string name;
  std::vector<std::string> inputs;
  int components = 1;
  Formula formula;
};

class DerivedArrays
{
public:
  DerivedArrays() = default;
  /// A stored array keeps its name, so these are taken from the start.
  explicit DerivedArrays(const std::vector<std::string>& stored)
    : taken_(stored.begin(), stored.end())
  {
  }

  bool isTaken(const std::string& name) const { return taken_.count(name) > 0; }

  /// It does nothing if the name is taken.
  void add(DerivedArray array);

  const std::vector<DerivedArray>& all() const { return arrays_; }
  /// Null if there is none.
  const DerivedArray* find(const std::string& name) const;

  void offerIn(FileSummary& summary, Offer kind) const;

private:
  std::set<std::string> taken_;
  std::vector<DerivedArray> arrays_;
  std::map<std::string, std::size_t> positions_;
};

struct StoredTuples
{
  h5::RowReader rows;
  int components;
};

/// Where the arrays of one list come from: the point arrays of one mesh, for example.
struct ArraySource
{
  /// Tells this list from the others in the cache.
  std::string key;
  /// Changes whenever the values would: `step.fileVersion`, and what else they depend on.
  std::string version;
  const DerivedArrays& derived;
  /// Reads this piece of an array that has no formula.
  std::function<ArrayPointer(const std::string& name)> read;
  /// If set, it is called before each array.
  std::function<void()> onProgress;
  /// If set, it gives the name that an array has in the output.
  std::function<std::string(const std::string& name)> outputName{};
  /// If set, it may give the rows of an array that `read` would hand on just as they are. A formula
  /// that alone needs the array then takes them tile by tile, and they are never all in memory.
  std::function<std::optional<StoredTuples>(const std::string& name)> tuples{};
};

/// Adds the arrays, named, and keeps them for the next request. An input is read once for all that
/// need it, and is kept only if it is among the `names`. The result is float32 if all inputs are,
/// and else float64.
void addArrays(const StepRequest& step, const ArraySource& source,
  const std::vector<std::string>& names, vtkFieldData* target);

} // namespace simhdf
