# libsimhdf-fortran: fVTKHDF's modules, on the C interface.

file(GLOB sources CONFIGURE_DEPENDS *.cxx *.F90)
set(modules "${CMAKE_CURRENT_BINARY_DIR}/modules")
set(installed_modules "${CMAKE_INSTALL_INCLUDEDIR}/simhdf/fortran")

# The descriptors are the Fortran compiler's own, so its header must describe them.
execute_process(COMMAND "${CMAKE_Fortran_COMPILER}" -print-file-name=include
  OUTPUT_VARIABLE compiler_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
find_file(SIMHDF_FORTRAN_BINDING ISO_Fortran_binding.h REQUIRED
  HINTS "${compiler_headers}" ${CMAKE_Fortran_IMPLICIT_INCLUDE_DIRECTORIES})
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/binding.in" "#include \"${SIMHDF_FORTRAN_BINDING}\"\n")
configure_file("${CMAKE_CURRENT_BINARY_DIR}/binding.in" binding/ISO_Fortran_binding.h COPYONLY)

add_library(simhdf-fortran ${sources})
simhdf_group_sources(simhdf-fortran)
add_library(SimHDF::Fortran ALIAS simhdf-fortran)
set_target_properties(simhdf-fortran PROPERTIES
  EXPORT_NAME Fortran
  Fortran_MODULE_DIRECTORY "${modules}")
target_include_directories(simhdf-fortran SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/binding")
target_include_directories(simhdf-fortran INTERFACE
  "$<BUILD_INTERFACE:${modules}>" "$<INSTALL_INTERFACE:${installed_modules}>")
target_compile_definitions(simhdf-fortran PRIVATE
  $<$<COMPILE_LANGUAGE:Fortran>:SIMHDF_USE_MPI=$<BOOL:${SIMHDF_USE_MPI}>>
  $<$<COMPILE_LANGUAGE:Fortran>:SIMHDF_USE_MPI_F08=$<BOOL:${MPI_Fortran_HAVE_F08_MODULE}>>)
target_compile_options(simhdf-fortran PRIVATE ${SIMHDF_WARNINGS})
target_link_libraries(simhdf-fortran PRIVATE simhdf)
if (SIMHDF_USE_MPI)
  target_link_libraries(simhdf-fortran PUBLIC MPI::MPI_Fortran)
endif ()

install(TARGETS simhdf-fortran EXPORT SimHDFFortran)
install(DIRECTORY "${modules}/" DESTINATION "${installed_modules}")
simhdf_install_pkg_config(simhdf-fortran "fVTKHDF's Fortran modules, on SimHDF"
  "${installed_modules}" Fortran)
