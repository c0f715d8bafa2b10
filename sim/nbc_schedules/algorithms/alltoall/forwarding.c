#include "sim/nbc_schedules/algorithms/alltoall/forwarding.h"

/* Each slot is kept where its last block belongs, so that no copy is needed at the end. */
typedef struct {
  const Routing *routing;
  int rank, size;
  gsize block;
  /* The slots of a bundle have this digit at this weight. */
  gsize radix, weight, digit;
} Bundle;

static int
ahead(int rank, int slot, int size)
{
  return sched_wrap((gint64) rank + slot, size);
}

static int
behind(int rank, int slot, int size)
{
  return sched_wrap((gint64) rank - slot, size);
}

const Routing bruck_routing = {ahead, behind, behind};

static gsize
bundle_length(const Bundle *bundle)
{
  const gsize period = bundle->weight * bundle->radix, skipped = bundle->digit * bundle->weight;
  const gsize rest = (gsize) bundle->size % period;
  const gsize in_rest = rest > skipped ? MIN(rest - skipped, bundle->weight) : 0;
  return ((gsize) bundle->size / period * bundle->weight + in_rest) * bundle->block;
}

static gsize
bundled_slot_offset(gconstpointer context, gsize index)
{
  const Bundle *bundle = context;
  const gsize slot = (index / bundle->weight * bundle->radix + bundle->digit) * bundle->weight +
                     index % bundle->weight;
  return (gsize) bundle->routing->source(bundle->rank, (int) slot, bundle->size) * bundle->block;
}

static gsize
first_block_offset(gconstpointer context, gsize index)
{
  const Bundle *bundle = context;
  const int slot = bundle->routing->slot_from(bundle->rank, (int) index, bundle->size);
  return (gsize) bundle->routing->destination(bundle->rank, slot, bundle->size) * bundle->block;
}

static void
exchange_bundle(Sched *sched, const Bundle *bundle, Buf slots, Buf out, Buf in, StepId after)
{
  const Pieces pieces = {bundle->block, bundled_slot_offset, bundle, sizeof *bundle};
  const int first_slot = (int) (bundle->digit * bundle->weight);
  const int to = bundle->routing->destination(bundle->rank, first_slot, bundle->size);
  const int from = bundle->routing->source(bundle->rank, first_slot, bundle->size);

  const StepId received = sched_recv(sched, in, from, after);
  const StepId packed = sched_pack(sched, slots, out, &pieces, after);
  sched_send(sched, out, to, packed);
  sched_also_after(sched, sched_unpack(sched, in, slots, &pieces, received), packed);
}

void
alltoall_forward(Sched *sched, const CollArgs *args, const Routing *routing, int radix)
{
  const gsize size = (gsize) args->size;
  const Buf slots = sched_output(args);
  const gsize most_in_a_round = (size - (size + radix - 1) / radix) * args->bytes;
  const Buf out = sched_scratch(sched, most_in_a_round), in = sched_scratch(sched, most_in_a_round);
  Bundle bundle = {routing, args->rank, args->size, args->bytes, .radix = (gsize) radix};

  const Pieces first_blocks = {args->bytes, first_block_offset, &bundle, sizeof bundle};
  StepId done = sched_pack(sched, sched_input(args), slots, &first_blocks, STEP_NONE);

  for (bundle.weight = 1; bundle.weight < size; bundle.weight *= bundle.radix) {
    const StepId mark = sched_mark(sched);
    gsize used = 0;
    for (bundle.digit = 1; bundle.digit < bundle.radix && bundle.digit * bundle.weight < size;
         bundle.digit++) {
      const gsize length = bundle_length(&bundle);
      exchange_bundle(sched, &bundle, slots, sched_slice(out, used, length),
                      sched_slice(in, used, length), done);
      used += length;
    }
    done = sched_join_since(sched, mark);
  }
}
