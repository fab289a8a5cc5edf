#include "Readers/Pencil/Binary/BinaryParticles.h"

#include "Library/Base/Limits.h"
#include "Readers/Pencil/Binary/BinaryRun.h"
#include "Readers/Pencil/Binary/OpenFiles.h"
#include "Readers/Pencil/Run/RunFolder.h"

#include <numeric>

namespace simhdf::pencil
{
namespace
{

constexpr Index idBytes = 4;

struct ParticleRecords
{
  Index count = 0;
  Record ids;
  Record properties;
  double time = 0;

  /// Unknown in a file without particles.
  std::optional<Index> propertyCount(ValueType real) const
  {
    return count > 0 ? std::optional(properties.bytes / count / sizeOf(real)) : std::nullopt;
  }
};

/// Bare bytes are taken to have a property for each of the names in `files`.
ParticleRecords recordsOf(const RecordFile& file, const RankFiles& files)
{
  const Index realBytes = sizeOf(files.real);
  Index end = 0;
  const auto next = [&](Index bareBytes, const char* content)
  {
    if (!files.isMarked && (bareBytes < 0 || end + bareBytes > file.size()))
    {
      file.fail(text("is cut short or damaged: its ", file.size(), " bytes lack ", content));
    }
    Record record = files.isMarked ? file.record(end, files.encoding, content)
                                   : Record::unmarked(end, bareBytes, files.encoding);
    end = record.end;
    return record;
  };
  ParticleRecords records;
  records.count =
    static_cast<Index>(file.reals(next(idBytes, "the count"), 0, ValueType::Int32, 1)[0]);
  if (records.count != 0 || (!files.isMarked && file.size() > end + realBytes))
  {
    records.ids = next(records.count * idBytes, "the ids");
    records.properties =
      next(records.count * static_cast<Index>(files.names.size()) * realBytes, "the properties");
    if (records.count == 0 || records.ids.bytes != records.count * idBytes ||
      records.properties.bytes % (records.count * realBytes) != 0)
    {
      file.fail(text("is cut short or damaged: it does not hold whole properties in ",
        nameOf(files.real), " for its ", records.count, " particles"));
    }
  }
  records.time = file.reals(next(realBytes, "the time"), 0, files.real, 1)[0];
  return records;
}

ParticleRecords checkedRecords(const RecordFile& file, const Snapshot& snapshot)
{
  const auto expected = static_cast<Index>(snapshot.files.names.size());
  ParticleRecords records = recordsOf(file, snapshot.files);
  if (const Index count = records.propertyCount(snapshot.files.real).value_or(expected);
      count != expected)
  {
    file.fail(text("has ", count, " properties for each particle, not ", expected));
  }
  if (records.time != snapshot.time)
  {
    file.fail(
      text("has the time ", records.time, ", but ", snapshot.path, " has ", *snapshot.time));
  }
  return records;
}

/// pdim.dat has npar, mpvar, npar_stalk and mpaux in nine columns each, so they can touch.
std::optional<Index> declaredPropertyCount(const InputFile& input)
{
  const std::optional<std::string> path = findRunFile(input.path(), "pdim.dat");
  if (!path)
  {
    return std::nullopt;
  }
  input.dependOn(*path);
  const std::string line = TextFile::read(*path).content;
  const auto column = [&](std::size_t number)
  {
    constexpr std::size_t width = 9;
    const TextFile part{"", line.substr(std::min(number * width, line.size()), width)};
    return part.lines().empty() ? 0 : integerIn(part.lines()[0][0]).value_or(0);
  };
  return column(1) + column(3);
}

class ParticleComponents : public Components
{
public:
  ParticleComponents(std::shared_ptr<const OpenFiles> files, const Snapshot& snapshot,
    std::vector<std::string> names)
    : files_(std::move(files))
    , layout_(snapshot.files)
    , names_(std::move(names))
  {
    place = {snapshot.path, shownName(names_.front())};
    type = names_ == std::vector<std::string>{idName} ? ValueType::Int32 : layout_.real;
  }

