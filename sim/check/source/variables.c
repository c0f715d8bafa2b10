#include "sim/check/source/variables.h"

#include "sim/base/id_map.h"
#include "sim/check/order/intervals.h"
#include "sim/check/source/binaries.h"
#include "sim/check/source_lines.h"

#include <dwarf.h>
#include <stdlib.h>

/* Offsets count from the top of the frame. */
typedef struct {
  const char *name;
  const CType *type;
  gint64 offset;
  /* Of an array of variable length: where its last index is, while `offset` has its address. */
  gint64 bound_offset;
  gboolean is_in_scope;
} Local;

typedef struct {
  Interval interval; /* in the original */
  const char *name;
  const CType *type;
} Global;

/* Where a function makes a call. */
typedef struct {
  Dwarf_Addr address;
  int line;
} CallPoint;

static IdMap locals_of_site; /* a GArray each */
static IdMap indexed_files;  /* by where the original begins */
static IntervalSet globals;

/* How many operations the attribute's expression has; 0 if it varies with the instruction. */
static size_t
read_expression(Dwarf_Die *die, unsigned name, Dwarf_Op **operations)
{
  Dwarf_Attribute attribute;
  size_t count;

  if (dwarf_attr(die, name, &attribute) == NULL || dwarf_whatform(&attribute) != DW_FORM_exprloc ||
      dwarf_getlocation(&attribute, operations, &count) != 0)
    return 0;
  return count;
}

/* The frame's slot that the attribute is read from, or 0. */
static gint64
slot_holding(Dwarf_Die *die, unsigned name)
{
  Dwarf_Op *steps;

  return read_expression(die, name, &steps) == 2 && steps[0].atom == DW_OP_fbreg &&
                 steps[1].atom == DW_OP_deref
             ? (gint64) steps[0].number
             : 0;
}

/* Of an array with one dimension. */
static gint64
slot_of_bound(const CType *type)
{
  Dwarf_Die range, next;

  if (type->element == NULL || dwarf_child((Dwarf_Die *) &type->die, &range) != 0 ||
      dwarf_siblingof(&range, &next) == 0)
    return 0;
  return slot_holding(&range, DW_AT_upper_bound);
}

static void
add_local(GArray *locals, Dwarf_Die *die, gboolean is_in_scope)
{
  Local local = {die_string(die, DW_AT_name), NULL, slot_holding(die, DW_AT_location), 0,
                 is_in_scope};
  Dwarf_Op *steps;

  /* Out of its scope, the slots of such an array hold anything. */
  if (local.offset != 0 && is_in_scope)
    local.bound_offset = slot_of_bound(c_type_of(die));
  if (read_expression(die, DW_AT_location, &steps) == 1 && steps->atom == DW_OP_fbreg)
    local.offset = (gint64) steps->number;
  else if (local.bound_offset == 0)
    return;
  local.type = c_type_of(die);
  if (local.name != NULL)
    g_array_append_val(locals, local);
}

static void
add_locals(GArray *locals, Dwarf_Die *scope, CallPoint call)
{
  const gboolean is_open = dwarf_haspc(scope, call.address) > 0;
  Dwarf_Die child;

  for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
    const int tag = dwarf_tag(&child);
    if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter)
      add_local(locals, &child, is_open && die_number(&child, DW_AT_decl_line, 0) <= call.line);
    else if (tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine)
      add_locals(locals, &child, call);
  }
}

/* gcc records its options. */
static gboolean
keeps_slots_apart(Dwarf_Die *unit)
{
  const char *producer = die_string(unit, DW_AT_producer);
  const char *level = producer != NULL ? g_strrstr(producer, " -O") : NULL;

  return level == NULL || g_str_has_prefix(level, " -O0") ||
         strstr(producer, " -fstack-reuse=none") != NULL;
}

