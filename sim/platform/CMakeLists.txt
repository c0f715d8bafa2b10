find_package(SimGrid 3.32 REQUIRED)
fencepost_on_demand(simgrid FUNCTIONS simgrid_ SOURCES simgrid.cpp
                            LINK SimGrid::SimGrid PkgConfig::GLIB)
fencepost_on_demand(libxml2 FUNCTIONS xml PACKAGES libxml-2.0)

fencepost_layer(platform LINK fencepost_core OnDemand::libxml2 OnDemand::simgrid
                         EXCLUDE "/simgrid\\.cpp$")
