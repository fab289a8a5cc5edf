/**
 * Turns the files, folders and patterns that a user gives into a list of files.
 *
 *   auto files = expandFileNames({ "run/step_*.h5" }, filesInFolder);
 *
 * Matches come in natural order, step_9 before step_10, since files without a time keep their
 * order.
 */
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace simhdf
{

using Paths = std::vector<std::string>;

/// A name that stands for no file stays in the list, so that opening it gives the error. A file
/// that a folder or a pattern gives again is left out.
Paths expandFileNames(
  const Paths& names, const std::function<Paths(const std::string& folder)>& filesInFolder);

/// The matches below `folder` of the first of the shell `patterns` that has any.
Paths firstMatches(const std::string& folder, const std::vector<std::string>& patterns);

/// Sorts as the name would if all its numbers had the same count of digits.
std::string naturalKey(const std::string& name);

/// Throws if `path` is a folder or a pattern that was left in the list.
void requireExpanded(const std::string& path);

} // namespace simhdf
