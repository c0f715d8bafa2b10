fencepost_layer(cli LINK fencepost_study EXCLUDE "/main\\.c$")

add_executable(simulate main.c)
target_link_libraries(simulate PRIVATE fencepost_cli)
# Each library that is loaded adds to the start of every command.
target_link_options(simulate PRIVATE LINKER:--as-needed)
fencepost_host_programs(simulate)
