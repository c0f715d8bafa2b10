/* Part of mpi.h: files. Reads and writes are in counted/. */

#define MPI_MODE_APPEND 1
#define MPI_MODE_CREATE 2
#define MPI_MODE_DELETE_ON_CLOSE 4
#define MPI_MODE_EXCL 8
#define MPI_MODE_RDONLY 16
#define MPI_MODE_RDWR 32
#define MPI_MODE_SEQUENTIAL 64
#define MPI_MODE_UNIQUE_OPEN 128
#define MPI_MODE_WRONLY 256

#define MPI_SEEK_CUR 401
#define MPI_SEEK_END 402
#define MPI_SEEK_SET 403

#define MPI_DISPLACEMENT_CURRENT ((MPI_Offset) -1)
#define MPI_MAX_DATAREP_STRING 128

FENCEPOST_MPI(MPI_Fint, File_c2f, (MPI_File handle));
FENCEPOST_MPI(MPI_File, File_f2c, (MPI_Fint integer));

FENCEPOST_MPI(int, File_open,
              (MPI_Comm comm, const char *filename, int amode, MPI_Info info, MPI_File *fh));
FENCEPOST_MPI(int, File_close, (MPI_File * fh));
FENCEPOST_MPI(int, File_delete, (const char *filename, MPI_Info info));
FENCEPOST_MPI(int, File_set_size, (MPI_File fh, MPI_Offset size));
FENCEPOST_MPI(int, File_preallocate, (MPI_File fh, MPI_Offset size));
FENCEPOST_MPI(int, File_get_size, (MPI_File fh, MPI_Offset *size));
FENCEPOST_MPI(int, File_sync, (MPI_File fh));
FENCEPOST_MPI(int, File_set_atomicity, (MPI_File fh, int flag));
FENCEPOST_MPI(int, File_get_atomicity, (MPI_File fh, int *flag));
FENCEPOST_MPI(int, File_get_amode, (MPI_File fh, int *amode));
FENCEPOST_MPI(int, File_get_group, (MPI_File fh, MPI_Group *group));
FENCEPOST_MPI(int, File_set_info, (MPI_File fh, MPI_Info info));
FENCEPOST_MPI(int, File_get_info, (MPI_File fh, MPI_Info *info_used));
FENCEPOST_MPI(int, File_create_errhandler,
              (MPI_File_errhandler_function * function, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, File_set_errhandler, (MPI_File fh, MPI_Errhandler errhandler));
FENCEPOST_MPI(int, File_get_errhandler, (MPI_File fh, MPI_Errhandler *errhandler));
FENCEPOST_MPI(int, File_call_errhandler, (MPI_File fh, int code));
FENCEPOST_MPI(int, File_set_view,
              (MPI_File fh, MPI_Offset disp, MPI_Datatype etype, MPI_Datatype filetype,
               const char *datarep, MPI_Info info));
FENCEPOST_MPI(int, File_get_view,
              (MPI_File fh, MPI_Offset *disp, MPI_Datatype *etype, MPI_Datatype *filetype,
               char *datarep));
FENCEPOST_MPI(int, File_get_byte_offset, (MPI_File fh, MPI_Offset offset, MPI_Offset *disp));
FENCEPOST_MPI(int, File_seek, (MPI_File fh, MPI_Offset offset, int whence));
FENCEPOST_MPI(int, File_seek_shared, (MPI_File fh, MPI_Offset offset, int whence));
FENCEPOST_MPI(int, File_get_position, (MPI_File fh, MPI_Offset *offset));
FENCEPOST_MPI(int, File_get_position_shared, (MPI_File fh, MPI_Offset *offset));
FENCEPOST_MPI(int, File_read_at_all_end, (MPI_File fh, void *buf, MPI_Status *status));
FENCEPOST_MPI(int, File_write_at_all_end, (MPI_File fh, const void *buf, MPI_Status *status));
FENCEPOST_MPI(int, File_read_all_end, (MPI_File fh, void *buf, MPI_Status *status));
FENCEPOST_MPI(int, File_write_all_end, (MPI_File fh, const void *buf, MPI_Status *status));
FENCEPOST_MPI(int, File_read_ordered_end, (MPI_File fh, void *buf, MPI_Status *status));
FENCEPOST_MPI(int, File_write_ordered_end, (MPI_File fh, const void *buf, MPI_Status *status));
