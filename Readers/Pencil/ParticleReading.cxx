#include "Readers/Pencil/ParticleReading.h"

#include "Core/ArrayReading.h"
#include "Library/Base/Threads.h"
#include "Library/Hdf5/SlabReader.h"
#include "Readers/Common/Attributes.h"
#include "Readers/Common/Cells.h"
#include "Readers/Pencil/Frame.h"

#include <vtkPointData.h>
#include <vtkUnstructuredGrid.h>

namespace simhdf::pencil
{
namespace
{

class ParticleReader
{
public:
  ParticleReader(const StepRequest& step, System system)
    : properties_(step.file.root().group("part"))
    , system_(system)
    , count_(properties_.dataset("xp").size())
    , rows_(step.piece.shareOf(count_))
  {
  }

  Range rows() const { return rows_; }

  ArrayPointer positions() const
  {
    return joined({"xp", "yp", "zp"},
      [](const Frame& frame, const auto* local, Index, auto* tuple)
      {
        const PointRow row = frame.row();
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
          tuple[axis] = row.start[axis] + *local * row.direction[axis];
        }
      });
  }

  ArrayPointer values(const Variable& variable) const
  {
    const int components = static_cast<int>(variable.components.size());
    if (components == 1)
    {
      return readArray(open(variable.components.front()), {rows_}, 1);
    }
    return joined(variable.components,
      [components](const Frame& frame, const auto* local, Index stride, auto* tuple)
      { frame.toCartesian(components, local, stride, 1, tuple); });
  }

private:
  h5::SlabReader open(const std::string& name) const
  {
    const h5::Dataset property = properties_.dataset(name);
    if (property.shape() != Shape{count_})
    {
      property.fail(text("has the shape ", toString(property.shape()), ", not one value for each ",
        "of the ", count_, " particles"));
    }
    return h5::SlabReader(property);
  }

  /// `convert` makes one particle's tuple from its stored components, in its own frame.
  template <class Convert>
  ArrayPointer joined(const std::vector<std::string>& names, const Convert& convert) const
  {
    std::vector<h5::SlabReader> sources{open("yp"), open("zp")};
    bool allSingle = true;
    for (const std::string& name : names)
    {
      allSingle = sources.emplace_back(open(name)).type() == ValueType::Float32 && allSingle;
    }
    const ValueType type = allSingle ? ValueType::Float32 : ValueType::Float64;
    const int components = static_cast<int>(names.size());
    ArrayPointer array = newArrayFor(properties_.place(), type, rows_.size(), components);

    const auto joinBlock = [&](auto* tuples, Range block)
    {
      const Index count = block.size();
      std::vector<std::remove_pointer_t<decltype(tuples)>> stored(sources.size() * count);
      for (std::size_t source = 0; source < sources.size(); ++source)
      {
        sources[source].readAs(type, {block}, &stored[source * count], {block});
      }
      tuples += (block.begin - rows_.begin) * components;
      for (Index i = 0; i < count; ++i, tuples += components)
      {
        convert(
          Frame(system_, stored[i], stored[count + i]), &stored[2 * count + i], count, tuples);
      }
    };
    withFloatType(type,
      [&](auto zero)
      {
        auto* tuples = valuesOf<decltype(zero)>(array);
        parallelForBlocks(
          rows_, [&](Range block) { joinBlock(tuples, block); },
          sources.back().slicesPerTile(0, sizeOf(type)));
      });
    return array;
  }

  h5::Group properties_;
  System system_;
  Index count_;
  Range rows_;
};

} // namespace

void readParticles(
  const StepRequest& step, const Snapshot& snapshot, System system, vtkUnstructuredGrid* output)
{
  const ParticleReader reader(step, system);
  const std::string version = text(step.fileVersion, ' ', static_cast<int>(system));
  output->SetPoints(step.cache.get<vtkSmartPointer<vtkPoints>>(
    "points", version, [&] { return pointsOf(reader.positions()); }));
  double done = 0;
  for (const Variable& variable : snapshot.variables)
  {
    step.request.progress(++done / static_cast<double>(snapshot.variables.size() + 1));
    if (step.selection.has(PointArrays, variable.name))
    {
      output->GetPointData()->AddArray(step.cache.get<ArrayPointer>("array " + variable.name,
        version, [&] { return named(reader.values(variable), variable.name); }));
    }
  }
  chooseActiveArrays(output);
  addVertices(step, "", reader.rows(), output);
}

} // namespace simhdf::pencil
