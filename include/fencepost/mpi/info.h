/* Part of mpi.h: info objects. */

FENCEPOST_MPI(int, Info_create, (MPI_Info * info));
FENCEPOST_MPI(int, Info_dup, (MPI_Info info, MPI_Info *copy));
FENCEPOST_MPI(int, Info_free, (MPI_Info * info));
FENCEPOST_MPI(int, Info_set, (MPI_Info info, const char *key, const char *value));
FENCEPOST_MPI(int, Info_delete, (MPI_Info info, const char *key));
FENCEPOST_MPI(int, Info_get, (MPI_Info info, const char *key, int length, char *value, int *flag));
FENCEPOST_MPI(int, Info_get_valuelen, (MPI_Info info, const char *key, int *length, int *flag));
FENCEPOST_MPI(int, Info_get_nkeys, (MPI_Info info, int *count));
FENCEPOST_MPI(int, Info_get_nthkey, (MPI_Info info, int n, char *key));
FENCEPOST_MPI(int, Info_get_string,
              (MPI_Info info, const char *key, int *buflen, char *value, int *flag));
FENCEPOST_MPI(int, Info_create_env, (int argc, char *argv[], MPI_Info *info));
