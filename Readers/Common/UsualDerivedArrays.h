/**
 * The derived arrays that follow from names and component counts alone, in any format.
 *
 *   DerivedArrays derived(allStoredNames);
 *   addUsualDerivedArrays({ { "stress", 6 }, { "u", 1 }, { "v", 1 } }, false, derived);
 *
 * gives stress_von_mises, stress_principal and velocity. docs/readers.md has the table.
 */
#pragma once

#include "Readers/Common/DerivedArrays.h"

namespace simhdf
{

/// An array of real numbers that others can be derived from.
struct Ingredient
{
  std::string name;
  int components = 1;
  /// The name that counts in finding siblings, where it is not `name`.
  std::string storedName{};
};

/// The `arrays` all lie in one place, such as the points. Those of six components are symmetric
/// tensors, which the formulas get in ParaView's order, or by rows if `tensorsAreExpanded`.
void addUsualDerivedArrays(
  const std::vector<Ingredient>& arrays, bool tensorsAreExpanded, DerivedArrays& derived);

} // namespace simhdf
