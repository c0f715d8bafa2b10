fencepost_layer(scenarios LINK fencepost_program EXCLUDE "/scenarios/lessons/")
