#include "Readers/Vtkhdf/vtkVTKHDFGenericReader.h"

#include "Core/VtkVersions.h"
#include "Readers/Common/BlockDealing.h"
#include "Readers/Vtkhdf/StoredGrid.h"
#include "Readers/Vtkhdf/StoredMesh.h"

#include <vtkDataObjectTypes.h>
#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkObjectFactory.h>
#include <vtkUnstructuredGrid.h>

#include <filesystem>

using namespace simhdf;
using vtkhdf::Array;
using vtkhdf::Block;
using vtkhdf::Contents;
using vtkhdf::DataType;

namespace
{

int vtkTypeOf(const Block& block, bool asStructured)
{
  constexpr std::array types{
    VTK_STRUCTURED_GRID, VTK_IMAGE_DATA, VTK_RECTILINEAR_GRID, VTK_UNSTRUCTURED_GRID};
  const bool isGrid = block.type != DataType::UnstructuredGrid;
  return asStructured && isGrid ? VTK_STRUCTURED_GRID
                                : types.at(static_cast<std::size_t>(block.type));
}

bool stockReaderOpens(const InputFile& file, const std::string& type)
{
  const h5::Group root = file.root().group(vtkhdf::rootGroup);
  if (type == vtkhdf::multiBlockType || type == vtkhdf::collectionType)
  {
    return versions::stockReadsBlocks;
  }
  if (type == "RectilinearGrid" || root.has(vtkhdf::mesh::faceCounts))
  {
    return type == "RectilinearGrid" ? versions::stockReadsAxes : versions::stockReadsPolyhedra;
  }
  if (versions::stockReadsSteps)
  {
    return true;
  }
  const Block block = vtkhdf::readContents(file.root()).blocks.front();
  const auto isOnCells = [](const Array& array)
  { return array.location() == vtkhdf::Location::Cell; };
  const auto& sizes = block.grid.dimensions;
  return std::filesystem::path(file.path()).extension() == ".hdf" &&
    !root.has(vtkhdf::stepsGroup) &&
    (block.type != DataType::ImageData ||
      (std::count(sizes.begin(), sizes.end(), 1) == 0 &&
        std::none_of(block.arrays.begin(), block.arrays.end(), isOnCells)));
}

/// VTK's writer stores text on points and cells, though its reader passes over it.
bool isTextOnMesh(const InputFile& file, const Block& block, const Array& array)
{
  if (array.damage.empty() || array.location() == vtkhdf::Location::Field)
  {
    return false;
  }
  const h5::Group root = file.root().group(vtkhdf::rootGroup);
  return root.kindOf(block.pathOf(array)) == h5::Kind::Dataset &&
    root.dataset(block.pathOf(array)).isText();
}

void readBlock(
  const StepRequest& step, const Block& block, const Piece& piece, vtkDataObject* output)
{
  auto* mesh = vtkUnstructuredGrid::SafeDownCast(output);
  if ((mesh != nullptr) != (block.type == DataType::UnstructuredGrid))
  {
    throw Error(step.file.path(), "", "has changed its type; reload the files");
  }
  const vtkhdf::StoredBlock stored(step, block);
  mesh != nullptr ? vtkhdf::readMesh(stored, piece, mesh)
                  : vtkhdf::readGrid(stored, piece, vtkDataSet::SafeDownCast(output));
}

Index pointsToRead(const StepRequest& step, const Block& block)
{
  if (block.presence[step.position] == 0)
  {
    return 0;
  }
  return block.type == DataType::UnstructuredGrid
    ? block.findMesh(vtkhdf::mesh::points)->entries[step.position].tuples
    : GridWindow(block.grid.extent, step.sampling).points().volume();
}

/// Every rank gets the whole tree, with nothing in the leaves that it has no share of.
void readBlocks(const StepRequest& step, const Contents& contents, bool asStructured,
  vtkMultiBlockDataSet* output)
{
  std::vector<Index> sizes;
  for (const Block& block : contents.blocks)
  {
    sizes.push_back(pointsToRead(step, block));
  }
  const std::vector<std::optional<Piece>> pieces = dealBlocks(sizes, step.piece);
  const auto append = [](vtkMultiBlockDataSet* group, const std::string& name, vtkDataObject* child)
  {
    const unsigned number = group->GetNumberOfBlocks();
    group->SetBlock(number, child);
    group->GetMetaData(number)->Set(vtkCompositeDataSet::NAME(), shownName(name));
  };
  std::map<std::vector<std::string>, vtkSmartPointer<vtkMultiBlockDataSet>> groups;
  for (std::size_t i = 0; i < contents.blocks.size(); ++i)
  {
    step.request.progress(static_cast<double>(i) / static_cast<double>(contents.blocks.size()));
    const Block& block = contents.blocks[i];
    vtkMultiBlockDataSet* parent = output;
    for (auto name = block.path.begin(); name + 1 != block.path.end(); ++name)
    {
      auto& group = groups[{block.path.begin(), name + 1}];
      if (group == nullptr)
      {
        group = vtkSmartPointer<vtkMultiBlockDataSet>::New();
        append(parent, *name, group);
      }
      parent = group;
    }
    vtkSmartPointer<vtkDataObject> leaf;
    if (pieces[i] && block.presence[step.position] != 0)
    {
      leaf.TakeReference(vtkDataObjectTypes::NewDataObject(vtkTypeOf(block, asStructured)));
      readBlock(step, block, *pieces[i], leaf);
    }
    append(parent, block.path.back(), leaf);
  }
}

} // namespace

