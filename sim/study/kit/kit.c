#include "sim/study/kit/kit.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "sim/base/error.h"
#include "sim/base/install_paths.h"
#include "sim/base/text_file.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/nbc_schedules/verify/verify.h"
#include "sim/study/kit/schedule_text.h"
#include "sim/study/messages.h"

#define RANKS_COMPARED 16

typedef struct {
  const KitPlan *plan;
  GHashTable *files;             /* by name in the folder, a GString */
  gsize size;                    /* of the schedules in them */
  const CollTopology *elsewhere; /* another placement than the plan's, of as many ranks */
} Kit;

static GString *
file_of(Kit *kit, char *name)
{
  GString *text = g_hash_table_lookup(kit->files, name);

  if (text == NULL)
    g_hash_table_insert(kit->files, name, text = g_string_new(NULL));
  else
    g_free(name);
  return text;
}

/* ---- Schedules ---- */

/* Empty if the algorithm cannot serve. */
static char *
schedule_on(const Kit *kit, const CollAlgorithm *algorithm, CollArgs args,
            const CollTopology *topology)
{
  GString *text = g_string_new(NULL);
  AlgorithmChoice choice = {0};

  args.topology = topology;
  choice.named[args.collective] = algorithm;
  g_autoptr(Schedule) schedule =
      algorithm_choose(&choice, &args, &kit->plan->settings, NULL) != NULL
          ? schedule_build(algorithm, &args, NULL)
          : NULL;
  if (schedule != NULL)
    schedule_text_append(text, &args, 0, "", 0, schedule, NULL);
  return g_string_free(text, FALSE);
}

/* A job that is placed otherwise would time another algorithm under this one's name. */
static gboolean
follows_hosts(const Kit *kit, SampleCall *call, const CollArgs *shape,
              const CollAlgorithm *algorithm)
{
  for (int rank = 0; rank < MIN(shape->size, RANKS_COMPARED); rank++) {
    CollArgs args;
    sample_call_args(call, rank, &args);
    g_autofree char *here = schedule_on(kit, algorithm, args, shape->topology);
    g_autofree char *there = schedule_on(kit, algorithm, args, kit->elsewhere);
    if (!g_str_equal(here, there))
      return TRUE;
  }
  return FALSE;
}

/* With no algorithm, the call is the library's own. */
static gboolean
add_call(Kit *kit, SampleCall *call, const CollArgs *shape, const CollAlgorithm *algorithm,
         GError **error)
{
  const int ranks_per_host = algorithm != NULL && follows_hosts(kit, call, shape, algorithm)
                                 ? MIN(kit->plan->ranks_per_node, shape->size)
                                 : 0;

  for (int rank = 0; rank < shape->size; rank++) {
    GString *text = file_of(kit, g_strdup_printf("schedules/%d-%d.txt", shape->size, rank));
    const gsize before = text->len;
    CollArgs args;
    sample_call_args(call, rank, &args);
    if (MAX(sched_input(&args).length, sched_output(&args).length) > KIT_BUFFER_LIMIT)
      return error_input(error, "%s of %zu bytes on %d ranks needs a buffer of 2 GiB or more",
                         collective_info(shape->collective)->name, shape->bytes, shape->size);

    g_autoptr(Schedule) schedule =
        algorithm != NULL ? schedule_build(algorithm, &args, error) : NULL;
    if ((algorithm != NULL && schedule == NULL) ||
        !schedule_text_append(text, &args, shape->bytes, algorithm != NULL ? algorithm->name : NULL,
                              ranks_per_host, schedule, error))
      return FALSE;
    if ((kit->size += text->len - before) > KIT_SCHEDULES_LIMIT)
      return error_input(
          error,
          "the schedules would take more than %zu MiB; ask for fewer ranks, sizes or algorithms",
          KIT_SCHEDULES_LIMIT >> 20);
  }
  return TRUE;
}

