pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET pangocairo)

fencepost_layer(timeline LINK fencepost_trace ${CMAKE_DL_LIBS} EXCLUDE "/timeline/picture/")

# Cairo and Pango bring some forty libraries, which only a run that draws should have to load.
file(GLOB picture_sources CONFIGURE_DEPENDS picture/*.c picture/*.h)
add_library(fencepost-picture MODULE ${picture_sources})
target_link_libraries(fencepost-picture PRIVATE fencepost_trace PkgConfig::PANGOCAIRO m)
target_link_options(fencepost-picture PRIVATE LINKER:--as-needed,-Bsymbolic)
set_target_properties(fencepost-picture PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/fencepost")
set_target_properties(fencepost_base fencepost_trace PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_dependencies(fencepost_timeline fencepost-picture)
install(TARGETS fencepost-picture DESTINATION lib/fencepost)

file(GLOB viewer_files CONFIGURE_DEPENDS viewer/*)
add_custom_command(OUTPUT viewer.inc
  COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed_viewer.cmake"
  DEPENDS ${viewer_files} embed_viewer.cmake VERBATIM)
target_sources(fencepost_timeline PRIVATE viewer.inc)
target_include_directories(fencepost_timeline PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
