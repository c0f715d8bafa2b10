#include "sim/check/memory/declared_types.h"

#include "sim/base/hash.h"

/* A wrong datatype shows in its first elements. */
#define FIELDS_CHECKED 64

typedef enum {
  AGREES,
  DIFFERS_IN_SIGN,
  CONTRADICTS,
} Verdict;

/* Of a buffer with a C type, up to where they disagree most. */
typedef struct {
  const CType *type;
  gint64 origin, end; /* of the buffer's address, and of what is known, in that type */
  int fields;
  Verdict verdict;
  gint64 offset;
  CField field;
  const Datatype *basic;
} Comparison;

static Verdict
compare_number(CField field, const Datatype *basic)
{
  const NumberKind given = datatype_number_kind(basic);

  if (field.number == NULL || given == NUMBER_NONE)
    return AGREES;
  const NumberKind declared = field.number->kind;
  const gint64 size = given == NUMBER_COMPLEX ? basic->size / 2 : basic->size;
  if (field.is_inside || size != field.number->size ||
      (declared == NUMBER_REAL) != (given == NUMBER_REAL || given == NUMBER_COMPLEX))
    return CONTRADICTS;
  return (declared == NUMBER_SIGNED && given == NUMBER_UNSIGNED) ||
                 (declared == NUMBER_UNSIGNED && given == NUMBER_SIGNED)
             ? DIFFERS_IN_SIGN
             : AGREES;
}

/* An element that begins in padding may still end in a number. */
static CField
field_under(const CType *type, gint64 offset, gint64 size)
{
  const CField first = c_type_field_at(type, offset);

  if (first.number != NULL || first.extent >= size)
    return first;
  const CField last = c_type_field_at(type, offset + size - 1);
  return last.number != NULL ? (CField){last.number, TRUE, 1} : first;
}

static gboolean
compare_elements(gint64 offset, const Datatype *basic, gint64 count, gpointer data)
{
  Comparison *comparison = data;
  const gint64 start = comparison->origin + offset;
  const gint64 end = MIN(start + count * basic->size, comparison->end);

  for (gint64 at = start; at >= 0 && at < end && comparison->fields++ < FIELDS_CHECKED;) {
    const CField field = field_under(comparison->type, at, basic->size);
    const Verdict verdict = compare_number(field, basic);
    if (verdict > comparison->verdict) {
      comparison->verdict = verdict;
      comparison->offset = at;
      comparison->field = field;
      comparison->basic = basic;
    }
    at += (field.extent + basic->size - 1) / basic->size * basic->size;
  }
  return comparison->verdict != CONTRADICTS && comparison->fields++ < FIELDS_CHECKED;
}

static Comparison
compare(const CType *type, gint64 origin, gint64 end, TypedBuffer buffer)
{
  Comparison comparison = {.type = type, .origin = origin, .end = end};

  datatype_foreach_element(buffer.type, buffer.count, compare_elements, &comparison);
  return comparison;
}

static Party
describe(int rank, CallEvent call, PinRole role, const Comparison *comparison, const char *holder)
{
  return party_new(
      rank, call, "rank %d gives %s %s for its %s, but byte %ld of %s %s %s", rank, call.name,
      datatype_name(comparison->basic), pin_role_name(role), comparison->offset, holder,
      comparison->field.is_inside ? "is not the start of a value of type" : "has the type",
      comparison->field.number->name);
}

/* ---- Allocated memory has no type of its own, so a pointer to it can only raise a doubt ---- */

typedef struct {
  TypedBuffer buffer;
  const char *name; /* of the pointer that agrees best, or NULL */
  Comparison comparison;
} PointerSearch;

static void
consider_pointer(const Variable *variable, gpointer data)
{
  PointerSearch *search = data;

  if (!variable->type->is_pointer || !variable->is_in_scope ||
      variables_read_word(variable->bytes.start) != (guintptr) search->buffer.address)
    return;
  const CType *pointee = c_type_pointee(variable->type);
  const Comparison comparison =
      compare(pointee, 0, pointee->size > 1 ? pointee->size : 0, search->buffer);
  if (search->name == NULL || comparison.verdict < search->comparison.verdict) {
    search->name = variable->name;
    search->comparison = comparison;
  }
}

/* A call's pointers keep their types, so one look is enough for each datatype that it is given. */
static gboolean
is_first_time(Checker *checker, CallEvent call, PinRole role, const Datatype *type)
{
  const guint64 key = ((guintptr) call.site + role) * HASH_MULTIPLIER +
                      (type->element != NULL ? type->element : type)->signature.hash;

  if (id_map_find(&checker->typed_calls, (gint64) key) != NULL)
    return FALSE;
  id_map_set(&checker->typed_calls, (gint64) key, checker);
  return TRUE;
}

static void
check_pointers(Checker *checker, int rank, CallEvent call, PinRole role, TypedBuffer buffer)
{
  const CallStack *stack = checker_stack(checker, rank);
  const StackFrame *frame = stack->frames;
  PointerSearch search = {.buffer = buffer};

  while (frame < stack->frames + stack->count && frame->original == NULL)
    frame++;
  if (frame < stack->frames + stack->count)
    variables_visit_locals(frame, consider_pointer, &search);
  if (search.comparison.verdict == AGREES)
    return;
  g_autofree char *holder = g_strdup_printf("what '%s' points to", search.name);
  WARN(checker, rule_info(RULE_TYPE_MISMATCH)->name, rule_info(RULE_TYPE_MISMATCH)->remedy,
       describe(rank, call, role, &search.comparison, holder));
}

void
declared_types_check(Checker *checker, int rank, CallEvent call, PinRole role, TypedBuffer buffer,
                     const Object *object)
{
  const Datatype *element = buffer.type->element;

  if (element != NULL && element->size == 1)
    return;
  if (object->name == NULL && is_first_time(checker, call, role, buffer.type))
    check_pointers(checker, rank, call, role, buffer);
  if (object->type == NULL)
    return;

  const Comparison comparison =
      compare(object->type, (gint64) ((guintptr) buffer.address - object->bytes.start),
              (gint64) (object->bytes.end - object->bytes.start), buffer);
  if (comparison.verdict == AGREES)
    return;
  g_autofree char *holder = object_describe(object);
  if (comparison.verdict == CONTRADICTS)
    REPORT(checker, RULE_TYPE_MISMATCH, NULL, describe(rank, call, role, &comparison, holder));
  else
    WARN(checker, rule_info(RULE_TYPE_MISMATCH)->name, "use the datatype of the same signedness",
         describe(rank, call, role, &comparison, holder));
}
