pkg_check_modules(JSON_GLIB REQUIRED IMPORTED_TARGET json-glib-1.0)
fencepost_on_demand(otf2 FUNCTIONS OTF2_ PACKAGES otf2)

fencepost_layer(trace LINK fencepost_check OnDemand::otf2 PkgConfig::JSON_GLIB)
