pkg_check_modules(JSON_GLIB REQUIRED IMPORTED_TARGET json-glib-1.0)
pkg_check_modules(GSL REQUIRED IMPORTED_TARGET gsl)

fencepost_layer(cli LINK fencepost_scenarios fencepost_trace fencepost_plot PkgConfig::JSON_GLIB
                PkgConfig::GSL EXCLUDE "/main\\.c$")
target_compile_definitions(fencepost_cli PRIVATE FENCEPOST_VERSION="${PROJECT_VERSION}")

add_executable(simulate main.c)
target_link_libraries(simulate PRIVATE fencepost_cli)
# Each library that is loaded adds to the start of every command.
target_link_options(simulate PRIVATE LINKER:--as-needed)
fencepost_host_programs(simulate)
