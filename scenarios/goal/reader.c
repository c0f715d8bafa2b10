/* The parser of GOAL, whose grammar docs/goal.md gives. */
#include "scenarios/goal/goal.h"
#include "scenarios/goal/tokens.h"
#include "sim/base/error.h"
#include "sim/base/text_file.h"

typedef struct {
  Goal *goal;
  Token token;
  int line; /* the one to blame */
  GoalRank *rank;
  GHashTable *labels; /* of this rank: the step's number, from 1 */
  GHashTable *tags;   /* as they are written: our own number, from 1 */
} Reader;

/* ---- Tokens ---- */

static void
advance(Reader *reader)
{
  reader->line = reader->token.line;
  reader->token = token_after(&reader->token);
}

static gboolean
take(Reader *reader, const char *text)
{
  const gboolean found = token_is(&reader->token, text);
  if (found)
    advance(reader);
  return found;
}

static void
skip_empty_lines(Reader *reader)
{
  while (reader->token.kind == TOKEN_LINE_END)
    advance(reader);
}

static gboolean
unexpected(Reader *reader, const char *wanted, GError **error)
{
  g_autofree char *found = token_describe(&reader->token);

  reader->line = reader->token.line;
  return error_input(error, "expected %s, not %s", wanted, found);
}

static gboolean
expect(Reader *reader, const char *text, GError **error)
{
  if (take(reader, text))
    return TRUE;
  g_autofree char *quoted = g_strdup_printf("'%s'", text);
  return unexpected(reader, quoted, error);
}

static gboolean
read_number(Reader *reader, const char *what, gint64 low, gint64 high, gint64 *value,
            GError **error)
{
  if (reader->token.kind == TOKEN_NUMBER) {
    g_autofree char *digits = g_strndup(reader->token.text, reader->token.length);
    if (g_ascii_string_to_signed(digits, 10, low, high, value, NULL)) {
      advance(reader);
      return TRUE;
    }
  }
  g_autofree char *wanted =
      g_strdup_printf("%s from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, what, low, high);
  return unexpected(reader, wanted, error);
}

/* ---- Operations ---- */

/* Tags are only ever compared, so small numbers can stand for those of any size. */
static int
number_of_tag(Reader *reader, gint64 tag)
{
  gpointer key = GSIZE_TO_POINTER(tag);
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(reader->tags, key));

  if (number == 0) {
    number = g_hash_table_size(reader->tags) + 1;
    g_hash_table_insert(reader->tags, key, GUINT_TO_POINTER(number));
  }
  return (int) number - 1;
}

static gboolean
read_unit(Reader *reader, const char *word, guint16 *unit, int *last, GError **error)
{
  gint64 number = 0;

  if (take(reader, word) &&
      !read_number(reader, "a number", 0, GOAL_UNITS_LIMIT - 1, &number, error))
    return FALSE;
  *unit = (guint16) number;
  *last = MAX(*last, *unit);
  return TRUE;
}

static gboolean
read_message(Reader *reader, GoalOperation *operation, GError **error)
{
  const gboolean receives = operation->kind == STEP_RECV;
  gint64 bytes = 0, peer = 0, tag = 0;

  if (!read_number(reader, "a size in bytes", 0, BYTES_LIMIT, &bytes, error) ||
      !expect(reader, "b", error) || !expect(reader, receives ? "from" : "to", error) ||
      !read_number(reader, "a rank", receives ? STEP_ANY : 0, reader->goal->rank_count - 1, &peer,
                   error))
    return FALSE;
  if (take(reader, "tag") && !read_number(reader, "a tag", STEP_ANY, G_MAXINT64, &tag, error))
    return FALSE;
  operation->amount = bytes;
  operation->peer = (int) peer;
  operation->tag = receives && tag == STEP_ANY ? STEP_ANY : number_of_tag(reader, tag);
  return read_unit(reader, "cpu", &operation->cpu, &reader->goal->last_cpu, error) &&
         read_unit(reader, "nic", &operation->nic, &reader->goal->last_nic, error);
}

static gboolean
read_calc(Reader *reader, GoalOperation *operation, GError **error)
{
  gint64 nanoseconds = 0;

  if (!read_number(reader, "whole nanoseconds", 0, TIME_LIMIT / TIME_NS, &nanoseconds, error))
    return FALSE;
  operation->amount = nanoseconds * TIME_NS;
  return read_unit(reader, "cpu", &operation->cpu, &reader->goal->last_cpu, error);
}

static gboolean
read_operation(Reader *reader, GError **error)
{
  GoalOperation operation = {.line = reader->token.line};

  if (take(reader, "send"))
    operation.kind = STEP_SEND;
  else if (take(reader, "recv"))
    operation.kind = STEP_RECV;
  else if (take(reader, "calc"))
    operation.kind = STEP_COMPUTE;
  else
    return unexpected(reader, "send, recv or calc", error);

  if (!(operation.kind == STEP_COMPUTE ? read_calc : read_message)(reader, &operation, error))
    return FALSE;
  g_array_append_val(reader->goal->operations, operation);
  return ++reader->rank->operations <= GOAL_RANK_OPERATIONS_LIMIT ||
         error_input(error, "a rank may have at most %d operations", GOAL_RANK_OPERATIONS_LIMIT);
}

/* ---- Labels ---- */

