#include "sim/check/source/copies.h"

typedef struct {
  const char *start, *original;
  gsize size;
} Copy;

/* By falling address, which is how mmap hands them out. What is loaded belongs to the process. */
static GArray *copies;

/* The index of the first copy that starts at or below the address. */
static guint
copy_position(const void *address)
{
  guint low = 0, high = copies->len;
  while (low < high) {
    const guint middle = (low + high) / 2;
    if ((guintptr) g_array_index(copies, Copy, middle).start > (guintptr) address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static const Copy *
copy_holding(const void *address)
{
  if (copies == NULL)
    return NULL;
  const guint position = copy_position(address);
  if (position == copies->len)
    return NULL;
  const Copy *copy = &g_array_index(copies, Copy, position);
  return (guintptr) address - (guintptr) copy->start < copy->size ? copy : NULL;
}

void
source_add_copy(const void *copy, const void *original, gsize size)
{
  const Copy added = {copy, original, size};
  if (copies == NULL)
    copies = g_array_new(FALSE, FALSE, sizeof(Copy));
  g_array_insert_vals(copies, copy_position(copy), &added, 1);
}

gboolean
source_is_users(const void *address)
{
  return copy_holding(address) != NULL;
}

const void *
source_original(const void *address)
{
  const Copy *copy = copy_holding(address);
  return copy != NULL ? copy->original + ((const char *) address - copy->start) : address;
}

const void *
source_original_start(const void *address)
{
  const Copy *copy = copy_holding(address);
  return copy != NULL ? copy->original : NULL;
}
