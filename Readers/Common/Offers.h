/**
 * The names that a reader offers, and the user's choice among them.
 */
#pragma once

#include <array>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace simhdf
{

/// The kinds of name. Blocks are meshes, or all the arrays of the partition reader.
enum Offer : std::size_t
{
  Blocks,
  PointArrays,
  CellArrays,
  FieldArrays,
  OfferCount
};

/// Names of each kind, in the order in which they are shown.
struct Offers : std::array<std::vector<std::string>, OfferCount>
{
  auto members() { return std::tie(static_cast<array&>(*this)); }
};

class Selection
{
public:
  Selection() = default;
  explicit Selection(Offers chosen)
    : chosen_(std::move(chosen))
  {
    for (std::size_t kind = 0; kind < OfferCount; ++kind)
    {
      lookup_[kind].insert(chosen_[kind].begin(), chosen_[kind].end());
    }
  }

  const std::vector<std::string>& names(Offer kind) const { return chosen_[kind]; }
  bool has(Offer kind, const std::string& name) const { return lookup_[kind].count(name) > 0; }

private:
  Offers chosen_;
  std::array<std::set<std::string>, OfferCount> lookup_;
};

} // namespace simhdf
