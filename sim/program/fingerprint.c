#include "sim/program/fingerprint.h"

#include "sim/base/hash.h"

#include <unwind.h>

/* The DWARF numbers of the registers that a call preserves. */
#ifdef __aarch64__
static const int kept_registers[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29};
#else
static const int kept_registers[] = {3, 6, 12, 13, 14, 15};
#endif

typedef struct {
  Site site;
  guint64 hash;
  guintptr low; /* where the frame of the site ends */
} Walk;

static guint64
mix(guint64 hash, guint64 word)
{
  hash = (hash ^ word) * HASH_MULTIPLIER;
  return hash ^ (hash >> 29);
}

/* It reads the gaps between variables too. */
__attribute__((no_sanitize("address"))) static guint64
mix_memory(guint64 hash, guintptr start, guintptr end)
{
  const guintptr first = start - start % sizeof(guint64);

  for (const guint64 *word = (const guint64 *) first; (guintptr) word < end; word++)
    hash = mix(hash, *word);
  return hash;
}

static _Unwind_Reason_Code
visit_frame(struct _Unwind_Context *frame, void *data)
{
  Walk *walk = data;

  if (_Unwind_GetIP(frame) != (guintptr) walk->site)
    return _URC_NO_REASON;
  walk->low = _Unwind_GetCFA(frame);
  for (gsize i = 0; i < G_N_ELEMENTS(kept_registers); i++)
    walk->hash = mix(walk->hash, _Unwind_GetGR(frame, kept_registers[i]));
  return _URC_END_OF_STACK;
}

/* 0 on a stack that the program has made itself. */
static gsize
depth_of(const Rank *rank, guintptr address)
{
  const gsize depth = rank->stack_top - address;
  return depth < rank->process->settings->stack_size ? depth : 0;
}

/* Where the stack is not known, as without unwind tables, no two states are alike. */
static guint64
mix_stack(guint64 hash, const Rank *rank, guintptr low)
{
  static guint64 failures;

  return depth_of(rank, low) > 0 ? mix_memory(hash, low, rank->stack_top) : ++failures;
}

guint64
fingerprint_locals(const Rank *rank, Site site)
{
  Walk walk = {.site = site};

  _Unwind_Backtrace(visit_frame, &walk);
  return mix_stack(walk.hash, rank, walk.low);
}

guint64
fingerprint_interrupted(const Rank *rank, const Interruption *interruption)
{
  const guintptr plain = (guintptr) interruption->registers;
  const guintptr vectors = (guintptr) interruption->vector_registers;
  guint64 hash = (guintptr) interruption->site;

  hash = mix_memory(hash, plain, plain + interruption->registers_size);
  hash = mix_memory(hash, vectors, vectors + interruption->vector_registers_size);
  return mix_stack(hash, rank, interruption->stack);
}

gsize
fingerprint_size(const Rank *rank)
{
  return depth_of(rank, (guintptr) __builtin_frame_address(0)) + rank->copy.globals_size;
}

guint64
fingerprint_globals(const Rank *rank)
{
  const guintptr start = (guintptr) rank->copy.globals;
  return mix_memory(0, start, start + rank->copy.globals_size);
}
