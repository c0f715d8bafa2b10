# The files that the commands need at run time: see sim/base/install_paths.c.

# Installs a folder of the checkout, and links it at the same place in the build tree.
function(fencepost_data source destination)
  cmake_path(GET destination PARENT_PATH parent)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${parent}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${source}" "${PROJECT_BINARY_DIR}/${destination}"
       SYMBOLIC)
  install(DIRECTORY "${source}/" DESTINATION "${destination}")
endfunction()

fencepost_data(include include/fencepost)
fencepost_data(platforms share/fencepost/platforms)
fencepost_data(scenarios/lessons share/fencepost/lessons)
