/* JSON-GLib would do, but that it keeps no line for a key. */
#include "sim/nbc_schedules/selection/key_tree.h"

#include "sim/base/error.h"

#define MAX_DEPTH 32 /* as in MPICH's reader */

KeyTree *
key_tree_new(const char *key)
{
  KeyTree *tree = g_new0(KeyTree, 1);
  tree->key = g_strdup(key);
  tree->children = g_ptr_array_new_with_free_func((GDestroyNotify) key_tree_free);
  return tree;
}

void
key_tree_free(KeyTree *tree)
{
  g_free(tree->key);
  g_ptr_array_unref(tree->children);
  g_free(tree);
}

KeyTree *
key_tree_find(const KeyTree *tree, const char *key)
{
  for (guint i = 0; i < tree->children->len; i++)
    if (g_str_equal(key_tree_child(tree, i)->key, key))
      return key_tree_child(tree, i);
  return NULL;
}

KeyTree *
key_tree_branch(KeyTree *tree, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *key = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  KeyTree *child = key_tree_find(tree, key);
  if (child == NULL)
    g_ptr_array_add(tree->children, child = key_tree_new(key));
  return child;
}

/* ---- Reading ---- */

static gboolean
expect(GScanner *scanner, GTokenType token, const char *what, GError **error)
{
  return g_scanner_get_next_token(scanner) == token ||
         error_input(error, "expected %s%s", what,
                     scanner->token == G_TOKEN_EOF ? ", but the file ends" : "");
}

static KeyTree *
read_key(GScanner *scanner, GHashTable *earlier, GError **error)
{
  if (!expect(scanner, G_TOKEN_STRING, "a key in double quotes", error))
    return NULL;
  g_autoptr(GString) key = g_string_new(scanner->value.v_string);
  g_string_replace(key, " ", "", 0);
  if (g_hash_table_contains(earlier, key->str)) {
    error_input(error, "'%s' is in this object twice", key->str);
    return NULL;
  }
  KeyTree *child = key_tree_new(key->str);
  child->line = g_scanner_cur_line(scanner);
  g_hash_table_add(earlier, child->key);
  return child;
}

/* MPICH's reader allows a comma after the last member. */
static gboolean
read_object(GScanner *scanner, KeyTree *tree, int depth, GError **error)
{
  g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);

  if (depth > MAX_DEPTH)
    return error_input(error, "objects may be nested only %d deep", MAX_DEPTH);
  if (!expect(scanner, G_TOKEN_LEFT_CURLY, "'{': every value is an object", error))
    return FALSE;
  while (g_scanner_peek_next_token(scanner) != G_TOKEN_RIGHT_CURLY) {
    KeyTree *child = read_key(scanner, keys, error);
    if (child == NULL)
      return FALSE;
    g_ptr_array_add(tree->children, child);
    if (!expect(scanner, (GTokenType) ':', "':'", error) ||
        !read_object(scanner, child, depth + 1, error) ||
        (g_scanner_peek_next_token(scanner) != G_TOKEN_RIGHT_CURLY &&
         !expect(scanner, G_TOKEN_COMMA, "',' or '}'", error)))
      return FALSE;
  }
  g_scanner_get_next_token(scanner);
  return TRUE;
}

KeyTree *
key_tree_parse(const char *text, const char *path, GError **error)
{
  g_autoptr(GScanner) scanner = g_scanner_new(NULL);
  g_autoptr(KeyTree) tree = key_tree_new(NULL);

  scanner->config->cpair_comment_single = "/\n"; /* MPICH's reader takes C's comments */
  g_scanner_input_text(scanner, text, (guint) strlen(text));
  if (read_object(scanner, tree, 1, error) &&
      expect(scanner, G_TOKEN_EOF, "nothing after the last '}'", error))
    return g_steal_pointer(&tree);
  g_prefix_error(error, "%s:%u: ", path, g_scanner_cur_line(scanner));
  return NULL;
}

/* ---- Writing ---- */

/* A leaf's parameters stay on its line. */
static void
write_object(GString *out, const KeyTree *tree, int depth)
{
  gboolean flat = TRUE;
  for (guint i = 0; i < tree->children->len; i++)
    flat &= key_tree_child(tree, i)->children->len == 0;

  g_string_append_c(out, '{');
  for (guint i = 0; i < tree->children->len; i++) {
    g_autofree char *key = g_strescape(key_tree_child(tree, i)->key, NULL);
    if (i > 0)
      g_string_append(out, flat ? ", " : ",");
    if (!flat)
      g_string_append_printf(out, "\n%*s", 2 * depth + 2, "");
    g_string_append_printf(out, "\"%s\": ", key);
    write_object(out, key_tree_child(tree, i), depth + 1);
  }
  if (!flat)
    g_string_append_printf(out, "\n%*s", 2 * depth, "");
  g_string_append_c(out, '}');
}

char *
key_tree_to_json(const KeyTree *tree)
{
  GString *out = g_string_new(NULL);
  write_object(out, tree, 0);
  return g_string_free(g_string_append_c(out, '\n'), FALSE);
}
