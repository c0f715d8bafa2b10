/* The library offers no event types and no sources, as the standard allows: these let a tool learn
 * that. */
#include "sim/mpi/tools/tools.h"

static const char *
no_name(G_GNUC_UNUSED int index)
{
  return NULL;
}

int
PMPI_T_event_get_num(int *count)
{
  BEGIN_TOOL_CALL();
  return tool_count(no_name, count);
}
MPI_ALIAS(T_event_get_num);

int
PMPI_T_event_get_index(const char *name, int *index)
{
  BEGIN_TOOL_CALL();
  return tool_find(no_name, name, index);
}
MPI_ALIAS(T_event_get_index);

int
PMPI_T_event_get_info(G_GNUC_UNUSED int index, G_GNUC_UNUSED char *name,
                      G_GNUC_UNUSED int *name_len, G_GNUC_UNUSED int *verbosity,
                      G_GNUC_UNUSED MPI_Datatype datatypes[],
                      G_GNUC_UNUSED MPI_Aint displacements[], G_GNUC_UNUSED int *num_elements,
                      G_GNUC_UNUSED MPI_T_enum *enumtype, G_GNUC_UNUSED MPI_Info *info,
                      G_GNUC_UNUSED char *desc, G_GNUC_UNUSED int *desc_len,
                      G_GNUC_UNUSED int *bind)
{
  BEGIN_TOOL_CALL();
  return MPI_T_ERR_INVALID_INDEX;
}
MPI_ALIAS(T_event_get_info);

int
PMPI_T_source_get_num(int *count)
{
  BEGIN_TOOL_CALL();
  return tool_count(no_name, count);
}
MPI_ALIAS(T_source_get_num);

int
PMPI_T_source_get_info(G_GNUC_UNUSED int index, G_GNUC_UNUSED char *name,
                       G_GNUC_UNUSED int *name_len, G_GNUC_UNUSED char *desc,
                       G_GNUC_UNUSED int *desc_len, G_GNUC_UNUSED MPI_T_source_order *ordering,
                       G_GNUC_UNUSED MPI_Count *ticks_per_second,
                       G_GNUC_UNUSED MPI_Count *max_ticks, G_GNUC_UNUSED MPI_Info *info)
{
  BEGIN_TOOL_CALL();
  return MPI_T_ERR_INVALID_INDEX;
}
MPI_ALIAS(T_source_get_info);

int
PMPI_T_category_get_num_events(int index, int *count)
{
  BEGIN_TOOL_CALL();
  const int error = PMPI_T_category_get_info(index, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
  return error != MPI_SUCCESS ? error : tool_count(no_name, count);
}
MPI_ALIAS(T_category_get_num_events);

int
PMPI_T_category_get_events(int index, G_GNUC_UNUSED int len, G_GNUC_UNUSED int indices[])
{
  BEGIN_TOOL_CALL();
  return PMPI_T_category_get_info(index, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
}
MPI_ALIAS(T_category_get_events);
