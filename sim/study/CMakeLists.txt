pkg_check_modules(JSON_GLIB REQUIRED IMPORTED_TARGET json-glib-1.0)
fencepost_on_demand(gsl FUNCTIONS gsl_ PACKAGES gsl)

fencepost_layer(study LINK fencepost_scenarios fencepost_trace fencepost_plot PkgConfig::JSON_GLIB
                           OnDemand::gsl)
target_compile_definitions(fencepost_study PUBLIC FENCEPOST_VERSION="${PROJECT_VERSION}")
