fencepost_layer(mpi LINK fencepost_comm_setup fencepost_rma_protocols)
set_property(SOURCE environment.c PROPERTY COMPILE_DEFINITIONS LIBRARY_VERSION="${PROJECT_VERSION}")

# Compiled a second time, for their large-count forms: see counted.h.
set(counted_sources
  collectives.c
  datatypes/arrays.c
  datatypes/constructors.c
  datatypes/pack.c
  datatypes/sizes.c
  io/read_write.c
  one_sided/creation.c
  one_sided/operations.c
  ops.c
  point_to_point/attach.c
  point_to_point/send_receive.c
  requests/status_counts.c)
add_library(fencepost_mpi_large_counts OBJECT ${counted_sources})
target_compile_definitions(fencepost_mpi_large_counts PRIVATE LARGE_COUNTS=1)
target_link_libraries(fencepost_mpi_large_counts PRIVATE fencepost_comm_setup fencepost_rma_protocols)
target_sources(fencepost_mpi PRIVATE $<TARGET_OBJECTS:fencepost_mpi_large_counts>)
