#include "Readers/Pencil/GridReading.h"

#include "Core/ArrayReading.h"
#include "Library/Base/Threads.h"
#include "Library/System/Memory.h"
#include "Readers/Common/Attributes.h"
#include "Readers/Common/GridPiece.h"
#include "Readers/Pencil/Curl.h"
#include "Readers/Pencil/Frame.h"

#include <vtkPointData.h>
#include <vtkStructuredGrid.h>

#include <limits>

namespace simhdf::pencil
{
namespace
{

/// Cuts the images across z and y into tiles of about `rows` by `planes`, along whole chunks.
std::vector<Image> tilesOf(
  const std::vector<Image>& images, const Component& component, Index rows, Index planes)
{
  const auto inGrains = [&](std::size_t axis, Index size)
  { return std::max<Index>(1, size / component.grain(axis)) * component.grain(axis); };
  std::vector<Image> tiles;
  for (const Image& image : images)
  {
    const Box& source = image.source;
    for (const Slab& at :
      latticeCells({source[2], source[1]}, {inGrains(2, planes), inGrains(1, rows)}))
    {
      const Box tile = intersection(source, {{source[0], at[1], at[0]}});
      tiles.push_back({Image{source, image.target}.inSource(tile), tile});
    }
  }
  return tiles;
}

class BoxReader
{
public:
  BoxReader(const StepRequest& step, const Snapshot& snapshot, const View& view, const Box& box)
    : step_(step)
    , snapshot_(snapshot)
    , view_(view)
    , box_(box)
    , axes_(snapshot.axes(step.file.root()))
  {
  }

  /// Changes with all that the points depend on, and with nothing else.
  std::string geometryVersion() const
  {
    std::string version = text(static_cast<int>(view_.shown), static_cast<int>(view_.physical),
      toString(box_), toString(view_.stored), nameOf(axes_[0].type()));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      const Bytes coordinates = pack(axes_[axis].stored());
      version.append(coordinates.begin(), coordinates.end());
      version += text(view_.periods[axis], ' ');
    }
    return version;
  }

  vtkSmartPointer<vtkPoints> points() const
  {
    return pointsInRows(
      step_.file.root().placeOf("data"), axes_[0].type(), box_,
      [this](Index i) { return axes_[0].at(i); },
      [this](Index j, Index k) { return frameAt(j, k).row(); });
  }

  ArrayPointer stored(const Variable& variable) const
  {
    const std::vector<Component> components = componentsOf(variable);
    const Component& first = components.front();
    const std::vector<Image> images = view_.images(box_, view_.stored);
    if (components.size() == 1)
    {
      ArrayPointer array = newArrayFor(first.place(), first.type(), box_.volume(), 1);
      for (const Image& image : images)
      {
        first.read(image.source, first.type(), bytesOf(array), image.inSource(box_));
      }
      return array;
    }

    ArrayPointer array = newJoinedArray(components);
    const ValueType type = valueTypeOf(array).value();
    const Index rowBytes = box_[0].size() * array->GetNumberOfComponents() * sizeOf(type);
    const Index rows = std::max<Index>(1, h5::tileBytes / std::max<Index>(1, rowBytes));
    const Index wholePlanes = rows / std::max<Index>(1, box_[1].size());
    join(tilesOf(images, first, wholePlanes > 0 ? view_.stored[1].end : rows, wholePlanes), array,
      [&](const Box& tile, auto* values, Buffer&)
      {
        for (const Component& component : components)
        {
          component.read(tile, type, values, tile);
          values += tile.volume();
        }
      });
    return array;
  }

  ArrayPointer curlOf(const Variable& vector) const
  {
    const std::vector<Component> components = componentsOf(vector);
    const Curl curl(step_.file.root(), snapshot_, view_, axes_, components);
    ArrayPointer array = newJoinedArray(components);
    if (view_.stored != snapshot_.interior)
    {
      // Ghost zones have no curl, except as images of the interior.
      withFloatType(valueTypeOf(array).value(),
        [&](auto zero)
        {
          std::fill_n(valuesOf<decltype(zero)>(array), array->GetNumberOfValues(),
            std::numeric_limits<decltype(zero)>::quiet_NaN());
        });
    }
    // Thick enough that reading the stencil's margin adds less than half.
    constexpr Index thickness = 32;
    join(tilesOf(view_.images(box_, snapshot_.interior), components.front(), thickness, thickness),
      array,
      [&](const Box& tile, auto* values, Buffer& scratch) { curl.compute(tile, values, scratch); });
    return array;
  }

private:
  std::vector<Component> componentsOf(const Variable& variable) const
  {
    std::vector<Component> components;
    for (const std::string& name : variable.components)
    {
      components.emplace_back(step_.file.root(), snapshot_, name);
    }
    return components;
  }

