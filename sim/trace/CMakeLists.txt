fencepost_layer(trace LINK fencepost_base)
