/**
 * The marks by which both h5c readers tell the files of meshes from the others.
 */
#pragma once

#include "Readers/H5c/Partition.h"

namespace simhdf::h5c
{

/// Whether the file claims to follow a scheme for meshes.
inline bool isSnapshot(const h5::Group& root)
{
  return root.hasAttribute("scheme_version");
}

/// Whether this member of a snapshot's root is a mesh, perhaps an unfinished one.
inline bool isMesh(const h5::Group& group)
{
  return group.has("geometry") || group.hasAttribute("topology_type");
}

/// Whether this is the `metadata.h5` that h5xdmf leaves beside the steps, under any name.
inline bool isIndexFile(const h5::Group& root)
{
  return noteOn(root, "format").rfind("h5xdmf-manifest", 0) == 0;
}

} // namespace simhdf::h5c
