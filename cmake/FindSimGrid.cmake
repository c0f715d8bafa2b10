# Finds SimGrid, in CMAKE_PREFIX_PATH or SimGrid_ROOT before the system's folders, and makes the target
# SimGrid::SimGrid.

find_path(SimGrid_INCLUDE_DIR simgrid/version.h)
# The library must be the one that goes with those headers.
find_library(SimGrid_LIBRARY simgrid HINTS "${SimGrid_INCLUDE_DIR}/.." PATH_SUFFIXES lib lib64)
find_path(SimGrid_BOOST_INCLUDE_DIR boost/intrusive_ptr.hpp)

if(SimGrid_INCLUDE_DIR)
  file(STRINGS "${SimGrid_INCLUDE_DIR}/simgrid/version.h" SimGrid_VERSION
       REGEX "^#define SIMGRID_VERSION_(MAJOR|MINOR) ")
  list(TRANSFORM SimGrid_VERSION REPLACE "[^0-9]" "")
  list(JOIN SimGrid_VERSION . SimGrid_VERSION)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(SimGrid
  REQUIRED_VARS SimGrid_LIBRARY SimGrid_INCLUDE_DIR SimGrid_BOOST_INCLUDE_DIR
  VERSION_VAR SimGrid_VERSION
  REASON_FAILURE_MESSAGE "Add the prefixes of SimGrid and Boost to CMAKE_PREFIX_PATH. See docs/install.md.")

if(SimGrid_FOUND AND NOT TARGET SimGrid::SimGrid)
  add_library(SimGrid::SimGrid UNKNOWN IMPORTED)
  set_target_properties(SimGrid::SimGrid PROPERTIES
    IMPORTED_LOCATION "${SimGrid_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${SimGrid_INCLUDE_DIR};${SimGrid_BOOST_INCLUDE_DIR}")
endif()
