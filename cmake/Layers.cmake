# What every layer shares: warnings, include paths and GLib.

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.74)
if(GLIB_VERSION VERSION_GREATER_EQUAL 2.75)
  # No warnings about what a later GLib deprecates, and none of what it adds.
  add_compile_definitions(GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74
                          GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74)
endif()

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wpointer-arith
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    # Simulated times must not depend on whether the CPU fuses multiply and add.
                    -ffp-contract=off)
if(FENCEPOST_WERROR)
  add_compile_options(-Werror)
endif()
if(FENCEPOST_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# Only the layers that every message passes through are optimised at link time, and only in
# `simulate`. Their objects also hold ordinary code, which the tests link at no extra cost.
if(FENCEPOST_LTO AND CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(FENCEPOST_LTO_LAYERS base core platform network_models hosts runtime nbc_schedules
                           rma_protocols mpi)
  # Each file has had its warnings; inlining across files adds false ones about sizes.
  add_link_options(-w $<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,simulate>,-flto=auto,-fno-lto>)
endif()

# fencepost_layer(NAME [LINK libraries...] [EXCLUDE regex])
# Makes the library fencepost_NAME of every source in and below the current folder.
function(fencepost_layer name)
  cmake_parse_arguments(LAYER "" "EXCLUDE" "LINK" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp *.h)
  if(LAYER_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "${LAYER_EXCLUDE}")
  endif()
  add_library(fencepost_${name} STATIC ${sources} "${CMAKE_CURRENT_LIST_FILE}")
  set_target_properties(fencepost_${name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(fencepost_${name} PUBLIC "${PROJECT_SOURCE_DIR}"
                                                      "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(fencepost_${name} PUBLIC ${LAYER_LINK})
  if(name IN_LIST FENCEPOST_LTO_LAYERS)
    target_compile_options(fencepost_${name} PRIVATE -flto -ffat-lto-objects)
  endif()
endfunction()
