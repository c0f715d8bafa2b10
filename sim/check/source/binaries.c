#include "sim/check/source/binaries.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <unistd.h>

static GHashTable *binaries; /* by link_map */

static Binary *
binary_open(const struct link_map *object)
{
  const char *path = object->l_name[0] != '\0' ? object->l_name : "/proc/self/exe";
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  Binary *binary = g_new0(Binary, 1);

  elf_version(EV_CURRENT);
  binary->bias = object->l_addr;
  if (descriptor < 0)
    return binary;
  binary->elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
  binary->cfi = dwarf_getcfi_elf(binary->elf);
  close(descriptor);
  return binary;
}

Binary *
binary_holding(const void *address)
{
  Dl_info symbol;
  struct link_map *object;

  if (dladdr1(address, &symbol, (void **) &object, RTLD_DL_LINKMAP) == 0)
    return NULL;
  if (binaries == NULL)
    binaries = g_hash_table_new(NULL, NULL);
  if (!g_hash_table_contains(binaries, object))
    g_hash_table_insert(binaries, object, binary_open(object));
  return g_hash_table_lookup(binaries, object);
}

Dwarf *
binary_dwarf(Binary *binary)
{
  if (!binary->has_opened_dwarf && binary->elf != NULL)
    binary->dwarf = dwarf_begin_elf(binary->elf, DWARF_C_READ, NULL);
  binary->has_opened_dwarf = TRUE;
  return binary->dwarf;
}

/* dwarf_addrdie needs an index of addresses, which clang does not write. */
gboolean
binary_find_unit(Binary *binary, const void *instruction, Dwarf_Die *unit)
{
  Dwarf *dwarf = binary != NULL ? binary_dwarf(binary) : NULL;
  Dwarf_CU *position = NULL;

  while (dwarf_get_units(dwarf, position, &position, NULL, NULL, unit, NULL) == 0)
    if (dwarf_haspc(unit, (guintptr) instruction - binary->bias) > 0)
      return TRUE;
  return FALSE;
}

/* From an inlined function, dwarf_getscopes goes on to where that is defined, not called. */
int
binary_scopes(Binary *binary, const void *instruction, Dwarf_Die **scopes)
{
  Dwarf_Die unit, *lexical = NULL;
  int count = 0;

  *scopes = NULL;
  if (binary_find_unit(binary, instruction, &unit) &&
      dwarf_getscopes(&unit, (guintptr) instruction - binary->bias, &lexical) > 0)
    count = dwarf_getscopes_die(&lexical[0], scopes);
  free(lexical);
  return MAX(count, 0);
}

const char *
die_string(Dwarf_Die *die, unsigned attribute)
{
  return dwarf_formstring(dwarf_attr_integrate(die, attribute, &(Dwarf_Attribute){0}));
}

gint64
die_number(Dwarf_Die *die, unsigned attribute, gint64 otherwise)
{
  Dwarf_Word value;
  const int failed =
      dwarf_formudata(dwarf_attr_integrate(die, attribute, &(Dwarf_Attribute){0}), &value);

  return failed ? otherwise : (gint64) value;
}
