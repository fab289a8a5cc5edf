#include "Readers/Vtkhdf/StoredMesh.h"

#include "Core/ArrayReading.h"
#include "Core/Polyhedra.h"
#include "Core/VtkVersions.h"
#include "Library/Base/Threads.h"
#include "Library/Vtkhdf/CellChecks.h"
#include "Library/Vtkhdf/UnstructuredSchema.h"
#include "Readers/Common/Attributes.h"
#include "Readers/Common/Cells.h"

#include <vtkUnstructuredGrid.h>

#include <numeric>

namespace simhdf::vtkhdf
{
namespace
{

struct MeshCells
{
  vtkSmartPointer<vtkUnsignedCharArray> types;
  vtkSmartPointer<vtkCellArray> points;
  std::optional<Faces> faces;
};

/// Where each of some consecutive parts begins, counted from the first, and where the last ends.
std::vector<Index> startsOf(const StoredBlock& stored, const char* counts, Range parts)
{
  const std::vector<Index> all = countsOf(stored.block, counts, stored.step.position);
  std::vector<Index> starts(parts.size() + 1);
  std::partial_sum(all.begin() + parts.begin, all.begin() + parts.end, starts.begin() + 1);
  return starts;
}

Slab rowsIn(const h5::SlabReader& reader, Range rows)
{
  return rowsOf(reader.dataset().shape(), rows.empty() ? Range() : rows);
}

/// A dataset of offsets and the one of ids that it points into, joined over some parts.
class JoinedLists
{
public:
  struct Names
  {
    const char* offsets;
    const char* ids;
    /// The datasets that count each part's lists, its ids, and the things that the ids stand for.
    const char* listCounts;
    const char* idCounts;
    const char* itemCounts;
  };

  JoinedLists(const StoredBlock& stored, const Names& names, Range parts)
    : offsetReader_(stored.datasetOf(*stored.block.findMesh(names.offsets)))
    , firstOffsetRow_(rowsOfParts(stored.block, names.offsets, stored.step.position, parts).begin)
    , lists_(startsOf(stored, names.listCounts, parts))
    , ids_(startsOf(stored, names.idCounts, parts))
    , items_(startsOf(stored, names.itemCounts, parts))
  {
    const h5::SlabReader idReader(stored.datasetOf(*stored.block.findMesh(names.ids)));
    // Narrowing the stored ids could hide damage.
    const auto isNarrow = [](ValueType type)
    { return sizeOf(type) < 4 || type == ValueType::Int32; };
    type_ = isNarrow(idReader.type()) && isNarrow(offsetReader_.type())
      ? idTypeFor({ids_.back(), items_.back()})
      : ValueType::Int64;
    const h5::Place& place = idReader.dataset().place();
    offsetValues_ = h5::newBufferFor(place, lists_.back() + 1, sizeOf(type_));
    idValues_ = h5::newBufferFor(place, ids_.back(), sizeOf(type_));
    std::fill_n(offsetValues_.data(), sizeOf(type_), std::byte{0});
    const Slab rows =
      rowsIn(idReader, rowsOfParts(stored.block, names.ids, stored.step.position, parts));
    idReader.readAs(type_, rows, idValues_.data(), rows);
  }

  /// Reads one part's offsets. The parts come in turn, each followed by `joinPart`.
  IdLists readPart(std::size_t part)
  {
    const Index lists = lists_[part + 1] - lists_[part];
    const IdArray ids{
      idValues_.data() + ids_[part] * sizeOf(type_), type_, ids_[part + 1] - ids_[part]};
    static constexpr std::int32_t zero = 0;
    if (lists == 0)
    {
      return {{&zero, ValueType::Int32, 1}, ids};
    }
    // Its first offset lands on the last one of the part before, which it is about to equal.
    std::byte* offsets = offsetValues_.data() + lists_[part] * sizeOf(type_);
    const Index first = firstOffsetRow_ + lists_[part] + static_cast<Index>(part);
    const Slab rows = rowsIn(offsetReader_, {first, first + lists + 1});
    offsetReader_.readAs(type_, rows, offsets, rows);
    return {{offsets, type_, lists + 1}, ids};
  }

  /// Makes a part's offsets and ids count from the first part.
  void joinPart(std::size_t part)
  {
    if (lists_[part + 1] > lists_[part])
    {
      shift(offsetValues_, {lists_[part], lists_[part + 1] + 1}, ids_[part]);
      shift(idValues_, {ids_[part], ids_[part + 1]}, items_[part]);
    }
  }

  vtkSmartPointer<vtkCellArray> finish()
  {
    return cellArrayOf(std::move(offsetValues_), std::move(idValues_), type_);
  }

private:
  void shift(const Buffer& values, Range range, Index by) const
  {
    withIdType(type_,
      [&](auto zero)
      {
        using Id = decltype(zero);
        parallelForBlocks(by == 0 ? Range() : range,
          [ids = values.as<Id>(), by = static_cast<Id>(by)](Range block)
          { std::for_each(ids + block.begin, ids + block.end, [by](Id& id) { id += by; }); });
      });
  }

