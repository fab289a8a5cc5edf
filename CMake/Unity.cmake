# Under CMAKE_UNITY_BUILD, compiles a target's sources folder by folder, which takes a third of the
# time. Tools/lint reads them so too. A private name must therefore be unique within its folder.
function (simhdf_group_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cxx$")
  foreach (source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach ()
endfunction ()
