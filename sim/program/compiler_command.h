/* The compiler's command line, for simulate-cc and for compiling on the fly. */
#pragma once

#include <glib.h>

/* Programs are linked against it. */
#define STUB_LIBRARY "libfencepost-mpi.so"

typedef enum {
  INSTRUMENT_NOTHING,
  INSTRUMENT_BLOCKS,   /* so that its work can be counted */
  INSTRUMENT_ACCESSES, /* that, and its loads and stores */
} Instrumentation;

/* $FENCEPOST_CC, or gcc, which compiles C++ files too. */
void add_compiler(GStrvBuilder *command);

/* These go before the user's arguments, which may override them. */
void add_default_flags(GStrvBuilder *command);
/* These go after them. */
void add_required_flags(GStrvBuilder *command, Instrumentation instrumentation);
void add_library_link_flags(GStrvBuilder *command);
void add_program_link_flags(GStrvBuilder *command);
/* Those of C++ and of <math.h>, where the program uses them. */
void add_language_libraries(GStrvBuilder *command);
