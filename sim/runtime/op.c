#include "sim/runtime/op.h"

#include "sim/runtime/op_kernels.h"

#define ORDERED (FAMILY_INTEGER | FAMILY_FLOATING)
#define ANY_FAMILY 0

typedef struct {
  Op op;
  guint families;
} PredefinedOp;

#define PREDEFINED(label, is_commutative, families)                                                \
  [KERNEL_##label] = {                                                                             \
      {.name = "MPI_" #label, .handle = MPI_##label, .commutative = (is_commutative)}, families}

static PredefinedOp predefined[KERNEL_COUNT] = {
    PREDEFINED(SUM, TRUE, ORDERED | FAMILY_COMPLEX),
    PREDEFINED(PROD, TRUE, ORDERED | FAMILY_COMPLEX),
    PREDEFINED(MIN, TRUE, ORDERED),
    PREDEFINED(MAX, TRUE, ORDERED),
    PREDEFINED(BAND, TRUE, FAMILY_INTEGER | FAMILY_BYTE),
    PREDEFINED(BOR, TRUE, FAMILY_INTEGER | FAMILY_BYTE),
    PREDEFINED(BXOR, TRUE, FAMILY_INTEGER | FAMILY_BYTE),
    PREDEFINED(LAND, TRUE, FAMILY_INTEGER | FAMILY_LOGICAL),
    PREDEFINED(LOR, TRUE, FAMILY_INTEGER | FAMILY_LOGICAL),
    PREDEFINED(LXOR, TRUE, FAMILY_INTEGER | FAMILY_LOGICAL),
    PREDEFINED(MINLOC, TRUE, FAMILY_PAIR),
    PREDEFINED(MAXLOC, TRUE, FAMILY_PAIR),
    PREDEFINED(REPLACE, FALSE, ANY_FAMILY),
    PREDEFINED(NO_OP, FALSE, ANY_FAMILY),
};

/* The user's op that is running. */
static struct Callout {
  const Process *process;
  Datatype *type;
} callout;

Op *
op_predefined(MPI_Op handle)
{
  for (gsize i = 0; i < G_N_ELEMENTS(predefined); i++)
    if (predefined[i].op.handle == handle)
      return &predefined[i].op;
  return NULL;
}

Op *
op_new(Process *owner, MPI_User_function *function, gboolean commutative)
{
  Op *op = g_new(Op, 1);
  *op = (Op){
      "a user-defined op", MPI_OP_NULL, commutative, (void (*)(void)) function, FALSE, owner, 1};
  return op;
}

Op *
op_new_large(Process *owner, MPI_User_function_c *function, gboolean commutative)
{
  Op *op = op_new(owner, (MPI_User_function *) (void (*)(void)) function, commutative);
  op->large_count = TRUE;
  return op;
}

Op *
op_ref(Op *op)
{
  if (op != NULL && op->function != NULL)
    op->references++;
  return op;
}

void
op_unref(Op *op)
{
  if (op != NULL && op->function != NULL && --op->references == 0)
    g_free(op);
}

AtomicFunction
op_kernel(const Op *op, const Datatype *element)
{
  const PredefinedOp *row = (const PredefinedOp *) op;
  const KernelKind kind = row - predefined;
  if (row->families == ANY_FAMILY)
    return kernel_find(kind, AS_UINT8);
  if ((row->families & element->basic->family) == 0)
    return NULL;
  return kernel_find(kind, element->basic->representation);
}

static int
check_use(Process *process, const Op *op, OpUse use)
{
  if (op->function != NULL && use != OP_FOR_REDUCE)
    return process_misuse(process, MPI_ERR_OP, RULE_ARGUMENT,
                          "one-sided calls take predefined ops only");
  if (op->handle == MPI_REPLACE && use == OP_FOR_REDUCE)
    return process_misuse(process, MPI_ERR_OP, RULE_ARGUMENT,
                          "MPI_REPLACE is for one-sided calls only");
  if (op->handle == MPI_NO_OP && use != OP_FOR_FETCH)
    return process_misuse(process, MPI_ERR_OP, RULE_ARGUMENT,
                          "MPI_NO_OP is only for one-sided calls that fetch");
  return MPI_SUCCESS;
}

int
op_check(Process *process, const Op *op, const Datatype *type, OpUse use)
{
  const int error = check_use(process, op, use);
  if (error != MPI_SUCCESS || op->function != NULL || type->size == 0)
    return error;
  if (type->element == NULL)
    return process_misuse(process, use == OP_FOR_REDUCE ? MPI_ERR_OP : MPI_ERR_TYPE, RULE_ARGUMENT,
                          "%s needs a datatype made of one predefined type, and %s mixes several",
                          op->name, datatype_name(type));
  if (op_kernel(op, type->element) == NULL)
    return process_misuse(process, MPI_ERR_OP, RULE_ARGUMENT, "%s is not defined for %s", op->name,
                          type->element->name);
  return MPI_SUCCESS;
}

gboolean
op_is_exact(const Op *op, const Datatype *type)
{
  return op->function == NULL && (type->size == 0 || (type->element->basic->family &
                                                      (FAMILY_FLOATING | FAMILY_COMPLEX)) == 0);
}

gboolean
op_can_compare_and_swap(const Datatype *type)
{
  return type->predefined &&
         (type->basic->family & (FAMILY_INTEGER | FAMILY_LOGICAL | FAMILY_BYTE)) != 0;
}

Datatype *
op_datatype_in_use(const Process *process)
{
  return callout.process == process ? callout.type : NULL;
}

static void
call_with_int_counts(MPI_User_function *function, const void *in, TypedBuffer inout)
{
  for (gint64 done = 0; done < inout.count; done += G_MAXINT) {
    const gint64 offset = done * inout.type->extent;
    int count = (int) MIN(inout.count - done, G_MAXINT);
    MPI_Datatype handle = inout.type->handle;
    function(typed_address(in, offset), typed_address(inout.address, offset), &count, &handle);
  }
}

static void
call_user_function(const Op *op, const void *in, TypedBuffer inout)
{
  Process *const interrupted = process_running;
  const struct Callout outer = {op->owner, op_datatype_in_use(op->owner)};
  process_running = op->owner;
  op->owner->library_depth++;
  callout = (struct Callout){op->owner, inout.type};
  if (op->large_count)
    ((MPI_User_function_c *) op->function)((void *) in, inout.address, &(MPI_Count){inout.count},
                                           &(MPI_Datatype){inout.type->handle});
  else
    call_with_int_counts((MPI_User_function *) op->function, in, inout);
  callout = outer;
  op->owner->library_depth--;
  process_running = interrupted;
}

/* Lays packed data out as `buffer` describes, in new memory, which it returns. */
static void *
lay_out(const void *packed, TypedBuffer *buffer)
{
  /* A user's function may assign whole structs, and so touch what lies around the data. */
  const gint64 margin = MIN(ABS(buffer->type->extent), 4096);
  const Block span = datatype_span(buffer->type, buffer->count);
  const gint64 first = (span.offset - margin) & -(gint64) _Alignof(max_align_t);
  void *memory = g_malloc0(span.offset + span.length + margin - first);
  buffer->address = typed_address(memory, -first);
  typed_unpack(packed, typed_size(*buffer), *buffer);
  return memory;
}

static void
apply_user_packed(const Op *op, Datatype *type, const void *in, void *inout, gsize length)
{
  const gint64 count = (gint64) length / type->size;
  const gboolean aligned = ((guintptr) in | (guintptr) inout) % type->alignment == 0;
  if (aligned && type->dense && type->extent == type->size) {
    call_user_function(op, typed_address(in, -type->true_lb),
                       (TypedBuffer){typed_address(inout, -type->true_lb), count, type});
    return;
  }
  TypedBuffer operand = {NULL, count, type}, result = operand;
  void *operand_memory = lay_out(in, &operand);
  void *result_memory = lay_out(inout, &result);
  call_user_function(op, operand.address, result);
  typed_pack(result, inout);
  g_free(operand_memory);
  g_free(result_memory);
}

void
op_apply_packed(const Op *op, const Datatype *type, const void *in, void *inout, gsize length)
{
  if (length == 0)
    return;
  if (op->function != NULL)
    apply_user_packed(op, (Datatype *) type, in, inout, length);
  else
    op_kernel(op, type->element)(in, inout, length, NULL);
}

void
op_accumulate(const Op *op, const void *in, gsize length, TypedBuffer inout)
{
  length = MIN(length, typed_size(inout));
  if (op->handle == MPI_REPLACE) {
    typed_unpack(in, length, inout);
  } else if (typed_is_contiguous(inout)) {
    op_apply_packed(op, inout.type, in, typed_start(inout), length);
  } else if (op->handle != MPI_NO_OP) {
    g_autofree void *packed = g_malloc(length);
    typed_copy(inout, (TypedBuffer){packed, (gint64) length, datatype_predefined(MPI_PACKED)});
    op_apply_packed(op, inout.type, in, packed, length);
    typed_unpack(packed, length, inout);
  }
}

void
op_apply(const Op *op, const void *in, TypedBuffer inout)
{
  const TypedBuffer operand = {(void *) in, inout.count, inout.type};
  const gsize length = typed_size(inout);
  if (op->function != NULL) {
    call_user_function(op, in, inout);
  } else if (typed_is_contiguous(operand)) {
    op_accumulate(op, typed_start(operand), length, inout);
  } else {
    g_autofree void *packed = g_malloc(length);
    typed_pack(operand, packed);
    op_accumulate(op, packed, length, inout);
  }
}
