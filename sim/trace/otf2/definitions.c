#include "sim/trace/otf2/definitions.h"

#include "sim/runtime/group.h"
#include "sim/trace/otf2/records.h"

typedef struct {
  OTF2_GlobalDefWriter *writer;
  OTF2_StringRef strings;
} Definitions;

G_GNUC_PRINTF(2, 3) static OTF2_StringRef string(Definitions *definitions, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  OTF2_GlobalDefWriter_WriteString(definitions->writer, definitions->strings, text);
  return definitions->strings++;
}

/* References must count up from 0 as they are written, so hosts are numbered as they first appear.
 */
static void
write_ranks(Definitions *definitions, int ranks, const guint64 *event_counts,
            const int *host_of_rank)
{
  OTF2_GlobalDefWriter *writer = definitions->writer;
  g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
  const OTF2_StringRef machine = string(definitions, "machine"), node = string(definitions, "node");

  OTF2_GlobalDefWriter_WriteSystemTreeNode(writer, 0, machine, machine,
                                           OTF2_UNDEFINED_SYSTEM_TREE_NODE);
  for (int rank = 0; rank < ranks; rank++) {
    const int host = host_of_rank != NULL ? host_of_rank[rank] : rank;
    guint parent = GPOINTER_TO_UINT(g_hash_table_lookup(nodes, GINT_TO_POINTER(host)));
    if (parent == 0) {
      parent = g_hash_table_size(nodes) + 1;
      g_hash_table_insert(nodes, GINT_TO_POINTER(host), GUINT_TO_POINTER(parent));
      OTF2_GlobalDefWriter_WriteSystemTreeNode(writer, parent, string(definitions, "host %d", host),
                                               node, 0);
    }
    const OTF2_StringRef name = string(definitions, "rank %d", rank);
    OTF2_GlobalDefWriter_WriteLocationGroup(writer, rank, name, OTF2_LOCATION_GROUP_TYPE_PROCESS,
                                            parent, OTF2_UNDEFINED_LOCATION_GROUP);
    OTF2_GlobalDefWriter_WriteLocation(writer, rank, name, OTF2_LOCATION_TYPE_CPU_THREAD,
                                       event_counts[rank], rank);
  }
}

static void
write_functions(Definitions *definitions, const GArray *functions)
{
  const OTF2_StringRef nothing = string(definitions, "%s", "");

  for (guint i = 0; i < functions->len; i++) {
    const LoggedFunction *function = &g_array_index(functions, LoggedFunction, i);
    const OTF2_StringRef name = string(definitions, "%s", function->name);
    const OTF2_StringRef file =
        string(definitions, "%s", function->line != NULL ? function->line->file : "MPI");
    const int line = function->line != NULL ? function->line->line : 0;
    OTF2_GlobalDefWriter_WriteRegion(definitions->writer, i, name, name, nothing,
                                     OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_MPI,
                                     OTF2_REGION_FLAG_NONE, file, line, line);
  }
}

static void
write_group(Definitions *definitions, OTF2_GroupRef self, const Group *group)
{
  g_autofree uint64_t *members = g_new(uint64_t, group_size(group));

  for (int i = 0; i < group_size(group); i++)
    members[i] = group_world_rank(group, i);
  OTF2_GlobalDefWriter_WriteGroup(
      definitions->writer, self, string(definitions, "group %u", self),
      self == 0 ? OTF2_GROUP_TYPE_COMM_LOCATIONS : OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI,
      OTF2_GROUP_FLAG_NONE, group_size(group), members);
}

static void
write_comm(Definitions *definitions, OTF2_CommRef self, const LoggedComm *comm)
{
  const OTF2_StringRef name = string(definitions, "communicator %u", self);

  if (comm->group == comm->remote_group)
    OTF2_GlobalDefWriter_WriteComm(definitions->writer, self, name, GROUP_REFERENCE(comm->group),
                                   OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
  else
    OTF2_GlobalDefWriter_WriteInterComm(
        definitions->writer, self, name, GROUP_REFERENCE(comm->group),
        GROUP_REFERENCE(comm->remote_group), OTF2_UNDEFINED_COMM, OTF2_COMM_FLAG_NONE);
}

void
otf2_write_definitions(OTF2_GlobalDefWriter *writer, const CallLog *log,
                       const guint64 *event_counts, const int *host_of_rank)
{
  Definitions definitions = {writer, 0};
  g_autoptr(Group) everyone = group_new_strided(0, 1, log->ranks);

  write_ranks(&definitions, log->ranks, event_counts, host_of_rank);
  write_functions(&definitions, log->functions);
  write_group(&definitions, 0, everyone);
  for (guint i = 0; i < log->groups->len; i++)
    write_group(&definitions, GROUP_REFERENCE(i), log->groups->pdata[i]);
  for (guint i = 0; i < log->comms->len; i++)
    write_comm(&definitions, i, &g_array_index(log->comms, LoggedComm, i));
  for (guint i = 0; i < log->windows->len; i++)
    OTF2_GlobalDefWriter_WriteRmaWin(writer, i, string(&definitions, "window %u", i),
                                     g_array_index(log->windows, guint, i),
                                     OTF2_RMA_WIN_FLAG_CREATE_DESTROY_EVENTS);
}
