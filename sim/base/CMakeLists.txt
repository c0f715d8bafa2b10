fencepost_layer(base LINK PkgConfig::GLIB m)
