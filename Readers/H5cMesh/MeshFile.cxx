#include "Readers/H5cMesh/MeshFile.h"

#include "Library/Base/Limits.h"
#include "Readers/Common/Attributes.h"
#include "Readers/Common/UsualDerivedArrays.h"
#include "Readers/H5c/FieldReading.h"
#include "Readers/H5c/FileKinds.h"
#include "Readers/H5cMesh/Topology.h"

#include <vtkCellType.h>

namespace simhdf::h5c
{
namespace
{

/// The names of a file's meshes as they are stored, by the names that users see.
using MeshLinks = std::map<std::string, std::string>;

bool isMarkedIncomplete(const h5::Group& root)
{
  const std::optional<h5::Attribute> mark = root.findAttribute("snapshot_complete");
  if (!mark)
  {
    return false;
  }
  return mark->isText() ? lowerCase(mark->text()) == "false" : mark->number() == 0;
}

/// A damaged list is left for `findMesh` to report, so that the file's other meshes still load.
void offerFields(const h5::Group& mesh, const char* list, std::vector<std::string>& offered)
{
  if (const std::optional<h5::Group> fields = mesh.groupIfAny(list))
  {
    for (const std::string& link : fields->memberNames())
    {
      offered.push_back(shownName(link));
    }
  }
}

/// A partition group may stand wherever a dataset may.
Field openField(const h5::Group& parent, const std::string& link, const std::string& name)
{
  const auto described = [&](const h5::Dataset& values, const std::string& units) -> Field
  {
    if (values.shape().empty())
    {
      values.fail("is a single value, not rows");
    }
    return {name, values, componentsOf(values.place(), values.shape(), 1), units};
  };
  if (const std::optional<h5::Group> group = parent.groupIfAny(link))
  {
    const Partition array = openPartition(*group);
    return described(array.data, noteOn(array, "units"));
  }
  const h5::Dataset values = parent.dataset(link);
  return described(values, noteOn(values, "units"));
}

/// A slash in a field's name has made groups of its first parts, under which it is selected.
void addFields(const h5::Group& parent, const std::string& link, const std::string& name,
  std::vector<Field>& fields, std::set<std::string>& groupsSeen)
{
  const std::optional<h5::Group> group = parent.groupIfAny(link);
  if (!group || isPartitionGroup(*group) || group->has("data") || group->memberNames().empty())
  {
    fields.push_back(openField(parent, link, name));
    return;
  }
  if (!groupsSeen.insert(group->identity()).second || groupsSeen.size() > limits::groupNesting)
  {
    group->fail(text("is in a cycle of links, or past the limit of ", limits::groupNesting,
      " groups in one field"));
  }
  for (const std::string& member : group->memberNames())
  {
    addFields(*group, member, name + '/' + shownName(member), fields, groupsSeen);
  }
}

const char* groupOf(Offer kind)
{
  return kind == PointArrays ? "point_data" : "cell_data";
}

/// The fields behind one link. Damage is an error only for a field that is selected.
std::vector<Field> fieldsAt(const h5::Group& list, const std::string& link, bool isSelected)
{
  std::vector<Field> fields;
  try
  {
    std::set<std::string> groupsSeen;
    addFields(list, link, shownName(link), fields, groupsSeen);
  }
  catch (const Error&)
  {
    if (isSelected)
    {
      throw;
    }
  }
  return fields;
}

DerivedArrays derivedFrom(
  const h5::Group& list, const std::map<std::string, Field>& fields, bool expandsTensors)
{
  std::vector<std::string> taken = list.memberNames();
  std::vector<Ingredient> ingredients;
  for (const auto& [name, field] : fields)
  {
    taken.push_back(name);
    if (field.values.isNumeric())
    {
      ingredients.push_back({name, field.components});
    }
  }
  DerivedArrays derived(taken);
  addUsualDerivedArrays(ingredients, expandsTensors, derived);
  return derived;
}

void checkField(const Field& field, Offer kind, Index rows)
{
  if (!isReadable(field.values))
  {
    field.values.type();
  }
  if (const Shape& shape = field.values.shape(); shape.front() != rows)
  {
    const bool componentsFirst = shape.size() == 2 && shape.back() == rows;
    Shape expected = shape;
    expected.back() = componentsFirst ? shape.front() : shape.back();
    expected.front() = rows;
    field.values.fail(text("has the shape ", toString(shape), ", but the mesh has ", rows,
      kind == PointArrays ? " points" : " cells", ", so the shape expected is ",
      toString(expected)));
  }
}

FieldList selectedFields(
  const h5::Group& mesh, Offer kind, Index rows, const Selection& selection, bool expandsTensors)
{
  FieldList result;
  const std::optional<h5::Group> list = mesh.findGroup(groupOf(kind));
  const std::vector<std::string> links = list ? list->memberNames() : std::vector<std::string>();
  const auto isSelected = [&](const std::string& link)
  { return selection.has(kind, shownName(link)); };
  // Any other selected name may be a derived one, whose inputs need not be selected.
  const bool mayDerive = list &&
    std::count_if(links.begin(), links.end(), isSelected) <
      static_cast<Index>(selection.names(kind).size());
  for (const std::string& link : links)
  {
    const bool isWanted = isSelected(link);
    for (Field& field :
      isWanted || mayDerive ? fieldsAt(*list, link, isWanted) : std::vector<Field>())
    {
      if (isWanted)
      {
        checkField(field, kind, rows);
        result.names.push_back(field.name);
      }
      result.stored.emplace(field.name, field);
    }
  }
  if (mayDerive)
  {
    result.derived = derivedFrom(*list, result.stored, expandsTensors);
  }
  for (const DerivedArray& derived : result.derived.all())
  {
    if (selection.has(kind, derived.name))
    {
      for (const std::string& input : derived.inputs)
      {
        checkField(result.stored.at(input), kind, rows);
      }
      result.names.push_back(derived.name);
    }
  }
  return result;
}

void listFieldsOf(
  const h5::Group& list, Offer kind, const std::string& mesh, std::vector<ListedField>& listed)
{
  std::map<std::string, Field> stored;
  for (const std::string& link : list.memberNames())
  {
    const std::vector<Field> fields = fieldsAt(list, link, false);
    if (fields.empty())
    {
      listed.push_back(
        {kind, shownName(link), {shownName(link), placeName(kind), mesh, "", "damaged"}});
    }
    for (const Field& field : fields)
    {
      const bool canRead = isReadable(field.values);
      listed.push_back({kind, shownName(link),
        {field.name, canRead ? placeName(kind) : "unreadable", mesh, toString(field.values.shape()),
          field.values.storedType().name()},
        canRead, field.values.isNumeric() && field.components == 6});
      stored.emplace(field.name, field);
    }
  }
  const DerivedArrays derived = derivedFrom(list, stored, false);
  for (const DerivedArray& array : derived.all())
  {
    listed.push_back({kind, array.name, {array.name, placeName(kind), mesh, "", "derived"}, false});
  }
}

const Topology& topologyOf(const h5::Group& mesh)
{
  const std::string name = mesh.attribute("topology_type").text();
  const Topology* topology = findTopology(name);
  if (topology == nullptr)
  {
    mesh.fail("has the topology_type \"" + name + "\", which is not supported");
  }
  return *topology;
}

void describeCells(const h5::Group& group, const Topology& topology, Mesh& mesh)
{
  if (!group.has("geometry/connectivity"))
  {
    group.placeOf("geometry/connectivity")
      .fail("is missing, as when a writer has died; a point cloud must have the topology_type "
            "Polyvertex, not " +
        group.attribute("topology_type").text());
  }
  const h5::Dataset connectivity = openField(group, "geometry/connectivity", "").values;
  const Shape& shape = connectivity.shape();
  const Index columns = shape.size() == 1 ? 1 : shape[1];
  if (isFloat(connectivity.type()))
  {
    connectivity.fail(text("holds ", nameOf(connectivity.type()), ", not integers"));
  }
  const std::optional<h5::Attribute> declared = group.findAttribute("nodes_per_element");
  const Index nodesPerCell = declared ? declared->integer() : columns;
  if (!topology.takes(nodesPerCell))
  {
    group.fail(text("has the topology_type ", group.attribute("topology_type").text(), ", of ",
      topology.takesMoreNodes ? "at least " : "", topology.nodes,
      " nodes, but nodes_per_element is ", nodesPerCell));
  }
  if (shape.size() > 2 || columns != nodesPerCell)
  {
    connectivity.fail(text("has the shape ", toString(shape), ", but nodes_per_element is ",
      nodesPerCell, ", so the shape expected is ", toString(Shape{shape.front(), nodesPerCell})));
  }
  mesh.connectivity = connectivity;
  mesh.cellType = topology.cellType;
  mesh.nodesPerCell = static_cast<int>(nodesPerCell);
}

bool hasNoMembers(const h5::Group& mesh, const char* list)
{
  const std::optional<h5::Group> group = mesh.findGroup(list);
  return !group || group->memberNames().empty();
}

} // namespace

FileSummary summarizeSnapshot(const h5::Group& root)
{
  if (!isSnapshot(root))
  {
    root.fail("has no attribute scheme_version, so it is not an h5c mesh file");
  }
  if (const Index scheme = root.attribute("scheme_version").integer(); scheme != 1)
  {
    root.fail(text("has scheme_version ", scheme, ", and only scheme 1 is supported"));
  }
  if (isMarkedIncomplete(root))
  {
    root.fail("is marked incomplete: snapshot_complete is false");
  }
  FileSummary summary;
  if (const std::optional<h5::Attribute> time = root.findAttribute("time"))
  {
    summary.times = {checkedTime(time->number(), root.place().file)};
  }
  else
  {
    summary.isIndex = isIndexFile(root);
  }

  MeshLinks links;
  for (const std::string& link : root.memberNames())
  {
    const std::optional<h5::Group> mesh = root.groupIfAny(link);
    if (mesh && isMesh(*mesh))
    {
      summary.offers[Blocks].push_back(shownName(link));
      links[shownName(link)] = link;
      offerFields(*mesh, "point_data", summary.offers[PointArrays]);
      offerFields(*mesh, "cell_data", summary.offers[CellArrays]);
    }
  }
  summary.layout = std::move(links);
  return summary;
}

std::optional<Mesh> findMesh(const h5::Group& root, const FileSummary& summary,
  const std::string& name, const Selection& selection, bool expandsTensors)
{
  const auto& links = summary.layoutAs<MeshLinks>();
  const auto link = links.find(name);
  if (link == links.end())
  {
    return std::nullopt;
  }
  const h5::Group group = root.group(link->second);
  const Topology& topology = topologyOf(group);
  const bool isCloud = topology.cellType == VTK_POLY_VERTEX && !group.has("geometry/connectivity");
  if (isCloud && hasNoMembers(group, "geometry") && hasNoMembers(group, "point_data"))
  {
    // A solver that has no particles yet may begin their mesh and write nothing.
    return std::nullopt;
  }

  Mesh mesh{name, openField(group, "geometry/nodes", "nodes"), {}, VTK_VERTEX, 1, {}, {}};
  mesh.nodes.values.type();
  if (const Shape& shape = mesh.nodes.values.shape(); shape.size() != 2 || shape.back() != 3)
  {
    mesh.nodes.values.fail("has the shape " + toString(shape) + ", not (points, 3)");
  }
  if (!isCloud)
  {
    describeCells(group, topology, mesh);
  }
  mesh.pointFields =
    selectedFields(group, PointArrays, mesh.nodeCount(), selection, expandsTensors);
  mesh.cellFields = selectedFields(group, CellArrays, mesh.cellCount(), selection, expandsTensors);
  return mesh;
}

std::vector<ListedField> listFields(const h5::Group& root, const FileSummary& summary)
{
  std::vector<ListedField> listed;
  for (const auto& [name, link] : summary.layoutAs<MeshLinks>())
  {
    for (const Offer kind : {PointArrays, CellArrays})
    {
      if (const std::optional<h5::Group> list = root.groupIfAny(link + '/' + groupOf(kind)))
      {
        listFieldsOf(*list, kind, name, listed);
      }
    }
  }
  return listed;
}

} // namespace simhdf::h5c
