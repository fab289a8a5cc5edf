/**
 * Rank 0's account of the step under way: which calls may come now, and which boxes each array has
 * had. It finds overlaps and holes, and passes the rest on to the Archive.
 */
#pragma once

#include "Library/Write/Archive.h"
#include "Library/Write/Fingerprint.h"

namespace simhdf::region
{

/// An array's location and name.
using ArrayId = std::pair<vtkhdf::Location, std::string>;

class Ledger
{
public:
  Ledger(const std::string& name, const vtkhdf::Grid& grid, const WriteOptions& options);

  Archive& archive() { return archive_; }

  /// The caller then gives the archive the step's time.
  void beginStep();
  /// Values whose fingerprint follows later are always stored.
  Placement add(const vtkhdf::Array& array, const std::vector<Claim>& claims,
    const std::optional<Fingerprint>& fingerprint);
  void addFingerprint(const vtkhdf::Array& array, const Fingerprint& fingerprint);
  void addField(const vtkhdf::Array& array, Index tuples, const void* values);

  /// Whether anything has been given since the last step ended.
  bool hasUnfinishedStep() const { return phase_ != Phase::BetweenSteps; }
  /// For `close`: what was given outside any step becomes the one step.
  void enterStep();
  /// Comes before the last values are stored, and `endStep` after.
  void settle();
  void endStep();
  void abandonStep() noexcept;

private:
  enum class Phase : std::uint8_t
  {
    BetweenSteps,
    /// Static arrays have been given, and the first step is yet to begin.
    BeforeFirstStep,
    InStep
  };

  struct Account
  {
    vtkhdf::Array array;
    std::vector<Claim> claims = {};
    Index covered = 0;
    Fingerprint fingerprint = {};
    Placement placement = {};
  };

  [[noreturn]] void fail(const std::string& cause) const;
  void forgetStep() noexcept;
  void requireInOrder(const vtkhdf::Array& array);
  void addClaims(Account& account, const std::vector<Claim>& claims) const;

  std::string name_;
  vtkhdf::Grid grid_;
  bool isStaticFile_;
  Archive archive_;

  Phase phase_ = Phase::BetweenSteps;
  bool hasFinishedStep_ = false;
  bool stepHasGridData_ = false;
  std::set<ArrayId> staticArrays_;
  std::set<std::string> fieldsOfStep_;
  std::map<ArrayId, Account> accounts_;
};

} // namespace simhdf::region
