#include "Library/Vtkhdf/Assembly.h"

#include "Library/Base/Limits.h"
#include "Library/Hdf5/Writing.h"

#include <algorithm>
#include <map>

namespace simhdf::vtkhdf
{
namespace
{

constexpr const char* unlisted = "cannot be listed";

/// As they were created, if the group knows.
std::vector<std::string> membersInOrder(const h5::Group& group)
{
  std::vector<std::pair<Index, std::string>> members;
  for (std::string& name : group.memberNames())
  {
    H5L_info_t link{};
    h5::call(group.place(), unlisted, H5Lget_info, group.id(), name.c_str(), &link, H5P_DEFAULT);
    members.emplace_back(link.corder_valid ? link.corder : 0, std::move(name));
  }
  std::sort(members.begin(), members.end());
  std::vector<std::string> names(members.size());
  std::transform(members.begin(), members.end(), names.begin(),
    [](const auto& member) { return member.second; });
  return names;
}

/// Empty unless the link is a soft one.
std::string targetOf(const h5::Group& group, const std::string& name)
{
  H5L_info_t link{};
  h5::call(group.place(), unlisted, H5Lget_info, group.id(), name.c_str(), &link, H5P_DEFAULT);
  std::string target(link.type == H5L_TYPE_SOFT ? link.u.val_size + 1 : 0, '\0');
  if (!target.empty())
  {
    h5::call(group.place(), unlisted, H5Lget_val, group.id(), name.c_str(), target.data(),
      target.size(), H5P_DEFAULT);
  }
  return target.substr(0, target.find('\0'));
}

class AssemblyReader
{
public:
  explicit AssemblyReader(const h5::Group& root)
    : prefix_(root.path() + '/')
  {
  }

  /// A group without a Type is a node in the tree of a multi-block, and else a null block.
  void addMembers(const h5::Group& node, std::vector<std::string> path, bool hasNodes)
  {
    if (path.size() > limits::groupNesting || !visited_.insert(node.identity()).second)
    {
      node.fail(text("is linked twice, or lies more than ", limits::groupNesting, " groups deep"));
    }
    path.emplace_back();
    for (const std::string& name : membersInOrder(node))
    {
      path.back() = name;
      const std::string target = targetOf(node, name);
      const h5::Group member = node.group(name);
      if (member.hasAttribute(attribute::type))
      {
        addLeaf(member, path, target.rfind(prefix_, 0) == 0 ? target : member.path());
      }
      else if (hasNodes && target.empty())
      {
        addMembers(member, path, hasNodes);
      }
    }
  }

  std::vector<Block> takeBlocks() { return std::move(blocks_); }

private:
  void addLeaf(const h5::Group& group, const std::vector<std::string>& path, const std::string& at)
  {
    const auto ours = group.findAttribute(attribute::blockPath);
    Block& block = blocks_.emplace_back();
    block.path = ours ? ours->texts() : path;
    block.storedName = at.substr(prefix_.size());
    block.order = static_cast<Index>(blocks_.size()) - 1;
    if (block.path.size() != path.size())
    {
      group.fail(text("has a ", attribute::blockPath, " that does not fit its place in the tree"));
    }
  }

  std::string prefix_;
  std::set<std::string> visited_;
  std::vector<Block> blocks_;
};

void requireNoOtherBlocks(const h5::Group& root, const std::vector<Block>& blocks)
{
  std::set<std::string> found{assemblyGroup, stepsGroup, groupName(Location::Field)};
  for (const Block& block : blocks)
  {
    found.insert(block.storedName);
  }
  for (const std::string& name : root.memberNames())
  {
    if (const auto group = found.count(name) == 0 ? root.groupIfAny(name) : std::nullopt)
    {
      group->fail(
        text("is a block, but has no ", attribute::type, " or no link in ", assemblyGroup));
    }
  }
}

} // namespace

std::vector<Block> readAssembly(const h5::Group& root)
{
  AssemblyReader reader(root);
  // A collection's blocks are the root's members. Its Assembly need not name them all, or once.
  const bool isTree = root.attribute(attribute::type).text() == multiBlockType;
  reader.addMembers(isTree ? root.group(assemblyGroup) : root, {}, isTree);
  std::vector<Block> blocks = reader.takeBlocks();
  // Other writers may leave a block out of the tree, or without a Type. Ours does neither.
  if (root.hasAttribute(attribute::format))
  {
    requireNoOtherBlocks(root, blocks);
  }
  return blocks;
}

void announceFieldArrays(const h5::Group& root, const std::vector<Block>& blocks)
{
  for (const Block& block : blocks)
  {
    for (const Array& array : block.arrays)
    {
      if (array.location() == Location::Field && !root.has(array.path()))
      {
        h5::createDataset(root, array.path(), ValueType::UInt8, {0}, {});
      }
    }
  }
}

void skipAnnouncedFieldArrays(const h5::Group& root, Index stepCount)
{
  const auto fields = root.findGroup(groupName(Location::Field));
  const h5::Group steps = root.group(stepsGroup);
  for (const std::string& name : fields ? fields->memberNames() : std::vector<std::string>())
  {
    // Rows that were never written are zeros.
    for (const auto& [path, shape] :
      {std::pair(offsetsPath(Location::Field, name), Shape{stepCount}),
        std::pair(fieldSizesPath(name), Shape{stepCount, 2})})
    {
      const auto table = steps.findDataset(path);
      h5::growToHold(
        table ? *table : h5::createDataset(steps, path, ValueType::Int64, shape, {shape, 1}),
        wholeSlab(shape));
    }
  }
}

void writeAssembly(const h5::Group& root, const std::vector<Block>& blocks)
{
  struct Node
  {
    h5::Group group;
    std::set<std::string> names = {};

    std::string takeName(const std::string& wanted)
    {
      return *names.insert(storedNameOf(Location::Point, wanted, names)).first;
    }
  };
  using Path = std::vector<std::string>;
  std::map<Path, Node> nodes;
  nodes.emplace(Path(), Node{h5::createGroup(root, assemblyGroup, h5::Listing::AsCreated)});

  std::multimap<Index, const Block*> inOrder;
  for (const Block& block : blocks)
  {
    inOrder.emplace(block.order, &block);
  }
  for (const auto& [order, block] : inOrder)
  {
    Node* parent = &nodes.at({});
    for (auto name = block->path.begin(); name + 1 != block->path.end(); ++name)
    {
      const Path path(block->path.begin(), name + 1);
      if (nodes.count(path) == 0)
      {
        nodes.emplace(path,
          Node{h5::createGroup(parent->group, parent->takeName(*name), h5::Listing::AsCreated)});
      }
      parent = &nodes.at(path);
    }
    h5::linkSoftly(text('/', rootGroup, '/', block->storedName), parent->group,
      parent->takeName(block->path.back()));
  }
}

} // namespace simhdf::vtkhdf
