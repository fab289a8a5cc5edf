/**
 * The names that a reader offers, and the user's choice among them.
 */
#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

namespace simhdf
{

/// The kinds of name. Blocks are meshes or partition groups.
enum Offer : std::size_t
{
  Blocks,
  PointArrays,
  CellArrays,
  FieldArrays,
  OfferCount
};

/// Names of each kind, in the order in which they are shown.
using Offers = std::array<std::vector<std::string>, OfferCount>;

class Selection
{
public:
  Selection() = default;
  explicit Selection(Offers chosen);

  const Offers& all() const { return chosen_; }
  const std::vector<std::string>& names(Offer kind) const { return chosen_[kind]; }
  bool has(Offer kind, const std::string& name) const { return lookup_[kind].count(name) > 0; }

private:
  Offers chosen_;
  std::array<std::set<std::string>, OfferCount> lookup_;
};

/// A stored name as users see it. Bytes that are not UTF-8, as in a name that Fortran cut short in
/// the middle of a character, become `\xNN`: ParaView and Python pass nothing else on as text.
std::string shownName(const std::string& stored);

/// For names and keywords whose letter case does not matter.
std::string lowerCase(const std::string& name);

} // namespace simhdf
