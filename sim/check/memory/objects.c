#include "sim/check/memory/objects.h"

#include "sim/check/memory/heap_blocks.h"
#include "sim/check/rma/areas.h"

typedef struct {
  guintptr address;
  Object *found;
  int count;
} Search;

static void
consider(const Variable *variable, gpointer data)
{
  Search *search = data;

  if (search->address < variable->bytes.start || search->address >= variable->bytes.end)
    return;
  if (search->count == 0 || variable->bytes.end > search->found->bytes.end)
    *search->found = (Object){variable->bytes, variable->name, variable->type};
  if (++search->count > 1)
    search->found->type = NULL;
}

/* The parts of a shared window adjoin, and a rank may use them as one. */
static gboolean
find_block(Checker *checker, int rank, guintptr address, Object *found)
{
  const Part *part = areas_find(checker, rank, (Range){address, address + 1});
  const int flavor = part != NULL ? part->window->flavor : MPI_WIN_FLAVOR_CREATE;
  HeapBlock block;

  if (flavor == MPI_WIN_FLAVOR_ALLOCATE)
    block = (HeapBlock){part->base, part->size};
  else if (flavor == MPI_WIN_FLAVOR_SHARED || !heap_blocks_find(address, &block))
    return FALSE;
  *found = (Object){.bytes = {block.start, block.start + block.size}};
  return TRUE;
}

gboolean
objects_find(Checker *checker, int rank, guintptr address, Object *found)
{
  const StackFrame *frame = call_stack_owner(checker_stack(checker, rank), address);
  Search search = {address, found, 0};

  if (frame != NULL)
    variables_visit_locals(frame, consider, &search);
  else
    variables_visit_globals(address, consider, &search);
  return search.count > 0 || (frame == NULL && find_block(checker, rank, address, found));
}

char *
object_describe(const Object *object)
{
  if (object->name == NULL)
    return g_strdup("the allocated block");
  g_autofree char *name = g_utf8_make_valid(object->name, -1);
  return g_strdup_printf("the variable '%s'", name);
}
