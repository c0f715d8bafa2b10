fencepost_on_demand(libdw FUNCTIONS "dwarf_|dwfl_" PACKAGES libdw)
pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET libelf)

fencepost_layer(check LINK fencepost_rma_protocols OnDemand::libdw PkgConfig::LIBELF ${CMAKE_DL_LIBS})
