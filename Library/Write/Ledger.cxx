#include "Library/Write/Ledger.h"

namespace simhdf::region
{
using vtkhdf::Array;
using vtkhdf::Location;

namespace
{

bool overlap(const Box& a, const Box& b)
{
  const auto along = [&](std::size_t axis) { return !intersection(a[axis], b[axis]).empty(); };
  return along(2) && along(1) && along(0);
}

} // namespace

Ledger::Ledger(const std::string& name, const vtkhdf::Grid& grid, const WriteOptions& options)
  : name_(name)
  , grid_(grid)
  , isStaticFile_(options.meshMode == MeshMode::Static)
  , archive_(name, grid, options)
{
}

void Ledger::fail(const std::string& cause) const
{
  throw Error(name_, "", cause);
}

void Ledger::beginStep()
{
  if (isStaticFile_)
  {
    fail("is a static file, which has no steps; choose another MeshMode");
  }
  if (phase_ == Phase::InStep)
  {
    fail("beginStep comes before the last step's endStep");
  }
  if (phase_ == Phase::BetweenSteps)
  {
    archive_.prepareStep();
  }
  phase_ = Phase::InStep;
}

void Ledger::requireInOrder(const Array& array)
{
  const Location location = array.form.location;
  const std::string subject = describe(location, array.name);
  if (phase_ == Phase::BetweenSteps)
  {
    if (hasFinishedStep_)
    {
      fail(subject + " is given between steps; static arrays come before the first beginStep");
    }
    archive_.prepareStep();
    phase_ = Phase::BeforeFirstStep;
    if (isStaticFile_)
    {
      enterStep();
    }
  }

  if (location == Location::Mesh)
  {
    if (stepHasGridData_)
    {
      fail("the mesh is given after point or cell data of its step");
    }
  }
  else if (phase_ == Phase::BeforeFirstStep)
  {
    staticArrays_.insert({location, array.name});
  }
  else if (staticArrays_.count({location, array.name}) > 0)
  {
    fail(subject + " is static, since it was given before the first step");
  }
  else if (location != Location::Field)
  {
    if (!archive_.hasMesh())
    {
      fail(subject + " is given before the mesh");
    }
    stepHasGridData_ = true;
  }
}

void Ledger::addClaims(Account& account, const std::vector<Claim>& claims) const
{
  for (const Claim& claim : claims)
  {
    for (const Claim& earlier : account.claims)
    {
      if (overlap(claim.box, earlier.box))
      {
        fail(text(describe(account.array.form.location, account.array.name), " is given twice in ",
          toString(intersection(claim.box, earlier.box)), ": by rank ", earlier.rank,
          " as part of ", toString(earlier.box), ", and by rank ", claim.rank, " as part of ",
          toString(claim.box)));
      }
    }
    account.claims.push_back(claim);
    account.covered += claim.box.volume();
  }
}

Placement Ledger::add(const Array& array, const std::vector<Claim>& claims,
  const std::optional<Fingerprint>& fingerprint)
{
  requireInOrder(array);
  const Location location = array.form.location;
  const auto [position, isFirstCall] =
    accounts_.try_emplace({location, array.name}, Account{array});
  Account& account = position->second;
  if (tupleTypeOf(array) != tupleTypeOf(account.array))
  {
    fail(text(describe(location, array.name), " is given as ", tupleTypeOf(array),
      ", after an earlier call gave it as ", tupleTypeOf(account.array)));
  }
  addClaims(account, claims);
  account.fingerprint += fingerprint.value_or(Fingerprint());
  if (isFirstCall)
  {
    const bool isComplete = account.covered == grid_.whole(location).volume();
    account.placement = archive_.place(array, claims,
      isComplete && fingerprint ? std::optional(fingerprint->digest()) : std::nullopt);
  }
  return account.placement;
}

void Ledger::addFingerprint(const Array& array, const Fingerprint& fingerprint)
{
  accounts_.at({array.form.location, array.name}).fingerprint += fingerprint;
}

void Ledger::addField(const Array& array, Index tuples, const void* values)
{
  requireInOrder(array);
  if (!fieldsOfStep_.insert(array.name).second)
  {
    fail(describe(Location::Field, array.name) + " is given twice in one step");
  }
  archive_.putField(array, tuples, values);
}

void Ledger::enterStep()
{
  if (phase_ == Phase::BeforeFirstStep)
  {
    archive_.setPosition(0);
    phase_ = Phase::InStep;
  }
}

void Ledger::settle()
{
  if (phase_ != Phase::InStep)
  {
    fail("endStep comes without a beginStep");
  }
  if (!archive_.hasMesh())
  {
    fail("a step ends before any mesh is given");
  }
  for (const auto& [id, account] : accounts_)
  {
    archive_.record(account.array, account.placement, account.fingerprint.digest());
    const Index missing = grid_.whole(id.first).volume() - account.covered;
    if (missing > 0)
    {
      archive_.warn(text(describe(id.first, id.second), " is not given for ", missing, " of its ",
        missing + account.covered, id.first == Location::Cell ? " cells" : " points",
        ", which read as ", isFloat(account.array.type.value()) ? "NaN" : "0"));
    }
  }
}

void Ledger::endStep()
{
  archive_.endStep();
  hasFinishedStep_ = true;
  forgetStep();
}

void Ledger::abandonStep() noexcept
{
  archive_.abandonStep();
  if (!hasFinishedStep_)
  {
    staticArrays_.clear();
  }
  forgetStep();
}

void Ledger::forgetStep() noexcept
{
  phase_ = Phase::BetweenSteps;
  stepHasGridData_ = false;
  fieldsOfStep_.clear();
  accounts_.clear();
}

} // namespace simhdf::region
