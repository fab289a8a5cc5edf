/**
 * HDF5's own interface. Inside VTK it is VTK's HDF5, whose names may be mangled.
 */
#pragma once

#if SIMHDF_USE_VTK
#include <vtk_hdf5.h>
#else
#include <hdf5.h>
#endif