  void read(
    const Box& box, ValueType as, void* values, const Box& held, Buffer& scratch) const override
  {
    layout_.decomposition.forEachPart(box,
      [&](std::size_t number, const Box& part)
      {
        const std::shared_ptr<const OpenFile> open = files_->get(number);
        const Box stored = layout_.decomposition.interiorOf(number);
        auto* target = static_cast<std::byte*>(values);
        for (const std::string& name : names_)
        {
          const Index offset = layout_.slotOf(name) * stored.volume() * sizeOf(layout_.real);
          open->file.readBox(name == idName
              ? StoredArray{open->ids, 0, ValueType::Int32, stored}
              : StoredArray{open->values, offset, layout_.real, stored},
            part, as, target, held, scratch);
          target += held.volume() * sizeOf(as);
        }
      });
  }

private:
  std::shared_ptr<const OpenFiles> files_;
  const RankFiles& layout_;
  std::vector<std::string> names_;
};

} // namespace

Snapshot describeBinaryParticles(const InputFile& input, const Run& run, RunCache& cache)
{
  const Dimensions whole = binaryRunOf(input, run, cache)->whole;
  const RecordFile file(placeInRun(input.path()));
  Snapshot snapshot;
  snapshot.path = file.path();
  snapshot.holdsParticles = true;
  snapshot.units = unitsOf(run.parameters);

  RankFiles& files = snapshot.files;
  files.real = whole.real;
  files.isMarked = rankOf(file.path()).has_value();
  files.decomposition = Decomposition::oneFile({});
  if (files.isMarked)
  {
    files.encoding = file.firstRecord().value_or(Record()).encoding;
    files.decomposition.ranks.resize(whole.ranks[0] * whole.ranks[1] * whole.ranks[2]);
    std::iota(files.decomposition.ranks.begin(), files.decomposition.ranks.end(), 0);
  }
  const auto nameProperties = [&](Index count) {
    files.names = namesOfSlots({0, std::min(count, limits::namesOnOffer)}, run.particleIndex, {});
  };
  nameProperties(declaredPropertyCount(input).value_or(run.particleIndex.size()));
  const ParticleRecords records = recordsOf(file, files);
  nameProperties(records.propertyCount(files.real).value_or(files.names.size()));
  snapshot.time = records.time;
  for (const std::string& name : positionNames)
  {
    if (files.slotOf(name) == static_cast<Index>(files.names.size()))
    {
      file.fail("has no property that the run's particle_index.pro calls i" + name);
    }
  }
  std::vector<std::string> names = files.names;
  names.emplace_back(idName);
  snapshot.variables = particleVariables(names);
  return snapshot;
}

void countParticles(const InputFile& input, Snapshot& snapshot)
{
  Decomposition& decomposition = snapshot.files.decomposition;
  std::vector<Index> starts(decomposition.ranks.size() + 1);
  checkEachFile(decomposition.ranks.size(),
    [&](std::size_t number)
    {
      const RecordFile file(decomposition.pathOf(number, snapshot.path), &input);
      starts[number + 1] = checkedRecords(file, snapshot).count;
    });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  snapshot.interior = Box::ofSize(starts.back(), 1, 1);
  decomposition.starts = {std::move(starts), {0, 1}, {0, 1}};
}

Source openBinaryParticles(const InputFile& input, const Snapshot& snapshot)
{
  const Decomposition& decomposition = snapshot.files.decomposition;
  const auto check = [&](std::size_t number, OpenFile& open)
  {
    const ParticleRecords records = checkedRecords(open.file, snapshot);
    if (records.count != decomposition.interiorOf(number).volume())
    {
      open.file.fail("has changed while it was read");
    }
    open.values = records.properties;
    open.ids = records.ids;
  };
  const auto files = std::make_shared<const OpenFiles>(input, decomposition, snapshot.path, check);
  return [files, &snapshot](const std::vector<std::string>& names)
  { return std::make_unique<ParticleComponents>(files, snapshot, names); };
}

} // namespace simhdf::pencil
