/* Part of mpi.h: datatypes and packing. */

FENCEPOST_MPI(int, Type_contiguous, (int count, MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_vector,
              (int count, int length, int stride, MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_create_hvector,
              (int count, int length, MPI_Aint stride, MPI_Datatype oldtype,
               MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_indexed,
              (int count, const int lengths[], const int displacements[], MPI_Datatype oldtype,
               MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_create_indexed_block,
              (int count, int length, const int displacements[], MPI_Datatype oldtype,
               MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_create_hindexed,
              (int count, const int lengths[], const MPI_Aint displacements[], MPI_Datatype oldtype,
               MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_create_hindexed_block,
              (int count, int length, const MPI_Aint displacements[], MPI_Datatype oldtype,
               MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_create_struct,
              (int count, const int lengths[], const MPI_Aint displacements[],
               const MPI_Datatype types[], MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_create_resized,
              (MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent, MPI_Datatype *newtype));

FENCEPOST_MPI(int, Type_create_subarray,
              (int ndims, const int sizes[], const int subsizes[], const int starts[], int order,
               MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_create_darray,
              (int size, int rank, int ndims, const int gsizes[], const int distribs[],
               const int dargs[], const int psizes[], int order, MPI_Datatype oldtype,
               MPI_Datatype *newtype));

FENCEPOST_MPI(int, Type_commit, (MPI_Datatype * datatype));
FENCEPOST_MPI(int, Type_free, (MPI_Datatype * datatype));

FENCEPOST_MPI(int, Type_size, (MPI_Datatype datatype, int *size));
FENCEPOST_MPI(int, Type_size_x, (MPI_Datatype datatype, MPI_Count *size));
FENCEPOST_MPI(int, Type_get_extent, (MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent));
FENCEPOST_MPI(int, Type_get_extent_x, (MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent));
FENCEPOST_MPI(int, Type_get_true_extent, (MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent));
FENCEPOST_MPI(int, Type_get_true_extent_x,
              (MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent));
FENCEPOST_MPI(int, Type_get_envelope,
              (MPI_Datatype datatype, int *integers, int *addresses, int *datatypes,
               int *combiner));
FENCEPOST_MPI(int, Type_get_contents,
              (MPI_Datatype datatype, int max_integers, int max_addresses, int max_datatypes,
               int integers[], MPI_Aint addresses[], MPI_Datatype datatypes[]));
FENCEPOST_MPI(int, Type_match_size, (int typeclass, int size, MPI_Datatype *datatype));

FENCEPOST_MPI(int, Type_set_name, (MPI_Datatype datatype, const char *name));
FENCEPOST_MPI(int, Type_get_name, (MPI_Datatype datatype, char *name, int *length));
FENCEPOST_MPI(int, Type_dup, (MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_MPI(int, Type_create_keyval,
              (MPI_Type_copy_attr_function * copy_fn, MPI_Type_delete_attr_function *delete_fn,
               int *keyval, void *extra_state));
FENCEPOST_MPI(int, Type_free_keyval, (int *keyval));
FENCEPOST_MPI(int, Type_set_attr, (MPI_Datatype datatype, int keyval, void *value));
FENCEPOST_MPI(int, Type_get_attr, (MPI_Datatype datatype, int keyval, void *value, int *flag));
FENCEPOST_MPI(int, Type_delete_attr, (MPI_Datatype datatype, int keyval));

FENCEPOST_MPI(int, Pack,
              (const void *inbuf, int count, MPI_Datatype datatype, void *outbuf, int outsize,
               int *position, MPI_Comm comm));
FENCEPOST_MPI(int, Unpack,
              (const void *inbuf, int insize, int *position, void *outbuf, int count,
               MPI_Datatype datatype, MPI_Comm comm));
FENCEPOST_MPI(int, Pack_size, (int count, MPI_Datatype datatype, MPI_Comm comm, int *size));
FENCEPOST_MPI(int, Pack_external,
              (const char datarep[], const void *inbuf, int count, MPI_Datatype datatype,
               void *outbuf, MPI_Aint outsize, MPI_Aint *position));
FENCEPOST_MPI(int, Unpack_external,
              (const char datarep[], const void *inbuf, MPI_Aint insize, MPI_Aint *position,
               void *outbuf, int count, MPI_Datatype datatype));
FENCEPOST_MPI(int, Pack_external_size,
              (const char datarep[], int count, MPI_Datatype datatype, MPI_Aint *size));
