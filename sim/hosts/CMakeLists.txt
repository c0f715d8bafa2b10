fencepost_layer(hosts LINK fencepost_platform)
