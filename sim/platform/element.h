/* A platform file as a tree of XML elements that know where they came from. */
#pragma once

#include <glib.h>

typedef struct Element Element;
struct Element {
  char *tag;
  const char *file; /* interned */
  int line;
  GArray *attributes; /* of Attribute */
  GPtrArray *children;
  Element *parent;
};

typedef struct {
  char *name, *value;
} Attribute;

/* Takes any encoding that XML allows. Reads no DTD, and refuses to define entities. */
Element *element_parse(const char *file, const char *bytes, gsize length, GError **error);
void element_free(Element *element);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Element, element_free)
/* A new last child, on its parent's line. */
Element *element_append(Element *parent, const char *tag);

gboolean element_is(const Element *element, const char *tag);
/* "" if the attribute is absent, which SimGrid takes to mean the same. */
const char *element_get(const Element *element, const char *name);
gboolean element_has(const Element *element, const char *name);
/* A NULL value removes the attribute. */
void element_set(Element *element, const char *name, const char *value);
/* The value of its <prop> with this id, or NULL. */
const char *element_property(const Element *element, const char *id);

/* Adds a line that begins with the element's file and line. */
void element_warn(const Element *element, GPtrArray *warnings, const char *text);
/* Sets an ERROR_INPUT that begins with the element's file and line. Returns FALSE. */
gboolean element_fail(const Element *element, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Puts them before an error that is already set. Returns FALSE. */
gboolean element_blame(const Element *element, GError **error);

/* The document as SimGrid's parser wants it. `origins`, unless NULL, gets each line's element. */
char *element_write(const Element *root, GPtrArray *origins);
