#include "sim/nbc_schedules/selection/openmpi_file.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/selection/openmpi.h"

#include <string.h>

#define MAX_FAN 32 /* Open MPI takes a larger one for this */

static const Collective collectives[] = {
    COLL_ALLGATHER,      COLL_ALLGATHERV,
    COLL_ALLREDUCE,      COLL_ALLTOALL,
    COLL_ALLTOALLV,      COLL_ALLTOALLW,
    COLL_BARRIER,        COLL_BCAST,
    COLL_EXSCAN,         COLL_GATHER,
    COLL_GATHERV,        COLL_REDUCE,
    COLL_REDUCE_SCATTER, COLL_REDUCE_SCATTER_BLOCK,
    COLL_SCAN,           COLL_SCATTER,
    COLL_SCATTERV,
};

int
openmpi_collective_id(Collective collective)
{
  for (gsize id = 0; id < G_N_ELEMENTS(collectives); id++)
    if (collectives[id] == collective)
      return (int) id;
  return -1;
}

typedef struct {
  const char *path;
  const char *rest;
  guint line;
  GError **error;
} Reader;

/* One line of rules. Until the next is read, its ranges reach to the end. */
typedef struct {
  Criterion ranks, bytes;
  Pick pick; /* no algorithm for the default */
  guint line;
} RuleLine;

static void
skip_blanks(Reader *reader)
{
  const char *at = reader->rest;
  guint line = reader->line;

  for (; g_ascii_isspace(*at) || *at == '#'; at += *at == '#' ? strcspn(at, "\n") : 1)
    line += *at == '\n';
  reader->rest = at;
  if (*at != '\0')
    reader->line = line;
}

static gboolean
read_number(Reader *reader, const char *what, guint64 most, guint64 *number)
{
  skip_blanks(reader);
  g_autofree char *word = g_strndup(reader->rest, strcspn(reader->rest, " \t\n#"));
  reader->rest += strlen(word);

  if (*word == '\0')
    return error_input(reader->error, "expected %s, but the file ends", what);
  if (g_str_has_prefix(word, "rule-file-version"))
    return error_input(reader->error, "%s ignores a file of this version", openmpi_library.title);
  /* As Open MPI's "%li": 0x10 is sixteen, and 010 eight. */
  const gboolean is_hex = g_ascii_strncasecmp(word, "0x", 2) == 0;
  const guint base = is_hex ? 16 : *word == '0' ? 8 : 10;
  return g_ascii_string_to_unsigned(word + (is_hex ? 2 : 0), base, 0, most, number, NULL) ||
         error_input(reader->error,
                     "expected %s, a whole number up to %" G_GUINT64_FORMAT ", not '%.40s'", what,
                     most, word);
}

static gboolean
read_pick(Reader *reader, CollForm call, Pick *pick)
{
  guint64 number = 0, fan = 0, segment = 0;

  if (!read_number(reader, "an algorithm", G_MAXINT, &number))
    return FALSE;
  pick->algorithm = library_find_number(&openmpi_library, call, (int) number);
  if (pick->algorithm == NULL && number > 0)
    return error_input(reader->error, "unknown algorithm %d for %s in %s", (int) number,
                       call_name(call), openmpi_library.title);
  if (!read_number(reader, "a fan-out", G_MAXINT, &fan) ||
      !read_number(reader, "a segment size", G_MAXINT, &segment))
    return FALSE;
  pick->radix = (int) MIN(fan, MAX_FAN);
  pick->segment = segment;
  return TRUE;
}

static gboolean
read_sizes(Reader *reader, CollForm call, Criterion ranks, GArray *lines)
{
  guint64 count = 0;

  if (!read_number(reader, "the number of rules", G_MAXINT, &count))
    return FALSE;
  for (guint64 i = 0; i < count; i++) {
    RuleLine line = {ranks, .bytes = {openmpi_library.file_size(call), 0, G_MAXUINT64}};
    RuleLine *previous = i > 0 ? &g_array_index(lines, RuleLine, lines->len - 1) : NULL;
    if (!read_number(reader, "a message size", G_MAXINT64, &line.bytes.least))
      return FALSE;
    line.line = reader->line;
    if (previous == NULL ? line.bytes.least > 0 : line.bytes.least <= previous->bytes.least)
      return error_input(reader->error, "message sizes must ascend from 0");
    if (!read_pick(reader, call, &line.pick))
      return FALSE;
    if (previous != NULL)
      previous->bytes.most = line.bytes.least - 1;
    g_array_append_val(lines, line);
  }
  return TRUE;
}

/* The first communicator size also serves the smaller ones. */
static gboolean
read_communicators(Reader *reader, CollForm call, GArray *lines)
{
  guint64 count = 0, previous = 0;

  if (!read_number(reader, "the number of communicator sizes", G_MAXINT, &count))
    return FALSE;
  for (guint i = 0, open = 0; i < count; i++) {
    guint64 ranks = 0;
    if (!read_number(reader, "a communicator size", G_MAXINT, &ranks))
      return FALSE;
    if (i > 0 && ranks <= previous)
      return error_input(reader->error, "communicator sizes must ascend");
    for (; open < lines->len; open++)
      g_array_index(lines, RuleLine, open).ranks.most = ranks - 1;
    if (!read_sizes(reader, call, (Criterion){FACT_RANKS, i > 0 ? ranks : 0, G_MAXUINT64}, lines))
      return FALSE;
    previous = ranks;
  }
  return TRUE;
}

static void
append_line(const Reader *reader, CollForm call, const RuleLine *line, CollRules *rules)
{
  g_autofree char *origin = g_strdup_printf("%s:%u", reader->path, line->line);
  const gboolean has_size = line->bytes.fact != FACT_NONE;
  Criteria when = {0};

  criteria_add(&when, line->ranks);
  if (has_size)
    criteria_add(&when, line->bytes);
  if (line->pick.algorithm != NULL && (has_size || line->bytes.least == 0))
    rules_append_pick(rules, call, &when, &line->pick, origin);
}

static gboolean
read_collectives(Reader *reader, CollRules *rules)
{
  guint64 count = 0, id = 0;
  guint32 seen = 0;

  if (!read_number(reader, "the number of collectives", G_N_ELEMENTS(collectives), &count))
    return FALSE;
  for (guint64 i = 0; i < count; i++) {
    if (!read_number(reader, "a collective's id", G_N_ELEMENTS(collectives) - 1, &id))
      return FALSE;
    const CollForm call = {collectives[id], TRUE};
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(RuleLine));
    if (seen & 1U << id)
      return error_input(reader->error, "%s has rules already", call_name(call));
    seen |= 1U << id;
    if (!read_communicators(reader, call, lines))
      return FALSE;
    for (guint j = 0; j < lines->len; j++)
      append_line(reader, call, &g_array_index(lines, RuleLine, j), rules);
  }
  skip_blanks(reader);
  return *reader->rest == '\0' ||
         error_input(reader->error, "Open MPI would ignore the file from here: a count is too low");
}

gboolean
openmpi_file_read(const char *text, const char *path, CollRules *rules, GError **error)
{
  Reader reader = {path, text, 1, error};
  const gboolean read = read_collectives(&reader, rules);

  if (!read)
    g_prefix_error(error, "%s:%u: ", path, reader.line);
  return read;
}
