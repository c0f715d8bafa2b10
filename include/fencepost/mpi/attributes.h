/* Part of mpi.h: attributes of communicators. */

FENCEPOST_MPI(int, Comm_create_keyval,
              (MPI_Comm_copy_attr_function * copy_fn, MPI_Comm_delete_attr_function *delete_fn,
               int *keyval, void *extra_state));
FENCEPOST_MPI(int, Comm_free_keyval, (int *keyval));
FENCEPOST_MPI(int, Comm_set_attr, (MPI_Comm comm, int keyval, void *value));
FENCEPOST_MPI(int, Comm_get_attr, (MPI_Comm comm, int keyval, void *value, int *flag));
FENCEPOST_MPI(int, Comm_delete_attr, (MPI_Comm comm, int keyval));
FENCEPOST_MPI(int, Keyval_create,
              (MPI_Copy_function * copy_fn, MPI_Delete_function *delete_fn, int *keyval,
               void *extra_state));
FENCEPOST_MPI(int, Keyval_free, (int *keyval));
FENCEPOST_MPI(int, Attr_put, (MPI_Comm comm, int keyval, void *value));
FENCEPOST_MPI(int, Attr_get, (MPI_Comm comm, int keyval, void *value, int *flag));
FENCEPOST_MPI(int, Attr_delete, (MPI_Comm comm, int keyval));
