fencepost_layer(mpi LINK fencepost_comm_setup fencepost_rma_protocols)
set_property(SOURCE environment.c PROPERTY COMPILE_DEFINITIONS LIBRARY_VERSION="${PROJECT_VERSION}")