static gboolean
add_variant(Kit *kit, SampleCall *call, const CollArgs *shape, const AlgorithmVariant *variant,
            GError **error)
{
  const CallSource source = sample_call_source(call);
  const CollArgs args = call_source_args(&source, 0);
  g_autoptr(GError) obstacle = NULL;
  const CollAlgorithm *algorithm =
      algorithm_choose(&variant->choice, &args, &kit->plan->settings, &obstacle);

  /* A flaw could hang the job, after hours in a queue. */
  if (algorithm != NULL && !algorithm_is_shipped(algorithm) &&
      !verify_call(algorithm, &source, error))
    return FALSE;
  if (algorithm != NULL && add_call(kit, call, shape, algorithm, &obstacle))
    return TRUE;
  if (variant->from_all && obstacle->code == ERROR_INPUT && kit->size <= KIT_SCHEDULES_LIMIT) {
    say_note("left out %s by %s where it cannot serve", collective_info(shape->collective)->name,
             variant->label);
    return TRUE;
  }
  g_propagate_error(error, g_steal_pointer(&obstacle));
  return FALSE;
}

/* One list serves several collectives, so each takes the items that it has, as in a program. */
static GPtrArray *
variants_of(const AlgorithmList *list, Collective collective, GError **error)
{
  GPtrArray *variants = algorithm_list_for_collective(list, collective, NULL);

  if (variants != NULL)
    return variants;

  g_autoptr(GPtrArray) shared = algorithm_list_for_program(list, NULL);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = shared != NULL ? shared->len : 0; i-- > 0;) {
    const CollAlgorithm *named = ((AlgorithmVariant *) shared->pdata[i])->choice.named[collective];
    if (named == NULL || !g_hash_table_add(seen, (gpointer) named))
      g_ptr_array_remove_index(shared, i);
  }
  return g_hash_table_size(seen) > 0 ? g_steal_pointer(&shared)
                                     : algorithm_list_for_collective(list, collective, error);
}

static gboolean
add_collective(Kit *kit, Collective collective, int ranks, const CollTopology *topology,
               GError **error)
{
  const CollectiveInfo *info = collective_info(collective);
  const GArray *sizes = kit->plan->sizes;
  g_autoptr(GPtrArray) variants = variants_of(kit->plan->algorithms, collective, error);
  CollArgs shape = coll_args_init(collective, 0, ranks, &kit->plan->settings);

  if (variants == NULL)
    return FALSE;
  if (info->output == SIDE_PER_NEIGHBOR)
    return error_input(error, "the kit has no neighbourhood collectives, such as %s", info->name);
  shape.element = info->reduces ? sizeof(guint32) : 1;
  shape.topology = topology;
  for (guint i = 0; i < (info->output != SIDE_NONE ? sizes->len : 1); i++) {
    shape.bytes = info->output != SIDE_NONE ? g_array_index(sizes, gint64, i) : 0;
    if (shape.bytes % shape.element != 0)
      return error_input(error, "%s sums 4-byte integers, so its size cannot be %zu", info->name,
                         shape.bytes);
    g_autoptr(SampleCall) call = sample_call_new(&shape);
    if (!add_call(kit, call, &shape, NULL, error))
      return FALSE;
    for (guint j = 0; j < variants->len; j++)
      if (!add_variant(kit, call, &shape, variants->pdata[j], error))
        return FALSE;
  }
  return TRUE;
}

static gboolean
add_schedules(Kit *kit, int ranks, GError **error)
{
  const GArray *collectives = kit->plan->collectives;
  g_autofree int *hosts = g_new(int, ranks), *others = g_new(int, ranks);
  gboolean added = TRUE;

  for (int rank = 0; rank < ranks; rank++) {
    hosts[rank] = rank / kit->plan->ranks_per_node;
    others[rank] = kit->plan->ranks_per_node > 1 ? rank : rank / 2;
  }

  const Layout layout = {.hosts = hosts[ranks - 1] + 1, .host_of_rank = hosts};
  const Layout other = {.hosts = others[ranks - 1] + 1, .host_of_rank = others};
  const CollTopology *topology = topology_acquire(&layout, ranks, NULL);
  kit->elsewhere = topology_acquire(&other, ranks, NULL);
  for (guint i = 0; added && i < collectives->len; i++)
    added = add_collective(kit, g_array_index(collectives, Collective, i), ranks, topology, error);
  topology_release(kit->elsewhere);
  topology_release(topology);
  return added;
}

