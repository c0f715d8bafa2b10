# Writes simulate-cc's own flags as a pkg-config file that can be moved with its prefix.
# cmake -DSIMULATE_CC=... -DVERSION=... -DOUTPUT=... -P PkgConfig.cmake

file(REAL_PATH "${SIMULATE_CC}" program)
cmake_path(GET program PARENT_PATH build)
foreach(stage compile link)
  execute_process(COMMAND "${program}" -showme:${stage} OUTPUT_VARIABLE flags
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  list(JOIN flags " " flags)
  string(REPLACE "${build}" "\${prefix}" ${stage} "${flags}")
endforeach()

configure_file("${CMAKE_CURRENT_LIST_DIR}/fencepost.pc.in" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
