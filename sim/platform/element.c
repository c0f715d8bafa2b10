#include "sim/platform/element.h"

#include "sim/base/error.h"
#include "sim/platform/size_limits.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

static void
attribute_clear(gpointer attribute)
{
  g_free(((Attribute *) attribute)->name);
  g_free(((Attribute *) attribute)->value);
}

static Element *
element_new(const char *tag, const char *file, int line)
{
  Element *element = g_new(Element, 1);
  *element = (Element){.tag = g_strdup(tag),
                       .file = file,
                       .line = line,
                       .attributes = g_array_new(FALSE, FALSE, sizeof(Attribute)),
                       .children = g_ptr_array_new_with_free_func((GDestroyNotify) element_free)};
  g_array_set_clear_func(element->attributes, attribute_clear);
  return element;
}

void
element_free(Element *element)
{
  if (element == NULL)
    return;
  g_array_unref(element->attributes);
  g_ptr_array_unref(element->children);
  g_free(element->tag);
  g_free(element);
}

Element *
element_append(Element *parent, const char *tag)
{
  Element *child = element_new(tag, parent->file, parent->line);
  child->parent = parent;
  g_ptr_array_add(parent->children, child);
  return child;
}

gboolean
element_is(const Element *element, const char *tag)
{
  return strcmp(element->tag, tag) == 0;
}

static int
find_attribute(const Element *element, const char *name)
{
  for (guint i = 0; i < element->attributes->len; i++)
    if (strcmp(g_array_index(element->attributes, Attribute, i).name, name) == 0)
      return (int) i;
  return -1;
}

const char *
element_get(const Element *element, const char *name)
{
  const int index = find_attribute(element, name);
  return index < 0 ? "" : g_array_index(element->attributes, Attribute, index).value;
}

gboolean
element_has(const Element *element, const char *name)
{
  return find_attribute(element, name) >= 0;
}

const char *
element_property(const Element *element, const char *id)
{
  for (guint i = 0; i < element->children->len; i++) {
    const Element *child = element->children->pdata[i];
    if (element_is(child, "prop") && strcmp(element_get(child, "id"), id) == 0)
      return element_get(child, "value");
  }
  return NULL;
}

void
element_set(Element *element, const char *name, const char *value)
{
  const int index = find_attribute(element, name);
  const Attribute attribute = {value != NULL ? g_strdup(name) : NULL, g_strdup(value)};

  if (index >= 0)
    g_array_remove_index(element->attributes, index);
  if (value != NULL)
    g_array_insert_val(element->attributes, index >= 0 ? (guint) index : element->attributes->len,
                       attribute);
}

gboolean
element_blame(const Element *element, GError **error)
{
  g_prefix_error(error, "%s:%d: ", element->file, element->line);
  return FALSE;
}

void
element_warn(const Element *element, GPtrArray *warnings, const char *text)
{
  g_ptr_array_add(warnings,
                  g_strdup_printf("%s:%d: warning: %s", element->file, element->line, text));
}

gboolean
element_fail(const Element *element, GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  error_input(error, "%s", cause);
  return element_blame(element, error);
}

/* ---- Reading ---- */

typedef struct {
  const char *file;
  xmlParserCtxt *parser;
  Element *root, *open;
  int depth;
  GError *error;
} Reader;

static void
refuse(Reader *reader, int line, const char *cause)
{
  if (reader->error == NULL)
    error_input(&reader->error, "%s:%d: %s", reader->file, line, cause);
}

static void
stop(Reader *reader, const char *cause)
{
  refuse(reader, reader->parser->input->line, cause);
  xmlStopParser(reader->parser);
}

/* libxml2 reports an element when it has reached the end of its start tag. */
static int
line_of_tag_start(const xmlParserInput *input)
{
  int line = input->line;
  for (const xmlChar *c = input->cur - 1; c > input->base && *c != '<'; c--)
    line -= *c == '\n';
  return line;
}

static void
on_start(void *data, const xmlChar *tag, const xmlChar **attributes)
{
  Reader *reader = data;
  if (++reader->depth > PLATFORM_DEPTH_LIMIT) {
    stop(reader, "elements are nested more than " G_STRINGIFY(PLATFORM_DEPTH_LIMIT) " deep");
    return;
  }

  Element *element =
      element_new((const char *) tag, reader->file, line_of_tag_start(reader->parser->input));
  for (const xmlChar **pair = attributes; pair != NULL && pair[0] != NULL; pair += 2) {
    const Attribute attribute = {g_strdup((const char *) pair[0]),
                                 g_strdup((const char *) pair[1])};
    g_array_append_val(element->attributes, attribute);
  }
  element->parent = reader->open;
  if (reader->open != NULL)
    g_ptr_array_add(reader->open->children, element);
  else
    reader->root = element;
  reader->open = element;
}

