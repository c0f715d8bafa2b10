fencepost_layer(runtime LINK fencepost_base)
