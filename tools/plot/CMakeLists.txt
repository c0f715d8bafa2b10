add_subdirectory(timeline)

fencepost_layer(plot LINK fencepost_timeline EXCLUDE "/tools/plot/timeline/")
