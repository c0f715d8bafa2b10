# Writes to OUTPUT a line "stub NAME" for each function of the shared LIBRARIES whose name starts with
# the regex FUNCTIONS. NM complains of those that are linker scripts, such as libm.so.

execute_process(COMMAND "${NM}" --dynamic --defined-only --portability ${LIBRARIES}
                OUTPUT_VARIABLE symbols ERROR_QUIET)
string(REGEX MATCHALL "\n(${FUNCTIONS})[^ \n]* [TWi]" functions "${symbols}")
list(TRANSFORM functions REPLACE "\n([A-Za-z0-9_]+).*" "stub \\1\n")
list(REMOVE_DUPLICATES functions)
list(JOIN functions "" text)
file(WRITE "${OUTPUT}" "${text}")
