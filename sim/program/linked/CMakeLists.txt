# What simulate-cc links into users' programs. They must not need a sanitizer's runtime.
set_directory_properties(PROPERTIES LINK_OPTIONS "")
add_compile_options(-fno-sanitize=all -O2 -g0 -fPIC)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/fencepost")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/fencepost")

execute_process(COMMAND "${CMAKE_C_COMPILER}" "-###" -x c /dev/null ERROR_VARIABLE link_line)
if(NOT link_line MATCHES "-dynamic-linker\"? \"?([^ \"]+)")
  message(FATAL_ERROR "The C compiler names no dynamic loader")
endif()

add_library(fencepost-rank STATIC descriptor.c)
target_include_directories(fencepost-rank PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(fencepost-rank PRIVATE DYNAMIC_LOADER="${CMAKE_MATCH_1}")

# Shared libraries get these too.
add_library(fencepost-hooks STATIC counter.c hooks.c)
target_include_directories(fencepost-hooks PRIVATE "${PROJECT_SOURCE_DIR}")

add_custom_command(OUTPUT mpi_functions.def
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARY=$<TARGET_FILE:fencepost_mpi>"
          -DOUTPUT=mpi_functions.def -P "${CMAKE_CURRENT_SOURCE_DIR}/list_functions.cmake"
  DEPENDS fencepost_mpi list_functions.cmake VERBATIM)
add_library(fencepost-mpi SHARED stubs.c mpi_functions.def)
target_include_directories(fencepost-mpi PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

install(TARGETS fencepost-rank fencepost-hooks fencepost-mpi DESTINATION lib/fencepost)
