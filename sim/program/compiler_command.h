/* The compiler's command line, for simulate-cc and for compiling on the fly. */
#pragma once

#include <glib.h>

/* Programs are linked against it. */
#define STUB_LIBRARY "libfencepost-mpi.so"

/* $FENCEPOST_CC, or gcc, which compiles C++ files too. */
const char *compiler_name(void);

/* These go before the user's arguments, which may override them. */
void add_default_flags(GStrvBuilder *command);
/* These go after them. */
void add_required_flags(GStrvBuilder *command, gboolean instrumented);
void add_link_flags(GStrvBuilder *command);
/* Those of C++ and of <math.h>, where the program uses them. */
void add_language_libraries(GStrvBuilder *command);
