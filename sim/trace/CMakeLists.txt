pkg_check_modules(JSON_GLIB REQUIRED IMPORTED_TARGET json-glib-1.0)

fencepost_layer(trace LINK fencepost_check PkgConfig::JSON_GLIB)
