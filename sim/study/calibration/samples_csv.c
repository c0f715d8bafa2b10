/* Measured times as a table, also as spreadsheets save one. */
#include <math.h>

#include "sim/base/error.h"
#include "sim/base/units.h"
#include "sim/study/calibration/sample_formats.h"

#define SEPARATORS ",;\t|"
#define TITLE_LINES_LIMIT 100
#define RANKS_COLUMN_LIMIT (1 << 24)

typedef enum {
  COLUMN_COLLECTIVE,
  COLUMN_BYTES,
  COLUMN_SECONDS,
  COLUMN_ALGORITHM,
  COLUMN_MACHINE,
  COLUMN_SHAPE,
  COLUMN_RANKS,
  COLUMN_RANKS_PER_NODE,
  COLUMN_HOSTS,
  COLUMN_STATISTIC,
  COLUMN_OVERLAP,
  COLUMN_SET,
  COLUMN_COUNT,
} Column;

#define REQUIRED_CELLS (COLUMN_SECONDS + 1)
#define REQUIRED_COLUMNS (COLUMN_ALGORITHM + 1)

static const char *const column_names[COLUMN_COUNT] = {
    "collective", "bytes",          "seconds", "algorithm", "machine", "shape",
    "ranks",      "ranks_per_node", "hosts",   "statistic", "overlap", "set"};

typedef struct {
  char separator;
  int place[COLUMN_COUNT]; /* -1 if there is no such column */
  int known;               /* how many of them there are */
  int repeated;            /* a Column that is named twice, or -1 */
  guint width;             /* up to the last column that has a name */
  GPtrArray *cells;        /* of the row that is being read */
} Table;

/* ---- Cells ---- */

/* Reads one row, in which quoted cells may span lines. Returns what follows it, or NULL if a quote
 * is never closed. */
static const char *
split_row(const char *at, char separator, GPtrArray *cells, int *lines)
{
  g_autoptr(GString) cell = g_string_new(NULL);
  gboolean quoted = FALSE;

  g_ptr_array_set_size(cells, 0);
  for (;; at++) {
    *lines += *at == '\n';
    if (*at == '\0' || (!quoted && (*at == separator || *at == '\n'))) {
      g_ptr_array_add(cells, g_strstrip(g_strdup(cell->str)));
      g_string_truncate(cell, 0);
      if (*at != separator)
        return quoted ? NULL : at + (*at == '\n');
    } else if (*at == '"' && quoted && at[1] == '"') {
      g_string_append_c(cell, *at++);
    } else if (*at == '"' && (quoted || cell->str[strspn(cell->str, " ")] == '\0')) {
      quoted = !quoted;
    } else {
      g_string_append_c(cell, *at);
    }
  }
}

static const char *
cell_of(const Table *table, Column column)
{
  const int place = table->place[column];
  return place >= 0 && place < (int) table->cells->len ? table->cells->pdata[place] : "";
}

static const char *
name_in(const Table *table, Column column)
{
  g_autofree char *name = g_ascii_strdown(cell_of(table, column), -1);
  return g_intern_string(name);
}

/* "4 × 4 × 4" is 4x4x4. */
static const char *
shape_in(const Table *table)
{
  g_autoptr(GString) shape = g_string_new(name_in(table, COLUMN_SHAPE));

  g_string_replace(shape, "\u00D7", "x", 0);
  g_string_replace(shape, " ", "", 0);
  return g_intern_string(shape->str);
}

/* ---- Numbers ---- */

static gboolean
read_real(const char *cell, double *value)
{
  g_autofree char *text = g_strdelimit(g_strdup(cell), ",", '.');
  return units_parse_real(text, -G_MAXDOUBLE, G_MAXDOUBLE, value, NULL);
}

