/**
 * @class vtkH5cPartitionReader
 * @brief Reads arrays that h5c or h5fortran wrote in parallel, as a structured grid or as points.
 *
 *     vtkNew<vtkH5cPartitionReader> reader;
 *     reader->SetFileName("fields.h5");
 *     reader->SetLayout(vtkH5cPartitionReader::LAYOUT_GRID_3D);
 *     reader->SetSpacing(0.1, 0.1, 0.5);
 *     reader->Update();
 *
 * Each such array is a group with `data` and `__partition__`, and is named by its path without the
 * first slash. Axis 0 is the slowest, so `(nz, ny, nx[, c])` is a grid of nx by ny by nz points.
 *
 * The coordinates set the shape, or else the selected group with the most points. Groups one
 * smaller on every axis are cell data, and groups with one row for each writer rank are field data.
 * A grid is a vtkStructuredGrid; points are the vertices of a vtkUnstructuredGrid.
 *
 * @sa vtkSimHDFReader vtkH5cReader
 */
#pragma once

#include "Readers/H5c/vtkH5cReader.h"

#include <vtkNew.h>

#include <string>

class vtkStringArray;

#ifndef __VTK_WRAP__
namespace simhdf::h5c
{
struct PartitionOptions;
}
#endif

class VTKSIMHDFREADERS_EXPORT vtkH5cPartitionReader : public vtkH5cReader
{
public:
  static vtkH5cPartitionReader* New();
  vtkTypeMacro(vtkH5cPartitionReader, vtkH5cReader);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /// The groups of all the steps. Until the user sets one, those that fit the layout are on.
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
  /// The group that holds the points; "None"; or "Auto", the default, which takes one named coords,
  /// coordinates, nodes, points, position or xyz.
  vtkSetStdStringFromCharMacro(Coordinates);
  vtkGetCharFromStdStringMacro(Coordinates);
  ///@}

  /// What Coordinates can be set to, after UpdateInformation().
  vtkStringArray* GetCoordinatesChoices();

  ///@{
  /// Where the points are when no group holds them.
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
  /// Drops this many rows from both ends of each writer rank's block.
  vtkSetClampMacro(HaloLayers, int, 0, 1 << 20);
  vtkGetMacro(HaloLayers, int);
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
  void ReviseOffers(const simhdf::FileSeries& series, simhdf::Offers& offers,
    simhdf::Offers& offByDefault) const override;
  simhdf::Outline Describe(const simhdf::FileSeries& series, const simhdf::Selection& selection,
    const simhdf::Request& request) const override;
  void Read(const simhdf::StepRequest& step, vtkDataObject* output) const override;

private:
  simhdf::h5c::PartitionOptions Options() const;

  int Layout = LAYOUT_AUTO;
  std::string Coordinates = "Auto";
  double Origin[3] = {0, 0, 0};
  double Spacing[3] = {1, 1, 1};
  std::string TimePath = "Auto";
  int HaloLayers = 0;
  bool GeneratePartitionIds = false;
  vtkNew<vtkStringArray> CoordinatesChoices;
};
