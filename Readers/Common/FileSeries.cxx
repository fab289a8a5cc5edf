#include "Readers/Common/FileSeries.h"

#include "Library/Base/Limits.h"
#include "Library/Base/Times.h"

#include <algorithm>
#include <cmath>

namespace simhdf
{
namespace
{

using Files = std::vector<FileSeries::File>;

/// A name is off by default only if it is so in every file that has it.
void joinOffers(const Files& files, Offer kind, SeriesIndex& index)
{
  std::map<std::string_view, bool> isOn;
  for (const FileSeries::File& file : files)
  {
    const std::vector<std::string>& offList = file.summary->offByDefault[kind];
    const std::set<std::string_view> off(offList.begin(), offList.end());
    for (const std::string& name : file.summary->offers[kind])
    {
      const auto [entry, isNew] = isOn.try_emplace(name, false);
      entry->second = entry->second || off.count(name) == 0;
      if (isNew)
      {
        index.offers[kind].push_back(name);
      }
    }
    if (isOn.size() > limits::namesOnOffer)
    {
      throw Error(file.path, "",
        text("brings the meshes, groups or arrays past the limit of ", limits::namesOnOffer));
    }
  }
  std::copy_if(index.offers[kind].begin(), index.offers[kind].end(),
    std::back_inserter(index.offByDefault[kind]),
    [&](const std::string& name) { return !isOn.at(name); });
}

/// Whether the stored times can order the steps.
bool timesTellStepsApart(const Files& files, const std::vector<Step>& steps, const Request& request)
{
  const auto lacksTime = [](const FileSeries::File& file) { return file.summary->times.empty(); };
  const auto timeless = std::find_if(files.begin(), files.end(), lacksTime);
  if (timeless != files.end())
  {
    if (!std::all_of(files.begin(), files.end(), lacksTime))
    {
      request.warn(timeless->path +
        ": stores no time, though other files do, so the steps are numbered in the list's order");
    }
    return false;
  }
  const auto differs = [&](const Step& step) { return !isSameTime(step.time, steps.front().time); };
  return steps.size() == 1 || std::any_of(steps.begin(), steps.end(), differs);
}

/// Of steps with one time, the last in the list stays: it comes from the later run.
std::vector<Step> inOrderOfTime(std::vector<Step> steps, const Request& request)
{
  std::vector<Step*> sorted;
  sorted.reserve(steps.size());
  for (Step& step : steps)
  {
    sorted.push_back(&step);
  }
  std::stable_sort(
    sorted.begin(), sorted.end(), [](const Step* a, const Step* b) { return a->time < b->time; });
  std::vector<Step> ordered;
  std::string firstRepeat;
  for (auto first = sorted.begin(); first != sorted.end();)
  {
    const auto isLater = [&](const Step* step) { return isEarlier((*first)->time, step->time); };
    const auto end = std::find_if(first, sorted.end(), isLater);
    const auto [earliest, latest] = std::minmax_element(first, end);
    if (earliest != latest && firstRepeat.empty())
    {
      firstRepeat =
        text((*latest)->path, " repeats the time ", (*latest)->time, " of ", (*earliest)->path);
    }
    ordered.push_back(std::move(**latest));
    first = end;
  }
  if (const std::size_t repeats = steps.size() - ordered.size(); repeats > 0)
  {
    request.warn(firstRepeat + (repeats > 1 ? text(", and ", repeats - 1, " more repeat") : "") +
      "; the later file in the list is shown");
  }
  return ordered;
}

/// A writer that is at work on the file can make it look damaged for a moment.
KnownFile summarizePatiently(const std::string& path, const FileSeries::Summarize& summarize)
{
  requireExpanded(path);
  const auto start = std::chrono::steady_clock::now();
  for (int attempts = 1;; ++attempts)
  {
    const auto watch = std::make_shared<os::FileWatch>();
    try
    {
      return {std::make_shared<FileSummary>(summarize(InputFile(path, *watch))), watch};
    }
    catch (const Error&)
    {
      if (!watch->hasChanged() || !isWorthAnotherAttempt(attempts, start))
      {
        throw;
      }
    }
  }
}

} // namespace

std::size_t Step::positionIn(const FileSummary& summary) const
{
  const std::vector<double>& times = summary.times;
  if ((times.empty() && !hasStoredTime) ||
    (hasStoredTime && positionInFile < times.size() && times[positionInFile] == storedTime))
  {
    return positionInFile;
  }
  // A writer may have put steps in before it.
  const auto found = std::find_if(
    times.begin(), times.end(), [this](double other) { return isSameTime(other, storedTime); });
  if (!hasStoredTime || found == times.end())
  {
    throw Error(path, "",
      (hasStoredTime ? text("no longer has the time ", storedTime) : "has gained a time") +
        "; reload the files");
  }
  return found - times.begin();
}

const Step& SeriesIndex::stepAt(double time) const
{
  const auto later = std::partition_point(
    steps.begin() + 1, steps.end(), [time](const Step& step) { return step.time <= time; });
  const Step& earlier = *(later - 1);
  // A user who types 0.3 means the step stored as 0.30000001.
  constexpr double roundingPerInterval = 1e-3;
  const bool meansLater = later != steps.end() &&
    (isSameTime(later->time, time) ||
      later->time - time < roundingPerInterval * (later->time - earlier.time));
  return meansLater ? *later : earlier;
}

void FileSeries::summarizeFiles(
  const Paths& paths, const Summarize& summarize, const Request& request)
{
  std::map<std::string, KnownFile> earlier = std::exchange(known_, {});
  for (std::size_t i = 0; i < paths.size(); ++i)
  {
    constexpr std::size_t filesPerReport = 64;
    if (i % filesPerReport == filesPerReport - 1)
    {
      request.progress(static_cast<double>(i) / static_cast<double>(paths.size()));
    }
    const std::string& path = paths[i];
    if (auto before = earlier.extract(path); before && before.mapped().isCurrent())
    {
      known_.insert(std::move(before));
    }
    try
    {
      if (known_.count(path) == 0)
      {
        known_.emplace(path, summarizePatiently(path, summarize));
      }
      if (const FileSummary* summary = known_.at(path).summary.get(); !summary->isIndex)
      {
        (summary->isOnlyGrid ? gridFiles_ : files_).push_back({path, summary});
      }
    }
    catch (const Error& problem)
    {
      unreadable_.push_back({path, messageOf(problem)});
    }
  }
  if (files_.empty())
  {
    files_.swap(gridFiles_);
  }
}

void FileSeries::scan(const Paths& paths, const Summarize& summarize, const Request& request)
{
  index_ = {};
  files_.clear();
  gridFiles_.clear();
  unreadable_.clear();
  summarizeFiles(paths, summarize, request);
  if (files_.empty() && unreadable_.empty())
  {
    throw Error(paths.front(), "", "is only an index; open the step files beside it");
  }
  if (files_.empty())
  {
    throw Error(unreadable_.front().cause +
      (unreadable_.size() > 1 ? "; no other file can be read either" : ""));
  }
  for (const Unreadable& file : unreadable_)
  {
    request.warn(file.cause + "; the file is left out of the series");
  }

  std::vector<Step> steps;
  for (const File& file : files_)
  {
    const std::vector<double>& times = file.summary->times;
    for (std::size_t i = 0; i < std::max<std::size_t>(times.size(), 1); ++i)
    {
      const double time = times.empty() ? 0 : times[i];
      steps.push_back({file.path, time, time, !times.empty(), i});
    }
  }
  index_.timesArePositions = !timesTellStepsApart(files_, steps, request);
  for (std::size_t i = 0; index_.timesArePositions && i < steps.size(); ++i)
  {
    steps[i].time = static_cast<double>(i);
  }
  index_.steps = inOrderOfTime(std::move(steps), request);
  for (const Offer kind : {Blocks, PointArrays, CellArrays, FieldArrays})
  {
    joinOffers(files_, kind, index_);
  }
}

std::vector<FileSeries::File> FileSeries::filesWithDistinctOffers() const
{
  const auto isLess = [](const Offers* a, const Offers* b) { return *a < *b; };
  std::set<const Offers*, decltype(isLess)> seen(isLess);
  Files distinct;
  std::copy_if(files_.begin(), files_.end(), std::back_inserter(distinct),
    [&](const File& file) { return seen.insert(&file.summary->offers).second; });
  return distinct;
}

KnownFile FileSeries::find(const std::string& path) const
{
  const auto found = known_.find(path);
  return found != known_.end() ? found->second : KnownFile();
}

bool isWorthAnotherAttempt(int attempts, std::chrono::steady_clock::time_point start)
{
  return attempts < 3 || std::chrono::steady_clock::now() - start < std::chrono::seconds(1);
}

std::string fileVersion(const std::string& path)
{
  const os::FileStamp stamp = os::FileStamp::of(path);
  return stamp.exists() ? path + ' ' + toString(stamp) : "";
}

double checkedTime(double time, const std::string& file)
{
  if (!std::isfinite(time))
  {
    throw Error(file, "time", text("is ", time, ", not a finite number"));
  }
  return time;
}

} // namespace simhdf
