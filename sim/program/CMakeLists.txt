pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET libelf)

fencepost_layer(program EXCLUDE "/sim/program/(cc|linked)/"
                        LINK fencepost_mpi fencepost_check fencepost_hosts
                             PkgConfig::LIBELF ${CMAKE_DL_LIBS})
add_subdirectory(linked)

add_executable(simulate-cc cc/main.c compiler_command.c compiler_run.c ../mpi/missing.c)
target_link_libraries(simulate-cc PRIVATE fencepost_base)
add_dependencies(simulate-cc fencepost-rank fencepost-hooks fencepost-mpi)

# Lets an executable load users' programs and algorithms: it holds, and exports, all of mpi.h and
# of fencepost/schedule.h, though it calls little of them itself.
function(fencepost_host_programs target)
  set_target_properties(${target} PROPERTIES
    ENABLE_EXPORTS ON
    LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,fencepost_mpi,fencepost_nbc_schedules")
  add_dependencies(${target} simulate-cc)
endfunction()
