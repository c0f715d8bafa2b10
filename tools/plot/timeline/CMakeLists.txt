fencepost_on_demand(cairo FUNCTIONS "cairo_|pango_|g_object_" PACKAGES pangocairo)

fencepost_layer(timeline LINK fencepost_trace OnDemand::cairo)

file(GLOB viewer_files CONFIGURE_DEPENDS viewer/*)
add_custom_command(OUTPUT viewer.inc
  COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed_viewer.cmake"
  DEPENDS ${viewer_files} embed_viewer.cmake VERBATIM)
target_sources(fencepost_timeline PRIVATE viewer.inc)
target_include_directories(fencepost_timeline PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
