/* The debug and unwinding information of the files that are loaded. It lasts for the process. */
#pragma once

#include <elfutils/libdw.h>
#include <glib.h>

typedef struct {
  guintptr bias; /* an address in memory, less this, is one in the file */
  Elf *elf;      /* NULL if the file cannot be read */
  Dwarf_CFI *cfi;
  /* Private. */
  Dwarf *dwarf;
  gboolean has_opened_dwarf;
} Binary;

/* The address is in no rank's copy but the original. NULL if it is in no file. */
Binary *binary_holding(const void *address);
/* NULL if it has no debug information. */
Dwarf *binary_dwarf(Binary *binary);

/* The scopes around an instruction, from the innermost to its compilation unit, with inlined
 * functions inside their callers. Returns how many there are; the caller frees them with free. */
int binary_scopes(Binary *binary, const void *instruction, Dwarf_Die **scopes);
/* FALSE if no compilation unit has the instruction. */
gboolean binary_find_unit(Binary *binary, const void *instruction, Dwarf_Die *unit);

/* These follow a DIE to its declaration. NULL, or `otherwise`, if it has no such attribute. */
const char *die_string(Dwarf_Die *die, unsigned attribute);
gint64 die_number(Dwarf_Die *die, unsigned attribute, gint64 otherwise);
