/* Part of mpi.h, included twice: reading and writing files. */

FENCEPOST_COUNTED(File_get_type_extent, (MPI_File fh, MPI_Datatype datatype, MPI_Aint *extent));

FENCEPOST_COUNTED(File_read_at, (MPI_File fh, MPI_Offset offset, void *buf, FENCEPOST_COUNT count,
                                 MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iread_at, (MPI_File fh, MPI_Offset offset, void *buf, FENCEPOST_COUNT count,
                                  MPI_Datatype datatype, MPI_Request *request));
FENCEPOST_COUNTED(File_write_at,
                  (MPI_File fh, MPI_Offset offset, const void *buf, FENCEPOST_COUNT count,
                   MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iwrite_at,
                  (MPI_File fh, MPI_Offset offset, const void *buf, FENCEPOST_COUNT count,
                   MPI_Datatype datatype, MPI_Request *request));

FENCEPOST_COUNTED(File_read, (MPI_File fh, void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                              MPI_Status *status));
FENCEPOST_COUNTED(File_iread, (MPI_File fh, void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                               MPI_Request *request));
FENCEPOST_COUNTED(File_write, (MPI_File fh, const void *buf, FENCEPOST_COUNT count,
                               MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iwrite, (MPI_File fh, const void *buf, FENCEPOST_COUNT count,
                                MPI_Datatype datatype, MPI_Request *request));

FENCEPOST_COUNTED(File_read_shared, (MPI_File fh, void *buf, FENCEPOST_COUNT count,
                                     MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iread_shared, (MPI_File fh, void *buf, FENCEPOST_COUNT count,
                                      MPI_Datatype datatype, MPI_Request *request));
FENCEPOST_COUNTED(File_write_shared, (MPI_File fh, const void *buf, FENCEPOST_COUNT count,
                                      MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iwrite_shared, (MPI_File fh, const void *buf, FENCEPOST_COUNT count,
                                       MPI_Datatype datatype, MPI_Request *request));

FENCEPOST_COUNTED(File_read_at_all,
                  (MPI_File fh, MPI_Offset offset, void *buf, FENCEPOST_COUNT count,
                   MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iread_at_all,
                  (MPI_File fh, MPI_Offset offset, void *buf, FENCEPOST_COUNT count,
                   MPI_Datatype datatype, MPI_Request *request));
FENCEPOST_COUNTED(File_read_at_all_begin, (MPI_File fh, MPI_Offset offset, void *buf,
                                           FENCEPOST_COUNT count, MPI_Datatype datatype));
FENCEPOST_COUNTED(File_write_at_all,
                  (MPI_File fh, MPI_Offset offset, const void *buf, FENCEPOST_COUNT count,
                   MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iwrite_at_all,
                  (MPI_File fh, MPI_Offset offset, const void *buf, FENCEPOST_COUNT count,
                   MPI_Datatype datatype, MPI_Request *request));
FENCEPOST_COUNTED(File_write_at_all_begin, (MPI_File fh, MPI_Offset offset, const void *buf,
                                            FENCEPOST_COUNT count, MPI_Datatype datatype));

FENCEPOST_COUNTED(File_read_all, (MPI_File fh, void *buf, FENCEPOST_COUNT count,
                                  MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iread_all, (MPI_File fh, void *buf, FENCEPOST_COUNT count,
                                   MPI_Datatype datatype, MPI_Request *request));
FENCEPOST_COUNTED(File_read_all_begin,
                  (MPI_File fh, void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype));
FENCEPOST_COUNTED(File_write_all, (MPI_File fh, const void *buf, FENCEPOST_COUNT count,
                                   MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_iwrite_all, (MPI_File fh, const void *buf, FENCEPOST_COUNT count,
                                    MPI_Datatype datatype, MPI_Request *request));
FENCEPOST_COUNTED(File_write_all_begin,
                  (MPI_File fh, const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype));

FENCEPOST_COUNTED(File_read_ordered, (MPI_File fh, void *buf, FENCEPOST_COUNT count,
                                      MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_read_ordered_begin,
                  (MPI_File fh, void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype));
FENCEPOST_COUNTED(File_write_ordered, (MPI_File fh, const void *buf, FENCEPOST_COUNT count,
                                       MPI_Datatype datatype, MPI_Status *status));
FENCEPOST_COUNTED(File_write_ordered_begin,
                  (MPI_File fh, const void *buf, FENCEPOST_COUNT count, MPI_Datatype datatype));
