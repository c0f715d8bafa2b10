/* Finds a platform by its name, and answers what can be known without loading it. */

#include "sim/platform/source.h"

#include "sim/base/error.h"
#include "sim/base/install_paths.h"
#include "sim/base/text_file.h"
#include "sim/platform/shape_xml.h"
#include "sim/platform/size_limits.h"

/* What SimGrid takes, rounded up from the peak memory of large shapes. */
#define BYTES_PER_HOST 1280
#define BYTES_PER_LINK 1664
/* What a shape's link takes in our own tables, both ways, under the fifo model. */
#define BYTES_PER_CABLE 40

static void
report_unknown(const char *name, GError **error)
{
  const char *colon = strchr(name, ':');
  if (colon != NULL) {
    g_autofree char *kind = g_strndup(name, colon - name);
    g_autoptr(GPtrArray) kinds = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const ShapeForm *shape = shape_forms; shape->name != NULL; shape++)
      g_ptr_array_add(kinds, (gpointer) shape->name);
    error_unknown_name(error, "platform shape", kind, (const char *const *) kinds->pdata);
    return;
  }

  g_auto(GStrv) shipped = install_list(INSTALL_PLATFORMS, ".xml");
  g_autofree char *with_suffix =
      g_strconcat(name, g_str_has_suffix(name, ".xml") ? "" : ".xml", NULL);
  const char *nearest = nearest_name(with_suffix, (const char *const *) shipped);
  if (nearest != NULL)
    error_input(error, "platform '%s': no such file; did you mean '%s'?", name, nearest);
  else
    error_input(error, "platform '%s': no such file; see `simulate list platforms`", name);
}

static GString *
find_file(const char *name, GError **error)
{
  g_autofree char *shipped = install_path(INSTALL_PLATFORMS, name);
  if (g_file_test(name, G_FILE_TEST_EXISTS))
    return file_read_bytes(name, PLATFORM_FILE_LIMIT, error);
  if (strchr(name, '/') == NULL && g_file_test(shipped, G_FILE_TEST_IS_REGULAR))
    return file_read_bytes(shipped, PLATFORM_FILE_LIMIT, error);
  report_unknown(name, error);
  return NULL;
}

Description *
platform_source_describe(const PlatformSource *source, GError **error)
{
  return description_read(source->name, source->file->str, source->file->len, error);
}

PlatformSource *
platform_source_open(const char *name, GError **error)
{
  g_autoptr(PlatformSource) source = g_new0(PlatformSource, 1);
  Settings settings;

  source->name = g_strdup(name);
  if (!g_file_test(name, G_FILE_TEST_IS_REGULAR))
    source->machine = fitted_machine_open(name);
  if (source->machine != NULL || shape_find(name) != NULL) {
    source->shape = shape_new(platform_source_shape(source), error);
    return source->shape != NULL ? g_steal_pointer(&source) : NULL;
  }
  source->file = find_file(name, error);
  if (source->file == NULL)
    return NULL;
  settings_init(&settings);
  source->description = platform_source_describe(source, error);
  if (source->description == NULL || !platform_source_apply(source, &settings, error))
    return NULL;
  return g_steal_pointer(&source);
}

void
platform_source_free(PlatformSource *source)
{
  if (source == NULL)
    return;
  if (source->file != NULL)
    g_string_free(source->file, TRUE);
  g_clear_pointer(&source->shape, shape_free);
  g_clear_pointer(&source->machine, fitted_machine_free);
  description_free(source->description);
  g_free(source->name);
  g_free(source);
}

int
platform_source_hosts(const PlatformSource *source)
{
  return platform_source_layout(source).hosts;
}

double
platform_source_links(const PlatformSource *source, const Settings *settings)
{
  if (source->shape == NULL)
    return source->description->link_count * (settings != NULL ? (double) settings->node_nics : 1);
  if (settings == NULL)
    return wiring_links(&source->shape->wiring);
  Wiring wiring = shape_wiring(source->shape, settings);

  wiring_add_nics(&wiring, settings, NULL);
  /* Beyond the limit it is refused when it loads. */
  return wiring_links(&wiring) <= GRAPH_CABLE_LIMIT ? wiring_links(&wiring) : 0;
}

guint64
platform_source_memory(const PlatformSource *source)
{
  if (source->shape != NULL)
    return (guint64) wiring_links(&source->shape->wiring) * BYTES_PER_CABLE;
  return (guint64) source->description->hosts->len * BYTES_PER_HOST +
         (guint64) source->description->link_count * BYTES_PER_LINK;
}

int
platform_source_find_host(const PlatformSource *source, const char *name)
{
  return source->shape != NULL ? shape_find_host(source->shape, name)
                               : description_find_host(source->description, name);
}

Layout
platform_source_layout(const PlatformSource *source)
{
  return source->shape != NULL ? source->shape->layout : description_layout(source->description);
}

gboolean
platform_source_is_shape(const PlatformSource *source)
{
  return source->shape != NULL;
}

const char *
platform_source_shape(const PlatformSource *source)
{
  return source->machine != NULL ? source->machine->shape : source->name;
}

char *
platform_source_xml(const PlatformSource *source, const Settings *settings, GError **error)
{
  if (source->shape == NULL)
    return element_write(source->description->root, NULL);

  g_autofree char *xml = shape_xml(source->shape, settings, error);
  if (xml == NULL) {
    g_prefix_error(error, "platform '%s' cannot be written: ", source->name);
    return NULL;
  }
  g_autoptr(Description) description = description_read(source->name, xml, strlen(xml), error);
  return description != NULL ? element_write(description->root, NULL) : NULL;
}

/* ---- Properties ---- */

/* Other properties belong to other tools, but "host.overhed" is a mistake in one of ours. */
static gboolean
is_meant_as_setting(const char *id)
{
  gsize count;
  const Setting *table = settings_table(&count);
  for (gsize i = 0; i < count; i++)
    if (g_ascii_strncasecmp(id, table[i].name, strcspn(table[i].name, ".") + 1) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
holds_all_hosts(const Description *description, const Element *element)
{
  const Element *holder = description->top;
  while (holder != NULL && holder != element)
    holder = holder->parent;
  return holder != NULL;
}

gboolean
platform_source_apply(const PlatformSource *source, Settings *settings, GError **error)
{
  if (source->shape != NULL)
    return source->machine == NULL || fitted_machine_apply(source->machine, settings, error);

  const GPtrArray *properties = source->description->properties;
  for (guint i = 0; i < properties->len; i++) {
    const Element *property = properties->pdata[i];
    const char *id = element_get(property, "id");
    if (!is_meant_as_setting(id))
      continue;
    if (!settings_set(settings, id, element_get(property, "value"), error))
      return element_blame(property, error);
    if (!holds_all_hosts(source->description, property->parent))
      return element_fail(property, error,
                          "the setting %s holds for all hosts, so it belongs in "
                          "the outermost zone",
                          id);
  }
  return TRUE;
}
