# Sets `compile` and `link` to simulate-cc's own flags, relative to pkg-config's prefix.

file(REAL_PATH "${SIMULATE_CC}" program)
cmake_path(GET program PARENT_PATH build)
foreach(stage compile link)
  execute_process(COMMAND "${program}" -showme:${stage} OUTPUT_VARIABLE flags
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  list(JOIN flags " " flags)
  string(REPLACE "${build}" "\${prefix}" ${stage} "${flags}")
endforeach()
