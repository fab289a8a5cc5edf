# The Python package around the wrapped modules.

set(package "${SIMHDF_PYTHON_DIR}/simhdf")
find_package(Python3 REQUIRED COMPONENTS Interpreter)
configure_file(simhdf/build.json.in "${PROJECT_BINARY_DIR}/${package}/build.json" @ONLY)
foreach (module IN ITEMS __init__.py series.py)
  configure_file(simhdf/${module} "${PROJECT_BINARY_DIR}/${package}/${module}" COPYONLY)
endforeach ()
install(DIRECTORY "${PROJECT_BINARY_DIR}/${package}/" DESTINATION "${package}"
  FILES_MATCHING PATTERN "*.py" PATTERN "*.json" PATTERN __pycache__ EXCLUDE)