static GArray *
read_locals(Site site)
{
  const void *instruction = (const char *) site - 1;
  const SourceLine *line = source_line(site);
  Binary *binary = binary_holding(instruction);
  GArray *locals = g_array_new(FALSE, FALSE, sizeof(Local));
  Dwarf_Die *scopes;
  Dwarf_Op *base;
  const int count = binary_scopes(binary, instruction, &scopes);
  int i = 0;

  while (i < count && dwarf_tag(&scopes[i]) != DW_TAG_subprogram)
    i++;
  if (i < count && line != NULL && keeps_slots_apart(&scopes[count - 1]) &&
      read_expression(&scopes[i], DW_AT_frame_base, &base) == 1 &&
      base->atom == DW_OP_call_frame_cfa)
    add_locals(locals, &scopes[i], (CallPoint){(guintptr) instruction - binary->bias, line->line});
  free(scopes);
  return locals;
}

__attribute__((no_sanitize("address"))) guintptr
variables_read_word(guintptr address)
{
  return *(const guintptr *) address;
}

void
variables_visit_locals(const StackFrame *frame, VariableVisitor visit, gpointer data)
{
  if (frame->original == NULL)
    return;
  GArray *locals = id_map_find(&locals_of_site, (gintptr) frame->original);
  if (locals == NULL)
    id_map_set(&locals_of_site, (gintptr) frame->original, locals = read_locals(frame->original));

  for (guint i = 0; i < locals->len; i++) {
    const Local *local = &g_array_index(locals, Local, i);
    guintptr start = frame->top + local->offset, size = local->type->size;
    if (local->bound_offset != 0) {
      start = variables_read_word(start);
      size =
          (variables_read_word(frame->top + local->bound_offset) + 1) * local->type->element->size;
    }
    visit(&(Variable){local->name, local->type, {start, start + size}, local->is_in_scope}, data);
  }
}

/* ---- Globals ---- */

static void
add_global(Dwarf_Die *die, guintptr bias)
{
  const char *name = die_string(die, DW_AT_name);
  Dwarf_Op *steps;

  if (name == NULL || read_expression(die, DW_AT_location, &steps) != 1 ||
      steps->atom != DW_OP_addr || steps->number == 0)
    return;
  const CType *type = c_type_of(die);
  const guintptr start = bias + steps->number;
  const Global global = {{.start = start, .end = start + type->size}, name, type};
  if (type->size > 0)
    g_free(intervals_replace(&globals, g_memdup2(&global, sizeof global), NULL));
}

static void
add_globals(Dwarf_Die *scope, guintptr bias)
{
  Dwarf_Die child;

  for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
    const int tag = dwarf_tag(&child);
    if (tag == DW_TAG_variable)
      add_global(&child, bias);
    else if (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block || tag == DW_TAG_namespace)
      add_globals(&child, bias);
  }
}

static void
index_file(const void *start)
{
  Binary *binary = binary_holding(start);
  Dwarf *dwarf = binary != NULL ? binary_dwarf(binary) : NULL;
  Dwarf_CU *position = NULL;
  Dwarf_Die unit;

  id_map_set(&indexed_files, (gintptr) start, (gpointer) start);
  while (dwarf != NULL && dwarf_get_units(dwarf, position, &position, NULL, NULL, &unit, NULL) == 0)
    add_globals(&unit, binary->bias);
}

typedef struct {
  guintptr shift; /* from the original to the rank's copy */
  VariableVisitor visit;
  gpointer data;
} Visit;

static gboolean
visit_global(Interval *interval, gpointer data)
{
  const Visit *visit = data;
  const Global *global = (Global *) interval;
  const Range bytes = {interval->start + visit->shift, interval->end + visit->shift};

  visit->visit(&(Variable){global->name, global->type, bytes, TRUE}, visit->data);
  return TRUE;
}

void
variables_visit_globals(guintptr address, VariableVisitor visit, gpointer data)
{
  const void *file = source_original_start((const void *) address);

  if (file == NULL)
    return;
  if (id_map_find(&indexed_files, (gintptr) file) == NULL)
    index_file(file);
  const guintptr original = (guintptr) source_original((const void *) address);
  intervals_visit(&globals, original, original + 1, visit_global,
                  &(Visit){address - original, visit, data});
}
