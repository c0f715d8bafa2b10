#include "sim/study/sweep/relevance.h"

#include "sim/study/input/assignments.h"
#include "sim/study/messages.h"

typedef struct {
  const char *settings; /* names, with * as a wildcard, parted by | */
  /* Conditions parted by spaces, of which one must hold: FACT=A|B or FACT!=A|B. A fact is a
   * setting's name or one that fact_of knows. */
  const char *conditions;
  const char *note; /* {idle} becomes "NAME has no effect"; {names}, all that share the note */
} Need;

static const Need needs[] = {
#include "sim/study/sweep/relevance.def"
};

static gboolean
matches_any(const char *patterns, const char *text)
{
  g_auto(GStrv) each = g_strsplit(patterns, "|", -1);

  for (char **pattern = each; *pattern != NULL; pattern++)
    if (g_pattern_match_simple(*pattern, text))
      return TRUE;
  return FALSE;
}

/* ---- Facts. Each is NULL if it is not known. ---- */

static char *
yes_or_no(gboolean is_so)
{
  return g_strdup(is_so ? "yes" : "no");
}

static char *
platform_fact(const NamedPlatform *platform, const char *fact)
{
  if (g_str_equal(fact, "torus"))
    return yes_or_no(platform->source != NULL &&
                     platform_source_layout(platform->source).dimensions > 0);
  if (platform->source == NULL || !platform_source_is_shape(platform->source))
    return g_strdup(platform->source == NULL ? "none" : "file");
  const char *shape = platform_source_shape(platform->source);
  return g_ascii_strdown(shape, (gssize) strcspn(shape, ":"));
}

static char *
run_fact(const Run *run, const char *fact)
{
  if (g_str_equal(fact, "progress"))
    return g_strdup(progress_names[run->progress]);
  if (g_str_equal(fact, "seeded"))
    return yes_or_no(run->seeded);
  if (g_str_equal(fact, "shares-hosts"))
    return yes_or_no(run->placement.ranks_per_node > 1 ||
                     !g_strv_contains(placement_names, run->placement.policy));

  const Setting *setting = setting_find(fact, NULL);
  g_assert(setting != NULL);
  return setting_get_text(setting, &run->setup->settings);
}

static char *
fact_of(const Circumstances *known, const char *fact)
{
  static const char *const kinds[] = {[SCENARIO_COLLECTIVE] = "collective",
                                      [SCENARIO_RMA] = "rma",
                                      [SCENARIO_PROGRAM] = "program",
                                      [SCENARIO_GOAL] = "goal"};

  if (g_str_equal(fact, "network"))
    return g_strdup(known->network);
  if (g_str_equal(fact, "kind"))
    return known->scenario != NULL ? g_strdup(kinds[known->scenario->kind]) : NULL;
  if (g_str_equal(fact, "scenario"))
    return known->scenario != NULL ? g_strdup(known->scenario->name) : NULL;
  if (g_str_equal(fact, "shape") || g_str_equal(fact, "torus"))
    return known->platform != NULL ? platform_fact(known->platform, fact) : NULL;
  return known->run != NULL ? run_fact(known->run, fact) : NULL;
}

static gboolean
may_hold(const char *need, const Circumstances *known)
{
  g_auto(GStrv) conditions = g_strsplit(need, " ", -1);

  for (char **condition = conditions; *condition != NULL; condition++) {
    const gsize length = strcspn(*condition, "!=");
    g_autofree char *fact = g_strndup(*condition, length);
    g_autofree char *value = fact_of(known, fact);
    if (value == NULL ||
        matches_any(strchr(*condition, '=') + 1, value) == ((*condition)[length] == '='))
      return TRUE;
  }
  return FALSE;
}

const char *
setting_idle_reason(const Setting *setting, const Circumstances *circumstances)
{
  for (const Need *row = needs; row < needs + G_N_ELEMENTS(needs); row++)
    if (matches_any(row->settings, setting->name) && !may_hold(row->conditions, circumstances))
      return row->note;
  return NULL;
}

/* ---- Notes ---- */

static char *
note_new(const char *reason, const char *names, const Circumstances *known)
{
  GString *note = g_string_new(reason);

  g_string_replace(note, "{idle}", "{names} has no effect", 1);
  g_string_replace(note, "{names}", names, 1);
  if (known->scenario != NULL)
    g_string_replace(note, "{scenario}", known->scenario->name, 1);
  if (known->platform != NULL && known->platform->name != NULL)
    g_string_replace(note, "{platform}", known->platform->name, 1);
  return g_string_free(note, FALSE);
}

GPtrArray *
idle_notes_new(const GPtrArray *assignments, const char *const *reasons,
               const Circumstances *circumstances)
{
  GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint first = 0; first < assignments->len; first++) {
    const gboolean is_shared = reasons[first] != NULL && strstr(reasons[first], "{names}") != NULL;
    if (reasons[first] == NULL || (is_shared && !g_hash_table_add(told, (gpointer) reasons[first])))
      continue;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = first; i < (is_shared ? assignments->len : first + 1); i++)
      if (g_strcmp0(reasons[i], reasons[first]) == 0)
        g_string_append_printf(names, "%s%s", i > first ? ", " : "",
                               ((const Assignment *) assignments->pdata[i])->setting->name);
    g_ptr_array_add(notes, note_new(reasons[first], names->str, circumstances));
  }
  return notes;
}

void
note_idle_settings(const GPtrArray *assignments, const Circumstances *circumstances)
{
  g_autofree const char **reasons = g_new(const char *, assignments->len);

  for (guint i = 0; i < assignments->len; i++)
    reasons[i] =
        setting_idle_reason(((const Assignment *) assignments->pdata[i])->setting, circumstances);

  g_autoptr(GPtrArray) notes = idle_notes_new(assignments, reasons, circumstances);
  for (guint i = 0; i < notes->len; i++)
    say_note("%s", (const char *) notes->pdata[i]);
}
