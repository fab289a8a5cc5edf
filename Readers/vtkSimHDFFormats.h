/**
 * @class vtkSimHDFFormats
 * @brief Chooses among SimHDF's readers by the content of the files.
 *
 *     auto reader = vtk::TakeSmartPointer(vtkSimHDFFormats::NewReader("run/step_*.h5"));
 *     reader->UpdateTimeStep(0.5);
 *
 * A reader's proxy in ParaView has the name of its class, without "vtk".
 */
#pragma once

#include "vtkSimHDFReadersModule.h"

#include <vtkObject.h>

class vtkSimHDFReader;

class VTKSIMHDFREADERS_EXPORT vtkSimHDFFormats : public vtkObject
{
public:
  static vtkSimHDFFormats* New();
  vtkTypeMacro(vtkSimHDFFormats, vtkObject);

  /// A reader with this file, folder or pattern as its file name. If none recognizes the content,
  /// it is the likeliest, whose error then says what is wrong. It involves no other rank.
  VTK_NEWINSTANCE static vtkSimHDFReader* NewReader(VTK_FILEPATH const char* name);

  /// Whether two times differ by rounding alone, by the rule of all readers and writers.
  static bool IsSameTime(double a, double b);

  vtkSimHDFFormats(const vtkSimHDFFormats&) = delete;
  void operator=(const vtkSimHDFFormats&) = delete;

protected:
  vtkSimHDFFormats() = default;
  ~vtkSimHDFFormats() override = default;
};
