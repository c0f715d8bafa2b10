/* How long each basic block of a program is, which is what running it adds to the count of work. */
#pragma once

#include <glib.h>

typedef struct {
  const guint8 *bytes;
  gsize offset, size; /* in a loaded copy */
} CodeSection;

typedef struct {
  CodeSection text;
  CodeSection functions; /* .eh_frame_hdr */
  CodeSection counter;   /* what each block calls first */
  CodeSection hooks;     /* what its loads and stores call, if they are instrumented */
} CodeMap;

/* The table for ProgramCounter.lengths: bytes of machine code, without the instrumentation. */
GBytes *block_lengths_find(const CodeMap *code);
