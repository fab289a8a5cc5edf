#include "Readers/Pencil/Binary/OpenFiles.h"

namespace simhdf::pencil
{

OpenFiles::OpenFiles(
  const InputFile& input, const Decomposition& decomposition, std::string path, Check check)
  : input_(input)
  , decomposition_(decomposition)
  , path_(std::move(path))
  , check_(std::move(check))
{
}

std::shared_ptr<const OpenFile> OpenFiles::open(std::size_t number) const
{
  auto file = std::make_shared<OpenFile>(decomposition_.pathOf(number, path_), input_);
  check_(number, *file);
  return file;
}

std::shared_ptr<const OpenFile> OpenFiles::get(std::size_t number) const
{
  std::unique_lock lock(mutex_);
  for (const auto& [kept, file] : latest_)
  {
    if (kept == number)
    {
      return file;
    }
  }
  lock.unlock();
  std::shared_ptr<const OpenFile> file;
  try
  {
    file = open(number);
  }
  catch (const Error&)
  {
    checkEachFile(decomposition_.ranks.size(), [this](std::size_t other) { open(other); });
    throw;
  }
  lock.lock();
  latest_.emplace_front(number, file);
  latest_.resize(std::min(latest_.size(), capacity));
  return file;
}

} // namespace simhdf::pencil
