#include "sim/program/libc/cxx_state.h"

#include <cstring>
#include <cxxabi.h>
#include <iostream>
#include <iterator>

namespace
{

std::ostream *const streams[] = {&std::cout, &std::cerr, &std::clog};

/* __cxa_eh_globals, as the Itanium C++ ABI lays it out. */
struct Exceptions {
  void *caught;
  unsigned uncaught;
};

struct StreamState {
  std::streambuf *buffer;
  std::streamsize precision, width;
  std::ios::fmtflags flags;
  std::ios::iostate errors, throws_on;
  char fill;
};

struct State {
  bool is_saved;
  Exceptions exceptions;
  StreamState of_stream[std::size(streams)];
};

State initial;
State *current;

void
save(State &state)
{
  state.is_saved = true;
  std::memcpy(&state.exceptions, abi::__cxa_get_globals(), sizeof state.exceptions);
  for (std::size_t i = 0; i < std::size(streams); i++) {
    const std::ostream &stream = *streams[i];
    state.of_stream[i] = {stream.rdbuf(),   stream.precision(),  stream.width(), stream.flags(),
                          stream.rdstate(), stream.exceptions(), stream.fill()};
  }
}

void
restore_stream(std::ostream &stream, const StreamState &state)
{
  stream.precision(state.precision);
  stream.width(state.width);
  stream.flags(state.flags);
  stream.fill(state.fill);
  if (stream.rdbuf() == state.buffer && stream.rdstate() == state.errors &&
      stream.exceptions() == state.throws_on)
    return;

  /* Each of these throws if it leaves an error that the stream throws on. */
  stream.exceptions(std::ios::goodbit);
  stream.rdbuf(state.buffer);
  stream.clear(state.errors);
  stream.exceptions(state.throws_on & ~state.errors);
}

void
restore(const State &state)
{
  std::memcpy(abi::__cxa_get_globals(), &state.exceptions, sizeof state.exceptions);
  for (std::size_t i = 0; i < std::size(streams); i++)
    restore_stream(*streams[i], state.of_stream[i]);
}

} // namespace

const gsize cxx_state_size = sizeof(State);

void
cxx_state_begin(void)
{
  save(initial);
}

void
cxx_state_switch_to(void *state)
{
  if (state == current)
    return;
  if (current != nullptr)
    save(*current);
  current = static_cast<State *>(state);
  restore(current->is_saved ? *current : initial);
}

void
cxx_state_end(void)
{
  current = nullptr;
  restore(initial);
}
