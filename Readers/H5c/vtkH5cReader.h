/**
 * @class vtkH5cReader
 * @brief What the two h5c readers share: how they read symmetric tensors.
 *
 * An array of six components is a symmetric tensor. It comes out in ParaView's order, XX, YY, ZZ,
 * XY, YZ, XZ. Nothing in a file says in which order it was stored, so Tensor6Order does.
 */
#pragma once

#include "Readers/Common/vtkSimHDFReader.h"

class VTKSIMHDFREADERS_EXPORT vtkH5cReader : public vtkSimHDFReader
{
public:
  vtkAbstractTypeMacro(vtkH5cReader, vtkSimHDFReader);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Tensor6Orders
  {
    /// XX, YY, ZZ, XY, YZ, XZ, as the h5c specification says.
    ORDER_VTK,
    /// XX, XY, XZ, YY, YZ, ZZ, as h5fortran 1.1 told its users.
    ORDER_XDMF,
    /// XX, YY, ZZ, YZ, XZ, XY.
    ORDER_VOIGT,
    /// XX, YY, ZZ, XY, XZ, YZ.
    ORDER_ABAQUS
  };

  ///@{
  /// The order in the file. The default is ORDER_VTK.
  vtkSetClampMacro(Tensor6Order, int, ORDER_VTK, ORDER_ABAQUS);
  vtkGetMacro(Tensor6Order, int);
  ///@}

  ///@{
  /// Gives symmetric tensors nine components, row by row. Off by default.
  vtkSetMacro(ExpandTensor6, bool);
  vtkGetMacro(ExpandTensor6, bool);
  ///@}

  /// After UpdateInformation(), on rank 0: whether the files have a symmetric tensor.
  bool GetHasTensors() const { return this->HasTensors; }

protected:
  vtkH5cReader() = default;

  int Tensor6Order = ORDER_VTK;
  bool ExpandTensor6 = false;
  mutable bool HasTensors = false;
};
