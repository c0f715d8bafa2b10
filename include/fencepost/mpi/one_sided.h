/* Part of mpi.h: one-sided communication. */

/* Windows */
FENCEPOST_MPI(int, Win_create,
              (void *base, MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm,
               MPI_Win *win));
FENCEPOST_MPI(int, Win_allocate,
              (MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr,
               MPI_Win *win));
FENCEPOST_MPI(int, Win_allocate_shared,
              (MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr,
               MPI_Win *win));
FENCEPOST_MPI(int, Win_shared_query,
              (MPI_Win win, int rank, MPI_Aint *size, int *disp_unit, void *baseptr));
FENCEPOST_MPI(int, Win_create_dynamic, (MPI_Info info, MPI_Comm comm, MPI_Win *win));
FENCEPOST_MPI(int, Win_attach, (MPI_Win win, void *base, MPI_Aint size));
FENCEPOST_MPI(int, Win_detach, (MPI_Win win, const void *base));
FENCEPOST_MPI(int, Win_free, (MPI_Win * win));

/* What a window carries */
FENCEPOST_MPI(int, Win_get_group, (MPI_Win win, MPI_Group *group));
FENCEPOST_MPI(int, Win_set_info, (MPI_Win win, MPI_Info info));
FENCEPOST_MPI(int, Win_get_info, (MPI_Win win, MPI_Info *info_used));
FENCEPOST_MPI(int, Win_set_name, (MPI_Win win, const char *win_name));
FENCEPOST_MPI(int, Win_get_name, (MPI_Win win, char *win_name, int *resultlen));
FENCEPOST_MPI(int, Win_create_keyval,
              (MPI_Win_copy_attr_function * win_copy_attr_fn,
               MPI_Win_delete_attr_function *win_delete_attr_fn, int *win_keyval,
               void *extra_state));
FENCEPOST_MPI(int, Win_free_keyval, (int *win_keyval));
FENCEPOST_MPI(int, Win_set_attr, (MPI_Win win, int win_keyval, void *attribute_val));
FENCEPOST_MPI(int, Win_get_attr, (MPI_Win win, int win_keyval, void *attribute_val, int *flag));
FENCEPOST_MPI(int, Win_delete_attr, (MPI_Win win, int win_keyval));
FENCEPOST_MPI(int, Win_create_errhandler,
              (MPI_Win_errhandler_function * win_errhandler_fn, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, Win_set_errhandler, (MPI_Win win, MPI_Errhandler errhandler));
FENCEPOST_MPI(int, Win_get_errhandler, (MPI_Win win, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, Win_call_errhandler, (MPI_Win win, int errorcode));

/* Operations */
FENCEPOST_MPI(int, Put,
              (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
               int target_rank, MPI_Aint target_disp, int target_count,
               MPI_Datatype target_datatype, MPI_Win win));
FENCEPOST_MPI(int, Get,
              (void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
               MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win));
FENCEPOST_MPI(int, Accumulate,
              (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
               int target_rank, MPI_Aint target_disp, int target_count,
               MPI_Datatype target_datatype, MPI_Op op, MPI_Win win));
FENCEPOST_MPI(int, Get_accumulate,
              (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
               void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank,
               MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op,
               MPI_Win win));
FENCEPOST_MPI(int, Fetch_and_op,
              (const void *origin_addr, void *result_addr, MPI_Datatype datatype, int target_rank,
               MPI_Aint target_disp, MPI_Op op, MPI_Win win));
FENCEPOST_MPI(int, Compare_and_swap,
              (const void *origin_addr, const void *compare_addr, void *result_addr,
               MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win));
FENCEPOST_MPI(int, Rput,
              (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
               int target_rank, MPI_Aint target_disp, int target_count,
               MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request));
FENCEPOST_MPI(int, Rget,
              (void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
               MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win,
               MPI_Request *request));
FENCEPOST_MPI(int, Raccumulate,
              (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
               int target_rank, MPI_Aint target_disp, int target_count,
               MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request));
FENCEPOST_MPI(int, Rget_accumulate,
              (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
               void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank,
               MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op,
               MPI_Win win, MPI_Request *request));

/* Synchronisation */
FENCEPOST_MPI(int, Win_fence, (int assertions, MPI_Win win));
FENCEPOST_MPI(int, Win_post, (MPI_Group group, int assertions, MPI_Win win));
FENCEPOST_MPI(int, Win_start, (MPI_Group group, int assertions, MPI_Win win));
FENCEPOST_MPI(int, Win_complete, (MPI_Win win));
FENCEPOST_MPI(int, Win_wait, (MPI_Win win));
FENCEPOST_MPI(int, Win_test, (MPI_Win win, int *flag));
FENCEPOST_MPI(int, Win_lock, (int lock_type, int rank, int assertions, MPI_Win win));
FENCEPOST_MPI(int, Win_unlock, (int rank, MPI_Win win));
FENCEPOST_MPI(int, Win_lock_all, (int assertions, MPI_Win win));
FENCEPOST_MPI(int, Win_unlock_all, (MPI_Win win));
FENCEPOST_MPI(int, Win_flush, (int rank, MPI_Win win));
FENCEPOST_MPI(int, Win_flush_all, (MPI_Win win));
FENCEPOST_MPI(int, Win_flush_local, (int rank, MPI_Win win));
FENCEPOST_MPI(int, Win_flush_local_all, (MPI_Win win));
FENCEPOST_MPI(int, Win_sync, (MPI_Win win));
