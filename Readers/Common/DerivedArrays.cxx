#include "Readers/Common/DerivedArrays.h"

#include "Library/Base/Threads.h"
#include "Library/System/Memory.h"
#include "Readers/Common/Attributes.h"

#include <vtkFieldData.h>

namespace simhdf
{
namespace
{

ArrayPointer evaluate(
  const DerivedArray& derived, std::vector<ArrayPointer> inputs, const h5::Place& place)
{
  const auto isSingle = [](vtkDataArray* input) { return input->GetDataType() == VTK_FLOAT; };
  const ValueType type =
    std::all_of(inputs.begin(), inputs.end(), isSingle) ? ValueType::Float32 : ValueType::Float64;
  const Index tuples = inputs.front()->GetNumberOfTuples();
  std::vector<std::pair<const std::byte*, Index>> startsAndTupleBytes;
  for (ArrayPointer& input : inputs)
  {
    input = converted(input, type);
    startsAndTupleBytes.emplace_back(bytesOf(input), input->GetNumberOfComponents() * sizeOf(type));
  }
  ArrayPointer result = newArrayFor(place, type, tuples, derived.components);
  std::byte* values = bytesOf(result);
  const Index tupleBytes = derived.components * sizeOf(type);
  parallelForBlocks({0, tuples},
    [&](Range block)
    {
      std::vector<const std::byte*> from;
      from.reserve(inputs.size());
      for (const auto& [start, bytes] : startsAndTupleBytes)
      {
        from.push_back(start + block.begin * bytes);
      }
      os::touchPages(values + block.begin * tupleBytes, block.size() * tupleBytes);
      derived.formula(type, from, values + block.begin * tupleBytes, block.size());
    });
  return result;
}

ArrayPointer evaluateByTiles(const DerivedArray& derived, const StoredTuples& input)
{
  const ValueType type = input.rows.type();
  const Index tuplesPerRow = input.rows.valuesPerRow() / input.components;
  ArrayPointer result = newArrayFor(
    input.rows.place(), type, input.rows.valueCount() / input.components, derived.components);
  const Index rowBytes = tuplesPerRow * derived.components * sizeOf(type);
  input.rows.scan(
    [&, values = bytesOf(result)](Range rows, const std::byte* tile)
    {
      os::touchPages(values + rows.begin * rowBytes, rows.size() * rowBytes);
      derived.formula(type, {tile}, values + rows.begin * rowBytes, rows.size() * tuplesPerRow);
    });
  return result;
}

/// The arrays of one source, during one request.
class ArrayMaker
{
public:
  ArrayMaker(
    const StepRequest& step, const ArraySource& source, const std::vector<std::string>& kept)
    : step_(step)
    , source_(source)
    , kept_(kept.begin(), kept.end())
  {
    for (const std::string& name : kept)
    {
      countUses(name);
    }
  }

  ArrayPointer get(const std::string& name)
  {
    if (kept_.count(name) > 0)
    {
      const std::string shown = source_.outputName ? source_.outputName(name) : name;
      return step_.cache.get<ArrayPointer>(
        source_.key + name, source_.version + shown, [&] { return named(make(name), shown); });
    }
    ArrayPointer& input = inputs_[name];
    if (!input)
    {
      input = make(name);
    }
    return input;
  }

private:
  void countUses(const std::string& name)
  {
    const DerivedArray* derived = source_.derived.find(name);
    if (++uses_[name] == 1 && derived != nullptr)
    {
      for (const std::string& input : derived->inputs)
      {
        countUses(input);
      }
    }
  }

  ArrayPointer make(const std::string& name)
  {
    const DerivedArray* derived = source_.derived.find(name);
    if (derived == nullptr || !derived->formula)
    {
      return source_.read(name);
    }
    if (const std::string& only = derived->inputs.front();
        source_.tuples && derived->inputs.size() == 1 && uses_[only] == 1)
    {
      if (const auto input = source_.tuples(only); input && isFloat(input->rows.type()))
      {
        return evaluateByTiles(*derived, *input);
      }
    }
    std::vector<ArrayPointer> inputs;
    for (const std::string& input : derived->inputs)
    {
      inputs.push_back(get(input));
    }
    return evaluate(*derived, std::move(inputs), {step_.file.path(), name});
  }

  const StepRequest& step_;
  const ArraySource& source_;
  std::set<std::string> kept_;
  std::map<std::string, int> uses_;
  std::map<std::string, ArrayPointer> inputs_;
};

} // namespace

void DerivedArrays::add(DerivedArray array)
{
  if (taken_.insert(array.name).second)
  {
    positions_[array.name] = arrays_.size();
    arrays_.push_back(std::move(array));
  }
}

const DerivedArray* DerivedArrays::find(const std::string& name) const
{
  const auto found = positions_.find(name);
  return found != positions_.end() ? &arrays_[found->second] : nullptr;
}

void DerivedArrays::offerIn(FileSummary& summary, Offer kind) const
{
  for (const DerivedArray& array : arrays_)
  {
    summary.offer(kind, array.name, false);
  }
}

void addArrays(const StepRequest& step, const ArraySource& source,
  const std::vector<std::string>& names, vtkFieldData* target)
{
  ArrayMaker maker(step, source, names);
  for (const std::string& name : names)
  {
    if (source.onProgress)
    {
      source.onProgress();
    }
    target->AddArray(maker.get(name));
  }
}

} // namespace simhdf
