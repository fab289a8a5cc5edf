#include "Readers/H5cMesh/NodeCollector.h"

#include <cstring>
#include <new>

namespace simhdf::h5c
{

NodeCollector::NodeCollector(Index nodeCount, Index idCount)
  : nodeCount_(nodeCount)
  , idCount_(idCount)
{
}

bool NodeCollector::claimTable(Index count, Range bounds)
{
  constexpr Index tableBytesPerId = 16;
  if (bounds.size() > tableBytesPerId * count && nodeCount_ > tableBytesPerId * idCount_)
  {
    return false;
  }
  const std::lock_guard lock(mutex_);
  if (!marks_)
  {
    marks_.reset(static_cast<Mark*>(std::calloc(nodeCount_, sizeof(Mark))));
  }
  if (!marks_)
  {
    throw std::bad_alloc();
  }
  marked_.push_back(bounds);
  return true;
}

RowSet NodeCollector::finish()
{
  std::sort(marked_.begin(), marked_.end(), [](Range a, Range b) { return a.begin < b.begin; });
  RowSet touched;
  for (const Range bounds : marked_)
  {
    touched.append(bounds);
  }

  const auto* marks = reinterpret_cast<const char*>(marks_.get());
  const auto find = [marks](int mark, Index from, Index end) -> Index
  {
    const void* found = std::memchr(marks + from, mark, end - from);
    return found != nullptr ? static_cast<const char*>(found) - marks : end;
  };
  RowSet nodes;
  for (const Range part : touched.runs())
  {
    for (Index end = part.begin; end < part.end;)
    {
      const Index begin = find(1, end, part.end);
      end = find(0, begin, part.end);
      nodes.append({begin, end});
    }
  }
  return scattered_.empty() ? nodes : unite(nodes, RowSet::of(std::move(scattered_)));
}

} // namespace simhdf::h5c
