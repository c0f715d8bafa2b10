# Writes to OUTPUT a STUB(name) line for each MPI function that LIBRARY defines, using NM.

execute_process(COMMAND "${NM}" --extern-only --defined-only --portability "${LIBRARY}"
                OUTPUT_VARIABLE symbols ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\nP?MPIX?_[A-Za-z0-9_]+ [TW]" functions "${symbols}")
list(TRANSFORM functions REPLACE "\n(.*) ." "STUB(\\1)\n")
list(JOIN functions "" text)
file(WRITE "${OUTPUT}" "${text}")
