/* Compiling a user's C file on the fly. The compiler's messages go to standard error, a file that
 * does not compile is an ERROR_INPUT, and no file is left behind. */
#pragma once

#include "sim/program/compiler_command.h"

/* Returns the bytes of the program that simulate-cc would make of the file. */
GBytes *compile_program(const char *source, Instrumentation instrumentation, GError **error);

/* Compiles a file that extends the simulator, such as an algorithm, and loads it for the life of
 * the process. It may include our public headers and call what `simulate` exports. Returns the
 * handle for dlsym. */
void *compile_and_load(const char *source, GError **error);
