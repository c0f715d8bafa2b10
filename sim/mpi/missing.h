/* The calls of the MPI standard that mpi.h lacks. This needs nothing but GLib. */
#pragma once

/* A static clause that names the call's chapter: "Fencepost lacks ...". NULL unless `name`,
 * with MPI_ or PMPI_, is such a call. */
const char *mpi_missing_call(const char *name);
