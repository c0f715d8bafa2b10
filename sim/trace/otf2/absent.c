/* Takes the place of archive.c in a build without the OTF2 library. */
#include "sim/base/error.h"
#include "sim/trace/otf2/archive.h"

gboolean
otf2_check_path(const char *path, GError **error)
{
  return error_input(error,
                     "cannot write '%s': this build found no OTF2 library; install one, delete "
                     "build/ and build again",
                     path);
}

gboolean
otf2_write(G_GNUC_UNUSED const CallLog *log, G_GNUC_UNUSED const Selection *selection,
           G_GNUC_UNUSED const int *host_of_rank, const char *path, GError **error)
{
  return otf2_check_path(path, error);
}
