#include "sim/study/run/journal.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "sim/base/error.h"
#include "sim/study/messages.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"
#include "sim/study/run/provenance.h"
#include "sim/study/sweep/run_command.h"

struct Journal {
  char *path; /* NULL if there is to be no file */
  JsonObject *heading;
  gboolean continues_file; /* the file is of this sweep, and keeps its lines */
  FILE *file;              /* opened for the first run that finishes */
  GHashTable *kept;        /* reports, by index */
};

/* The files that a run writes are part of its work, though not of its command. */
static char *
run_files_text(const Options *options)
{
  const char *single[] = {options->links, options->schedule, options->timeline_ranks,
                          options->timeline_from, options->timeline_to};
  GString *text = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(single); i++)
    command_line_append(text, single[i] != NULL ? single[i] : "");
  for (char **timeline = options->timelines; timeline != NULL && *timeline != NULL; timeline++)
    command_line_append(text, *timeline);
  return g_string_free(text, FALSE);
}

static JsonObject *
heading_new(const char *id, const Sweep *sweep, JsonObject *provenance)
{
  JsonObject *heading = json_object_new();
  g_autofree char *files = run_files_text(sweep->options);
  g_autofree char *shard = g_strdup_printf("%u/%u", sweep->shard, sweep->shards);

  json_object_set_string_member(heading, "version", member_string(provenance, "version"));
  json_object_set_member(heading, "inputs", json_object_dup_member(provenance, "inputs"));
  json_object_set_string_member(heading, "sweep", id);
  json_object_set_string_member(heading, "shard", shard);
  json_object_set_string_member(heading, "files", files);
  return heading;
}

/* How an earlier heading differs from ours, or NULL. A result file has only the first two. */
static const char *
difference(JsonObject *ours, JsonObject *earlier, gboolean is_result_file)
{
  static const char *const members[][2] = {
      {"version", "it was made by another version"},
      {"inputs", "its input files were different"},
      {"sweep", "its options or settings were different"},
      {"shard", "its --shard was different"},
      {"files", "it wrote other timelines, links or schedules"},
  };

  if (earlier == NULL)
    return "it is damaged";
  for (gsize i = 0; i < (is_result_file ? 2 : G_N_ELEMENTS(members)); i++) {
    JsonNode *value = json_object_get_member(earlier, members[i][0]);
    if (value == NULL || !json_node_equal(value, json_object_get_member(ours, members[i][0])))
      return members[i][1];
  }
  return NULL;
}

static gboolean
refuse(const char *path, const char *why, GError **error)
{
  return error_input(error,
                     "--resume: %s records another sweep: %s; repeat that command, or leave out "
                     "--resume to begin anew",
                     path, why);
}

/* ---- Reading ---- */

static void
keep_line(Journal *journal, const char *line)
{
  g_autoptr(JsonObject) entry = json_text_parse(journal->path, line, NULL);
  JsonObject *report = member_object(entry, "report");
  const double index = member_number(entry, "index");

  if (index >= 0 && index < SWEEP_LIMIT &&
      member_number(member_object(report, "fields"), "status") >= 0)
    g_hash_table_insert(journal->kept, GUINT_TO_POINTER((guint) index), json_object_ref(report));
}

static gboolean
read_journal(Journal *journal, char *text, gboolean resume, GError **error)
{
  g_autoptr(JsonObject) heading = json_text_parse(journal->path, strsep(&text, "\n"), NULL);
  const char *why = difference(journal->heading, heading, FALSE);

  journal->continues_file = why == NULL;
  if (!resume && why == NULL)
    say_note("doing every run again; --resume would keep those in %s", journal->path);
  if (resume && why != NULL)
    return refuse(journal->path, why, error);
  while (resume && text != NULL)
    keep_line(journal, strsep(&text, "\n"));
  return TRUE;
}

/* By command, the index plus one of each run of this shard. */
static GHashTable *
index_commands(const Sweep *sweep)
{
  GHashTable *indices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = sweep->shard; i < sweep->runs->len; i += sweep->shards)
    g_hash_table_insert(indices, run_command(sweep, sweep_run(sweep, i)), GUINT_TO_POINTER(i + 1));
  return indices;
}

