#include "Library/Transaction/Journal.h"

#include "Library/Base/Error.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace simhdf::h5
{
namespace
{

constexpr Index page = 4096;
/// Every block starts at a multiple of this.
constexpr Index word = 8;

} // namespace

Journal::Journal(std::shared_ptr<LockedFile> file)
  : file_(std::move(file))
  , originalSize_(file_->size())
  , size_(originalSize_)
  , committedEnd_(originalSize_)
{
}

Index Journal::allocate(Block kind, Index size)
{
  if (kind == Block::RawData && existingSpace_)
  {
    return *std::exchange(existingSpace_, std::nullopt);
  }
  end_ = divideRoundingUp(end_, word) * word;
  // The page cache takes bulk data fastest in whole pages.
  if (kind == Block::RawData ? size >= 64 * page : end_ % page + size > page)
  {
    startPage();
  }
  return std::exchange(end_, end_ + size);
}

void Journal::startPage()
{
  end_ = divideRoundingUp(end_, page) * page;
}

/// Calls `visit(heldBytes, offsetInRange, count)`.
template <class Visit>
void Journal::forEachOverlap(Range range, const Visit& visit)
{
  for (auto next = held_.lower_bound(range.begin - longestHeld_);
       next != held_.end() && next->first < range.end; ++next)
  {
    auto& [address, write] = *next;
    const Range common =
      intersection(range, {address, address + static_cast<Index>(write.bytes.size())});
    if (!common.empty())
    {
      visit(&write.bytes[common.begin - address], common.begin - range.begin, common.size());
    }
  }
}

void Journal::read(Index address, void* bytes, Index size)
{
  if (bytes == this)
  {
    transferAddress_ = address;
    return;
  }
  file_->read(address, bytes, size);
  forEachOverlap({address, address + size},
    [&](const char* held, Index offset, Index count)
    { std::memcpy(static_cast<char*>(bytes) + offset, held, count); });
}

void Journal::hold(Block kind, Index address, const void* bytes, Index size)
{
  if (bytes == this)
  {
    transferAddress_ = address;
    return;
  }
  const auto* first = static_cast<const char*>(bytes);
  forEachOverlap({address, address + size},
    [&](char* held, Index offset, Index count) { std::memcpy(held, first + offset, count); });
  Write& write = held_[address];
  if (static_cast<Index>(write.bytes.size()) <= size)
  {
    write = {address, kind, Bytes(first, first + size)};
    longestHeld_ = std::max(longestHeld_, size);
  }
}

Index Journal::addressOf(const std::function<void(void*)>& transfer, std::optional<Index> existing)
{
  transferAddress_.reset();
  existingSpace_ = existing;
  transfer(this); // No real buffer has this address.
  existingSpace_.reset();
  if (!transferAddress_ || (existing && existing != transferAddress_))
  {
    throw Error(
      file_->name(), "", "cannot be written: HDF5 has not put a chunk where it was asked");
  }
  return *transferAddress_;
}

void Journal::requireUndisturbed() const
{
  if (file_->size() != size_ || !file_->isAtPath())
  {
    throw Error(file_->name(), "", "was changed by another program in the middle of a step");
  }
}

void Journal::resize(Index size)
{
  requireUndisturbed();
  try
  {
    file_->resize(size);
    size_ = size;
  }
  catch (const Error&)
  {
    size_ = file_->size(); // A full disk can leave it half grown.
    throw;
  }
}

void Journal::reserve()
{
  // With a byte too many, the size differs from that of any finished file copied over this one.
  resize(end_ + (originalSize_ > 0 ? 1 : 0));
}

void Journal::preserve(Range bytes)
{
  if (bytes.begin < originalSize_)
  {
    Bytes before(bytes.size());
    file_->read(bytes.begin, before.data(), bytes.size());
    overwritten_.push_back({{bytes.begin, Block::RawData, std::move(before)}});
  }
}

void Journal::waitForDisk() const
{
  if (isDurable_)
  {
    file_->sync();
  }
}

Journal::Turn Journal::turnOf(const Write& write)
{
  // A node starts with "TREE", its type and its height above the leaves.
  constexpr std::size_t levelByte = 5;
  const bool isNode = write.kind == Block::TreeNode && write.bytes.size() > levelByte &&
    std::memcmp(write.bytes.data(), "TREE", 4) == 0;
  return {static_cast<int>(write.kind), isNode ? -write.bytes[levelByte] : 1};
}

void Journal::commit()
{
  reserve();
  writeHeld();
}

void Journal::writeNewSpace()
{
  Bytes run;
  Index start = 0;
  const auto first = held_.lower_bound(committedEnd_);
  for (auto next = first; next != held_.lower_bound(std::max(end_, committedEnd_)); ++next)
  {
    const auto& [address, write] = *next;
    // Blocks with only padding between them go in one write.
    if (address >= start + static_cast<Index>(run.size()) + word)
    {
      file_->write(start, run.data(), static_cast<Index>(run.size()));
      run.clear();
      start = address;
    }
    const Index size = std::min<Index>(write.bytes.size(), end_ - address);
    run.resize(std::max<Index>(run.size(), address - start + size));
    std::copy_n(write.bytes.begin(), size, run.begin() + (address - start));
  }
  file_->write(start, run.data(), static_cast<Index>(run.size()));
  held_.erase(first, held_.end());
}

void Journal::writeHeld()
{
  writeNewSpace();
  std::vector<const Write*> writes;
  writes.reserve(held_.size());
  for (const auto& [address, write] : held_)
  {
    writes.push_back(&write);
  }
  std::stable_sort(writes.begin(), writes.end(),
    [](const Write* a, const Write* b) { return turnOf(*a) < turnOf(*b); });

  std::optional<Turn> turn;
  for (const Write* write : writes)
  {
    const Index size = std::min<Index>(write->bytes.size(), end_ - write->address);
    Bytes before(std::max<Index>(size, 0));
    file_->read(write->address, before.data(), size);
    if (before.empty() || before == write->bytes)
    {
      continue;
    }
    if (std::exchange(turn, turnOf(*write)) != turnOf(*write))
    {
      waitForDisk();
      overwritten_.emplace_back();
    }
    overwritten_.back().push_back({write->address, write->kind, std::move(before)});
    file_->write(write->address, write->bytes.data(), size);
  }
  held_.clear();
  longestHeld_ = 0;
  committedEnd_ = end_;
}

void Journal::commitWithSwitch()
{
  std::map<Index, Range> spanInPage;
  std::vector<Index> merged;
  for (const auto& [address, write] : held_)
  {
    if (write.kind == Block::ObjectHeader && address < committedEnd_)
    {
      Range& span = spanInPage.try_emplace(address / page, Range{address, address}).first->second;
      span.end = std::max(span.end, address + static_cast<Index>(write.bytes.size()));
      merged.push_back(address);
    }
  }
  std::vector<Write> switches;
  for (const auto& [number, span] : spanInPage)
  {
    Write& write = switches.emplace_back(Write{span.begin, Block::Switch, Bytes(span.size())});
    read(span.begin, write.bytes.data(), span.size());
  }
  for (const Index address : merged)
  {
    held_.erase(address);
  }
  for (Write& write : switches)
  {
    held_[write.address] = std::move(write);
  }
  resize(end_);
  writeHeld();
  waitForDisk();
  file_->finishWrites();
  requireUndisturbed();
}

void Journal::rollBack()
{
  if (file_->size() != size_)
  {
    return; // The content is now another program's.
  }
  for (; !overwritten_.empty(); overwritten_.pop_back())
  {
    for (const Write& before : overwritten_.back())
    {
      file_->write(before.address, before.bytes.data(), static_cast<Index>(before.bytes.size()));
    }
    waitForDisk();
  }
  file_->resize(originalSize_);
}

} // namespace simhdf::h5
