#include "sim/check/rma/access.h"

#include "sim/base/pool.h"
#include "sim/runtime/op.h"

Access *
access_new(AccessClass class, ByteSet footprint, const Moment *start, CallEvent call)
{
  Access *access = pool_alloc(sizeof *access);

  *access = (Access){.interval = {.start = footprint.span.start,
                                  .end = footprint.span.end,
                                  .label = (guint64) start->stamp.rank},
                     .references = 1,
                     .class = class,
                     .footprint = footprint,
                     .rank = start->stamp.rank,
                     .call = call,
                     .start = moment_copy(start)};
  return access;
}

Access *
access_ref(Access *access)
{
  access->references++;
  return access;
}

void
access_unref(gpointer data)
{
  Access *access = data;

  if (--access->references > 0)
    return;
  byte_set_clear(&access->footprint);
  moment_clear(&access->start);
  clock_unref(access->admitted);
  g_clear_pointer(&access->rival, access_unref);
  g_clear_pointer(&access->whole, access_unref);
  pool_free(access, sizeof *access);
}

static gboolean
uses_op(const AccessClass *class, MPI_Op op)
{
  return class->op != NULL && class->op->handle == op;
}

gboolean
access_class_writes(const AccessClass *class)
{
  if (class->kind == ACCESS_ACCUMULATE)
    return !uses_op(class, MPI_NO_OP);
  return class->kind == ACCESS_STORE || class->kind == ACCESS_PUT;
}

gboolean
access_class_equal(const AccessClass *a, const AccessClass *b)
{
  return a->kind == b->kind && a->op == b->op && a->element == b->element && a->phase == b->phase;
}

gboolean
access_is_done_before(const Access *access, const Access *later)
{
  const Stamp *done = access->whole != NULL ? access->whole->done : access->done;
  const gboolean needs_copying =
      access_kind_is_local(later->class.kind) && access_class_writes(&access->class);
  const Clock *admitted = needs_copying ? NULL : later->admitted;

  for (gsize i = 0; i < G_N_ELEMENTS(access->done); i++)
    if (clock_knows(admitted, done[i]) || moment_knows(&later->start, done[i]))
      return TRUE;
  return FALSE;
}

void
access_teach(const Access *access, Clock **clock)
{
  clock_join(clock, access->admitted);
  clock_learn(clock, &access->start);
}

/* Compare-and-swap counts as MPI_REPLACE, which it is when it succeeds: locks mix the two. */
static gboolean
replaces(const AccessClass *class)
{
  return class->op == NULL || uses_op(class, MPI_REPLACE);
}

static gboolean
same_elements(const AccessClass *a, const AccessClass *b)
{
  return a->element == b->element &&
         (a->phase == b->phase || a->phase == PHASE_UNKNOWN || b->phase == PHASE_UNKNOWN);
}

static gboolean
accumulates_mix(const AccessClass *a, const AccessClass *b, const WindowHints *hints)
{
  if (!same_elements(a, b))
    return FALSE;
  if (a->op == b->op || (replaces(a) && replaces(b)))
    return TRUE;
  return !hints->same_op && (uses_op(a, MPI_NO_OP) || uses_op(b, MPI_NO_OP));
}

gboolean
access_classes_conflict(const AccessClass *a, const AccessClass *b, const WindowHints *hints)
{
  if (a->kind >= ACCESS_ANY_STORE || b->kind >= ACCESS_ANY_STORE)
    return MIN(a->kind, b->kind) == ACCESS_ANY_STORE && a->kind != b->kind;
  if (a->kind == ACCESS_WATCH || b->kind == ACCESS_WATCH)
    return FALSE;
  if (!access_class_writes(a) && !access_class_writes(b))
    return FALSE;
  return a->kind != ACCESS_ACCUMULATE || b->kind != ACCESS_ACCUMULATE ||
         !accumulates_mix(a, b, hints);
}

gboolean
access_follows_in_order(const Access *earlier, const Access *later, const WindowHints *hints)
{
  const gboolean wrote = access_class_writes(&earlier->class);
  const gboolean writes = access_class_writes(&later->class);
  const guint needed = (wrote && writes ? ORDER_WAW : 0) |
                       (wrote && later->fetches ? ORDER_RAW : 0) |
                       (earlier->fetches && writes ? ORDER_WAR : 0);

  return earlier->rank == later->rank && earlier->class.kind == ACCESS_ACCUMULATE &&
         later->class.kind == ACCESS_ACCUMULATE && same_elements(&earlier->class, &later->class) &&
         (hints->ordering & needed) == needed;
}
