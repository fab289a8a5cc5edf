#include "Readers/H5cMesh/Topology.h"

#include "Library/Base/Text.h"

#include <vtkCellType.h>

namespace simhdf::h5c
{

const Topology* findTopology(const std::string& name)
{
  static const std::vector<Topology> topologies{
    {"polyvertex", "", VTK_POLY_VERTEX, 1},
    {"polyline", "", VTK_POLY_LINE, 2, true},
    {"polygon", "", VTK_POLYGON, 3, true},
    {"triangle", "", VTK_TRIANGLE, 3},
    {"quadrilateral", "", VTK_QUAD, 4},
    {"tetrahedron", "", VTK_TETRA, 4},
    {"pyramid", "", VTK_PYRAMID, 5},
    {"wedge", "", VTK_WEDGE, 6},
    {"hexahedron", "", VTK_HEXAHEDRON, 8},
    {"edge_3", "", VTK_QUADRATIC_EDGE, 3},
    {"triangle_6", "tri_6", VTK_QUADRATIC_TRIANGLE, 6},
    {"quadrilateral_8", "quad_8", VTK_QUADRATIC_QUAD, 8},
    {"quadrilateral_9", "quad_9", VTK_BIQUADRATIC_QUAD, 9},
    {"tetrahedron_10", "tet_10", VTK_QUADRATIC_TETRA, 10},
    {"pyramid_13", "", VTK_QUADRATIC_PYRAMID, 13},
    {"wedge_15", "", VTK_QUADRATIC_WEDGE, 15},
    {"wedge_18", "", VTK_BIQUADRATIC_QUADRATIC_WEDGE, 18},
    {"hexahedron_20", "hex_20", VTK_QUADRATIC_HEXAHEDRON, 20},
    {"hexahedron_24", "hex_24", VTK_BIQUADRATIC_QUADRATIC_HEXAHEDRON, 24},
    {"hexahedron_27", "hex_27", VTK_TRIQUADRATIC_HEXAHEDRON, 27},
  };
  const std::string wanted = lowerCase(name);
  for (const Topology& topology : topologies)
  {
    if (!wanted.empty() && (wanted == topology.name || wanted == topology.alias))
    {
      return &topology;
    }
  }
  return nullptr;
}

} // namespace simhdf::h5c
