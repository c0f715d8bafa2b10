pkg_check_modules(LIBXML REQUIRED IMPORTED_TARGET libxml-2.0)
find_library(SIMGRID_LIBRARY simgrid REQUIRED)
find_library(BOOST_CONTEXT_LIBRARY boost_context REQUIRED)

fencepost_layer(core LINK fencepost_base PkgConfig::LIBXML "${SIMGRID_LIBRARY}"
                          "${BOOST_CONTEXT_LIBRARY}")
