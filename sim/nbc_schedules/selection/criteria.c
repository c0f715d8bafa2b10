#include "sim/nbc_schedules/selection/criteria.h"

#include "sim/nbc_schedules/buffers.h"
#include "sim/nbc_schedules/patterns/line.h"

#include <string.h>

Hierarchy
hierarchy_of(const CollArgs *args)
{
  return args->topology != NULL && args->topology->hosts < args->size ? HIERARCHY_PARENT
                                                                      : HIERARCHY_FLAT;
}

static guint64
total_bytes(const CollArgs *args)
{
  const CollectiveInfo *info = collective_info(args->collective);
  if (info->input == SIDE_PER_RANK)
    return sched_input(args).length;
  return info->output == SIDE_PER_RANK ? sched_output(args).length : args->bytes * args->size;
}

static gboolean
has_equal_blocks(const CollArgs *args)
{
  for (int rank = 1; args->send_offsets != NULL && rank < args->size; rank++)
    if (sched_input_block(args, rank).length != sched_input_block(args, 0).length)
      return FALSE;
  return TRUE;
}

static guint64
fact_of_data(Fact fact, const CollArgs *args)
{
  const gboolean uneven = collective_info(args->collective)->uneven;
  const guint64 element = assumed_element(args);

  switch (fact) {
  case FACT_BYTES:
    return uneven ? total_bytes(args) / args->size : args->bytes;
  case FACT_TOTAL_BYTES:
    return total_bytes(args);
  case FACT_TOTAL_ELEMENTS:
    return total_bytes(args) / element;
  case FACT_ELEMENT_PER_RANK:
    return args->bytes / element >= (guint64) args->size;
  case FACT_ELEMENT_PER_HALVING_RANK:
    return fact_of_data(FACT_ELEMENTS, args) >= (guint64) largest_power(2, args->size);
  case FACT_ELEMENTS:
    return (uneven ? total_bytes(args) : args->bytes) / element;
  case FACT_ELEMENT_TIMES_RANKS:
    return element * args->size;
  default:
    return has_equal_blocks(args);
  }
}

guint64
fact_of(Fact fact, const CollArgs *args, Hierarchy hierarchy)
{
  const int hosts = hierarchy == HIERARCHY_NODE     ? 1
                    : hierarchy == HIERARCHY_PARENT ? args->topology->hosts
                                                    : args->size;
  switch (fact) {
  case FACT_RANKS:
    return args->size;
  case FACT_HIERARCHY:
    return hierarchy;
  case FACT_POWER_OF_TWO:
    return is_power_of_two(args->size);
  case FACT_ONE_HOST:
    return hierarchy == HIERARCHY_PARENT && hosts == 1;
  case FACT_RANKS_PER_HOST:
    return (args->size + hosts - 1) / hosts;
  case FACT_CONSECUTIVE:
    return hierarchy == HIERARCHY_PARENT && args->topology->hosts_in_rank_order;
  case FACT_INTER: /* the rules are asked only about the collectives within a group */
  case FACT_THREADED:
    return FALSE;
  case FACT_COMMUTATIVE:
    return args->commutative;
  case FACT_PREDEFINED:
    return args->predefined;
  case FACT_IN_PLACE:
    return args->in_place;
  default:
    return fact_of_data(fact, args);
  }
}

/* ---- Tests as text ---- */

#define IS(text, fact, value)                                                                      \
  {                                                                                                \
    (text),                                                                                        \
    {                                                                                              \
      (fact), (value), (value)                                                                     \
    }                                                                                              \
  }
#define ANY(name, fact)                                                                            \
  {                                                                                                \
    name "=any",                                                                                   \
    {                                                                                              \
      (fact), 0, G_MAXUINT64                                                                       \
    }                                                                                              \
  }
#define YES_OR_NO(name, fact) IS(name "=yes", fact, TRUE), IS(name "=no", fact, FALSE)