vtkStandardNewMacro(vtkVTKHDFGenericReader);

bool vtkVTKHDFGenericReader::Recognizes(const InputFile& file) const
{
  const std::string type = vtkhdf::typeOf(file.root());
  const std::set<std::string> known{"ImageData", "RectilinearGrid", "UnstructuredGrid",
    vtkhdf::multiBlockType, vtkhdf::collectionType};
  return known.count(type) > 0 &&
    (file.root().group(vtkhdf::rootGroup).hasAttribute(vtkhdf::attribute::format) ||
      !stockReaderOpens(file, type));
}

FileSummary vtkVTKHDFGenericReader::Summarize(const InputFile& file) const
{
  Contents contents = vtkhdf::readContents(file.root());
  vtkhdf::useShownNames(contents);
  FileSummary summary;
  summary.times = contents.times;
  std::set<std::pair<Offer, std::string>> offered;
  for (const Block& block : contents.blocks)
  {
    for (const Array& array : block.arrays)
    {
      if (const auto kind = vtkhdf::offerOf(array);
          kind && offered.emplace(*kind, array.name).second)
      {
        summary.offer(*kind, array.name, contents.format != 0 || !isTextOnMesh(file, block, array));
      }
    }
  }
  summary.layout = std::move(contents);
  return summary;
}

Paths vtkVTKHDFGenericReader::FilesInFolder(const std::string& folder) const
{
  return firstMatches(folder, {"*.vtkhdf", "*.hdf"});
}

Outline vtkVTKHDFGenericReader::Describe(
  const FileSeries& series, const Selection&, const Request& request) const
{
  Outline outline;
  std::optional<int> type;
  for (const FileSeries::File& file : series.files())
  {
    const auto& contents = file.summary->layoutAs<Contents>();
    if (contents.hasUnfinishedStep)
    {
      request.warn(file.path + ": its last step is left out, since its writer has not finished it");
    }
    outline.dataType = contents.isComposite
      ? VTK_MULTIBLOCK_DATA_SET
      : vtkTypeOf(contents.blocks.front(), this->GridType == GRID_STRUCTURED);
    const bool isGrid = outline.isGrid();
    if (const int own = std::exchange(outline.dataType, type.value_or(outline.dataType));
        own != outline.dataType)
    {
      if (!isGrid || !outline.isGrid())
      {
        throw Error(file.path, "", "holds another type of dataset than the files before it");
      }
      outline.dataType = VTK_STRUCTURED_GRID;
    }
    for (const Block& block : contents.blocks)
    {
      outline.include(block.grid.extent, file.path);
      outline.image = type ? outline.image : vtkhdf::placementOf(block);
    }
    type = outline.dataType;
  }
  if (this->GridType == GRID_SIMPLEST && outline.isGrid() && type != VTK_IMAGE_DATA)
  {
    SimplestGridType simplest;
    for (const FileSeries::File& file : series.files())
    {
      vtkhdf::addMeshes(
        simplest, h5::openFile(file.path), file.summary->layoutAs<Contents>().blocks.front());
    }
    simplest.applyTo(outline);
  }
  outline.pointsSource = "the file's own mesh";
  return outline;
}

std::string vtkVTKHDFGenericReader::StepIdentity(
  const InputFile&, const FileSummary& summary, std::size_t position) const
{
  // SimHDF's writer never changes stored values, and has a digest of each array.
  const auto& contents = summary.layoutAs<Contents>();
  std::string identity;
  for (const Block& block : contents.blocks)
  {
    for (const Array& array : block.arrays)
    {
      const Bytes entry = pack(array.entries[position]);
      identity.append(block.pathOf(array)).append(entry.begin(), entry.end());
    }
  }
  return contents.format != 0 ? identity : "";
}

std::vector<ArrayDescription> vtkVTKHDFGenericReader::DescribeArrays(
  const InputFile& file, const FileSummary& summary) const
{
  std::vector<ArrayDescription> arrays;
  for (const Block& block : summary.layoutAs<Contents>().blocks)
  {
    for (const Array& array : block.arrays)
    {
      const std::optional<Offer> kind = vtkhdf::offerOf(array);
      if (kind && !array.damage.empty())
      {
        arrays.push_back({array.name, isTextOnMesh(file, block, array) ? "unreadable" : "damaged",
          shownName(block.fullName()), "", ""});
      }
      else if (kind)
      {
        const h5::Dataset dataset =
          file.root().group(vtkhdf::rootGroup).dataset(block.pathOf(array));
        arrays.push_back({array.name, placeName(*kind), shownName(block.fullName()),
          toString(dataset.shape()), dataset.storedType().name()});
      }
    }
  }
  return arrays;
}

void vtkVTKHDFGenericReader::Read(const StepRequest& step, vtkDataObject* output) const
{
  const auto& contents = step.summary.layoutAs<Contents>();
  auto* tree = vtkMultiBlockDataSet::SafeDownCast(output);
  if (contents.isComposite != (tree != nullptr))
  {
    throw Error(step.file.path(), "", "has changed its type; reload the files");
  }
  tree != nullptr ? readBlocks(step, contents, this->GridType == GRID_STRUCTURED, tree)
                  : readBlock(step, contents.blocks.front(), step.piece, output);
}
