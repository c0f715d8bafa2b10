pkg_check_modules(LIBXML REQUIRED IMPORTED_TARGET libxml-2.0)
find_library(SIMGRID_LIBRARY simgrid REQUIRED)

fencepost_layer(platform LINK fencepost_core PkgConfig::LIBXML "${SIMGRID_LIBRARY}")
