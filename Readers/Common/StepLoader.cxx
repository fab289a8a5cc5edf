#include "Readers/Common/StepLoader.h"

namespace simhdf
{
namespace
{

FileSummary summaryFor(const Step& step, const InputFile& file, const StepLoader::Format& format)
{
  if (format.summarize)
  {
    return format.summarize(file);
  }
  FileSummary onlyTime;
  onlyTime.times.assign(step.hasStoredTime ? 1 : 0, step.storedTime);
  return onlyTime;
}

/// Whether the file, which has changed, still stores the step as it did.
bool hasIdentity(const Step& step, const StepLoader::Format& format, const std::string& identity)
{
  if (identity.empty())
  {
    return false;
  }
  try
  {
    os::FileWatch watch;
    const InputFile file(step.path, watch);
    const FileSummary summary = summaryFor(step, file, format);
    return format.identify(file, summary, step.positionIn(summary)) == identity;
  }
  catch (const Error&)
  {
    return false;
  }
}

} // namespace

std::string StepLoader::read(const Step& step, const FileSeries& series, const Format& format)
{
  if (path_ != step.path || !file_.isCurrent())
  {
    const KnownFile scanned = series.find(step.path);
    file_ = scanned.isCurrent()
      ? KnownFile{scanned.summary, std::make_shared<os::FileWatch>(*scanned.watch)}
      : KnownFile{nullptr, std::make_shared<os::FileWatch>()};
    path_ = step.path;
    version_ = text(path_, ' ', ++versionCount_);
  }
  const InputFile file(path_, *file_.watch);
  if (!file_.summary || !format.summarize)
  {
    file_.summary = std::make_shared<FileSummary>(summaryFor(step, file, format));
  }
  const std::size_t position = step.positionIn(*file_.summary);
  std::string identity = format.identify(file, *file_.summary, position);
  try
  {
    format.read(file, *file_.summary, position, version_);
  }
  catch (const std::bad_alloc&)
  {
    throw Error(path_, "", "needs more memory than is available; use more ranks or select less");
  }
  return identity;
}

void StepLoader::load(const Step& step, const FileSeries& series, const Format& format,
  const Request& request, const std::function<void()>& discard)
{
  const Ranks& ranks = request.ranks();
  const auto hasChanged = [this] { return file_.watch && file_.watch->hasChanged(); };
  const auto start = std::chrono::steady_clock::now();
  for (int attempts = 1;; ++attempts)
  {
    std::string identity;
    std::string failure;
    // No rank has failed before this point, so all of them catch a failure below, or none does.
    ranks.checkpoint();
    try
    {
      ranks.together([&] { identity = read(step, series, format); });
    }
    catch (const Error& error)
    {
      failure = error.what();
    }
    if (failure.empty() && ranks.all(!hasChanged() || hasIdentity(step, format, identity)))
    {
      return;
    }
    if (!failure.empty() && !ranks.any(hasChanged()))
    {
      throw Error(failure);
    }
    if (!ranks.all(isWorthAnotherAttempt(attempts, start)))
    {
      throw failure.empty()
        ? Error(path_, "", "keeps changing while it is read; reload when its writer has finished")
        : Error(failure);
    }
    discard();
    request.progress(0);
  }
}

} // namespace simhdf