static gboolean
read_seconds(const Table *table, double *seconds, GError **error)
{
  const char *cell = cell_of(table, COLUMN_SECONDS);

  if (!read_real(cell, seconds) || *seconds < 0 || *seconds > time_to_seconds(TIME_LIMIT))
    return error_input(error, "seconds must be a positive number with no unit, not '%s'", cell);
  return time_from_seconds(*seconds) > 0 ||
         error_input(error, "seconds is %s; if a spreadsheet rounded it, save more digits", cell);
}

/* In a count, three digits after a mark can only be thousands, unless they are all zero. */
static gboolean
read_count(const Table *table, Column column, double low, double high, double *count,
           GError **error)
{
  const char *cell = cell_of(table, column);
  g_autoptr(GString) digits = g_string_new(cell);
  const gboolean plain = cell[strspn(cell, "0123456789")] == '\0';

  if (!plain &&
      g_regex_match_simple("^[1-9]\\d{0,2}([.,' \u202F\u2019])\\d{3}(\\1\\d{3})*$", cell, 0, 0)) {
    if (g_regex_match_simple(table->separator == ',' ? "^\\d+\\.000$" : "^\\d+[.,]000$", cell, 0,
                             0))
      return error_input(error, "%s is '%s', which may or may not be thousands; write digits only",
                         column_names[column], cell);
    g_string_truncate(digits, 0);
    for (const char *at = cell; *at != '\0'; at++)
      if (g_ascii_isdigit(*at))
        g_string_append_c(digits, *at);
  }
  if (read_real(digits->str, count) && *count == floor(*count) && *count >= low && *count <= high)
    return TRUE;
  return error_input(error, "%s must be a whole number from %.0f to %.0f, not '%s'",
                     column_names[column], low, high, cell);
}

static gboolean
read_optional_count(const Table *table, Column column, int *count, GError **error)
{
  double value = *count;

  if (*cell_of(table, column) != '\0' &&
      !read_count(table, column, 1, RANKS_COLUMN_LIMIT, &value, error))
    return FALSE;
  *count = (int) value;
  return TRUE;
}

/* ---- The header ---- */

static Table
header_from(GPtrArray *cells, char separator)
{
  Table table = {.separator = separator, .repeated = -1, .cells = cells};

  memset(table.place, -1, sizeof table.place);
  for (guint i = 0; i < cells->len; i++) {
    const char *name = g_strdelimit(cells->pdata[i], " -", '_');
    if (*name != '\0')
      table.width = i + 1;
    for (int column = 0; column < COLUMN_COUNT; column++) {
      if (g_ascii_strcasecmp(name, column_names[column]) != 0)
        continue;
      if (table.place[column] >= 0)
        table.repeated = column;
      table.place[column] = (int) i;
      table.known++;
    }
  }
  return table;
}

/* The header is the line near the top, and the separator the one, that give most of our columns.
 * Returns the text after it. */
static const char *
find_header(const char *text, Table *best, int *header_line)
{
  const char *rest = NULL;

  for (int line = 1; *text != '\0' && line <= TITLE_LINES_LIMIT; line++) {
    g_autofree char *row = g_strndup(text, strcspn(text, "\n"));
    text += strlen(row);
    text += *text == '\n';
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
      split_row(row, *separator, best->cells, &(int){0});
      const Table table = header_from(best->cells, *separator);
      if (table.known > best->known) {
        *best = table;
        *header_line = line;
        rest = text;
      }
    }
  }
  return rest;
}

static gboolean
check_header(const Table *table, GError **error)
{
  if (table->known == 0)
    return error_input(error, "neither the output of an OSU benchmark, nor a CSV file with "
                              "the columns shape, ranks, collective, algorithm, bytes and seconds");
  if (table->repeated >= 0)
    return error_input(error, "there are two columns '%s'", column_names[table->repeated]);
  for (int column = 0; column < REQUIRED_COLUMNS; column++)
    if (table->place[column] < 0)
      return error_input(error, "the header has no column '%s'", column_names[column]);
  return TRUE;
}

/* ---- Rows ---- */

