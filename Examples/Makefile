# Builds the examples against an installed SimHDF, without CMake:
#   make PKG_CONFIG_PATH=<SimHDF's prefix>/lib/pkgconfig

flags = $(shell PKG_CONFIG_PATH=$(PKG_CONFIG_PATH) pkg-config $1)
FC = gfortran
FPPFLAGS = $(if $(filter ON,$(call flags,--variable=mpi simhdf)),-DUSE_MPI)

all: annular-strip heated-rod annular-strip-fortran

annular-strip: AnnularStrip.cxx
	$(CXX) -std=c++17 $< $(LDFLAGS) $(call flags,--cflags --libs simhdf) -o $@

heated-rod: HeatedRod.c
	$(CC) -std=c99 $< $(LDFLAGS) $(call flags,--cflags --libs simhdf) -o $@

annular-strip-fortran: annular_strip.F90
	$(FC) $(FPPFLAGS) $< $(LDFLAGS) $(call flags,--cflags --libs simhdf-fortran) -o $@
