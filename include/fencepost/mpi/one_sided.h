/* Part of mpi.h: one-sided communication. */

/* Windows */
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
FENCEPOST_MPI(int, Fetch_and_op,
              (const void *origin_addr, void *result_addr, MPI_Datatype datatype, int target_rank,
               MPI_Aint target_disp, MPI_Op op, MPI_Win win));
FENCEPOST_MPI(int, Compare_and_swap,
              (const void *origin_addr, const void *compare_addr, void *result_addr,
               MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win));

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

/* Notified access, as proposed to the MPI Forum */
#define FENCEPOST_MPIX(name, parameters)                                                           \
  int MPIX_##name parameters;                                                                      \
  int PMPIX_##name parameters
FENCEPOST_MPIX(Win_set_num_notify, (MPI_Win win, MPI_Info info, int num_notifications));
FENCEPOST_MPIX(Win_get_num_notify, (MPI_Win win, int target_rank, int *num_notifications));
FENCEPOST_MPIX(Win_get_notify_value, (MPI_Win win, int notification_idx, MPI_Count *value));
FENCEPOST_MPIX(Win_reset_notify_value, (MPI_Win win, int notification_idx, MPI_Count *value));
FENCEPOST_MPIX(Win_notify_threshold,
               (MPI_Win win, int notification_idx, MPI_Count threshold, MPI_Request *request));
FENCEPOST_MPIX(Put_notify, (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                            int target_rank, MPI_Aint target_disp, int target_count,
                            MPI_Datatype target_datatype, int notification_idx, MPI_Win win));
FENCEPOST_MPIX(Get_notify, (void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                            int target_rank, MPI_Aint target_disp, int target_count,
                            MPI_Datatype target_datatype, int notification_idx, MPI_Win win));
FENCEPOST_MPIX(Accumulate_notify,
               (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                int target_rank, MPI_Aint target_disp, int target_count,
                MPI_Datatype target_datatype, MPI_Op op, int notification_idx, MPI_Win win));
FENCEPOST_MPIX(Get_accumulate_notify,
               (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank,
                MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op,
                int notification_idx, MPI_Win win));
FENCEPOST_MPIX(Rput_notify, (const void *origin_addr, int origin_count,
                             MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp,
                             int target_count, MPI_Datatype target_datatype, int notification_idx,
                             MPI_Win win, MPI_Request *request));
FENCEPOST_MPIX(Rget_notify,
               (void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
                MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
                int notification_idx, MPI_Win win, MPI_Request *request));
FENCEPOST_MPIX(Raccumulate_notify,
               (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                int target_rank, MPI_Aint target_disp, int target_count,
                MPI_Datatype target_datatype, MPI_Op op, int notification_idx, MPI_Win win,
                MPI_Request *request));
FENCEPOST_MPIX(Rget_accumulate_notify,
               (const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                void *result_addr, int result_count, MPI_Datatype result_datatype, int target_rank,
                MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Op op,
                int notification_idx, MPI_Win win, MPI_Request *request));
