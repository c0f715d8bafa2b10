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
  guintptr low, high; /* the frames from that of the site up */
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

  if (walk->low == 0 && _Unwind_GetIP(frame) == (guintptr) walk->site) {
    walk->low = _Unwind_GetCFA(frame);
    for (gsize i = 0; i < G_N_ELEMENTS(kept_registers); i++)
      walk->hash = mix(walk->hash, _Unwind_GetGR(frame, kept_registers[i]));
  }
  walk->high = _Unwind_GetCFA(frame);
  return _URC_NO_REASON;
}

guint64
fingerprint_locals(Site site)
{
  static guint64 failures;
  Walk walk = {.site = site};

  _Unwind_Backtrace(visit_frame, &walk);
  /* Without unwind tables nothing is known, so no two states are alike. */
  return walk.low != 0 && walk.high > walk.low ? mix_memory(walk.hash, walk.low, walk.high)
                                               : ++failures;
}

guint64
fingerprint_globals(const Rank *rank)
{
  const guintptr start = (guintptr) rank->copy.globals;
  return mix_memory(0, start, start + rank->copy.globals_size);
}
