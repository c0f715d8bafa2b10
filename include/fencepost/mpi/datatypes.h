/* Part of mpi.h: datatypes and packing. */

FENCEPOST_MPI(int, Type_commit, (MPI_Datatype * datatype));
FENCEPOST_MPI(int, Type_free, (MPI_Datatype * datatype));

FENCEPOST_MPI(int, Type_size_x, (MPI_Datatype datatype, MPI_Count *size));
FENCEPOST_MPI(int, Type_get_extent_x, (MPI_Datatype datatype, MPI_Count *lb, MPI_Count *extent));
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

FENCEPOST_MPI(int, Type_get_envelope_c,
              (MPI_Datatype datatype, MPI_Count *integers, MPI_Count *addresses,
               MPI_Count *large_counts, MPI_Count *datatypes, int *combiner));
FENCEPOST_MPI(int, Type_get_contents_c,
              (MPI_Datatype datatype, MPI_Count max_integers, MPI_Count max_addresses,
               MPI_Count max_large_counts, MPI_Count max_datatypes, int integers[],
               MPI_Aint addresses[], MPI_Count large_counts[], MPI_Datatype datatypes[]));
FENCEPOST_MPI(int, Type_get_value_index,
              (MPI_Datatype value_type, MPI_Datatype index_type, MPI_Datatype *pair_type));