/* NULL if there is none. */
static char *
read_label(Reader *reader, GError **error)
{
  if (reader->token.kind != TOKEN_WORD) {
    unexpected(reader, "a label", error);
    return NULL;
  }
  char *label = g_strndup(reader->token.text, reader->token.length);
  advance(reader);
  return label;
}

static gboolean
define_label(Reader *reader, GError **error)
{
  g_autofree char *label = read_label(reader, error);

  if (label == NULL)
    return FALSE;
  if (g_hash_table_contains(reader->labels, label))
    return error_input(error, "this rank already has a label '%s'", label);
  g_hash_table_insert(reader->labels, g_steal_pointer(&label),
                      GUINT_TO_POINTER(reader->rank->operations + 1));
  return expect(reader, ":", error);
}

static gboolean
use_label(Reader *reader, StepId *step, GError **error)
{
  g_autofree char *label = read_label(reader, error);

  if (label == NULL)
    return FALSE;
  *step = GPOINTER_TO_INT(g_hash_table_lookup(reader->labels, label)) - 1;
  return *step >= 0 || error_input(error, "this rank has no label '%s' above this line", label);
}

static gboolean
read_dependency(Reader *reader, GError **error)
{
  GoalDependency dependency = {.line = reader->token.line};

  if (!use_label(reader, &dependency.step, error))
    return FALSE;
  dependency.only_started = token_is(&reader->token, "irequires");
  advance(reader);
  if (!use_label(reader, &dependency.required, error))
    return FALSE;
  g_array_append_val(reader->goal->dependencies, dependency);
  reader->rank->dependencies++;
  return TRUE;
}

/* ---- Ranks ---- */

static gboolean
read_statement(Reader *reader, GError **error)
{
  const Token second = token_after(&reader->token);

  if (token_is(&second, "requires") || token_is(&second, "irequires"))
    return read_dependency(reader, error);
  if (token_is(&second, ":"))
    return define_label(reader, error) && read_operation(reader, error);
  if (reader->token.kind == TOKEN_FILE_END || token_is(&reader->token, "rank"))
    return unexpected(reader, "'}'", error);
  if (reader->token.kind == TOKEN_WORD && second.kind == TOKEN_WORD) {
    advance(reader);
    return unexpected(reader, "':', requires or irequires after a label", error);
  }
  return read_operation(reader, error);
}

static gboolean
read_statements(Reader *reader, GError **error)
{
  for (skip_empty_lines(reader); !take(reader, "}"); skip_empty_lines(reader)) {
    if (!read_statement(reader, error))
      return FALSE;
    /* A comment that spans lines ends one too. */
    if (reader->token.kind != TOKEN_LINE_END && reader->token.kind != TOKEN_FILE_END &&
        reader->token.line == reader->line && !token_is(&reader->token, "}"))
      return unexpected(reader, "the end of the line", error);
  }
  return TRUE;
}

static gboolean
read_rank(Reader *reader, GError **error)
{
  Goal *goal = reader->goal;
  gint64 rank = 0;

  if (!expect(reader, "rank", error) ||
      !read_number(reader, "a rank", 0, goal->rank_count - 1, &rank, error))
    return FALSE;
  reader->rank = &goal->ranks[rank];
  if (reader->rank->line != 0)
    return error_input(error, "rank %d already has a block, on line %d", (int) rank,
                       reader->rank->line);
  *reader->rank = (GoalRank){.line = reader->line,
                             .first_operation = goal->operations->len,
                             .first_dependency = goal->dependencies->len};
  g_hash_table_remove_all(reader->labels);
  skip_empty_lines(reader);
  if (!expect(reader, "{", error) || !read_statements(reader, error))
    return FALSE;

  const GoalDependency *closing = goal_find_cycle(goal, (int) rank);
  if (closing == NULL)
    return TRUE;
  reader->line = closing->line;
  return error_input(error, "this closes a cycle of dependencies, so line %d could never start",
                     goal_operation(goal, (int) rank, closing->step)->line);
}

static gboolean
read_file(Reader *reader, GError **error)
{
  gint64 ranks = 0;

  skip_empty_lines(reader);
  if (!expect(reader, "num_ranks", error) ||
      !read_number(reader, "a number of ranks", 1, GOAL_RANKS_LIMIT, &ranks, error))
    return FALSE;
  reader->goal->rank_count = (int) ranks;
  reader->goal->ranks = g_new0(GoalRank, ranks);
  for (skip_empty_lines(reader); reader->token.kind != TOKEN_FILE_END; skip_empty_lines(reader))
    if (!read_rank(reader, error))
      return FALSE;
  return TRUE;
}

Goal *
goal_read(const char *path, GError **error)
{
  g_autofree char *text = text_file_read(path, GOAL_FILE_LIMIT, error);
  if (text == NULL)
    return NULL;

  g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) tags = g_hash_table_new(NULL, NULL);
  g_autoptr(Goal) goal = g_new(Goal, 1);
  Reader reader = {.goal = goal, .token = token_first(text), .labels = labels, .tags = tags};

  *goal = (Goal){.path = g_strdup(path),
                 .operations = g_array_new(FALSE, FALSE, sizeof(GoalOperation)),
                 .dependencies = g_array_new(FALSE, FALSE, sizeof(GoalDependency))};
  if (read_file(&reader, error))
    return g_steal_pointer(&goal);
  g_prefix_error(error, "%s:%d: ", path, reader.line);
  return NULL;
}
