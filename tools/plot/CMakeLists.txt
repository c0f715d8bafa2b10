add_subdirectory(timeline)

pkg_check_modules(JSON_GLIB REQUIRED IMPORTED_TARGET json-glib-1.0)
fencepost_layer(plot LINK fencepost_timeline fencepost_platform
                          PkgConfig::JSON_GLIB EXCLUDE "/tools/plot/timeline/")