static const struct {
  const char *text;
  Criterion test;
} worded[] = {
    IS("comm_type=intra", FACT_INTER, FALSE),
    IS("comm_type=inter", FACT_INTER, TRUE),
    IS("comm_size=pow2", FACT_POWER_OF_TWO, TRUE),
    IS("comm_size=node_comm_size", FACT_ONE_HOST, TRUE),
    IS("hosts>1", FACT_ONE_HOST, FALSE),
    IS("comm_hierarchy=flat", FACT_HIERARCHY, HIERARCHY_FLAT),
    IS("comm_hierarchy=parent", FACT_HIERARCHY, HIERARCHY_PARENT),
    IS("comm_hierarchy=node_roots", FACT_HIERARCHY, HIERARCHY_NODE_ROOTS),
    IS("comm_hierarchy=node", FACT_HIERARCHY, HIERARCHY_NODE),
    IS("count<pow2", FACT_ELEMENT_PER_HALVING_RANK, FALSE),
    IS("count>=pow2", FACT_ELEMENT_PER_HALVING_RANK, TRUE),
    IS("count<ranks", FACT_ELEMENT_PER_RANK, FALSE),
    ANY("comm_size", FACT_RANKS),
    ANY("comm_hierarchy", FACT_HIERARCHY),
    ANY("count", FACT_ELEMENTS),
    ANY("avg_msg_size", FACT_BYTES),
    ANY("total_msg_size", FACT_TOTAL_BYTES),
    YES_OR_NO("is_node_consecutive", FACT_CONSECUTIVE),
    YES_OR_NO("is_multi_threaded", FACT_THREADED),
    YES_OR_NO("is_commutative", FACT_COMMUTATIVE),
    YES_OR_NO("is_op_built_in", FACT_PREDEFINED),
    YES_OR_NO("is_sendbuf_inplace", FACT_IN_PLACE),
    YES_OR_NO("is_block_regular", FACT_EQUAL_BLOCKS),
};

static const struct {
  const char *prefix;
  Fact fact;
} bounded[] = {
    {"comm_size<", FACT_RANKS},
    {"comm_avg_ppn<", FACT_RANKS_PER_HOST},
    {"count<", FACT_ELEMENTS},
    {"avg_msg_size<", FACT_BYTES},
    {"total_msg_size<", FACT_TOTAL_BYTES},
};

gboolean
criterion_parse(const char *text, Criterion *test)
{
  for (gsize i = 0; i < G_N_ELEMENTS(worded); i++)
    if (g_str_equal(text, worded[i].text)) {
      *test = worded[i].test;
      return TRUE;
    }
  for (gsize i = 0; i < G_N_ELEMENTS(bounded); i++) {
    if (!g_str_has_prefix(text, bounded[i].prefix))
      continue;
    const char *rest = text + strlen(bounded[i].prefix);
    const gboolean strict = *rest != '=';
    guint64 bound;
    if (!g_ascii_string_to_unsigned(rest + !strict, 10, 0, G_MAXINT, &bound, NULL))
      return FALSE;
    *test = strict && bound == 0 ? (Criterion){bounded[i].fact, 1, 0}
                                 : (Criterion){bounded[i].fact, 0, bound - strict};
    return TRUE;
  }
  return FALSE;
}

/* ---- Criteria ---- */

void
criteria_add(Criteria *criteria, Criterion test)
{
  const gboolean known = criteria->tested & 1U << test.fact;
  guint64 *least = &criteria->least[test.fact], *most = &criteria->most[test.fact];

  *least = known ? MAX(*least, test.least) : test.least;
  *most = known ? MIN(*most, test.most) : test.most;
  criteria->tested |= 1U << test.fact;
}

void
criteria_add_text(Criteria *criteria, const char *tests)
{
  g_auto(GStrv) words = g_strsplit(tests != NULL ? tests : "", " ", 0);
  for (char **word = words; *word != NULL; word++) {
    Criterion test;
    if (!criterion_parse(*word, &test))
      g_error("'%s' is no test", *word);
    criteria_add(criteria, test);
  }
}

gboolean
criteria_holds(const Criteria *criteria, const CollArgs *args, Hierarchy hierarchy)
{
  for (guint32 left = criteria->tested; left != 0; left &= left - 1) {
    const Fact fact = (Fact) __builtin_ctz(left);
    const guint64 value = fact_of(fact, args, hierarchy);
    if (value < criteria->least[fact] || value > criteria->most[fact])
      return FALSE;
  }
  return TRUE;
}
