/**
 * Has a format read one step, so that the output shows one whole state of its files even while a
 * solver writes them: a read during which they change is made again.
 */
#pragma once

#include "Readers/Common/StepRequest.h"

namespace simhdf
{

class StepLoader
{
public:
  struct Format
  {
    /// Empty on a rank that leaves this to rank 0. Its summary then has only the step's time.
    FileSeries::Summarize summarize;
    std::function<void(
      const InputFile&, const FileSummary&, std::size_t position, const std::string& version)>
      read;
    /// See vtkSimHDFReader::StepIdentity.
    std::function<std::string(const InputFile&, const FileSummary&, std::size_t position)> identify;
  };

  /// Collective. `discard` drops all that an attempt has left, before the next.
  void load(const Step& step, const FileSeries& series, const Format& format,
    const Request& request, const std::function<void()>& discard);

  /// The bytes that have been read straight from the files since the last call.
  os::FileRanges takeReads() { return file_.watch->takeReads(); }

private:
  /// Gives the step's identity.
  std::string read(const Step& step, const FileSeries& series, const Format& format);

  /// The file of the last step. Its watch grows with the files that reading has used.
  std::string path_;
  KnownFile file_;
  std::string version_;
  Index versionCount_ = 0;
};

} // namespace simhdf
