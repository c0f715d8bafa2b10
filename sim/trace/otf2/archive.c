#include "sim/trace/otf2/archive.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "sim/base/error.h"
#include "sim/trace/otf2/definitions.h"
#include "sim/trace/otf2/records.h"

/* What follows NAME in each of an archive's parts. The anchor, which readers open, moves last. */
static const char *const parts[] = {"", ".def", ".otf2"};

static char *
part_of(const char *path, const char *ending)
{
  return g_strdup_printf("%.*s%s", (int) (strrchr(path, '.') - path), path, ending);
}

/* Goes through the ranks' files in an archive's folder. FALSE if it holds anything else. */
static gboolean
visit_rank_files(const char *folder, gboolean removes)
{
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);

  for (const char *name = NULL; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
    const char *extension = name + strspn(name, G_CSET_DIGITS);
    g_autofree char *file = g_build_filename(folder, name, NULL);
    if (!g_str_equal(extension, ".evt") && !g_str_equal(extension, ".def"))
      return FALSE;
    if (removes)
      g_unlink(file);
  }
  return entries != NULL;
}

gboolean
otf2_check_path(const char *path, GError **error)
{
  g_autofree char *folder = part_of(path, ""), *definitions = part_of(path, ".def");
  const char *in_the_way = NULL;

  if (g_file_test(folder, G_FILE_TEST_EXISTS) && !visit_rank_files(folder, FALSE))
    in_the_way = folder;
  else if (g_file_test(definitions, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_EXISTS))
    in_the_way = definitions;
  return in_the_way == NULL ||
         error_input(error,
                     "cannot write '%s': an OTF2 archive also needs the name '%s', which is taken",
                     path, in_the_way);
}

/* ---- The contents ---- */

typedef struct {
  const CallLog *log;
  Time from, to;    /* on the log's clock */
  guint8 *is_shown; /* by rank */
  guint64 *event_counts;
  Time last;
  gboolean has_failed;
} Writing;

/* The index after the call that begins at `first`; or after that record, if it is in no call. */
static guint
end_of_call(const GArray *records, guint first)
{
  guint end = first + 1;

  if (g_array_index(records, Record, first).kind == RECORD_ENTER)
    while (g_array_index(records, Record, end++).kind != RECORD_LEAVE)
      continue;
  return end;
}

static void
write_events(Writing *writing, OTF2_EvtWriter *writer, int rank)
{
  const GArray *records = writing->log->records[rank];

  for (guint first = 0, end = 0; first < records->len; first = end) {
    end = end_of_call(records, first);
    const Time began = g_array_index(records, Record, first).time,
               ended = g_array_index(records, Record, end - 1).time;
    if (began > writing->to || ended < writing->from || (ended == writing->from && began < ended))
      continue;
    for (guint i = first; i < end; i++) {
      const Record *record = &g_array_index(records, Record, i);
      const Time time = MAX(record->time - writing->log->origin, 0);
      writing->has_failed |= otf2_write_record(writer, time, record) != OTF2_SUCCESS;
      writing->last = MAX(writing->last, time);
    }
    writing->event_counts[rank] += end - first;
  }
}

static void
write_locations(Writing *writing, OTF2_Archive *archive)
{
  OTF2_Archive_OpenEvtFiles(archive);
  OTF2_Archive_OpenDefFiles(archive);
  for (int rank = 0; rank < writing->log->ranks && !writing->has_failed; rank++) {
    OTF2_EvtWriter *writer = OTF2_Archive_GetEvtWriter(archive, rank);
    if (writer != NULL && writing->is_shown[rank])
      write_events(writing, writer, rank);
    writing->has_failed |= OTF2_Archive_CloseEvtWriter(archive, writer) != OTF2_SUCCESS ||
                           OTF2_Archive_CloseDefWriter(
                               archive, OTF2_Archive_GetDefWriter(archive, rank)) != OTF2_SUCCESS;
  }
  OTF2_Archive_CloseDefFiles(archive);
  OTF2_Archive_CloseEvtFiles(archive);
}