/* Empty, a comment, or the header again, where files were joined. */
static gboolean
holds_no_measurement(const Table *table)
{
  guint first = 0;

  while (first < table->cells->len && *(char *) table->cells->pdata[first] == '\0')
    first++;
  return first == table->cells->len || *(char *) table->cells->pdata[0] == '#' ||
         g_ascii_strcasecmp(cell_of(table, COLUMN_ALGORITHM), "algorithm") == 0;
}

static gboolean
read_statistic(const Table *table, Sample *sample, GError **error)
{
  const char *name = name_in(table, COLUMN_STATISTIC);

  sample->is_mean = g_str_equal(name, "mean");
  return sample->is_mean || *name == '\0' || g_str_equal(name, "max") ||
         error_input(error, "statistic must be max or mean, not '%s'", name);
}

/* A spreadsheet saves a percentage with its sign. */
static gboolean
read_overlap(const Table *table, Sample *sample, GError **error)
{
  const char *cell = cell_of(table, COLUMN_OVERLAP);
  g_autofree char *number = g_strndup(cell, strlen(cell) - g_str_has_suffix(cell, "%"));

  sample->has_overlap = *cell != '\0';
  return !sample->has_overlap ||
         (read_real(g_strchomp(number), &sample->overlap) && sample->overlap >= 0 &&
          sample->overlap <= 100) ||
         error_input(error, "overlap must be a percentage from 0 to 100, not '%s'", cell);
}

static gboolean
read_set(const Table *table, Sample *sample, GError **error)
{
  const char *cell = cell_of(table, COLUMN_SET);
  Settings tried = {0};

  sample->set = g_intern_static_string("");
  if (*cell == '\0')
    return TRUE;
  g_auto(GStrv) words = g_regex_split_simple("\\s+", cell, 0, 0);
  g_autofree char *set = g_strjoinv(" ", words);
  sample->set = g_intern_string(set);
  return sample_apply_set(set, &tried, error);
}

static gboolean
read_row(const Table *table, Sample *sample, GError **error)
{
  double bytes = 0;

  for (guint i = table->width; i < table->cells->len; i++)
    if (*(char *) table->cells->pdata[i] != '\0')
      return error_input(error,
                         "this row has more cells than the header; quote any that holds a '%c'",
                         table->separator);
  for (int column = 0; column < REQUIRED_CELLS; column++)
    if (*cell_of(table, column) == '\0')
      return error_input(error, "this row has nothing in the column '%s'", column_names[column]);

  sample->machine = name_in(table, COLUMN_MACHINE);
  sample->shape = shape_in(table);
  sample->collective = name_in(table, COLUMN_COLLECTIVE);
  sample->algorithm = name_in(table, COLUMN_ALGORITHM);
  sample->hosts = g_intern_string(cell_of(table, COLUMN_HOSTS));
  if (!read_count(table, COLUMN_BYTES, 0, (double) BYTES_LIMIT, &bytes, error))
    return FALSE;
  sample->bytes = (guint64) bytes;
  return read_optional_count(table, COLUMN_RANKS, &sample->ranks, error) &&
         read_optional_count(table, COLUMN_RANKS_PER_NODE, &sample->ranks_per_node, error) &&
         read_seconds(table, &sample->seconds, error) && read_statistic(table, sample, error) &&
         read_overlap(table, sample, error) && read_set(table, sample, error);
}

gboolean
samples_from_csv(char *text, GArray *samples, int *line, GError **error)
{
  g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
  Table table = {.cells = cells};
  const char *rest = find_header(text, &table, line);

  if (!check_header(&table, error))
    return FALSE;
  for (int next_line = *line + 1; *rest != '\0' && samples->len <= SAMPLES_LIMIT;) {
    Sample sample = {.line = *line = next_line, .ranks_per_node = 1};
    rest = split_row(rest, table.separator, cells, &next_line);
    if (rest == NULL)
      return error_input(error, "a quote is never closed");
    if (holds_no_measurement(&table))
      continue;
    if (!read_row(&table, &sample, error))
      return FALSE;
    g_array_append_val(samples, sample);
  }
  return TRUE;
}
