# Libraries that are loaded at the first call of one of their functions. A run needs few of them, and
# loading them all takes longer than a small run does.

# fencepost_on_demand(NAME FUNCTIONS regex [PACKAGES names...] [SOURCES files...] [LINK libraries...])
# Makes the library OnDemand::NAME. Code that links it includes the usual headers and calls, as usual,
# those C functions of pkg-config's PACKAGES and of SOURCES whose names start with `regex`. A variable
# needs ON_DEMAND_VARIABLE of sim/base/on_demand.h. SOURCES can call LINK, but no layer of ours.
#
# Callers get a stub for each function, which loads lib/fencepost/NAME.so. That module is linked with
# the libraries, so the linker records their versions and folders, and the .deb its dependencies.
function(fencepost_on_demand name)
  cmake_parse_arguments(ARG "" "FUNCTIONS" "PACKAGES;SOURCES;LINK" ${ARGN})
  set(module module_${name})
  set(stubs stubs_${name})
  set(folder "${PROJECT_BINARY_DIR}/on_demand/${name}")

  file(CONFIGURE OUTPUT "${folder}/empty.c" CONTENT "")
  add_library(${stubs} STATIC "${folder}/empty.c")
  add_library(OnDemand::${name} ALIAS ${stubs})
  add_library(${module} MODULE "${folder}/empty.c" ${ARG_SOURCES})
  add_dependencies(${stubs} ${module})
  if(ARG_PACKAGES)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${ARG_PACKAGES})
    list(APPEND ARG_LINK PkgConfig::${name})
    target_include_directories(${stubs} SYSTEM INTERFACE ${${name}_INCLUDE_DIRS})
  endif()

  target_include_directories(${module} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${module} PRIVATE ${ARG_LINK})
  target_link_options(${module} PRIVATE LINKER:--no-as-needed)
  set_target_properties(${module} PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/fencepost")
  install(TARGETS ${module} DESTINATION lib/fencepost)

  target_link_libraries(${stubs} PRIVATE fencepost_base)
  if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # The stubs are x86-64 code. Elsewhere, everything is loaded at the start.
    target_sources(${stubs} PRIVATE ${ARG_SOURCES})
    target_link_libraries(${stubs} PRIVATE ${ARG_LINK})
    return()
  endif()
  set(lister "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ListFunctions.cmake")
  set(libraries $<TARGET_FILE:${module}> ${${name}_LINK_LIBRARIES})
  add_custom_command(OUTPUT "${folder}/functions.inc"
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARIES=${libraries}"
            "-DFUNCTIONS=${ARG_FUNCTIONS}" "-DOUTPUT=${folder}/functions.inc" -P "${lister}"
    DEPENDS ${module} "${lister}" VERBATIM)
  target_sources(${stubs} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/on_demand_stubs.S"
                                  "${folder}/functions.inc")
  target_include_directories(${stubs} PRIVATE "${folder}")
  target_compile_definitions(${stubs} PRIVATE MODULE="${name}")
endfunction()
