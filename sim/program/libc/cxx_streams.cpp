#include "sim/program/libc/cxx_streams.h"

#include <ext/stdio_sync_filebuf.h>
#include <iostream>

using Buffer = __gnu_cxx::stdio_sync_filebuf<char>;

/* The streams are flushed at exit, after statics are destroyed, so the buffers never are. */

void
cxx_streams_write_to(FILE *output, FILE *errors)
{
  static auto *const buffers = new Buffer[2]{Buffer(output), Buffer(errors)};
  buffers[0] = Buffer(output);
  buffers[1] = Buffer(errors);
  std::cout.rdbuf(&buffers[0]);
  std::cerr.rdbuf(&buffers[1]);
  std::clog.rdbuf(&buffers[1]);
}

void
cxx_streams_read_from(FILE *input)
{
  static auto *const buffer = new Buffer(input);
  *buffer = Buffer(input);
  std::cin.rdbuf(buffer);
}
