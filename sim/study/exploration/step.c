#include "sim/study/exploration/step.h"

#include "sim/base/hash.h"

gboolean
move_is_same(const Move *a, const Move *b)
{
  return a->kind == b->kind && a->rank == b->rank && a->serial == b->serial &&
         a->answer == b->answer && a->object == b->object;
}

gboolean
moves_overlap(const Move *a, const Move *b)
{
  return a->object == b->object && a->first < b->end && b->first < a->end;
}

gboolean
moves_conflict(const Move *a, const Move *b)
{
  if (a->rank == b->rank && a->serial == b->serial)
    return TRUE;
  if (!moves_overlap(a, b) || !(a->writes || b->writes))
    return FALSE;
  if (a->kind == MOVE_GRANT || b->kind == MOVE_GRANT)
    return a->kind == b->kind;
  if (a->kind == MOVE_LOAD || b->kind == MOVE_LOAD)
    return TRUE;
  /* A put or get that races is an error in either order, which the checker reports. */
  return a->kind == MOVE_ATOMIC && b->kind == MOVE_ATOMIC &&
         (a->commutes == 0 || a->commutes != b->commutes);
}

guint64
move_hash(const Move *move)
{
  const guint64 who = hash_mix(hash_mix(hash_mix(0, move->kind), move->rank), move->serial);
  return hash_mix(hash_mix(who, move->answer), move->object);
}

guint64
move_hash_as_earlier(const Move *move)
{
  return hash_mix(move_hash(move), 0);
}

static void
step_clear(gpointer step)
{
  past_clear(&((Step *) step)->past);
}

GArray *
steps_new(void)
{
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));

  g_array_set_clear_func(steps, step_clear);
  return steps;
}

void
steps_pack(const GArray *steps, GByteArray *bytes)
{
  g_byte_array_append(bytes, (const guint8 *) &steps->len, sizeof steps->len);
  for (guint i = 0; i < steps->len; i++) {
    const Step *step = step_at(steps, i);
    g_byte_array_append(bytes, (const guint8 *) step, sizeof *step);
    g_byte_array_append(bytes, (const guint8 *) step->past.words,
                        step->past.length * sizeof(guint64));
  }
}

GArray *
steps_unpack(const guint8 **cursor)
{
  GArray *steps = steps_new();
  guint count;

  memcpy(&count, *cursor, sizeof count);
  *cursor += sizeof count;
  for (guint i = 0; i < count; i++) {
    Step step;
    memcpy(&step, *cursor, sizeof step);
    step.past.words = g_memdup2(*cursor + sizeof step, step.past.length * sizeof(guint64));
    *cursor += sizeof step + step.past.length * sizeof(guint64);
    g_array_append_val(steps, step);
  }
  return steps;
}
