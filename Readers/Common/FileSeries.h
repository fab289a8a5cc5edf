/**
 * Turns a list of files into a series: its times, their order, and the names on offer.
 *
 *   Catalog catalog = series.scan(paths, summarize, request);
 *   const Step& step = catalog.stepAt(time);
 *
 * A format only says what one file holds. Rank 0 scans, and the catalog travels to the others.
 */
#pragma once

#include "Core/Request.h"
#include "Library/Hdf5/Objects.h"
#include "Readers/Common/Selection.h"

#include <any>
#include <map>

namespace simhdf
{

struct FileSummary
{
  /// Empty for a file of one step with no stored time.
  std::vector<double> times;
  Offers offers;
  /// An index of other files, which is passed over.
  bool isIndex = false;
  /// Its writer adds to it while it is read, and never changes what it has finished.
  bool onlyGrows = false;
  /// What the format wants to remember.
  std::any layout;

  template <class Layout>
  const Layout& layoutAs() const
  {
    return std::any_cast<const Layout&>(layout);
  }
};

struct Step
{
  std::string path;
  double time = 0;
  /// Differs from `time` where times are positions.
  double storedTime = 0;
  std::size_t positionInFile = 0;

  auto members() { return std::tie(path, time, storedTime, positionInFile); }
};

struct Catalog
{
  /// At least one, in the order of their times.
  std::vector<Step> steps;
  bool timesArePositions = false;
  Offers offers;

  /// The last step that is not later than `time`, or else the first.
  const Step& stepAt(double time) const;

  auto members() { return std::tie(steps, timesArePositions, offers); }
};

/// Changes whenever the file's content does. Empty if there is no such file.
std::string fileVersion(const std::string& path);

class FileSeries
{
public:
  using Summarize = std::function<FileSummary(const h5::Group& root)>;

  struct File
  {
    std::string path;
    const FileSummary* summary = nullptr;
  };

  /// Opens only the files that have changed since the last scan. One that cannot be read is left
  /// out with a warning; it is an error if none is left.
  Catalog scan(
    const std::vector<std::string>& paths, const Summarize& summarize, const Request& request);

  /// What a file holds at this `version`. It is summarized only if that is not known already.
  const FileSummary& summaryOf(
    const h5::Group& root, const std::string& version, const Summarize& summarize);

  /// The files that the last scan kept, in the order of the list.
  const std::vector<File>& files() const { return files_; }

private:
  struct Scanned
  {
    std::string version;
    FileSummary summary;
  };

  std::vector<std::string> summarizeFiles(
    const std::vector<std::string>& paths, const Summarize& summarize, const Request& request);

  std::map<std::string, Scanned> scanned_;
  std::vector<File> files_;
  Scanned lastRead_;
};

/// Throws unless the time that `file` stores is finite.
double checkedTime(double time, const std::string& file);

} // namespace simhdf
