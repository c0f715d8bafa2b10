#include "sim/check/rma/race_report.h"

#include "sim/check/rma/part.h"
#include "sim/check/source_lines.h"
#include "sim/runtime/op.h"

static const char *
verb_of(const Access *access)
{
  static const char *const verbs[] = {[ACCESS_LOAD] = "loads",
                                      [ACCESS_STORE] = "stores to",
                                      [ACCESS_GET] = "gets",
                                      [ACCESS_PUT] = "puts to",
                                      [ACCESS_ACCUMULATE] = "accumulates to"};

  if (access_kind_is_local(access->class.kind) && access->op != 0)
    return access->class.kind == ACCESS_STORE ? "receives into" : "sends from";
  if (access->class.kind == ACCESS_ACCUMULATE && !access_class_writes(&access->class))
    return "fetches";
  return verbs[access->class.kind];
}

static char *
describe_bytes(const Part *part, Range bytes)
{
  const Part *owner = part_holding(part, bytes.start);
  g_autofree char *window = part_describe(owner);

  if (owner->window->flavor == MPI_WIN_FLAVOR_DYNAMIC) {
    const guintptr base = part_piece_start(owner, bytes.start);
    return g_strdup_printf("bytes %lu..%lu of memory attached to %s", bytes.start - base,
                           bytes.end - 1 - base, window);
  }
  return g_strdup_printf("bytes %lu..%lu of %s", bytes.start - owner->base,
                         bytes.end - 1 - owner->base, window);
}

static Party
note_of(const Access *access)
{
  if (access->call.name == NULL)
    return party_new(access->rank, access->call,
                     "rank %d %s the window here, and no synchronisation orders the two",
                     access->rank, verb_of(access));
  return party_new(access->rank, access->call,
                   "rank %d calls %s here%s%s, and no synchronisation orders the two", access->rank,
                   access->call.name, access->epoch != NULL ? ", " : "",
                   access->epoch != NULL ? access->epoch : "");
}

static const char *
remedy_for(const Part *part, const Access *first, const Access *second)
{
  if (access_kind_is_local(first->class.kind))
    return "order the two ranks with a fence, or with a message or barrier between calls of "
           "MPI_Win_sync";
  if (first->rank == second->rank)
    return "one origin's operations are not ordered either: complete the first with a flush or by "
           "ending its epoch";
  if (part->separate && access_kind_is_local(second->class.kind))
    return "order the two and, as the memory model is separate, have the owner synchronise the "
           "window between them";
  return "complete one (fence, wait, flush or unlock) before the other starts, with a fence, lock "
         "or message between";
}

static char *
describe_accumulate(const Access *access)
{
  return g_strdup_printf("%s on %s",
                         access->class.op != NULL ? access->class.op->name : "compare-and-swap",
                         datatype_name(access->class.element));
}

static void
report_accumulates(Checker *checker, const Part *part, const Access *first, const Access *second,
                   const char *where)
{
  g_autofree char *one = describe_accumulate(first);
  g_autofree char *other = describe_accumulate(second);
  const gboolean misaligned =
      first->class.element == second->class.element && first->class.op == second->class.op;

  REPORT(checker, RULE_ACCUMULATE_OPS,
         part->hints.same_op ? "under accumulate_ops=same_op, concurrent accumulates to a location "
                               "need the same op, type and element boundaries"
                             : "concurrent accumulates to a location need the same type and "
                               "element boundaries, and the same op or MPI_NO_OP",
         party_new(first->rank, first->call, "rank %d uses %s at %s while rank %d uses %s%s",
                   first->rank, one, where, second->rank, other,
                   misaligned ? " with other element boundaries" : ""),
         note_of(second));
}

static void
report_separate(Checker *checker, const Part *part, const Access *update, const Access *store)
{
  g_autofree char *window = part_describe(part);

  /* Where they share bytes, that is reported. */
  if (byte_set_overlap((ByteSet *) &update->footprint, (ByteSet *) &store->footprint, &(Range){0}))
    return;
  REPORT(checker, RULE_RMA_RACE,
         "under the separate memory model a store conflicts with an update of any bytes of the "
         "window: put them in different epochs",
         party_new(update->rank, update->call, "rank %d %s %s while rank %d %s other bytes of it",
                   update->rank, verb_of(update), window, store->rank, verb_of(store)),
         note_of(store));
}

/* The same two lines must give the same finding, whichever access was recorded first. */
static gboolean
comes_first(const Access *one, const Access *other)
{
  const SourceLine *own = source_line(one->call.site);
  const SourceLine *theirs = source_line(other->call.site);

  if (access_kind_is_local(one->class.kind) != access_kind_is_local(other->class.kind))
    return access_kind_is_local(other->class.kind);
  if (own != NULL && theirs != NULL && own->line != theirs->line)
    return own->line > theirs->line;
  return one->rank >= other->rank;
}

void
race_report_giving_up(Checker *checker, const Part *part, const Access *access, CallEvent call)
{
  const gboolean detaches = g_strcmp0(call.name, "MPI_Win_detach") == 0;
  g_autofree char *window = part_describe(part);

  REPORT(checker, RULE_RMA_RACE,
         detaches ? "complete the operation, and tell its target, before that detaches the memory"
                  : "keep the window's memory until MPI_Win_free has returned",
         party_new(access->rank, access->call, "rank %d %s memory of %s that may be %s by then",
                   access->rank, verb_of(access), window, detaches ? "detached" : "freed"),
         g_strcmp0(call.name, RETURNING) == 0
             ? party_new(part->rank, call,
                         "by here, rank %d has returned from the function that owns that memory",
                         part->rank)
             : party_new(part->rank, call, "rank %d calls %s here", part->rank, call.name));
}

void
race_report(Checker *checker, const Part *part, const Access *one, const Access *other, Range bytes)
{
  const gboolean anywhere = one->whole != NULL;

  if (one->gives_up || other->gives_up) {
    race_report_giving_up(checker, part, one->gives_up ? other : one,
                          one->gives_up ? one->call : other->call);
    return;
  }
  one = anywhere ? one->whole : one;
  other = anywhere ? other->whole : other;
  const Access *first = comes_first(one, other) ? one : other;
  const Access *second = first == one ? other : one;
  if (anywhere) {
    report_separate(checker, part, first, second);
    return;
  }
  g_autofree char *where = describe_bytes(part, bytes);
  if (first->class.kind == ACCESS_ACCUMULATE && second->class.kind == ACCESS_ACCUMULATE) {
    report_accumulates(checker, part, first, second, where);
    return;
  }
  REPORT(checker, RULE_RMA_RACE, remedy_for(part, first, second),
         party_new(first->rank, first->call, "rank %d %s %s%s%s while rank %d %s them", first->rank,
                   verb_of(first), where, first->epoch != NULL ? " " : "",
                   first->epoch != NULL ? first->epoch : "", second->rank, verb_of(second)),
         note_of(second));
}
