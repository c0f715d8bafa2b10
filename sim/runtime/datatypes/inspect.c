#include "sim/runtime/datatype_build.h"
#include "sim/runtime/datatype_inspect.h"
#include "sim/runtime/datatypes/internal.h"

static Lattice
item_lattice(const Datatype *type)
{
  Lattice all = {type->true_lb, 0, type->true_extent};

  for (gsize i = 0; !type->dense && i < type->run_count; i++) {
    const DatatypeRun *run = &type->runs[i];
    const Lattice block = datatype_lattice(run->type, run->length);
    Lattice own = lattice_repeat(&block, run->repeat, run->stride);
    own.anchor += run->offset;
    all = i == 0 ? own : lattice_extend(&all, &own);
  }
  return all;
}

Lattice
datatype_lattice(const Datatype *type, gint64 count)
{
  const Lattice item = item_lattice(type);
  return lattice_repeat(&item, count, type->extent);
}

gboolean
datatype_uses_addresses(const Datatype *type)
{
  const int combiner = type->recipe != NULL ? type->recipe->combiner : MPI_COMBINER_NAMED;

  if (combiner == MPI_COMBINER_STRUCT || combiner == MPI_COMBINER_HVECTOR ||
      combiner == MPI_COMBINER_HINDEXED || combiner == MPI_COMBINER_HINDEXED_BLOCK)
    return TRUE;
  /* Any other type is made of one. */
  return type->recipe != NULL && datatype_uses_addresses(type->recipe->types->pdata[0]);
}

static gboolean
visit_elements(const Datatype *type, gint64 count, gint64 origin, ElementVisitor visit,
               gpointer data)
{
  if (type->run_count == 0)
    return type->size == 0 || count == 0 || visit(origin, type, count, data);
  for (gint64 item = 0; item < count; item++)
    for (const DatatypeRun *run = type->runs; run < type->runs + type->run_count; run++)
      for (gint64 i = 0; i < run->repeat; i++)
        if (!visit_elements(run->type, run->length,
                            origin + item * type->extent + run->offset + i * run->stride, visit,
                            data))
          return FALSE;
  return TRUE;
}

gboolean
datatype_foreach_element(const Datatype *type, gint64 count, ElementVisitor visit, gpointer data)
{
  return visit_elements(type, count, 0, visit, data);
}

const Datatype *
datatype_element_at(const Datatype *type, gint64 index)
{
  index %= type->signature.elements;
  for (gsize i = 0; i < type->run_count; i++) {
    const DatatypeRun *run = &type->runs[i];
    const gint64 elements = run_items(run) * run->type->signature.elements;
    if (index < elements)
      return datatype_element_at(run->type, index);
    index -= elements;
  }
  return type;
}

NumberKind
datatype_number_kind(const Datatype *basic)
{
  switch (basic->size == 1 ? FAMILY_NONE : basic->basic->family) {
  case FAMILY_INTEGER:
    return basic->basic->representation < AS_UINT8 ? NUMBER_SIGNED : NUMBER_UNSIGNED;
  case FAMILY_LOGICAL:
    return NUMBER_LOGICAL;
  case FAMILY_FLOATING:
    return NUMBER_REAL;
  case FAMILY_COMPLEX:
    return NUMBER_COMPLEX;
  default:
    return NUMBER_NONE;
  }
}
