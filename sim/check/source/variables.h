/* Where a program's variables lie, by its debug information. */
#pragma once

#include "sim/check/order/byte_set.h"
#include "sim/check/source/c_types.h"
#include "sim/check/source/call_stack.h"

typedef struct {
  const char *name;
  const CType *type;
  Range bytes;
  gboolean is_in_scope; /* at the call under way */
} Variable;

typedef void (*VariableVisitor)(const Variable *variable, gpointer data);

/* Those that lie in the function's frame, in whichever of its blocks. Some may share their bytes.
 * There are none if the compiler may have let a nameless temporary share them too. */
void variables_visit_locals(const StackFrame *frame, VariableVisitor visit, gpointer data);
/* The global and static ones that hold the address. */
void variables_visit_globals(guintptr address, VariableVisitor visit, gpointer data);

/* What a word of the stack holds. */
guintptr variables_read_word(guintptr address);
