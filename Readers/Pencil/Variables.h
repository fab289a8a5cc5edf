/**
 * Joins the components that Pencil stores one by one into the variables that it names:
 *
 *   joinComponents({ "lnrho", "ux", "uy", "uz" })      // lnrho, and uu of ux, uy, uz
 */
#pragma once

#include <string>
#include <vector>

namespace simhdf::pencil
{

struct Variable
{
  std::string name;
  /// The stored names: one, three, six in ParaView's order, or nine by rows.
  std::vector<std::string> components;
};

/// An incomplete set, or one whose name is taken, stays apart as scalars.
std::vector<Variable> joinComponents(const std::vector<std::string>& stored);

} // namespace simhdf::pencil
