/* Part of mpi.h: error handlers, classes and codes. */

FENCEPOST_MPI(int, Comm_create_errhandler,
              (MPI_Comm_errhandler_function * function, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, Comm_set_errhandler, (MPI_Comm comm, MPI_Errhandler errhandler));
FENCEPOST_MPI(int, Comm_get_errhandler, (MPI_Comm comm, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, Comm_call_errhandler, (MPI_Comm comm, int code));
FENCEPOST_MPI(int, Errhandler_free, (MPI_Errhandler * errhandler));

FENCEPOST_MPI(int, Error_class, (int code, int *error_class));
FENCEPOST_MPI(int, Error_string, (int code, char *string, int *length));
FENCEPOST_MPI(int, Add_error_class, (int *error_class));
FENCEPOST_MPI(int, Add_error_code, (int error_class, int *code));
FENCEPOST_MPI(int, Add_error_string, (int code, const char *string));
FENCEPOST_MPI(int, Remove_error_class, (int error_class));
FENCEPOST_MPI(int, Remove_error_code, (int code));
FENCEPOST_MPI(int, Remove_error_string, (int code));
