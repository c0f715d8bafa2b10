#include "sim/nbc_schedules/verify/values.h"

#include "sim/base/hash.h"
#include "sim/nbc_schedules/analysis/describe.h"

typedef struct {
  int left, right;        /* 0 in a contribution */
  StepRef step;           /* the first to compute it */
  const char *spoilt;     /* what that step did to make it worthless, or NULL */
  Contributions right_as; /* what it was last found to be, if `judged` */
  gboolean judged;
} Node;

struct Values {
  const ScheduleSet *set;
  GArray *nodes; /* operands come before their result */
  GHashTable *by_operands;
};

/* A contribution in a value, read from left to right, and the node that joins it to the one before.
 */
typedef struct {
  int rank;
  int joint;
} Operand;

G_STATIC_ASSERT(sizeof(gpointer) >= 2 * sizeof(int));

static guint
hash_operands(gconstpointer key)
{
  return hash_number(GPOINTER_TO_SIZE(key));
}

Values *
values_new(const ScheduleSet *set)
{
  Values *values = g_new(Values, 1);
  *values =
      (Values){set, g_array_new(FALSE, TRUE, sizeof(Node)), g_hash_table_new(hash_operands, NULL)};
  g_array_set_size(values->nodes, (guint) value_of_rank(set->call.size));
  return values;
}

void
values_free(Values *values)
{
  g_array_unref(values->nodes);
  g_hash_table_unref(values->by_operands);
  g_free(values);
}

static Node *
node_of(const Values *values, int value)
{
  return &g_array_index(values->nodes, Node, value);
}

static int
add_node(Values *values, Node node)
{
  g_array_append_val(values->nodes, node);
  return (int) values->nodes->len - 1;
}

int
values_combine(Values *values, int left, int right, gboolean aligned, StepRef step)
{
  if (node_of(values, left)->spoilt != NULL)
    return left;
  if (node_of(values, right)->spoilt != NULL)
    return right;
  if (left == VALUE_UNSET || right == VALUE_UNSET)
    return add_node(values, (Node){.step = step, .spoilt = "reads memory that was never written"});
  if (!aligned)
    return add_node(values,
                    (Node){.step = step, .spoilt = "combines elements that do not correspond"});

  gpointer key = GSIZE_TO_POINTER((gsize) left << 32 | (gsize) right);
  int value = GPOINTER_TO_INT(g_hash_table_lookup(values->by_operands, key));
  if (value == VALUE_UNSET) {
    value = add_node(values, (Node){left, right, .step = step});
    g_hash_table_insert(values->by_operands, key, GINT_TO_POINTER(value));
  }
  return value;
}

/* Stops after more operands than there are ranks, since one must then be there twice. */
static GArray *
operands_of(const Values *values, int value)
{
  GArray *operands = g_array_new(FALSE, FALSE, sizeof(Operand));
  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int));
  int joint = 0;

  while (operands->len <= (guint) values->set->call.size) {
    for (; node_of(values, value)->left != 0; value = node_of(values, value)->left)
      g_array_append_val(pending, value);
    g_array_append_vals(operands, &(Operand){value - value_of_rank(0), joint}, 1);
    if (pending->len == 0)
      break;
    joint = g_array_index(pending, int, pending->len - 1);
    g_array_set_size(pending, pending->len - 1);
    value = node_of(values, joint)->right;
  }
  return operands;
}

static char *
describe_node(const Values *values, int value)
{
  const StepRef ref = node_of(values, value)->step;
  g_autofree char *step = describe_step(values->set, ref);
  return g_strdup_printf("rank %d's %s", ref.rank, step);
}

/* Of the joints between two operands, the last to be computed is where they met. */
static char *
describe_meeting(const Values *values, const Operand *operands, guint one, guint other)
{
  int meeting = 0;
  for (guint i = one + 1; i <= other; i++)
    meeting = MAX(meeting, operands[i].joint);
  return describe_node(values, meeting);
}

static char *
judge_membership(const Values *values, const Operand *operands, guint count, Contributions expected)
{
  g_autofree guint *seen_at = g_new0(guint, values->set->call.size); /* counting from 1 */
  for (guint i = 0; i < count; i++) {
    const int rank = operands[i].rank;
    if (rank < expected.first || rank > expected.last)
      return expected.first == expected.last
                 ? g_strdup_printf("holds rank %d's contribution, not rank %d's", rank,
                                   expected.first)
                 : g_strdup_printf("holds rank %d's contribution, which does not belong in it",
                                   rank);
    if (seen_at[rank] > 0) {
      g_autofree char *step = describe_meeting(values, operands, seen_at[rank] - 1, i);
      return g_strdup_printf("holds rank %d's contribution twice, since %s", rank, step);
    }
    seen_at[rank] = i + 1;
  }
  for (int rank = expected.first; rank <= expected.last; rank++)
    if (seen_at[rank] == 0)
      return g_strdup_printf("lacks rank %d's contribution", rank);
  return NULL;
}

static char *
judge_order(const Values *values, const Operand *operands, guint count)
{
  for (guint i = 1; i < count; i++)
    if (operands[i].rank < operands[i - 1].rank) {
      g_autofree char *step = describe_meeting(values, operands, i - 1, i);
      return g_strdup_printf("has rank %d's contribution before rank %d's, since %s: the wrong "
                             "order for an op that is not commutative",
                             operands[i - 1].rank, operands[i].rank, step);
    }
  return NULL;
}

char *
values_judge(Values *values, int value, Contributions expected)
{
  Node *node = node_of(values, value);
  if (value == VALUE_UNSET)
    return g_strdup("holds no rank's contribution");
  if (node->spoilt != NULL) {
    g_autofree char *step = describe_node(values, value);
    return g_strdup_printf("comes from %s, which %s", step, node->spoilt);
  }
  if (node->judged && node->right_as.first == expected.first &&
      node->right_as.last == expected.last)
    return NULL;

  g_autoptr(GArray) list = operands_of(values, value);
  const Operand *operands = &g_array_index(list, Operand, 0);
  char *flaw = judge_membership(values, operands, list->len, expected);
  if (flaw == NULL && expected.ordered)
    flaw = judge_order(values, operands, list->len);
  node->judged = flaw == NULL;
  node->right_as = expected;
  return flaw;
}
