#include "Readers/Pencil/ParticleReading.h"

#include "Core/ArrayReading.h"
#include "Library/Base/Threads.h"
#include "Readers/Common/Attributes.h"
#include "Readers/Common/Cells.h"
#include "Readers/Common/DerivedArrays.h"
#include "Readers/Pencil/Frame.h"

#include <vtkIdTypeArray.h>
#include <vtkPointData.h>
#include <vtkUnstructuredGrid.h>

namespace simhdf::pencil
{
namespace
{

Box boxOf(Range rows)
{
  return {{rows, {0, 1}, {0, 1}}};
}

class ParticleValues
{
public:
  ParticleValues(const Source& source, const View& view, Range rows)
    : source_(source)
    , view_(view)
    , rows_(rows)
  {
  }

  ArrayPointer positions() const
  {
    return joined(positionNames, view_.shown,
      [](const Frame& frame, const auto& local, auto* tuple)
      {
        const PointRow row = frame.row();
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
          tuple[axis] = row.start[axis] + local.at(0, 0) * row.direction[axis];
        }
      });
  }

  ArrayPointer values(const Variable& variable) const
  {
    const int count = static_cast<int>(variable.components.size());
    if (count > 1)
    {
      return joined(variable.components, view_.turnedFrom,
        [count](const Frame& frame, const auto& local, auto* tuple)
        { frame.toCartesian(count, local, tuple); });
    }
    const std::unique_ptr<Components> scalar = source_(variable.components);
    ArrayPointer array = newArrayFor(scalar->place, scalar->type, rows_.size(), 1);
    readInto(*scalar, scalar->type, bytesOf(array));
    return array;
  }

  ArrayPointer globalIds() const
  {
    const std::unique_ptr<Components> stored = source_({idName});
    Buffer memory = h5::newBufferFor(stored->place, rows_.size(), sizeof(vtkIdType));
    readInto(*stored, valueTypeOf<vtkIdType>(), memory.data());
    const auto ids = vtkSmartPointer<vtkIdTypeArray>::New();
    adopt(ids, std::move(memory));
    return named(ids, globalPointIdsName);
  }

private:
  void forEachBlock(const Components& components, const std::function<void(Range)>& visit) const
  {
    constexpr Index usualSize = 1 << 16;
    const Index chunk = components.chunk[0];
    parallelForBlocks(rows_, visit, divideRoundingUp(usualSize, chunk) * chunk);
  }

  void readInto(const Components& scalar, ValueType type, std::byte* values) const
  {
    forEachBlock(scalar,
      [&](Range block)
      {
        Buffer scratch;
        scalar.read(boxOf(block), type, values, boxOf(rows_), scratch);
      });
  }

  /// `convert` makes one particle's tuple from its stored components, in its own frame.
  template <class Convert>
  ArrayPointer joined(
    const std::vector<std::string>& names, System system, const Convert& convert) const
  {
    const std::unique_ptr<Components> components = source_(names);
    const std::unique_ptr<Components> angles = source_({positionNames[1], positionNames[2]});
    const ValueType type =
      components->type == ValueType::Float32 ? ValueType::Float32 : ValueType::Float64;
    const int width = static_cast<int>(names.size());
    ArrayPointer array = newArrayFor(components->place, type, rows_.size(), width);

    const auto joinBlock = [&](auto* tuples, Range block)
    {
      using Real = std::remove_pointer_t<decltype(tuples)>;
      const Index count = block.size();
      Buffer scratch;
      std::vector<double> yz(2 * count);
      std::vector<Real> stored(width * count);
      angles->read(boxOf(block), ValueType::Float64, yz.data(), boxOf(block), scratch);
      components->read(boxOf(block), type, stored.data(), boxOf(block), scratch);
      tuples += (block.begin - rows_.begin) * width;
      for (Index i = 0; i < count; ++i, tuples += width)
      {
        convert(
          Frame(system, yz[i], yz[count + i]), LocalValues<Real>{&stored[i], 1, count}, tuples);
      }
    };
    withFloatType(type,
      [&](auto zero)
      {
        auto* tuples = valuesOf<decltype(zero)>(array);
        forEachBlock(*components, [&](Range block) { joinBlock(tuples, block); });
      });
    return array;
  }

  const Source& source_;
  const View& view_;
  Range rows_;
};

} // namespace

void readParticles(const StepRequest& step, const Snapshot& snapshot, const View& view,
  const Source& source, vtkUnstructuredGrid* output)
{
  const Range rows = step.piece.shareOf(snapshot.interior[0].size());
  const ParticleValues particles(source, view, rows);
  output->SetPoints(step.fromFile<vtkSmartPointer<vtkPoints>>(
    "points", [&] { return pointsOf(particles.positions()); }));

  std::vector<std::string> names;
  for (const Variable& variable : snapshot.variables)
  {
    if (step.selection.has(PointArrays, variable.name))
    {
      names.push_back(variable.name);
    }
  }
  double done = 0;
  addArrays(step,
    {"array ", step.fileVersion, DerivedArrays(),
      [&](const std::string& name) { return particles.values(*snapshot.find(name)); },
      [&] { step.request.progress(++done / static_cast<double>(names.size() + 1)); }},
    names, output->GetPointData());
  chooseActiveArrays(output);
  addVertices(step, "", rows, output);

  // Particles change their order as they move between Pencil's ranks. Filters that follow them
  // from step to step go by the global ids.
  if (snapshot.find(idName) != nullptr)
  {
    output->GetPointData()->RemoveArray(globalPointIdsName);
    addGlobalIds(output->GetPointData(),
      step.fromFile<ArrayPointer>("ids", [&] { return particles.globalIds(); }));
  }
}

} // namespace simhdf::pencil
