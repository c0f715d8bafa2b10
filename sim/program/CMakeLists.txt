fencepost_layer(program LINK fencepost_mpi fencepost_check fencepost_network_models ${CMAKE_DL_LIBS})

# Lets an executable load users' programs and algorithms: it holds, and exports, all of mpi.h and
# of fencepost/schedule.h, though it calls little of them itself.
function(fencepost_host_programs target)
  set_target_properties(${target} PROPERTIES
    ENABLE_EXPORTS ON
    LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,fencepost_mpi,fencepost_nbc_schedules")
endfunction()
