/**
 * Describes an h5c scheme 1 file: its time, its meshes, and their datasets with checked shapes.
 *
 *   if (std::optional<Mesh> mesh = findMesh(root, summary, "fluid", selection, false)) { ... }
 *
 * It reads no bulk data, so the values of the connectivity are still to be checked.
 */
#pragma once

#include "Readers/Common/DerivedArrays.h"

namespace simhdf::h5c
{

struct Field
{
  std::string name;
  h5::Dataset values;
  int components = 1;
  std::string units;
};

/// The selected fields of a mesh's points, or of its cells.
struct FieldList
{
  std::vector<std::string> names;
  /// The stored ones among them, and the inputs of the derived ones.
  std::map<std::string, Field> stored;
  DerivedArrays derived;
};

struct Mesh
{
  std::string name;
  Field nodes;
  /// Absent for a point cloud.
  std::optional<h5::Dataset> connectivity;
  int cellType = 0;
  int nodesPerCell = 1;
  FieldList pointFields;
  FieldList cellFields;

  Index nodeCount() const { return nodes.values.shape().front(); }
  Index cellCount() const { return connectivity ? connectivity->shape().front() : nodeCount(); }
};

/// Throws for another scheme, and for a file that is marked incomplete.
FileSummary summarizeSnapshot(const h5::Group& root);

/// Nothing if the step lacks the mesh.
std::optional<Mesh> findMesh(const h5::Group& root, const FileSummary& summary,
  const std::string& name, const Selection& selection, bool expandsTensors);

/// The stored and derived fields of all meshes. The place of text or a compound is "unreadable".
struct ListedField
{
  Offer kind;
  /// The name by which it is selected.
  std::string listedAs;
  ArrayDescription description;
  bool isOnByDefault = true;
  bool isTensor = false;
};
std::vector<ListedField> listFields(const h5::Group& root, const FileSummary& summary);

} // namespace simhdf::h5c
