#include "Readers/Pencil/GridReading.h"

#include "Readers/Common/Attributes.h"
#include "Readers/Common/UsualDerivedArrays.h"
#include "Readers/Pencil/Derived/IdealGas.h"
#include "Readers/Pencil/Frame.h"
#include "Readers/Pencil/GridValues.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkStructuredGrid.h>

namespace simhdf::pencil
{
namespace
{

bool contains(const std::vector<std::string>& names, const std::string& name)
{
  return std::find(names.begin(), names.end(), name) != names.end();
}

DerivedArrays withStoredNamesTaken(const Snapshot& snapshot)
{
  std::vector<std::string> stored;
  stored.reserve(snapshot.variables.size());
  for (const Variable& variable : snapshot.variables)
  {
    stored.push_back(variable.name);
  }
  return DerivedArrays(stored);
}

GridAxes listedAxes(const Snapshot& snapshot, const View& view, const std::array<Index, 3>& corner)
{
  GridAxes axes;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    axes[axis] = {view.pointsAlong(axis, snapshot), snapshot.axes[axis].type, corner[axis]};
  }
  return axes;
}

vtkSmartPointer<vtkPoints> curvedPoints(
  const GridSource& grid, const GridAxes& axes, const StridedBox& box)
{
  const auto at = [&](std::size_t axis, Index n) { return axes[axis].at(box.at(axis, n)); };
  return pointsInRows(
    {grid.snapshot.path, grid.block}, axes[0].type(),
    Box::ofSize(box.count(0), box.count(1), box.count(2)), [&](Index i) { return at(0, i); },
    [&](Index j, Index k) { return Frame(grid.view.shown, at(1, j), at(2, k)).row(); });
}

void place(
  const StepRequest& step, const GridSource& grid, const GridPiece& piece, vtkDataSet* output)
{
  const View& view = grid.view;
  if (view.shown == System::Cartesian)
  {
    placeGrid(step, piece,
      vtkImageData::SafeDownCast(output) != nullptr ? *straightAxes(grid.snapshot, view)
                                                    : listedAxes(grid.snapshot, view, grid.corner),
      output);
    return;
  }
  auto* curved = vtkStructuredGrid::SafeDownCast(output);
  if (curved == nullptr)
  {
    throw Error(grid.snapshot.path, "", "no longer has straight axes; reload the files");
  }
  if (!grid.snapshot.hasCoordinates())
  {
    throw Error(grid.snapshot.path, "/grid",
      "is missing, so the angles are not known; set CoordinateSystem to Cartesian to see the data "
      "by its indices");
  }
  const GridAxes axes = listedAxes(grid.snapshot, view, grid.corner);
  const StridedBox box = piece.pointsInFile();
  const std::string version = text(static_cast<int>(view.shown), toString(box), axes[0].version(),
    axes[1].version(), axes[2].version());
  curved->SetPoints(step.cache.get<vtkSmartPointer<vtkPoints>>(
    "points " + grid.block, version, [&] { return curvedPoints(grid, axes, box); }));
}

void addValues(
  const StepRequest& step, const GridSource& grid, const StridedBox& wanted, vtkFieldData* target)
{
  const Snapshot& snapshot = grid.snapshot;
  const DerivedArrays offers = grid.block.empty() ? derivedOffers(snapshot) : DerivedArrays();
  DerivedArrays derived = withStoredNamesTaken(snapshot);
  std::vector<std::string> names;
  for (const std::string& name : step.selection.names(PointArrays))
  {
    const DerivedArray* offer = offers.find(name);
    if (offer != nullptr)
    {
      // Only a field that is asked for may be refused.
      derived.add(contains(gasNames(snapshot), name) ? gasArray(name, snapshot, grid.run) : *offer);
    }
    if (offer != nullptr || snapshot.find(name) != nullptr)
    {
      names.push_back(name);
    }
  }

  const GridValues values(snapshot, grid.view, grid.source, wanted);
  const auto read = [&](const std::string& name)
  {
    const Variable* stored = snapshot.find(name);
    return stored != nullptr ? values.stored(*stored)
                             : values.curl(rulesFor(name, snapshot, grid.run, grid.view));
  };
  double done = 0;
  const auto onProgress = [&]
  { step.request.progress(++done / static_cast<double>(names.size() + 1)); };
  const std::string version = text(step.fileVersion, ' ', step.step.time);
  addArrays(step, {"array " + grid.block + "/", version, derived, read, onProgress}, names, target);
}

} // namespace

Box shownGrid(const View& view)
{
  return view.points.relativeTo(view.points);
}

std::string describePoints(const Snapshot& snapshot, const View& view)
{
  if (!snapshot.holdsParticles && !snapshot.hasCoordinates())
  {
    return "their indices, as there is no /grid";
  }
  constexpr std::array systems{"Cartesian", "cylindrical", "spherical"};
  return text(snapshot.holdsParticles ? "xp, yp and zp" : "the run's x, y and z", ", as ",
    systems.at(static_cast<std::size_t>(view.shown)), " coordinates");
}

std::optional<GridAxes> straightAxes(const Snapshot& snapshot, const View& view)
{
  if (view.shown != System::Cartesian)
  {
    return std::nullopt;
  }
  GridAxes even;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const std::vector<double> values = view.pointsAlong(axis, snapshot);
    const ValueType type = snapshot.axes[axis].type;
    if (!areEvenlySpaced(values, type))
    {
      return listedAxes(snapshot, view, {});
    }
    const auto steps = static_cast<double>(values.size() - 1);
    even[axis] = AxisCoordinates(
      values.front(), steps > 0 ? (values.back() - values.front()) / steps : 1, type);
  }
  return even;
}

DerivedArrays derivedOffers(const Snapshot& snapshot)
{
  DerivedArrays derived = withStoredNamesTaken(snapshot);
  for (const std::string& name : gasNames(snapshot))
  {
    derived.add({name, {}, 1, {}});
  }
  for (const std::string& name : curlNames(snapshot))
  {
    derived.add({name, {}, 3, {}});
  }
  // Only tensors are passed: scalars that look like the components of a vector are apart for a
  // reason.
  std::vector<Ingredient> tensors;
  for (const Variable& variable : snapshot.variables)
  {
    if (variable.components.size() == 6)
    {
      tensors.push_back({variable.name, 6});
    }
  }
  addUsualDerivedArrays(tensors, false, derived);
  return derived;
}

void readGrid(const StepRequest& step, const GridSource& grid, vtkDataSet* output)
{
  const View& view = grid.view;
  // From the indices of the snapshot, where 0 is its first interior point, to those of VOI.
  Box origin;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const Index offset = view.points[axis].begin - grid.corner[axis];
    origin[axis] = {offset, offset + 1};
  }
  const Box whole = view.points.relativeTo(origin);
  GridPiece piece(whole, step, step.piece, grid.block);
  piece.ownOnly(view.truePoints.relativeTo(origin), view.trueCells.relativeTo(origin));
  place(step, grid, piece, output);

  StridedBox wanted = view.asCells ? piece.cellsInFile() : piece.pointsInFile();
  wanted.bounds = WrappedBox{whole, view.points}.inSource(wanted.bounds);
  addValues(step, grid, wanted,
    view.asCells ? static_cast<vtkFieldData*>(output->GetCellData()) : output->GetPointData());
  chooseActiveArrays(output);
  piece.finish(step, output);
}

} // namespace simhdf::pencil
