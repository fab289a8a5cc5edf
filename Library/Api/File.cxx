#include <simhdf/File.h>

#include "Library/Api/Arguments.h"
#include "Library/Api/Blocks.h"
#include "Library/Write/Session.h"

#include <limits>

namespace simhdf
{
using writing::Session;
using writing::Share;

namespace
{

template <class Given>
void writeAll(Session& session, std::size_t block, const std::vector<Given>& arrays)
{
  session.write(
    [&]
    {
      api::ShareList shares(session, block);
      for (const Given& array : arrays)
      {
        shares.add(array);
      }
      return shares.take();
    });
}

std::vector<std::string> splitAtSlashes(const std::string& name)
{
  std::vector<std::string> path;
  for (std::size_t start = 0; start <= name.size() && !name.empty();
       start += path.back().size() + 1)
  {
    path.push_back(name.substr(start, name.find('/', start) - start));
  }
  return path;
}

/// The block of a File that is not, or not yet, one dataset.
constexpr std::size_t noBlock = std::numeric_limits<std::size_t>::max();

} // namespace

Dataset::Dataset(std::weak_ptr<Session> session, std::size_t block)
  : session_(std::move(session))
  , block_(block)
{
}

std::shared_ptr<Session> Dataset::session() const
{
  std::shared_ptr<Session> session = session_.lock();
  if (!session)
  {
    throw Error("a file, or one of its blocks, is used after it was destroyed or moved from");
  }
  return session;
}

void Dataset::write(const GridArray& array)
{
  writeAll(*session(), block_, std::vector{array});
}

void Dataset::write(const std::vector<GridArray>& arrays)
{
  writeAll(*session(), block_, arrays);
}

void Dataset::write(const Axes& axes)
{
  writeAll(*session(), block_, std::vector{axes});
}

void Dataset::write(const Cells& cells)
{
  write(std::vector{cells});
}

void Dataset::write(const std::vector<Cells>& parts)
{
  writeAll(*session(), block_, std::vector<std::vector<Cells>>{parts});
}

void Dataset::write(const MeshArray& array)
{
  writeAll(*session(), block_, std::vector{array});
}

void Dataset::write(const std::vector<MeshArray>& arrays)
{
  writeAll(*session(), block_, arrays);
}

void Dataset::write(const FieldArray& array)
{
  writeAll(*session(), block_, std::vector{array});
}

File::File(std::shared_ptr<Session> session)
  : Dataset(session, noBlock)
  , owned_(std::move(session))
{
}

File::File(Communicator ranks, const std::string& path, const WriteOptions& options)
  : File(std::make_shared<Session>(Ranks(ranks), path, writing::Settings{options}))
{
}

File::~File() = default;
File::File(File&&) noexcept = default;
File& File::operator=(File&&) noexcept = default;

template <class MakeBlock>
Dataset File::add(const std::string& name, const MakeBlock& makeBlock)
{
  const std::shared_ptr<Session> open = session();
  const auto define = [&]
  {
    vtkhdf::Block block = makeBlock(open->name());
    api::nameBlock(open->name(), block, splitAtSlashes(name));
    block.order = open->orderOfNextBlock();
    return std::vector{block};
  };
  const std::size_t number = open->define(define, !name.empty()).front();
  block_ = name.empty() ? number : block_;
  return {session_, number};
}

Dataset File::addStructuredGrid(const std::string& name, const Extent& grid)
{
  return add(name, [&](const std::string& file) { return api::structuredBlock(file, grid); });
}

Dataset File::addImage(const std::string& name, const Extent& grid, const ImageGeometry& geometry)
{
  return add(name, [&](const std::string& file) { return api::imageBlock(file, grid, geometry); });
}

Dataset File::addRectilinearGrid(const std::string& name, const Extent& grid)
{
  return add(name, [&](const std::string& file) { return api::rectilinearBlock(file, grid); });
}

Dataset File::addUnstructuredGrid(const std::string& name)
{
  return add(name, [](const std::string&) { return api::unstructuredBlock(); });
}

void File::declareMultiBlock()
{
  session()->define([] { return std::vector<vtkhdf::Block>(); }, true);
}

void File::beginStep(double time)
{
  session()->beginStep(time, false);
}

void File::beginStepAtPosition(double position)
{
  session()->beginStep(position, true);
}

void File::endStep()
{
  session()->endStep();
}

void File::flush()
{
  session()->flush();
}

void File::commit()
{
  session()->commit();
}

void File::close()
{
  session()->close();
}

} // namespace simhdf
