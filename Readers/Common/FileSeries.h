/**
 * Turns a list of files into a series: its times, their order, and the names on offer.
 *
 *   series.scan(paths, summarize, request);
 *   const Step& step = series.index().stepAt(time);
 *
 * A format only says what one file holds. Rank 0 scans, and the index travels to the others.
 */
#pragma once

#include "Core/Request.h"
#include "Readers/Common/FileNames.h"
#include "Readers/Common/FileSummary.h"
#include "Readers/Common/InputFile.h"

#include <chrono>
#include <map>

namespace simhdf
{

struct Step
{
  std::string path;
  double time = 0;
  /// Differs from `time` where times are positions.
  double storedTime = 0;
  bool hasStoredTime = false;
  /// At the scan. StepRequest::position is the present one.
  std::size_t positionInFile = 0;

  /// Where the step is in its file now. Throws if it is gone.
  std::size_t positionIn(const FileSummary& summary) const;

  auto members() { return std::tie(path, time, storedTime, hasStoredTime, positionInFile); }
};

struct SeriesIndex
{
  /// At least one, in the order of their times.
  std::vector<Step> steps;
  bool timesArePositions = false;
  Offers offers;
  Offers offByDefault;

  /// The last step that is not later than `time`, or else the first.
  const Step& stepAt(double time) const;

  auto members() { return std::tie(steps, timesArePositions, offers, offByDefault); }
};

/// A file's summary, and the files that it was made from.
struct KnownFile
{
  std::shared_ptr<const FileSummary> summary;
  std::shared_ptr<os::FileWatch> watch;

  bool isCurrent() const { return summary && !watch->hasChanged(); }
};

class FileSeries
{
public:
  using Summarize = std::function<FileSummary(const InputFile&)>;

  struct File
  {
    std::string path;
    const FileSummary* summary = nullptr;
  };

  struct Unreadable
  {
    std::string path;
    /// A whole error message.
    std::string cause;
  };

  /// Opens only the files that have changed since the last scan. One that cannot be read is left
  /// out with a warning; it is an error if none is left. `paths` is not empty.
  void scan(const Paths& paths, const Summarize& summarize, const Request& request);

  const SeriesIndex& index() const { return index_; }
  /// The files that hold steps, in the order of the list.
  const std::vector<File>& files() const { return files_; }
  /// The first of each kind among them. Most files of a series have the same arrays.
  std::vector<File> filesWithDistinctOffers() const;
  /// The files that have only coordinates, and are no steps.
  const std::vector<File>& gridFiles() const { return gridFiles_; }
  const std::vector<Unreadable>& unreadable() const { return unreadable_; }

  /// What the last scan found in this file; without a summary if it found nothing.
  KnownFile find(const std::string& path) const;

private:
  void summarizeFiles(const Paths& paths, const Summarize& summarize, const Request& request);

  std::map<std::string, KnownFile> known_;
  SeriesIndex index_;
  std::vector<File> files_;
  std::vector<File> gridFiles_;
  std::vector<Unreadable> unreadable_;
};

/// Whether to read a file once more that has changed under `attempts` reads since `start`.
bool isWorthAnotherAttempt(int attempts, std::chrono::steady_clock::time_point start);

/// For keys of caches: it changes whenever that one file does. Empty if there is no such file.
std::string fileVersion(const std::string& path);

/// Throws unless the time that `file` stores is finite.
double checkedTime(double time, const std::string& file);

} // namespace simhdf
