#include "Readers/Common/FileSeries.h"

#include "Library/Base/Limits.h"
#include "Library/System/FileStamp.h"

#include <algorithm>
#include <cmath>

namespace simhdf
{
namespace
{

using Files = std::vector<FileSeries::File>;

Offers unionOfOffers(const Files& files)
{
  Offers offers;
  for (std::size_t kind = 0; kind < OfferCount; ++kind)
  {
    std::set<std::string_view> seen;
    for (const FileSeries::File& file : files)
    {
      for (const std::string& name : file.summary->offers[kind])
      {
        if (seen.insert(name).second)
        {
          offers[kind].push_back(name);
        }
      }
      if (seen.size() > limits::namesOnOffer)
      {
        throw Error(file.path, "",
          text("brings the meshes, groups or arrays past the limit of ", limits::namesOnOffer));
      }
    }
  }
  return offers;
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
  const auto differs = [&](const Step& step) { return step.time != steps.front().time; };
  return steps.size() == 1 || std::any_of(steps.begin(), steps.end(), differs);
}

/// Of steps with one time, the last in the list stays: it comes from the later run.
std::vector<Step> inOrderOfTime(std::vector<Step> steps, const Request& request)
{
  std::stable_sort(
    steps.begin(), steps.end(), [](const Step& a, const Step& b) { return a.time < b.time; });
  std::vector<Step> ordered;
  std::string firstRepeat;
  for (Step& step : steps)
  {
    if (!ordered.empty() && ordered.back().time == step.time)
    {
      if (firstRepeat.empty())
      {
        firstRepeat = text(step.path, " repeats the time ", step.time, " of ", ordered.back().path);
      }
      ordered.pop_back();
    }
    ordered.push_back(std::move(step));
  }
  if (const std::size_t repeats = steps.size() - ordered.size(); repeats > 0)
  {
    request.warn(firstRepeat + (repeats > 1 ? text(", and ", repeats - 1, " more repeat") : "") +
      "; the later file in the list is shown");
  }
  return ordered;
}

} // namespace

const Step& Catalog::stepAt(double time) const
{
  const auto later = std::partition_point(
    steps.begin() + 1, steps.end(), [time](const Step& step) { return step.time <= time; });
  const Step& earlier = *(later - 1);
  // A user who types 0.3 means the step stored as 0.30000001.
  constexpr double roundingPerInterval = 1e-3;
  const bool meansLater =
    later != steps.end() && later->time - time < roundingPerInterval * (later->time - earlier.time);
  return meansLater ? *later : earlier;
}

std::string fileVersion(const std::string& path)
{
  const os::FileStamp stamp = os::FileStamp::of(path);
  return stamp.exists() ? path + ' ' + toString(stamp) : "";
}

std::vector<std::string> FileSeries::summarizeFiles(
  const std::vector<std::string>& paths, const Summarize& summarize, const Request& request)
{
  files_.clear();
  std::map<std::string, Scanned> earlier = std::exchange(scanned_, {});
  std::vector<std::string> problems;
  for (std::size_t i = 0; i < paths.size(); ++i)
  {
    constexpr std::size_t filesPerReport = 64;
    if (i % filesPerReport == filesPerReport - 1)
    {
      request.progress(static_cast<double>(i) / static_cast<double>(paths.size()));
    }
    const std::string& path = paths[i];
    const std::string version = fileVersion(path);
    if (auto known = earlier.extract(path); known && known.mapped().version == version)
    {
      scanned_.insert(std::move(known));
    }
    try
    {
      if (scanned_.count(path) == 0)
      {
        scanned_.emplace(path, Scanned{version, summarize(h5::openFile(path))});
      }
      if (const FileSummary& summary = scanned_.at(path).summary; !summary.isIndex)
      {
        files_.push_back({path, &summary});
      }
    }
    catch (const Error& problem)
    {
      problems.emplace_back(problem.what());
    }
  }
  return problems;
}

Catalog FileSeries::scan(
  const std::vector<std::string>& paths, const Summarize& summarize, const Request& request)
{
  if (paths.empty())
  {
    throw Error("no file name is set");
  }
  const std::vector<std::string> problems = summarizeFiles(paths, summarize, request);
  if (files_.empty() && problems.empty())
  {
    throw Error(paths.front(), "", "is only an index; open the step files beside it");
  }
  if (files_.empty())
  {
    throw Error(
      problems.front() + (problems.size() > 1 ? "; no other file can be read either" : ""));
  }
  for (const std::string& problem : problems)
  {
    request.warn(problem + "; the file is left out of the series");
  }

  Catalog catalog;
  for (const File& file : files_)
  {
    const std::vector<double>& times = file.summary->times;
    for (std::size_t i = 0; i < std::max<std::size_t>(times.size(), 1); ++i)
    {
      const double time = times.empty() ? 0 : times[i];
      catalog.steps.push_back({file.path, time, time, i});
    }
  }
  catalog.timesArePositions = !timesTellStepsApart(files_, catalog.steps, request);
  for (std::size_t i = 0; catalog.timesArePositions && i < catalog.steps.size(); ++i)
  {
    catalog.steps[i].time = static_cast<double>(i);
  }
  catalog.steps = inOrderOfTime(std::move(catalog.steps), request);
  catalog.offers = unionOfOffers(files_);
  return catalog;
}

const FileSummary& FileSeries::summaryOf(
  const h5::Group& root, const std::string& version, const Summarize& summarize)
{
  const auto scanned = scanned_.find(root.place().file);
  if (scanned != scanned_.end() && scanned->second.version == version)
  {
    return scanned->second.summary;
  }
  if (lastRead_.version != version || version.empty())
  {
    lastRead_ = {version, summarize(root)};
  }
  return lastRead_.summary;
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
