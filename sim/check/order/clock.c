#include "sim/check/order/clock.h"

#include "sim/base/pool.h"

#define LEAF_TICKS 64

typedef struct {
  int references;
  Tick ticks[LEAF_TICKS];
} Leaf;

struct Clock {
  int references;
  int leaf_count;
  guint64 version; /* unique, and new after each change */
  guint64 covers;  /* the version of some clock that knows no more than this one */
  Leaf *leaves[];  /* NULL is all zeros */
};

static guint64 last_version;

static Leaf *
leaf_ref(Leaf *leaf)
{
  if (leaf != NULL)
    leaf->references++;
  return leaf;
}

static void
leaf_unref(Leaf *leaf)
{
  if (leaf != NULL && --leaf->references == 0)
    pool_free(leaf, sizeof *leaf);
}

static Leaf *
leaf_for_writing(Leaf **leaf)
{
  if (*leaf == NULL || (*leaf)->references > 1) {
    Leaf *copy = pool_alloc(sizeof *copy);
    *copy = *leaf == NULL ? (Leaf){0} : **leaf;
    copy->references = 1;
    leaf_unref(*leaf);
    *leaf = copy;
  }
  return *leaf;
}

static gboolean
leaf_covers(const Leaf *leaf, const Leaf *other)
{
  int behind = 0;

  if (other == NULL || leaf == other || leaf == NULL)
    return other == NULL || leaf == other;
  for (int i = 0; i < LEAF_TICKS; i++)
    behind |= leaf->ticks[i] < other->ticks[i];
  return !behind;
}

static Leaf *
leaf_at(const Clock *clock, int index)
{
  return clock != NULL && index < clock->leaf_count ? clock->leaves[index] : NULL;
}

static gsize
clock_size(int leaf_count)
{
  return sizeof(Clock) + leaf_count * sizeof(Leaf *);
}

Clock *
clock_ref(Clock *clock)
{
  if (clock != NULL)
    clock->references++;
  return clock;
}

void
clock_unref(Clock *clock)
{
  if (clock == NULL || --clock->references > 0)
    return;
  for (int i = 0; i < clock->leaf_count; i++)
    leaf_unref(clock->leaves[i]);
  pool_free(clock, clock_size(clock->leaf_count));
}

static Clock *
clock_for_writing(Clock **clock, int leaf_count)
{
  Clock *old = *clock;

  if (old == NULL || old->references > 1 || old->leaf_count < leaf_count) {
    leaf_count = MAX(leaf_count, old != NULL ? old->leaf_count : 0);
    Clock *copy = pool_alloc(clock_size(leaf_count));
    *copy = (Clock){.references = 1, .leaf_count = leaf_count};
    if (old != NULL)
      copy->covers = old->references > 1 ? old->version : old->covers;
    for (int i = 0; i < leaf_count; i++)
      copy->leaves[i] = leaf_ref(leaf_at(old, i));
    clock_unref(old);
    *clock = copy;
  }
  (*clock)->version = ++last_version;
  return *clock;
}

gboolean
clock_knows(const Clock *clock, Stamp stamp)
{
  const Leaf *leaf = stamp.tick == 0 ? NULL : leaf_at(clock, stamp.rank / LEAF_TICKS);
  return leaf != NULL && leaf->ticks[stamp.rank % LEAF_TICKS] >= stamp.tick;
}

static void
raise_ticks(Tick *restrict ticks, const Tick *restrict least)
{
  for (int i = 0; i < LEAF_TICKS; i++)
    ticks[i] = MAX(ticks[i], least[i]);
}

/* Brings one leaf of the clock up to the other's, sharing that if it can. */
static void
join_leaf(Clock **clock, const Clock *other, int index)
{
  const Leaf *own = leaf_at(*clock, index);
  Leaf *theirs = other->leaves[index];
  int ahead = 0, behind = own == NULL;

  if (theirs == NULL || own == theirs)
    return;
  for (int i = 0; own != NULL && i < LEAF_TICKS; i++) {
    ahead |= -(own->ticks[i] > theirs->ticks[i]);
    behind |= -(own->ticks[i] < theirs->ticks[i]);
  }
  if (!behind)
    return;

  Leaf **leaf = &clock_for_writing(clock, other->leaf_count)->leaves[index];
  if (!ahead) {
    leaf_unref(*leaf);
    *leaf = leaf_ref(theirs);
    return;
  }
  raise_ticks(leaf_for_writing(leaf)->ticks, theirs->ticks);
}

void
clock_join(Clock **clock, Clock *other)
{
  if (other == NULL || *clock == other || (*clock != NULL && (*clock)->covers == other->version))
    return;
  if (*clock == NULL || other->covers == (*clock)->version) {
    clock_unref(*clock);
    *clock = clock_ref(other);
    return;
  }
  for (int i = 0; i < other->leaf_count; i++)
    join_leaf(clock, other, i);
  if ((*clock)->references == 1)
    (*clock)->covers = other->version;
}

void
clock_learn(Clock **clock, const Moment *moment)
{
  const Stamp stamp = moment->stamp;
  const int index = stamp.rank / LEAF_TICKS;

  clock_join(clock, moment->clock);
  if (stamp.tick != 0 && !clock_knows(*clock, stamp))
    leaf_for_writing(&clock_for_writing(clock, index + 1)->leaves[index])
        ->ticks[stamp.rank % LEAF_TICKS] = stamp.tick;
}

void
clock_meet(Clock **clock, const Clock *other)
{
  for (int i = 0; *clock != NULL && *clock != other && i < (*clock)->leaf_count; i++) {
    const Leaf *theirs = leaf_at(other, i);
    if (leaf_covers(theirs, (*clock)->leaves[i]))
      continue;
    Tick *ticks = leaf_for_writing(&clock_for_writing(clock, 0)->leaves[i])->ticks;
    for (int j = 0; j < LEAF_TICKS; j++)
      ticks[j] = theirs == NULL ? 0 : MIN(ticks[j], theirs->ticks[j]);
    (*clock)->covers = 0;
  }
}

gboolean
clock_covers(const Clock *clock, const Clock *other)
{
  for (int i = 0; other != NULL && i < other->leaf_count; i++)
    if (!leaf_covers(leaf_at(clock, i), other->leaves[i]))
      return FALSE;
  return TRUE;
}

void
gathering_add(Gathering *gathering, const Moment *moment)
{
  int i = 0;

  while (i < gathering->count && gathering->latest[i].stamp.rank != moment->stamp.rank)
    i++;
  if (i == G_N_ELEMENTS(gathering->latest)) {
    clock_learn(&gathering->joined, moment);
    return;
  }
  gathering->count = MAX(gathering->count, i + 1);
  if (gathering->latest[i].stamp.tick < moment->stamp.tick) {
    moment_clear(&gathering->latest[i]);
    gathering->latest[i] = moment_copy(moment);
  }
}

Clock *
gathering_clock(Gathering *gathering)
{
  while (gathering->count > 0) {
    Moment *moment = &gathering->latest[--gathering->count];
    clock_learn(&gathering->joined, moment);
    moment_clear(moment);
  }
  return gathering->joined;
}

void
gathering_clear(Gathering *gathering)
{
  clock_unref(gathering_clock(gathering));
  gathering->joined = NULL;
}
