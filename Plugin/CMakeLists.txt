set(proxies
  # The readers
  ReaderBase.xml
  H5cMeshReader.xml
  H5cPartitionReader.xml
  PencilCodeReader.xml
  PencilCodeSliceReader.xml
  VTKHDFReaders.xml

  # The writers, the filters and the extractors
  WriterBases.xml
  VTKHDFWriters.xml
  VTKHDFFilters.xml
  VTKHDFExtractors.xml
)

# A proxy can have only one base. So properties that several share are in Properties/, and
# @Name@ in a proxy stands for the content of Properties/Name.xml.
file(GLOB shared_properties CONFIGURE_DEPENDS Properties/*.xml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shared_properties})
foreach (file IN LISTS shared_properties)
  cmake_path(GET file STEM name)
  file(READ "${file}" ${name})
endforeach ()
foreach (proxy IN LISTS proxies)
  configure_file(${proxy} ${proxy} @ONLY)
endforeach ()
list(TRANSFORM proxies PREPEND "${CMAKE_CURRENT_BINARY_DIR}/")

# The pages behind each proxy's "?" button take Qt's help tools, and an XSLT processor.
if (PARAVIEW_QT_MAJOR_VERSION EQUAL 6)
  find_package(Qt6 QUIET COMPONENTS Help Tools)
  if (Qt6_FOUND)
    find_program(xslt_processor xsltproc)
  endif ()
else ()
  find_package(Qt5 QUIET COMPONENTS Help)
  if (TARGET Qt5::qhelpgenerator)
    get_target_property(qt_tool Qt5::qhelpgenerator LOCATION)
    cmake_path(GET qt_tool PARENT_PATH qt_tools)
    find_program(qt_xmlpatterns_executable xmlpatterns PATHS "${qt_tools}" NO_DEFAULT_PATH)
    set(xslt_processor "${qt_xmlpatterns_executable}")
  endif ()
endif ()
if (xslt_processor)
  set(has_help ON)
else ()
  set(has_help OFF)
  message(STATUS "Without Qt's help tools and an XSLT processor, the plugin gets no help pages")
endif ()

paraview_add_plugin(SimHDF
  VERSION "${PROJECT_VERSION}"
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES ${SIMHDF_MODULES}
  SERVER_MANAGER_XML ${proxies}
  XML_DOCUMENTATION ${has_help}
  SOURCES FirstDisplay.cxx
  EXTRA_INCLUDES Plugin/FirstDisplay.h
  INITIALIZERS simhdfWatchFirstDisplays)
# The library alone: as a component, it would ask for the headers of a dozen more packages.
target_link_libraries(SimHDF PRIVATE $<TARGET_FILE:ParaView::RemotingServerManager>)
