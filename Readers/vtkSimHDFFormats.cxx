#include "Readers/vtkSimHDFFormats.h"

#include "Library/Base/Times.h"
#include "Readers/Common/FileNames.h"
#include "Readers/H5cMesh/vtkH5cMeshReader.h"
#include "Readers/H5cPartition/vtkH5cPartitionReader.h"
#include "Readers/Pencil/Run/RunFolder.h"
#include "Readers/Pencil/SnapshotFiles.h"
#include "Readers/Pencil/vtkPencilCodeReader.h"
#include "Readers/Pencil/vtkPencilCodeSliceReader.h"
#include "Readers/Vtkhdf/vtkVTKHDFStructuredGridReader.h"

#include <vtkObjectFactory.h>
#include <vtkSmartPointer.h>

#include <filesystem>

namespace
{

using Reader = vtkSmartPointer<vtkSimHDFReader>;

template <class Format>
Reader make()
{
  return vtkSmartPointer<Format>::New();
}

/// In order of preference: a folder of steps may also hold the .vtkhdf file that was made of them.
constexpr Reader (*readers[])(){
  make<vtkH5cMeshReader>,
  make<vtkPencilCodeReader>,
  make<vtkPencilCodeSliceReader>,
  make<vtkH5cPartitionReader>,
  make<vtkVTKHDFStructuredGridReader>,
  make<vtkVTKHDFGenericReader>,
};

bool standsForSnapshots(const char* name)
{
  const simhdf::Paths files = simhdf::expandFileNames({name}, simhdf::pencil::snapshotsIn);
  return std::any_of(files.begin(), files.end(), simhdf::pencil::isNamedAsSnapshot);
}

Reader readerFor(const char* name)
{
  for (const auto makeReader : readers)
  {
    // A damaged run must give its error, and not the slices or other files that lie beside it.
    if (Reader reader = makeReader(); reader->CanReadFile(name) != 0 ||
        (reader->IsA("vtkPencilCodeReader") != 0 && standsForSnapshots(name)))
    {
      return reader;
    }
  }
  const std::filesystem::path extension = std::filesystem::path(name).extension();
  const bool looksLikeVtkhdf = extension == ".vtkhdf" || extension == ".hdf";
  return looksLikeVtkhdf ? make<vtkVTKHDFGenericReader>() : make<vtkH5cPartitionReader>();
}

} // namespace

vtkStandardNewMacro(vtkSimHDFFormats);

vtkSimHDFReader* vtkSimHDFFormats::NewReader(const char* name)
{
  const Reader reader = readerFor(name != nullptr ? name : "");
  reader->SetFileName(name);
  reader->Register(nullptr);
  return reader;
}

bool vtkSimHDFFormats::IsSameTime(double a, double b)
{
  return simhdf::isSameTime(a, b);
}
