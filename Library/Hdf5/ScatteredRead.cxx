#include "Library/Hdf5/ScatteredRead.h"

#include <cerrno>
#include <climits>

#include <unistd.h>

namespace simhdf::h5
{

ScatteredRead::ScatteredRead(const Place& place, int descriptor, os::FileWatch* watch)
  : place_(place)
  , descriptor_(descriptor)
  , watch_(watch)
{
}

void ScatteredRead::add(Index offset, Index size, void* target)
{
  const auto gap = static_cast<std::size_t>(offset - pending_.end);
  if (parts_.empty() || gap > gap_.size() || parts_.size() + 2 > IOV_MAX)
  {
    readPending();
    pending_.begin = offset;
  }
  else if (gap > 0)
  {
    parts_.push_back({gap_.data(), gap});
  }
  parts_.push_back({target, static_cast<std::size_t>(size)});
  pending_.end = offset + size;
}

void ScatteredRead::finish()
{
  readPending();
  noteStretch();
}

void ScatteredRead::noteStretch()
{
  if (watch_ != nullptr && !stretch_.empty())
  {
    watch_->noteRead({stretch_.begin, stretch_.end});
  }
  stretch_ = {};
}

void ScatteredRead::readPending()
{
  constexpr Index shortGap = 32 << 10;
  if (stretch_.empty() || pending_.begin - stretch_.end > shortGap)
  {
    noteStretch();
    stretch_.begin = pending_.begin;
  }
  stretch_.end = pending_.end;

  auto next = parts_.begin();
  while (!pending_.empty())
  {
    const auto count = static_cast<int>(parts_.end() - next);
    const ssize_t result = count == 1
      ? pread(descriptor_, next->iov_base, next->iov_len, pending_.begin)
      : preadv(descriptor_, &*next, count, pending_.begin);
    if (result == 0 || (result < 0 && errno != EINTR))
    {
      place_.fail(
        "cannot be read (" + (result == 0 ? "truncated file" : systemMessage(errno)) + ")");
    }
    auto done = static_cast<std::size_t>(std::max<ssize_t>(result, 0));
    pending_.begin += static_cast<Index>(done);
    while (next != parts_.end() && done >= next->iov_len)
    {
      done -= next++->iov_len;
    }
    if (done > 0)
    {
      *next = {static_cast<char*>(next->iov_base) + done, next->iov_len - done};
    }
  }
  parts_.clear();
}

} // namespace simhdf::h5
