/**
 * Writes meshes and their arrays, from any number of ranks, to one VTKHDF file. The five classes
 * StructuredGridFile, ImageFile, RectilinearGridFile, UnstructuredGridFile and MultiBlockFile each
 * open a File of their type.
 *
 *   file.write(simhdf::cellData("material", ids, 1, cells));      // outside a step: static
 *   for (double time : times)
 *   {
 *     file.beginStep(time);
 *     file.write(simhdf::pointData("velocity", u, 3, withHalo, owned));
 *     file.write(simhdf::fieldData("energy", &energy, 1));
 *     file.endStep();                                             // the file is now complete
 *   }
 *   file.close();
 *
 * Every method is collective: all ranks make the same calls in the same order, and a rank with
 * nothing to give passes an empty box, or no rows. A call has finished with its buffers when it
 * returns.
 *
 * An error is the same std::runtime_error on all ranks. It drops the unfinished step and leaves the
 * file as the last finished step left it. docs/solvers.md has the rules in full.
 */
#pragma once

#include <simhdf/Communicator.h>
#include <simhdf/Meshes.h>
#include <simhdf/WriteOptions.h>

#include <memory>

namespace simhdf
{

namespace writing
{
class Session;
}

/// What a file holds, or one block of a multi-block file.
class Dataset
{
public:
  /// For the three types of grid. Calls for one array can be repeated until each point or cell has
  /// been given once.
  void write(const GridArray& array);
  /// Cheaper on many ranks than a call for each.
  void write(const std::vector<GridArray>& arrays);
  /// For a rectilinear grid.
  void write(const Axes& axes);

  /// For an unstructured grid. Each of these comes whole, in one call.
  void write(const Cells& cells);
  void write(const std::vector<Cells>& parts);
  void write(const MeshArray& array);
  void write(const std::vector<MeshArray>& arrays);

  void write(const FieldArray& array);

protected:
  Dataset(std::weak_ptr<writing::Session> session, std::size_t block);

private:
  friend class File;

  std::shared_ptr<writing::Session> session() const;

  std::weak_ptr<writing::Session> session_;
  std::size_t block_;
};

class File : public Dataset
{
public:
  /// The file's type is that of the first thing to be added to it.
  File(Communicator ranks, const std::string& path, const WriteOptions& options = {});

  /// Not collective, and so no substitute for `close`: it drops an unfinished step.
  ~File();
  File(File&&) noexcept;
  File& operator=(File&&) noexcept;

  /// With a `name`, these add a block of a multi-block file; `fluid/inlet` lies in the group
  /// `fluid`. With an empty one, they say what the file itself is. `grid` gives the bounds of the
  /// points, and at least one of its axes has more than one.
  Dataset addStructuredGrid(const std::string& name, const Extent& grid);
  Dataset addImage(const std::string& name, const Extent& grid, const ImageGeometry& geometry);
  Dataset addRectilinearGrid(const std::string& name, const Extent& grid);
  Dataset addUnstructuredGrid(const std::string& name);

  /// A new time goes in at its place in order, and a time that the file has is replaced.
  void beginStep(double time);
  /// For data that has no time. Under Append, position 0 comes after the file's last step.
  void beginStepAtPosition(double position);
  void endStep();

  /// Waits until the finished steps are on the disk, and from then on does so for each step. Only a
  /// crash of the machine needs it.
  void flush();
  /// Puts the static arrays that were given since the last step into the file, as `flush` also
  /// does, but does not wait for the disk.
  void commit();
  /// Finishes an open step.
  void close();

protected:
  void declareMultiBlock();

private:
  explicit File(std::shared_ptr<writing::Session> session);

  template <class MakeBlock>
  Dataset add(const std::string& name, const MakeBlock& makeBlock);

  std::shared_ptr<writing::Session> owned_;
};

} // namespace simhdf
