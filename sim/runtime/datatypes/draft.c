/* Works out a derived type's size, bounds and signature from its runs, and ends its life. */
#include "sim/runtime/datatype_build.h"
#include "sim/runtime/datatypes/internal.h"

/* Two such values still add up without overflow. */
#define MAGNITUDE_LIMIT ((Wide) 1 << 62)

static gint64
narrow(DatatypeDraft *draft, Wide value)
{
  if (value > -MAGNITUDE_LIMIT && value < MAGNITUDE_LIMIT)
    return (gint64) value;
  draft->too_large = TRUE;
  return 0;
}

DatatypeDraft
draft_new(void)
{
  return (DatatypeDraft){
      .runs = g_array_new(FALSE, FALSE, sizeof(DatatypeRun)),
      .type = {.dense = TRUE, .alignment = 1, .signature = SIGNATURE_EMPTY, .references = 1}};
}

typedef struct {
  Wide low, high;
} Range;

/* The range of a whole run, given that of one of its items. */
static Range
run_range(const DatatypeRun *run, gint64 lb, gint64 extent)
{
  const Wide across = (Wide) (run->repeat - 1) * run->stride;
  const Wide along = (Wide) (run->length - 1) * run->type->extent;
  const Wide first = (Wide) run->offset + lb;
  return (Range){first + MIN(across, 0) + MIN(along, 0),
                 first + extent + MAX(across, 0) + MAX(along, 0)};
}

static void
widen(DatatypeDraft *draft, gint64 *lb, gint64 *extent, gboolean is_first, Range range)
{
  if (!is_first)
    range = (Range){MIN(range.low, *lb), MAX(range.high, *lb + *extent)};
  *lb = narrow(draft, range.low);
  *extent = narrow(draft, range.high - range.low);
}

/* Bounds that were set are markers in MPI's type map: where there are any, they alone count. */
static void
add_bounds(DatatypeDraft *draft, const DatatypeRun *run)
{
  Datatype *whole = &draft->type;
  const Datatype *part = run->type;
  if (!part->resized && (whole->resized || part->size == 0))
    return;
  const gboolean is_first = !draft->has_bounds || (part->resized && !whole->resized);
  widen(draft, &whole->lb, &whole->extent, is_first, run_range(run, part->lb, part->extent));
  whole->resized = part->resized;
  draft->has_bounds = TRUE;
}

static gboolean
continues_densely(const Datatype *whole, const DatatypeRun *run)
{
  return whole->dense && datatype_is_contiguous(run->type, run->length) &&
         (run->repeat == 1 || run->stride == run->length * run->type->size) &&
         (whole->size == 0 || run->offset + run->type->true_lb == whole->true_lb + whole->size);
}

static void
add_data(DatatypeDraft *draft, const DatatypeRun *run)
{
  Datatype *whole = &draft->type;
  Datatype *part = run->type;
  const gboolean is_first = whole->size == 0;
  const gint64 size = narrow(draft, whole->size + (Wide) run_items(run) * part->size);
  if (draft->too_large)
    return;
  whole->dense = continues_densely(whole, run);
  whole->size = size;
  widen(draft, &whole->true_lb, &whole->true_extent, is_first,
        run_range(run, part->true_lb, part->true_extent));
  whole->element = is_first || whole->element == part->element ? part->element : NULL;
  whole->has_packed |= part->has_packed;
  whole->alignment = MAX(whole->alignment, part->alignment);
  whole->signature = signature_join(whole->signature, datatype_signature(part, run_items(run)));
  g_array_append_vals(draft->runs, run, 1);
  datatype_ref(part);
}

void
draft_add(DatatypeDraft *draft, Wide offset, gint64 repeat, Wide stride, gint64 length,
          Datatype *type)
{
  if (repeat == 0 || length == 0)
    return;
  narrow(draft, (Wide) repeat * length);
  if (draft->too_large)
    return;
  const DatatypeRun run = {narrow(draft, offset), repeat, repeat > 1 ? narrow(draft, stride) : 0,
                           length, type};
  add_bounds(draft, &run);
  if (type->size > 0)
    add_data(draft, &run);
}

void
draft_resize(DatatypeDraft *draft, Wide lb, Wide extent)
{
  draft->type.lb = narrow(draft, lb);
  draft->type.extent = narrow(draft, extent);
  draft->type.resized = TRUE;
}

Datatype *
draft_finish(DatatypeDraft *draft, DatatypeRecipe *recipe)
{
  Datatype *type = g_memdup2(&draft->type, sizeof *type);
  type->recipe = recipe;
  type->run_count = draft->runs->len;
  type->runs = (DatatypeRun *) g_array_free(draft->runs, FALSE);
  if (draft->too_large)
    g_clear_pointer(&type, datatype_unref);
  return type;
}

Datatype *
datatype_clone(const Datatype *type)
{
  Datatype *clone = g_memdup2(type, sizeof *type);
  clone->references = 1;
  clone->handle = NULL;
  clone->attributes = (Attributes){0};
  clone->name = g_strdup(type->name);
  clone->recipe = recipe_copy(type->recipe);
  clone->runs = g_memdup2(type->runs, type->run_count * sizeof *type->runs);
  for (gsize i = 0; i < type->run_count; i++)
    datatype_ref(type->runs[i].type);
  return clone;
}

Datatype *
datatype_ref(Datatype *type)
{
  if (type != NULL && !type->predefined)
    type->references++;
  return type;
}

void
datatype_unref(Datatype *type)
{
  if (type == NULL || type->predefined || --type->references > 0)
    return;
  for (gsize i = 0; i < type->run_count; i++)
    datatype_unref(type->runs[i].type);
  g_clear_pointer(&type->recipe, recipe_free);
  attributes_clear(&type->attributes);
  g_free(type->runs);
  g_free(type->name);
  g_free(type);
}

void
datatype_commit(Datatype *type)
{
  type->committed = TRUE;
}

void
datatype_set_handle(Datatype *type, MPI_Datatype handle)
{
  type->handle = handle;
}

const char *
datatype_name(const Datatype *type)
{
  return type->name != NULL && type->name[0] != '\0' ? type->name : "a derived datatype";
}
