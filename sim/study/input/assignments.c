#include "sim/study/input/assignments.h"

#include "sim/base/error.h"
#include "sim/base/install_paths.h"
#include "sim/base/text_file.h"
#include "sim/program/user_protocol.h"
#include "sim/study/input/value_list.h"

static void
assignment_free(gpointer data)
{
  Assignment *assignment = data;
  g_strfreev(assignment->values);
  g_free(assignment);
}

/* Takes the values. */
static void
assign(GPtrArray *assignments, const Setting *setting, GStrv values)
{
  Assignment *assignment = g_new(Assignment, 1);

  for (guint i = 0; i < assignments->len; i++)
    if (((const Assignment *) assignments->pdata[i])->setting == setting)
      g_ptr_array_remove_index(assignments, i);
  *assignment = (Assignment){setting, values};
  g_ptr_array_add(assignments, assignment);
}

/* ---- Files. GKeyFile would not do: it gives no line numbers, and insists on sections. ---- */

typedef struct {
  GPtrArray *assignments;
  GHashTable *given; /* by setting, its value in this file */
  const char *section;
} IniReader;

static char *
cut_comment(char *line)
{
  char quote = '\0';

  for (char *at = line; *at != '\0'; at++) {
    if (quote == '\0' && (*at == '#' || *at == ';')) {
      *at = '\0';
      break;
    }
    if (*at == quote)
      quote = '\0';
    else if (quote == '\0' && (*at == '"' || *at == '\''))
      quote = *at;
  }
  return g_strstrip(line);
}

static char *
unquote(char *text)
{
  const gsize length = strlen(g_strstrip(text));

  if (length < 2 || (*text != '"' && *text != '\'') || text[length - 1] != *text)
    return text;
  text[length - 1] = '\0';
  return text + 1;
}

/* `overhead` under `[host]` is host.overhead; a whole name may stand under any heading. */
static const Setting *
find_key(const char *section, const char *key, GError **error)
{
  if (section == NULL)
    return setting_find(key, error);

  g_autofree char *whole = g_strconcat(section, ".", key, NULL);
  const gboolean looks_whole = strchr(key, '.') != NULL;
  const Setting *setting = setting_find(looks_whole ? whole : key, NULL);
  return setting != NULL ? setting : setting_find(looks_whole ? key : whole, error);
}

static gboolean
read_pair(IniReader *reader, const char *key, const char *value, GError **error)
{
  const Setting *setting = find_key(reader->section, key, error);
  Settings parsed = {0};

  if (setting == NULL || !user_protocol_load_for(setting, value, error) ||
      !settings_set(&parsed, setting->name, value, error))
    return FALSE;

  g_autofree char *text = setting_get_text(setting, &parsed);
  const char *earlier = g_hash_table_lookup(reader->given, setting);
  if (earlier != NULL && !g_str_equal(earlier, text))
    return error_input(error, "%s is %s here but %s on an earlier line; keep one of them",
                       setting->name, text, earlier);
  g_hash_table_insert(reader->given, (gpointer) setting, g_steal_pointer(&text));
  assign(reader->assignments, setting, g_strdupv((char *[]){(char *) value, NULL}));
  return TRUE;
}

static gboolean
read_line(IniReader *reader, char *line, GError **error)
{
  if (*cut_comment(line) == '\0')
    return TRUE;
  if (*line == '[' && g_str_has_suffix(line, "]")) {
    line[strlen(line) - 1] = '\0';
    reader->section = g_strstrip(line + 1);
    return TRUE;
  }

  char *separator = strpbrk(line, "=:");
  if (separator == NULL)
    return error_input(error, "expected NAME = VALUE, a [section] or a # comment");
  *separator = '\0';
  return read_pair(reader, unquote(line), unquote(separator + 1), error);
}

