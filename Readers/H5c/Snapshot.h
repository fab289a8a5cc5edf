/**
 * Describes an h5c scheme 1 file: its time, its meshes, and their datasets with checked shapes.
 *
 *   if (std::optional<Mesh> mesh = findMesh(root, "fluid", selection)) { ... }
 *
 * It reads no bulk data, so the values of the connectivity are still to be checked.
 */
#pragma once

#include "Readers/Common/FileSeries.h"

namespace simhdf::h5c
{

struct Field
{
  std::string name;
  h5::Dataset values;
  int components = 1;
  std::string units;
};

struct Mesh
{
  std::string name;
  Field nodes;
  /// Absent for a point cloud.
  std::optional<h5::Dataset> connectivity;
  int cellType = 0;
  int nodesPerCell = 1;
  /// Only those that are selected.
  std::vector<Field> pointFields;
  std::vector<Field> cellFields;

  Index nodeCount() const { return nodes.values.shape().front(); }
  Index cellCount() const { return connectivity ? connectivity->shape().front() : nodeCount(); }
};

bool isSnapshot(const h5::Group& root);

/// Whether this is the `metadata.h5` that h5xdmf leaves beside the steps, under any name.
bool isIndexFile(const h5::Group& root);

/// Throws for another scheme, and for a file that is marked incomplete.
FileSummary summarizeSnapshot(const h5::Group& root);

/// Nothing if the step lacks the mesh.
std::optional<Mesh> findMesh(const h5::Group& root, const FileSummary& summary,
  const std::string& name, const Selection& selection);

} // namespace simhdf::h5c