/* A sweep that has ended leaves no journal, and need not be done again either. */
static gboolean
read_result_file(Journal *journal, const Sweep *sweep, GError **error)
{
  const char *path = sweep->options->output;
  g_autoptr(JsonObject) earlier = results_read_output(path);

  if (earlier == NULL)
    return TRUE;
  const char *why = difference(journal->heading, earlier, TRUE);
  if (why != NULL)
    return refuse(path, why, error);

  g_autoptr(GHashTable) indices = index_commands(sweep);
  JsonArray *runs = results_runs(earlier);
  for (guint i = 0; i < json_array_get_length(runs); i++) {
    JsonObject *record = json_array_get_object_element(runs, i);
    const char *command = member_string(record, "command");
    const guint found =
        command != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(indices, command)) : 0;
    if (found == 0)
      return refuse(path, "it has runs that this command has not", error);
    if (member_number(record, "time") >= 0 && member_number(record, "status") >= 0) {
      JsonObject *report = json_object_new();
      json_object_set_object_member(report, "fields", json_object_ref(record));
      g_hash_table_insert(journal->kept, GUINT_TO_POINTER(found - 1), report);
    }
  }
  return TRUE;
}

Journal *
journal_open(const Sweep *sweep, JsonObject *provenance, GError **error)
{
  g_autofree char *id = sweep_id(sweep);
  return journal_open_as(id, sweep, provenance, error);
}

Journal *
journal_open_as(const char *id, const Sweep *sweep, JsonObject *provenance, GError **error)
{
  const Options *options = sweep->options;
  g_autoptr(Journal) journal = g_new0(Journal, 1);
  g_autofree char *text = NULL;

  journal->kept = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) json_object_unref);
  if (options->output == NULL || g_str_equal(options->output, "-")) {
    if (options->resume)
      error_input(error, "--resume needs the --output file of the command that it resumes");
    return options->resume ? NULL : g_steal_pointer(&journal);
  }

  journal->path = g_strconcat(options->output, ".journal", NULL);
  journal->heading = heading_new(id, sweep, provenance);
  if (g_file_get_contents(journal->path, &text, NULL, NULL)
          ? !read_journal(journal, text, options->resume, error)
          : options->resume && !read_result_file(journal, sweep, error))
    return NULL;
  if (options->resume)
    say_note("resuming with %u runs done", g_hash_table_size(journal->kept));
  return g_steal_pointer(&journal);
}

JsonObject *
journal_kept(const Journal *journal, guint index)
{
  return g_hash_table_lookup(journal->kept, GUINT_TO_POINTER(index));
}

/* ---- Writing ---- */

static void
write_entry(gpointer index, gpointer report, gpointer file)
{
  g_autofree char *text = json_text_from_object(report, 0);

  /* The line's end comes first, in case the line before was cut short. */
  fprintf(file, "\n{\"index\": %u, \"report\": %s}", GPOINTER_TO_UINT(index), g_strchomp(text));
}

static FILE *
begin_file(const Journal *journal)
{
  FILE *file = fopen(journal->path, journal->continues_file ? "ae" : "we");

  if (file != NULL && !journal->continues_file) {
    g_autofree char *heading = json_text_from_object(journal->heading, 0);
    fputs(g_strchomp(heading), file);
    g_hash_table_foreach(journal->kept, write_entry, file);
  }
  return file;
}

void
journal_add(Journal *journal, guint index, JsonObject *report)
{
  if (journal->path == NULL)
    return;
  if (journal->file == NULL)
    journal->file = begin_file(journal);
  if (journal->file != NULL)
    write_entry(GUINT_TO_POINTER(index), report, journal->file);
  if (journal->file == NULL || fflush(journal->file) != 0)
    say_note("cannot record finished runs in %s: %s", journal->path, g_strerror(errno));
}

void
journal_discard(Journal *journal)
{
  if (journal->path != NULL)
    unlink(journal->path);
}

void
journal_free(Journal *journal)
{
  g_clear_pointer(&journal->file, fclose);
  g_clear_pointer(&journal->heading, json_object_unref);
  g_hash_table_unref(journal->kept);
  g_free(journal->path);
  g_free(journal);
}