  ArrayPointer newJoinedArray(const std::vector<Component>& components) const
  {
    const auto isSingle = [](const Component& each) { return each.type() == ValueType::Float32; };
    const bool allSingle = std::all_of(components.begin(), components.end(), isSingle);
    return newArrayFor(components.front().place(),
      allSingle ? ValueType::Float32 : ValueType::Float64, box_.volume(),
      static_cast<int>(components.size()));
  }

  /// The plane that closes a circle lies exactly on the first.
  Frame frameAt(Index j, Index k) const
  {
    const auto coordinate = [this](std::size_t axis, Index index)
    { return axes_[axis].at(view_.stored[axis].contains(index) ? index : 0); };
    return {view_.shown, coordinate(1, j), coordinate(2, k)};
  }

  /// `produce` gives a tile's components one after another. They are turned and interleaved while
  /// they are in the cache.
  template <class Produce>
  void join(const std::vector<Image>& tiles, vtkDataArray* array, const Produce& produce) const
  {
    const int components = array->GetNumberOfComponents();
    const auto joinRun = [&](auto* tuples, Range run)
    {
      using Real = std::remove_pointer_t<decltype(tuples)>;
      Buffer local;
      Buffer scratch;
      for (Index tile = run.begin; tile < run.end; ++tile)
      {
        const Box& target = tiles[tile].target;
        const Index volume = target.volume();
        const Index columns = target[0].size();
        local.reserve(volume * components * Index{sizeof(Real)});
        produce(tiles[tile].source, local.as<Real>(), scratch);
        const Real* row = local.as<Real>();
        for (Index k = target[2].begin; k < target[2].end; ++k)
        {
          Real* next = tuples + box_.offsetOf(target[0].begin, target[1].begin, k) * components;
          os::touchPages(next, target[1].size() * columns * components * Index{sizeof(Real)});
          for (Index j = target[1].begin; j < target[1].end; ++j)
          {
            frameAt(j, k).toCartesian(components, row, volume, columns, next);
            row += columns;
            next += box_[0].size() * components;
          }
        }
      }
    };
    withFloatType(valueTypeOf(array).value(),
      [&](auto zero)
      {
        auto* tuples = valuesOf<decltype(zero)>(array);
        parallelForRuns(static_cast<Index>(tiles.size()), [&](Range run) { joinRun(tuples, run); });
      });
  }

  const StepRequest& step_;
  const Snapshot& snapshot_;
  const View& view_;
  Box box_;
  std::array<Axis, 3> axes_;
};

} // namespace

void readGrid(
  const StepRequest& step, const Snapshot& snapshot, const View& view, vtkStructuredGrid* output)
{
  if (snapshot.gridFile.empty() && view.shown != System::Cartesian)
  {
    step.file.root().placeOf("grid").fail(
      "is missing, so the angles are not known; set CoordinateSystem to "
      "Cartesian to see the data by its indices");
  }
  // Extents count from 0 even when the lower ghost zones are shown.
  const Box grid = view.points.relativeTo(view.points);
  GridPiece piece(grid, step);
  piece.ownOnly(snapshot.interior.relativeTo(view.points), view.trueCells.relativeTo(view.points));
  const BoxReader reader(step, snapshot, view, Image{grid, view.points}.inSource(piece.points()));

  const std::string geometry = reader.geometryVersion();
  output->SetPoints(step.cache.get<vtkSmartPointer<vtkPoints>>(
    "points", geometry, [&] { return reader.points(); }));

  const std::vector<std::string>& names = step.selection.names(PointArrays);
  double done = 0;
  for (const std::string& name : names)
  {
    step.request.progress(++done / static_cast<double>(names.size() + 1));
    const Variable* stored = snapshot.find(name);
    const Variable* potential = snapshot.potentialOf(name);
    if (stored != nullptr || potential != nullptr)
    {
      const auto read = [&] {
        return named(stored != nullptr ? reader.stored(*stored) : reader.curlOf(*potential), name);
      };
      output->GetPointData()->AddArray(
        step.cache.get<ArrayPointer>("array " + name, step.fileVersion + geometry, read));
    }
  }
  chooseActiveArrays(output);
  piece.finish(step, output);
}

} // namespace simhdf::pencil
