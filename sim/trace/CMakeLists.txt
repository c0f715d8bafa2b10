pkg_check_modules(JSON_GLIB REQUIRED IMPORTED_TARGET json-glib-1.0)

# A cluster's login node may well lack OTF2, which only one format of timeline needs.
pkg_check_modules(HAS_OTF2 QUIET otf2)
if(HAS_OTF2_FOUND)
  fencepost_on_demand(otf2 FUNCTIONS OTF2_ PACKAGES otf2)
  fencepost_layer(trace LINK fencepost_check OnDemand::otf2 PkgConfig::JSON_GLIB
                        EXCLUDE "/otf2/absent\\.c$")
  # Never linked, but so the compiler and the linter see it.
  add_library(otf2_absent OBJECT otf2/absent.c)
  target_link_libraries(otf2_absent PRIVATE fencepost_check)
else()
  fencepost_layer(trace LINK fencepost_check PkgConfig::JSON_GLIB
                        EXCLUDE "/otf2/(archive|definitions|records)\\.c$")
endif()
