/* The JSON of MPICH's tuning files: objects whose values are objects, with the order of their keys,
 * which decides, and the lines that they are on. */
#pragma once

#include <glib.h>

typedef struct {
  char *key; /* without spaces, as MPICH reads it; NULL at the root */
  guint line;
  GPtrArray *children;
} KeyTree;

KeyTree *key_tree_new(const char *key);
void key_tree_free(KeyTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyTree, key_tree_free)

static inline KeyTree *
key_tree_child(const KeyTree *tree, guint index)
{
  return tree->children->pdata[index];
}

/* The child with that key, or NULL. */
KeyTree *key_tree_find(const KeyTree *tree, const char *key);
/* The same, but a missing one is added last. */
KeyTree *key_tree_branch(KeyTree *tree, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Anything else is an ERROR_INPUT that begins "PATH:LINE: ". */
KeyTree *key_tree_parse(const char *text, const char *path, GError **error);
char *key_tree_to_json(const KeyTree *tree);