  h5::SlabReader offsetReader_;
  Index firstOffsetRow_;
  std::vector<Index> lists_;
  std::vector<Index> ids_;
  std::vector<Index> items_;
  ValueType type_;
  Buffer offsetValues_;
  Buffer idValues_;
};

vtkSmartPointer<vtkUnsignedCharArray> readTypes(const StoredBlock& stored, Range parts)
{
  const h5::SlabReader reader(stored.datasetOf(*stored.block.findMesh(mesh::types)));
  const ArrayPointer given = readArray(
    reader, rowsIn(reader, rowsOfParts(stored.block, mesh::types, stored.step.position, parts)), 1);
  const ArrayPointer codes = converted(given, ValueType::UInt8);
  std::array<bool, 256> occurs{};
  std::for_each_n(valuesOf<std::uint8_t>(codes), codes->GetNumberOfValues(),
    [&](std::uint8_t code) { occurs[code] = true; });
  for (std::size_t code = 0; code < occurs.size(); ++code)
  {
    if (occurs[code] && !isKnownCellType(code))
    {
      reader.dataset().fail(text("has the cell type ", code, ", which VTK does not know"));
    }
  }
  if (codes != given && !sameValues(converted(codes, reader.type()), given))
  {
    reader.dataset().fail("has a cell type outside 0 to 255");
  }
  return vtkUnsignedCharArray::SafeDownCast(codes);
}

MeshCells readCells(const StoredBlock& stored, Range parts)
{
  std::vector<JoinedLists> lists;
  lists.reserve(3);
  lists.emplace_back(stored,
    JoinedLists::Names{
      mesh::offsets, mesh::connectivity, mesh::cellCounts, mesh::idCounts, mesh::pointCounts},
    parts);
  const bool hasFaces = startsOf(stored, mesh::cellFaceCounts, parts).back() > 0;
  if (hasFaces)
  {
    lists.emplace_back(stored,
      JoinedLists::Names{mesh::cellFaceOffsets, mesh::cellFaces, mesh::cellCounts,
        mesh::cellFaceCounts, mesh::faceCounts},
      parts);
    lists.emplace_back(stored,
      JoinedLists::Names{mesh::faceOffsets, mesh::faceConnectivity, mesh::faceCounts,
        mesh::faceIdCounts, mesh::pointCounts},
      parts);
  }
  MeshCells cells{readTypes(stored, parts), nullptr, std::nullopt};
  const std::vector<Index> firstPoints = startsOf(stored, mesh::pointCounts, parts);
  const std::vector<Index> firstCells = startsOf(stored, mesh::cellCounts, parts);
  h5::Place place = stored.datasetOf(*stored.block.findMesh(mesh::connectivity)).place();
  const std::string object = place.object;
  for (std::size_t part = 0; part + 1 < firstCells.size(); ++part)
  {
    place.object = text(object, ", part ", parts.begin + part, " of step ", stored.step.position);
    checkCells(
      {firstPoints[part + 1] - firstPoints[part], cells.types->GetPointer(0) + firstCells[part],
        firstCells[part + 1] - firstCells[part], lists[0].readPart(part),
        hasFaces ? lists[1].readPart(part) : IdLists(),
        hasFaces ? lists[2].readPart(part) : IdLists()},
      place);
    for (JoinedLists& joined : lists)
    {
      joined.joinPart(part);
    }
  }
  cells.points = lists[0].finish();
  cells.faces =
    hasFaces ? std::optional(Faces{lists[1].finish(), lists[2].finish()}) : std::nullopt;
  return cells;
}

} // namespace

void readMesh(const StoredBlock& stored, const Piece& piece, vtkUnstructuredGrid* output)
{
  const Block& block = stored.block;
  const std::size_t step = stored.step.position;
  const Entry& allParts = stored.entryOf(*block.findMesh(mesh::pointCounts));
  const Range parts = piece.shareOf(allParts.tuples);
  const auto slabOf = [&](const Array& array)
  {
    const char* rowsName = array.location() == Location::Cell ? mesh::types : mesh::points;
    const Index shift =
      stored.entryOf(array).offset - stored.entryOf(*block.findMesh(rowsName)).offset;
    const Range rows = rowsOfParts(block, rowsName, step, parts).shifted(shift);
    Slab slab{rows.empty() ? Range() : rows};
    if (array.form.hasComponentAxis)
    {
      slab.push_back({0, array.form.components});
    }
    return withoutStride(slab);
  };

  const Array& points = *block.findMesh(mesh::points);
  const Range pointRows = rowsOfParts(block, mesh::points, step, parts);
  output->SetPoints(
    stored.cached<vtkSmartPointer<vtkPoints>>(points, text(pointRows.begin, ' ', pointRows.end),
      [&]
      {
        return pointsOf(
          readStridedArray(h5::SlabReader(stored.datasetOf(points)), slabOf(points), 3));
      }));

  std::string version = text(parts.begin, ' ', parts.end);
  for (const Array& array : block.arrays)
  {
    version += array.location() == Location::Mesh && &array != &points
      ? text(' ', stored.entryOf(array).offset)
      : "";
  }
  const auto cells = stored.cached<MeshCells>(
    *block.findMesh(mesh::types), version, [&] { return readCells(stored, parts); });
  if (cells.faces)
  {
    setCellsWithFaces(output, cells.types, cells.points, *cells.faces);
  }
  else
  {
    versions::setCells(output, cells.types.Get(), cells.points.Get());
  }
  stored.addArrays(slabOf, output);
}

} // namespace simhdf::vtkhdf
