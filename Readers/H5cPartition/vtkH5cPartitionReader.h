/**
 * @class vtkH5cPartitionReader
 * @brief Reads grids and particles from partition groups and from plain HDF5 datasets.
 *
 *     vtkNew<vtkH5cPartitionReader> reader;
 *     reader->SetFileName("run/flow_*.h5");
 *     reader->SetGridFile("run/grid.h5");
 *     reader->SetStride(4, 4, 4);
 *     reader->Update();
 *
 * A partition group, which h5c or h5fortran wrote in parallel, has `data` and `__partition__`. It
 * and any numeric dataset is an array, named by its path without the first slash. Axis 0 is the
 * slowest, so `(nz, ny, nx[, c])` is a grid of nx by ny by nz points.
 *
 * The coordinates set the shape, or else the selected array with the most points. Arrays one
 * smaller on every axis are cell data. Scalars, the root's numeric attributes and groups with one
 * row for each writer rank are field data. A grid is a vtkStructuredGrid unless GridType says
 * otherwise; points are the vertices of a vtkUnstructuredGrid. Coordinates in several groups make
 * blocks, which come as a vtkPartitionedDataSetCollection. docs/partition-reader.md has the rules.
 *
 * @sa vtkSimHDFReader vtkH5cReader
 */
#pragma once

#include "Readers/H5c/vtkH5cReader.h"

#include <memory>
#include <string>

class vtkStringArray;

#ifndef __VTK_WRAP__
namespace simhdf::h5c
{
class PartitionSeries;
struct PartitionOptions;
} // namespace simhdf::h5c
#endif

class VTKSIMHDFREADERS_EXPORT vtkH5cPartitionReader : public vtkH5cReader
{
public:
  static vtkH5cPartitionReader* New();
  vtkTypeMacro(vtkH5cPartitionReader, vtkH5cReader);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /// The stored and derived arrays of all the steps. Until the user sets one, the stored ones that
  /// fit are on.
  vtkDataArraySelection* GetGroupSelection() const { return this->GetBlockSelection(); }

  /// Unlike the selection's own setters, this counts as the user's choice even if nothing changes.
  void SetGroupStatus(const char* group, int isOn);

  /// Each value but the first is the number of axes besides components.
  enum Layouts
  {
    LAYOUT_AUTO,
    LAYOUT_POINTS,
    LAYOUT_GRID_2D,
    LAYOUT_GRID_3D
  };

  ///@{
  /// LAYOUT_AUTO, the default, decides from the shapes.
  vtkSetClampMacro(Layout, int, LAYOUT_AUTO, LAYOUT_GRID_3D);
  vtkGetMacro(Layout, int);
  ///@}

  ///@{
  /// The array that holds the points; two or three with commas between, as in "x,y,z"; "None"; or
  /// "Auto", the default, which goes by the usual names.
  void SetCoordinates(const char* names);
  vtkGetCharFromStdStringMacro(Coordinates);
  ///@}

  ///@{
  /// A file with the coordinates, for the steps that have none of their own.
  void SetGridFile(VTK_FILEPATH const char* path);
  VTK_FILEPATH const char* GetGridFile() const { return this->GridFile.c_str(); }
  ///@}

  ///@{
  /// After UpdateInformation(), on rank 0: what Coordinates can be set to, whether "Auto" finds
  /// any, and whether there are partition groups.
  vtkStringArray* GetCoordinatesChoices();
  bool GetHasCoordinates() const;
  bool GetHasPartitionGroups() const;
  ///@}

  ///@{
  /// Where the points are when no array holds them.
  vtkSetVector3Macro(Origin, double);
  vtkGetVector3Macro(Origin, double);
  vtkSetVector3Macro(Spacing, double);
  vtkGetVector3Macro(Spacing, double);
  ///@}

  ///@{
  /// The dataset or attribute that holds a file's time, such as "run/t". "Auto", the default, takes
  /// a root attribute or dataset named time.
  void SetTimePath(const char* path);
  vtkGetCharFromStdStringMacro(TimePath);
  ///@}

  ///@{
  /// Drops this many rows from both ends of each writer rank's rows.
  void SetHaloLayers(int layers);
  vtkGetMacro(HaloLayers, int);
  ///@}

  ///@{
  /// Says that neighbouring writer ranks both store the plane of points between them. Coordinates
  /// that repeat there say so too. Off by default.
  vtkSetMacro(SharedPlanes, bool);
  vtkGetMacro(SharedPlanes, bool);
  ///@}

  ///@{
  /// Adds the cell array PartitionId, with the rank that wrote each cell. Off by default.
  vtkSetMacro(GeneratePartitionIds, bool);
  vtkGetMacro(GeneratePartitionIds, bool);
  ///@}

protected:
  vtkH5cPartitionReader();
  ~vtkH5cPartitionReader() override;

  bool Recognizes(const simhdf::InputFile& file) const override;
  simhdf::FileSummary Summarize(const simhdf::InputFile& file) const override;
  /// No rank should have to open the arrays of all blocks.
  bool SummarizesOnAllRanks() const override { return false; }
  void ReviseOffers(const simhdf::FileSeries& series, simhdf::Offers& offers,
    simhdf::Offers& offByDefault) const override;
  simhdf::Outline Describe(const simhdf::FileSeries& series, const simhdf::Selection& selection,
    const simhdf::Request& request) const override;
  void Read(const simhdf::StepRequest& step, vtkDataObject* output) const override;
  std::vector<simhdf::ArrayDescription> DescribeArrays(
    const simhdf::InputFile& file, const simhdf::FileSummary& summary) const override;

private:
  simhdf::h5c::PartitionOptions Options() const;
  simhdf::h5c::PartitionSeries Series() const;
  /// For the properties that have a say in what a file's summary holds.
  void SetAndReload(std::string& property, const char* value);

  int Layout = LAYOUT_AUTO;
  std::string Coordinates = "Auto";
  std::string GridFile;
  double Origin[3] = {0, 0, 0};
  double Spacing[3] = {1, 1, 1};
  std::string TimePath = "Auto";
  int HaloLayers = 0;
  bool SharedPlanes = false;
  bool GeneratePartitionIds = false;

  struct Findings;
  std::unique_ptr<Findings> Found;
};
