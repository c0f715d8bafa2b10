fencepost_layer(plot LINK fencepost_trace)
