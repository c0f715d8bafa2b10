# tests/unit/LAYER/NAME.c is a CUnit program that links LAYER and what lies below it, nothing more.
# tests/e2e/NAME.c is a CUnit program that runs the built commands as a user would.
# tests/fuzz/LAYER/NAME.c is a libFuzzer target.
# The target `tests` builds them all.

pkg_check_modules(CUNIT IMPORTED_TARGET cunit)
if(NOT CUNIT_FOUND)
  message(STATUS "Without CUnit there are no tests; tests/run installs it")
  return()
endif()
pkg_check_modules(JSON_GLIB REQUIRED IMPORTED_TARGET json-glib-1.0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test_support PUBLIC fencepost_base PkgConfig::CUNIT PkgConfig::JSON_GLIB)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BUILD_DIR="${PROJECT_BINARY_DIR}")
add_custom_target(tests)

function(fencepost_test name source)
  add_executable(${name} EXCLUDE_FROM_ALL "${source}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  add_dependencies(tests ${name})
endfunction()

# Sets `layer` and `name` for the file KIND/LAYER/STEM.c.
function(fencepost_name_in_layer kind source)
  cmake_path(GET source STEM stem)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME layer)
  set(layer ${layer} PARENT_SCOPE)
  set(name ${kind}_${layer}_${stem} PARENT_SCOPE)
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*/*.c)
foreach(source IN LISTS unit_sources)
  fencepost_name_in_layer(unit "${source}")
  fencepost_test(${name} "${source}" fencepost_${layer})
endforeach()

file(GLOB e2e_sources CONFIGURE_DEPENDS e2e/*.c)
foreach(source IN LISTS e2e_sources)
  cmake_path(GET source STEM name)
  fencepost_test(e2e_${name} "${source}")
endforeach()

# Without libFuzzer the targets are still compiled, so that they keep up with the code.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*/*.c)
foreach(source IN LISTS fuzz_sources)
  fencepost_name_in_layer(fuzz "${source}")
  if(FENCEPOST_FUZZ)
    add_executable(${name} EXCLUDE_FROM_ALL "${source}")
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL "${source}")
    add_dependencies(tests ${name})
  endif()
  target_link_libraries(${name} PRIVATE fencepost_${layer})
endforeach()
