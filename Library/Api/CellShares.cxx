#include "Library/Api/CellShares.h"

#include <algorithm>

namespace simhdf::api
{
namespace mesh = vtkhdf::mesh;
using vtkhdf::IdArray;
using vtkhdf::Layout;
using vtkhdf::PartCells;
using writing::Share;

namespace
{

class CellShares
{
public:
  CellShares(std::size_t block, const std::vector<PartCells>& parts)
    : block_(block)
    , parts_(parts)
  {
  }

  template <class CountOf>
  void addCounts(const char* name, bool isNeeded, const CountOf& countOf)
  {
    Share& share = add(name, Layout::Whole, ValueType::Int64, isNeeded);
    for (const PartCells& part : parts_)
    {
      const Index count = countOf(part);
      const auto* bytes = reinterpret_cast<const char*>(&count);
      share.values.insert(share.values.end(), bytes, bytes + sizeof count);
    }
  }

  template <class IdsOf>
  Share& addRows(const char* name, ValueType type, bool isNeeded, const IdsOf& idsOf)
  {
    Share& share = add(name, Layout::Rows, type, isNeeded);
    for (const PartCells& part : parts_)
    {
      if (const IdArray ids = idsOf(part); ids.count > 0)
      {
        share.sources.push_back(writing::sourceOfRows(ids.values, ids.count, ids.type));
        share.sources.back().firstId = type == ValueType::Int32 ? part.firstId : 0;
      }
    }
    return share;
  }

  std::vector<Share> take() { return std::move(shares_); }

private:
  Share& add(const char* name, Layout layout, ValueType type, bool isNeeded)
  {
    Share& share = shares_.emplace_back();
    share.block = block_;
    share.joinsPrevious = shares_.size() > 1;
    share.isNeeded = isNeeded;
    share.array.name = name;
    share.array.layout = layout;
    share.array.form.location = vtkhdf::Location::Mesh;
    share.array.type = type;
    return share;
  }

  std::size_t block_;
  const std::vector<PartCells>& parts_;
  std::vector<Share> shares_;
};

bool hasFaces(const PartCells& part)
{
  return part.cellFaces.ids.count > 0;
}

Index faceCountOf(const PartCells& part)
{
  return std::max<Index>(part.facePoints.offsets.count - 1, 0);
}

/// Always `lists` + 1 rows, whatever was given: the datasets' rows are placed before any check.
IdArray offsetRows(const IdArray& offsets, Index lists)
{
  return offsets.count == lists + 1 ? offsets : IdArray{nullptr, ValueType::Int32, lists + 1};
}

} // namespace

std::vector<Share> sharesOfCells(
  std::size_t block, const std::vector<PartCells>& parts, const h5::Place& place)
{
  constexpr ValueType id = ValueType::Int32;
  using Part = const PartCells&;
  CellShares shares(block, parts);
  shares.addCounts(mesh::pointCounts, true, [](Part part) { return part.pointCount; });
  shares.addCounts(mesh::cellCounts, true, [](Part part) { return part.cellCount; });
  shares.addCounts(mesh::idCounts, true, [](Part part) { return part.cellPoints.ids.count; });
  shares.addRows(mesh::types, ValueType::UInt8, true,
    [](Part part) {
      return IdArray{part.types, ValueType::UInt8, part.cellCount};
    });
  shares.addRows(mesh::connectivity, id, true, [](Part part) { return part.cellPoints.ids; });
  // Every part has a row of offsets, so its rank is sure to get orders for this share.
  Share& offsets = shares.addRows(mesh::offsets, id, true,
    [](Part part) { return offsetRows(part.cellPoints.offsets, part.cellCount); });
  offsets.check = [parts, place]
  {
    for (const PartCells& part : parts)
    {
      vtkhdf::checkCells(part, place);
    }
  };

  const bool polyhedra = std::any_of(parts.begin(), parts.end(), hasFaces);
  shares.addCounts(mesh::faceCounts, polyhedra, faceCountOf);
  shares.addCounts(
    mesh::faceIdCounts, polyhedra, [](Part part) { return part.facePoints.ids.count; });
  shares.addCounts(
    mesh::cellFaceCounts, polyhedra, [](Part part) { return part.cellFaces.ids.count; });
  shares.addRows(mesh::cellFaceOffsets, id, polyhedra,
    [](Part part) { return offsetRows(part.cellFaces.offsets, part.cellCount); });
  shares.addRows(mesh::cellFaces, id, polyhedra, [](Part part) { return part.cellFaces.ids; });
  shares.addRows(mesh::faceOffsets, id, polyhedra,
    [](Part part) { return offsetRows(part.facePoints.offsets, faceCountOf(part)); });
  shares.addRows(
    mesh::faceConnectivity, id, polyhedra, [](Part part) { return part.facePoints.ids; });
  return shares.take();
}

} // namespace simhdf::api
