#include "sim/check/rma/byte_polls.h"

#include "sim/check/rma/race_report.h"
#include "sim/check/rma/shadow.h"

typedef struct {
  Access *first;
  gboolean is_repeated;
} ByteLoad;

struct BytePolls {
  IdMap by_address;
  GQueue in_order;
};

void
byte_polls_note(Checker *checker, Part *part, Range byte, const Moment *start, CallEvent call)
{
  if (part->byte_polls == NULL)
    part->byte_polls = g_new0(struct BytePolls, 1);
  ByteLoad *load = id_map_find(&part->byte_polls->by_address, (gint64) byte.start);
  if (load != NULL) {
    load->is_repeated = TRUE;
    return;
  }
  load = g_new0(ByteLoad, 1);
  load->first = access_new((AccessClass){.kind = ACCESS_LOAD},
                           byte_set_of_range(byte.start, byte.end), start, call);
  load->first->may_poll = TRUE;
  load->first->done[0] = checker->ranks[part->rank].present.stamp;
  shadow_record(checker, part, load->first);
  id_map_set(&part->byte_polls->by_address, (gint64) byte.start, load);
  g_queue_push_tail(&part->byte_polls->in_order, load);
}

void
byte_polls_settle(Checker *checker, Part *part)
{
  g_autofree struct BytePolls *polls = g_steal_pointer(&part->byte_polls);

  if (polls == NULL)
    return;
  for (ByteLoad *load; (load = g_queue_pop_head(&polls->in_order)) != NULL;) {
    g_autoptr(Access) first = load->first;
    if (!load->is_repeated && first->rival != NULL)
      race_report(checker, part, first->rival, first, first->footprint.span);
  }
  id_map_clear(&polls->by_address, g_free);
}
