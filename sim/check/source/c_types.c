#include "sim/check/source/c_types.h"

#include "sim/base/id_map.h"
#include "sim/check/source/binaries.h"

#include <dwarf.h>

typedef struct {
  gint64 offset;
  const CType *type;
} Member;

static const CType unknown;
static IdMap types; /* by the address of their DIE */

static void
read_number(CType *type)
{
  const gint64 encoding = die_number(&type->die, DW_AT_encoding, 0);

  type->name = die_string(&type->die, DW_AT_name);
  if (encoding == DW_ATE_complex_float) {
    const CType half = {.name = type->name, .size = type->size / 2, .kind = NUMBER_REAL};
    type->element = g_memdup2(&half, sizeof half);
  } else if (encoding == DW_ATE_float) {
    type->kind = NUMBER_REAL;
  } else if (encoding == DW_ATE_signed || encoding == DW_ATE_unsigned) {
    type->kind = encoding == DW_ATE_signed ? NUMBER_SIGNED : NUMBER_UNSIGNED;
  } else {
    type->kind = NUMBER_LOGICAL;
  }
}

static void
read_members(CType *type)
{
  Dwarf_Die child;

  type->members = g_array_new(FALSE, FALSE, sizeof(Member));
  for (int end = dwarf_child(&type->die, &child); !end; end = dwarf_siblingof(&child, &child)) {
    const gint64 offset = die_number(&child, DW_AT_data_member_location, -1);
    if (offset >= 0 && !dwarf_hasattr(&child, DW_AT_bit_size))
      g_array_append_vals(type->members, &(Member){offset, c_type_of(&child)}, 1);
  }
}

static void
read_type(CType *type)
{
  const int tag = dwarf_tag(&type->die);
  Dwarf_Word size;

  type->size = dwarf_aggregate_size(&type->die, &size) == 0 ? (gint64) size : 0;
  type->is_pointer = tag == DW_TAG_pointer_type;
  if (tag == DW_TAG_base_type) {
    read_number(type);
  } else if (tag == DW_TAG_pointer_type || tag == DW_TAG_enumeration_type) {
    type->name = type->is_pointer ? "pointer" : "enum";
    type->kind = NUMBER_LOGICAL;
  } else if (tag == DW_TAG_array_type) {
    type->element = c_type_of(&type->die);
  } else if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type) {
    read_members(type);
  }
}

const CType *
c_type_of(Dwarf_Die *holder)
{
  Dwarf_Attribute attribute;
  Dwarf_Die die;

  if (dwarf_formref_die(dwarf_attr_integrate(holder, DW_AT_type, &attribute), &die) == NULL ||
      dwarf_peel_type(&die, &die) != 0)
    return &unknown;
  CType *type = id_map_find(&types, (gintptr) die.addr);
  if (type != NULL)
    return type;
  type = g_new0(CType, 1);
  type->die = die;
  id_map_set(&types, (gintptr) die.addr, type);
  read_type(type);
  return type;
}

const CType *
c_type_pointee(const CType *type)
{
  return type->is_pointer ? c_type_of((Dwarf_Die *) &type->die) : NULL;
}

/* In C++ a member may lie in the padding of a base, so the last one counts. */
static CField
member_at(const CType *type, gint64 offset)
{
  for (guint i = type->members->len; i-- > 0;) {
    const Member *member = &g_array_index(type->members, Member, i);
    if (member->offset <= offset && offset < member->offset + member->type->size)
      return c_type_field_at(member->type, offset - member->offset);
  }
  return (CField){.extent = 1};
}

CField
c_type_field_at(const CType *type, gint64 offset)
{
  const CType *element = type->element;

  if (type->members != NULL)
    return member_at(type, offset);
  if (element == NULL || element->size <= 1)
    return (CField){type->kind != NUMBER_NONE ? type : NULL, offset != 0,
                    MAX(type->size - offset, 1)};

  CField field = c_type_field_at(element, offset % element->size);
  if (element->kind != NUMBER_NONE)
    field.extent = MAX(type->size - offset, 1);
  return field;
}