static OTF2_FlushType
always_flush(G_GNUC_UNUSED void *data, G_GNUC_UNUSED OTF2_FileType type,
             G_GNUC_UNUSED OTF2_LocationRef location, G_GNUC_UNUSED void *caller,
             G_GNUC_UNUSED bool is_final)
{
  return OTF2_FLUSH;
}

static gboolean
write_archive(Writing *writing, const int *host_of_rank, const char *folder)
{
  static const OTF2_FlushCallbacks flushing = {always_flush, NULL};
  /* A group is one definition, of up to nine bytes a member, and must fit in a chunk. */
  const guint64 chunk =
      CLAMP((guint64) writing->log->ranks * 10, OTF2_CHUNK_SIZE_MIN, OTF2_CHUNK_SIZE_MAX);
  OTF2_Archive *archive = OTF2_Archive_Open(folder, "new", OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                                            chunk, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);

  if (archive == NULL)
    return FALSE;
  OTF2_Archive_SetFlushCallbacks(archive, &flushing, NULL);
  OTF2_Archive_SetSerialCollectiveCallbacks(archive);
  OTF2_Archive_SetCreator(archive, "Fencepost");
  write_locations(writing, archive);

  OTF2_GlobalDefWriter *definitions = OTF2_Archive_GetGlobalDefWriter(archive);
  if (definitions != NULL) {
    OTF2_GlobalDefWriter_WriteClockProperties(definitions, TIME_S, 0, writing->last + 1,
                                              OTF2_UNDEFINED_TIMESTAMP);
    otf2_write_definitions(definitions, writing->log, writing->event_counts, host_of_rank);
  }
  return OTF2_Archive_Close(archive) == OTF2_SUCCESS && definitions != NULL && !writing->has_failed;
}

/* ---- Putting it in place ---- */

/* Moves the parts of the archive in `scratch` to `path`, or removes them if that is NULL. */
static gboolean
empty_scratch(const char *scratch, const char *path)
{
  gboolean moved = path != NULL;

  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    g_autofree char *from = g_strconcat(scratch, "/new", parts[i], NULL);
    g_autofree char *to = moved ? part_of(path, parts[i]) : NULL;
    if (moved && i == 0)
      visit_rank_files(to, TRUE);
    moved = moved && g_rename(from, i + 1 < G_N_ELEMENTS(parts) ? to : path) == 0;
    visit_rank_files(from, TRUE);
    g_remove(from);
  }
  g_rmdir(scratch);
  return moved;
}

gboolean
otf2_write(const CallLog *log, const Selection *selection, const int *host_of_rank,
           const char *path, GError **error)
{
  g_autofree char *scratch = g_strconcat(path, ".XXXXXX", NULL);
  g_autofree guint8 *is_shown = memset(g_malloc(log->ranks), selection->ranks == NULL, log->ranks);
  g_autofree guint64 *event_counts = g_new0(guint64, log->ranks);
  Writing writing = {.log = log,
                     .from = log->origin + selection->from,
                     .to = MIN(log->origin + selection->to, log->end),
                     .is_shown = is_shown,
                     .event_counts = event_counts};

  for (guint i = 0; selection->ranks != NULL && i < selection->ranks->len; i++)
    if (g_array_index(selection->ranks, gint64, i) < log->ranks)
      is_shown[g_array_index(selection->ranks, gint64, i)] = TRUE;
  if (!otf2_check_path(path, error))
    return FALSE;
  if (g_mkdtemp(scratch) == NULL)
    return error_input(error, "cannot write '%s': %s", path, g_strerror(errno));
  return empty_scratch(scratch, write_archive(&writing, host_of_rank, scratch) ? path : NULL) ||
         error_input(error, "cannot write the OTF2 archive '%s'; is the disk full?", path);
}