static void
on_end(void *data, G_GNUC_UNUSED const xmlChar *tag)
{
  Reader *reader = data;
  reader->depth--;
  reader->open = reader->open->parent;
}

static void
on_entity(void *data, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED int type,
          G_GNUC_UNUSED const xmlChar *public_id, G_GNUC_UNUSED const xmlChar *system_id,
          G_GNUC_UNUSED xmlChar *content)
{
  stop(data, "a platform may not declare an XML entity");
}

static void
on_error(void *data, xmlError *problem)
{
  if (problem->level < XML_ERR_ERROR)
    return;
  g_autofree char *text = g_strstrip(g_utf8_make_valid(problem->message, -1));
  g_autofree char *cause =
      g_strconcat("not well-formed XML: ", g_strdelimit(text, "\n", ' '), NULL);
  refuse(data, MAX(problem->line, 1), cause);
}

Element *
element_parse(const char *file, const char *bytes, gsize length, GError **error)
{
  if (length == 0) {
    error_input(error, "%s:1: the file is empty", file);
    return NULL;
  }

  Reader reader = {.file = g_intern_string(file),
                   .parser = xmlCreateMemoryParserCtxt(bytes, (int) length)};
  xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET | XML_PARSE_NOENT);
  *reader.parser->sax = (xmlSAXHandler){
      .startElement = on_start, .endElement = on_end, .entityDecl = on_entity, .initialized = 1};
  reader.parser->userData = &reader;
  xmlSetStructuredErrorFunc(&reader, (xmlStructuredErrorFunc) on_error);
  xmlParseDocument(reader.parser);
  xmlSetStructuredErrorFunc(NULL, NULL);
  xmlFreeDoc(reader.parser->myDoc);
  xmlFreeParserCtxt(reader.parser);

  if (reader.root == NULL)
    refuse(&reader, 1, "the file has no <platform>");
  if (reader.error == NULL)
    return reader.root;
  g_propagate_error(error, reader.error);
  element_free(reader.root);
  return NULL;
}

/* ---- Writing ---- */

static void
end_line(GString *text, const char *end, const Element *origin, GPtrArray *origins)
{
  g_string_append(text, end);
  g_string_append_c(text, '\n');
  if (origins != NULL)
    g_ptr_array_add(origins, (gpointer) origin);
}

static void
write_element(GString *text, const Element *element, int indent, GPtrArray *origins)
{
  g_string_append_printf(text, "%*s<%s", indent, "", element->tag);
  for (guint i = 0; i < element->attributes->len; i++) {
    const Attribute *attribute = &g_array_index(element->attributes, Attribute, i);
    g_autofree char *value = g_markup_escape_text(attribute->value, -1);
    g_string_append_printf(text, " %s=\"%s\"", attribute->name, g_strdelimit(value, "\r\n", ' '));
  }
  end_line(text, element->children->len == 0 ? "/>" : ">", element, origins);
  if (element->children->len == 0)
    return;

  for (guint i = 0; i < element->children->len; i++) {
    const Element *child = element->children->pdata[i];
    /* SimGrid 4 crashes on a torus, fat tree or dragonfly that is in no zone. */
    const gboolean needs_zone = element_is(element, "platform") && element_is(child, "cluster");
    if (needs_zone)
      end_line(text, "  <zone id=\"_platform_\" routing=\"Full\">", child, origins);
    write_element(text, child, indent + (needs_zone ? 4 : 2), origins);
    if (needs_zone)
      end_line(text, "  </zone>", child, origins);
  }
  g_string_append_printf(text, "%*s</%s", indent, "", element->tag);
  end_line(text, ">", element, origins);
}

char *
element_write(const Element *root, GPtrArray *origins)
{
  GString *text = g_string_new(NULL);
  end_line(text, "<?xml version=\"1.0\"?>", root, origins);
  end_line(text, "<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">", root, origins);
  write_element(text, root, 0, origins);
  return g_string_free(text, FALSE);
}
