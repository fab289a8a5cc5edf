/**
 * @class vtkH5cMeshReader
 * @brief Reads the meshes and point clouds of h5c scheme 1 files.
 *
 *     vtkNew<vtkH5cMeshReader> reader;
 *     reader->SetFileName("seq000000.h5");
 *     reader->UpdateInformation();
 *     reader->GetMeshSelection()->DisableArray("particles");
 *     reader->Update();
 *
 * Exactly one selected mesh gives a vtkUnstructuredGrid; any other number gives a
 * vtkPartitionedDataSetCollection with a named entry for each. A point cloud has a vertex for each
 * point. `units` attributes become field data named `<array>_units`. Joined vectors and the
 * invariants of tensors are on offer beside the stored fields, and are off by default.
 *
 * One piece has the file's values, types and order. Several pieces share the cells evenly, and each
 * reads only the nodes that its cells use; they carry global ids, ghost flags, and the ghost layers
 * that the pipeline asks for.
 *
 * When a step's geometry equals the last one's, the same points and cells are handed on.
 *
 * @sa vtkSimHDFReader vtkH5cReader
 */
#pragma once

#include "Readers/H5c/vtkH5cReader.h"

class VTKSIMHDFREADERS_EXPORT vtkH5cMeshReader : public vtkH5cReader
{
public:
  static vtkH5cMeshReader* New();
  vtkTypeMacro(vtkH5cMeshReader, vtkH5cReader);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /// The meshes of all the steps. All are on by default.
  vtkDataArraySelection* GetMeshSelection() const { return this->GetBlockSelection(); }

  /// Whether the mesh has only vertices in the first file that holds it. It reads no bulk data.
  bool IsPointCloud(const char* mesh) const;

  ///@{
  /// Joins the nodes of a mesh that coincide exactly, as where parallel writers stored a node once
  /// for each rank. The first in the file stays, with its values. Off by default, because cracks
  /// and discontinuous fields look the same. Point clouds are never merged.
  vtkSetMacro(MergePoints, bool);
  vtkGetMacro(MergePoints, bool);
  ///@}

protected:
  vtkH5cMeshReader() = default;

  bool Recognizes(const simhdf::InputFile& file) const override;
  simhdf::FileSummary Summarize(const simhdf::InputFile& file) const override;
  simhdf::Outline Describe(const simhdf::FileSeries& series, const simhdf::Selection& selection,
    const simhdf::Request& request) const override;
  void Read(const simhdf::StepRequest& step, vtkDataObject* output) const override;
  void ReviseOffers(const simhdf::FileSeries& series, simhdf::Offers& offers,
    simhdf::Offers& offByDefault) const override;
  std::vector<simhdf::ArrayDescription> DescribeArrays(
    const simhdf::InputFile& file, const simhdf::FileSummary& summary) const override;

private:
  bool MergePoints = false;
};