/* As it is given, or else among the shipped platforms, where ".ini" may be left out. */
static char *
find_file(const char *name)
{
  g_autofree char *file = g_strconcat(name, g_str_has_suffix(name, ".ini") ? "" : ".ini", NULL);
  g_autofree char *shipped = install_path(INSTALL_PLATFORMS, file);

  if (g_file_test(name, G_FILE_TEST_EXISTS) || !g_file_test(shipped, G_FILE_TEST_IS_REGULAR))
    return g_strdup(name);
  return g_steal_pointer(&shipped);
}

static gboolean
read_file(const char *name, GPtrArray *assignments, GError **error)
{
  g_autofree char *path = find_file(name);
  g_autofree char *text = text_file_read(path, SETTINGS_FILE_LIMIT, error);
  g_autoptr(GHashTable) given = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  IniReader reader = {.assignments = assignments, .given = given};

  if (text == NULL)
    return FALSE;
  /* What is pasted from a web page has no-break spaces. */
  g_autoptr(GString) plain = g_string_new(text);
  g_string_replace(plain, "\u00A0", " ", 0);
  char *rest = plain->str;
  for (int line = 1; rest != NULL; line++) {
    if (!read_line(&reader, strsep(&rest, "\n"), error)) {
      g_prefix_error(error, "%s:%d: ", path, line);
      return FALSE;
    }
  }
  return g_hash_table_size(given) > 0 || error_input(error, "%s: the file has no settings", path);
}

/* ---- The command line ---- */

/* A file that is the value of one --set may declare the setting of an earlier one. */
static gboolean
load_files_of_set(const char *text, GError **error)
{
  g_auto(GStrv) halves = g_strsplit(text, "=", 2);
  const Setting *setting =
      g_strv_length(halves) == 2 ? setting_find(g_strstrip(halves[0]), NULL) : NULL;
  g_auto(GStrv) values =
      setting != NULL && setting->type == SETTING_CHOICE ? list_of_names(halves[1], NULL) : NULL;

  for (char **value = values; value != NULL && *value != NULL; value++)
    if (!user_protocol_load_for(setting, *value, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_set(const char *text, GPtrArray *assignments, GError **error)
{
  const char *equals = strchr(text, '=');

  if (equals == NULL)
    return error_input(error, "expected NAME=VALUE, not '%s'", text);

  g_autofree char *name = g_strstrip(g_strndup(text, equals - text));
  const Setting *setting = setting_find(name, error);
  GStrv values = setting != NULL ? list_of_setting_values(equals + 1, setting, error) : NULL;
  if (values != NULL)
    assign(assignments, setting, values);
  return values != NULL;
}

GPtrArray *
assignments_read(char *const *files, char *const *sets, GError **error)
{
  g_autoptr(GPtrArray) assignments = g_ptr_array_new_with_free_func(assignment_free);

  for (char *const *set = sets; set != NULL && *set != NULL; set++)
    if (!load_files_of_set(*set, error))
      return NULL;
  for (; files != NULL && *files != NULL; files++)
    if (!read_file(*files, assignments, error))
      return NULL;
  for (; sets != NULL && *sets != NULL; sets++) {
    if (!read_set(*sets, assignments, error)) {
      g_prefix_error(error, "--set: ");
      return NULL;
    }
  }
  return g_steal_pointer(&assignments);
}

gboolean
assignments_name(const GPtrArray *assignments, const char *name)
{
  for (guint i = 0; i < assignments->len; i++)
    if (g_str_equal(((const Assignment *) assignments->pdata[i])->setting->name, name))
      return TRUE;
  return FALSE;
}

gboolean
assignments_apply(const GPtrArray *assignments, Settings *settings, GError **error)
{
  for (guint i = 0; i < assignments->len; i++) {
    const Assignment *assignment = assignments->pdata[i];
    if (assignment->values[1] != NULL)
      return error_input(error, "--set: this command takes one value of %s, not a list",
                         assignment->setting->name);
    if (!settings_set(settings, assignment->setting->name, assignment->values[0], error))
      return FALSE;
  }
  return TRUE;
}
