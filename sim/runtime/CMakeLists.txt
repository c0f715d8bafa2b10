fencepost_layer(runtime LINK fencepost_base)

# At -O2 the loops of reductions are not vectorised.
set_source_files_properties(op_kernels.c PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>")
