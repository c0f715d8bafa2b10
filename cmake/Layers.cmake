# What every layer shares: warnings, include paths and GLib.

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.74)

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
endfunction()
