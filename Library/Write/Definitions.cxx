#include "Library/Write/Definitions.h"

#include "Library/Vtkhdf/Schema.h"

namespace simhdf::writing
{
using vtkhdf::Block;

void Definitions::setComposite(bool isComposite)
{
  vtkhdf::Contents& contents = file_.index().contents();
  const bool known =
    contents.times.empty() ? isComposite_.value_or(isComposite) : contents.isComposite;
  if (known != isComposite)
  {
    file_.fail(known ? "holds blocks, so a dataset without a block name cannot be added to it"
                     : "holds one dataset, so blocks cannot be added to it");
  }
  isComposite_ = contents.isComposite = isComposite;
}

void Definitions::requireSame(const Block& known, const Block& block) const
{
  const std::string as = known.path.empty() ? "" : " as " + known.describe();
  if (known.type != block.type)
  {
    file_.fail(text("holds the type ", vtkhdf::schemaOf(known.type).name(), as,
      ", so a step of the type ", vtkhdf::schemaOf(block.type).name(), " cannot be added to it"));
  }
  if (known.grid.extent != block.grid.extent)
  {
    file_.fail(text("holds the grid ", toString(known.grid.extent), as, ", so a step of the grid ",
      toString(block.grid.extent), " cannot be added to it; a file's grid cannot change"));
  }
  if (!(known.geometry == block.geometry))
  {
    file_.fail(text("holds an image", as, " with another origin, spacing or direction, which ",
      "cannot change from step to step; a StructuredGrid can move (AsStructuredGrid=1)"));
  }
}

void Definitions::requireToFit(const Block& block)
{
  StepIndex& index = file_.index();
  if (const std::optional<std::size_t> position = index.findBlock(block.path))
  {
    requireSame(index.block(*position), block);
    index.block(*position).order = block.order;
  }
}

void Definitions::define(std::size_t number, const Block& block)
{
  if (const auto known = blocks_.find(number); known != blocks_.end())
  {
    requireSame(known->second, block);
  }
  requireToFit(block);
  blocks_[number] = block;
}

void Definitions::requireAllToFit()
{
  if (isComposite_)
  {
    setComposite(*isComposite_);
  }
  for (const auto& [number, block] : blocks_)
  {
    requireToFit(block);
  }
}

std::optional<std::size_t> Definitions::find(std::size_t number) const
{
  return file_.index().findBlock(blocks_.at(number).path);
}

std::size_t Definitions::positionOf(std::size_t number)
{
  if (const std::optional<std::size_t> position = find(number))
  {
    return *position;
  }
  const Block& block = blocks_.at(number);
  if (const Block* other = file_.index().findBlockInTheWay(block.path))
  {
    file_.fail(text("cannot hold both ", other->describe(), " and ", block.describe(),
      ": a block is either a dataset or a group of blocks"));
  }
  file_.commit().restructure();
  return file_.index().add(block);
}

} // namespace simhdf::writing
