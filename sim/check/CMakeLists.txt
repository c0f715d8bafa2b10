fencepost_on_demand(libdw FUNCTIONS "dwarf_|dwfl_" PACKAGES libdw)

fencepost_layer(check LINK fencepost_rma_protocols OnDemand::libdw ${CMAKE_DL_LIBS})
