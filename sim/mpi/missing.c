#include "sim/mpi/missing.h"

#include <glib.h>

#define LACKS(part, chapter)                                                                       \
  "Fencepost lacks " part " (chapter \"" chapter "\" of the MPI standard)"

static const struct {
  const char *names; /* a regular expression for what follows MPI_ */
  const char *clause;
} missing[] = {
    {"Comm_(spawn|spawn_multiple|accept|connect|join)|(Open|Close)_port|(Publish|Unpublish|Lookup)_"
     "name|ARGVS?_NULL|ERRCODES_IGNORE|MAX_PORT_NAME",
     LACKS("dynamic processes", "Process Initialization, Creation, and Management")},
    {"Register_datarep(_c)?|CONVERSION_FN_NULL(_C)?",
     LACKS("user-defined data representations", "I/O")},
    {"T_event_(callback_[gs]et_info|copy|get_source|get_timestamp|handle_(alloc|free|[gs]et_info)|"
     "read|register_callback|set_dropped_handler)|T_source_get_timestamp",
     LACKS("the callbacks of MPI_T's events", "Tool Support")},
    {"Type_create_f90_(integer|real|complex)|Status_(c2f|f2c|c2f08|f082c|f2f08|f082f)",
     LACKS("the support for Fortran", "Language Bindings")},
    {"Abi_[gs]et_(version|info|fortran_info|fortran_booleans)|(Comm|Errhandler|File|Group|Info|"
     "Message|Op|Request|Session|Type|Win)_(to|from)int",
     LACKS("what MPI 5.0 added", "Application Binary Interface")},
};

const char *
mpi_missing_call(const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS(missing); i++) {
    g_autofree char *pattern = g_strdup_printf("^P?MPI_(%s)$", missing[i].names);
    if (g_regex_match_simple(pattern, name, 0, 0))
      return missing[i].clause;
  }
  return NULL;
}
