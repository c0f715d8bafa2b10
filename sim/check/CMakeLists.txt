pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET libdw)

fencepost_layer(check LINK fencepost_rma_protocols PkgConfig::LIBDW ${CMAKE_DL_LIBS})