GArray *
kit_collectives_of(const AlgorithmList *list, const GArray *preferred)
{
  GArray *collectives = g_array_new(FALSE, FALSE, sizeof(Collective));

  for (guint i = 0; i < preferred->len + COLL_COUNT; i++) {
    const Collective collective =
        i < preferred->len ? g_array_index(preferred, Collective, i) : i - preferred->len;
    if (i == preferred->len && collectives->len > 0)
      break;
    g_autoptr(GPtrArray) variants = variants_of(list, collective, NULL);
    if (variants != NULL && collective_info(collective)->output != SIDE_PER_NEIGHBOR)
      g_array_append_val(collectives, collective);
  }
  return collectives;
}

/* ---- The other files ---- */

/* Returns the greatest. */
static gint64
append_list(GString *text, const GArray *numbers)
{
  gint64 greatest = 0;

  g_string_append_printf(text, "%u", numbers->len);
  for (guint i = 0; i < numbers->len; i++) {
    g_string_append_printf(text, " %" G_GINT64_FORMAT, g_array_index(numbers, gint64, i));
    greatest = MAX(greatest, g_array_index(numbers, gint64, i));
  }
  g_string_append_c(text, '\n');
  return greatest;
}

static gboolean
add_program(Kit *kit, GError **error)
{
  static const char *const shipped[] = {"measure.c", "Makefile", "measure.sbatch"};
  const int per_node = kit->plan->ranks_per_node;
  GString *text = file_of(kit, g_strdup("schedules/plan.txt"));

  if (append_list(text, kit->plan->sizes) > KIT_BUFFER_LIMIT)
    return error_input(error, "--size: the kit's sizes are under 2 GiB");
  g_autofree char *nodes =
      g_strdup_printf("%d", (int) (append_list(text, kit->plan->ranks) + per_node - 1) / per_node);
  g_autofree char *ranks_per_node = g_strdup_printf("%d", per_node);
  for (gsize i = 0; i < G_N_ELEMENTS(shipped); i++) {
    g_autofree char *path = install_path(INSTALL_KIT, shipped[i]);
    g_autofree char *contents = text_file_read(path, KIT_SCHEDULES_LIMIT, error);
    if (contents == NULL)
      return FALSE;
    text = g_string_append(file_of(kit, g_strdup(shipped[i])), contents);
    g_string_replace(text, "@NODES@", nodes, 0);
    g_string_replace(text, "@RANKS_PER_NODE@", ranks_per_node, 0);
  }
  return TRUE;
}

/* ---- The folder ---- */

static gboolean
place_files(GHashTable *files, const char *folder, GError **error)
{
  g_autofree char *target = g_canonicalize_filename(folder, NULL);
  g_autofree char *scratch = g_strconcat(target, ".XXXXXX", NULL);
  const gboolean is_made = g_mkdtemp_full(scratch, 0777) != NULL;
  g_autofree char *schedules = g_build_filename(scratch, "schedules", NULL);
  g_autoptr(GList) names = g_hash_table_get_keys(files);
  gboolean written = is_made && g_mkdir(schedules, 0777) == 0;

  for (const GList *name = names; written && name != NULL; name = name->next) {
    const GString *text = g_hash_table_lookup(files, name->data);
    g_autofree char *path = g_build_filename(scratch, name->data, NULL);
    written = g_file_set_contents_full(path, text->str, (gssize) text->len,
                                       G_FILE_SET_CONTENTS_NONE, 0666, NULL);
  }
  if (written && g_rename(scratch, target) == 0)
    return TRUE;

  error_input(error, "cannot write '%s': %s", folder,
              errno == ENOTEMPTY ? "that folder is not empty, and may hold measurements"
                                 : g_strerror(errno));
  for (const GList *name = names; is_made && name != NULL; name = name->next) {
    g_autofree char *path = g_build_filename(scratch, name->data, NULL);
    g_unlink(path);
  }
  g_rmdir(schedules);
  g_rmdir(scratch);
  return FALSE;
}

static void
text_free(gpointer text)
{
  g_string_free(text, TRUE);
}

gboolean
kit_write(const KitPlan *plan, const char *folder, GError **error)
{
  g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, text_free);
  Kit kit = {.plan = plan, .files = files};

  if (!add_program(&kit, error))
    return FALSE;
  for (guint i = 0; i < plan->ranks->len; i++)
    if (!add_schedules(&kit, (int) g_array_index(plan->ranks, gint64, i), error))
      return FALSE;
  return place_files(files, folder, error);
}
