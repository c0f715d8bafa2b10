/* Reduction ops against the standard's table and values worked out by hand. */
#include "sim/runtime/op.h"
#include "sim/runtime/datatype_build.h"
#include "tests/support/suite.h"

#include <complex.h>
#include <string.h>

#define ASSERT_REDUCES(op, datatype, c_type, in, inout, expected)                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    c_type operand = (in), result = (inout);                                                       \
    op_apply(op_predefined(op), &operand,                                                          \
             (TypedBuffer){&result, 1, datatype_predefined(datatype)});                            \
    CU_ASSERT(result == (expected));                                                               \
  }                                                                                                \
  G_STMT_END

static void
integers_keep_their_sign_and_wrap(void)
{
  ASSERT_REDUCES(MPI_MAX, MPI_SIGNED_CHAR, signed char, -1, 1, 1);
  ASSERT_REDUCES(MPI_MAX, MPI_UNSIGNED_CHAR, unsigned char, 255, 1, 255);
  ASSERT_REDUCES(MPI_MIN, MPI_LONG, long, -5, 3, -5);
  ASSERT_REDUCES(MPI_SUM, MPI_INT, int, G_MAXINT, 1, G_MININT);
  ASSERT_REDUCES(MPI_PROD, MPI_UINT16_T, guint16, 65535, 65535, 1);
  ASSERT_REDUCES(MPI_BXOR, MPI_BYTE, guint8, 12, 10, 6);
  ASSERT_REDUCES(MPI_LXOR, MPI_INT, int, 2, 4, 0);
  ASSERT_REDUCES(MPI_LAND, MPI_INT, int, 2, 4, 1);
}

static void
floating_types_compute(void)
{
  ASSERT_REDUCES(MPI_SUM, MPI_LONG_DOUBLE, long double, 0.5L, 2, 2.5L);
  ASSERT_REDUCES(MPI_PROD, MPI_C_DOUBLE_COMPLEX, double complex, 1 + 2 * I, 3 + I, 1 + 7 * I);
  ASSERT_REDUCES(MPI_REPLACE, MPI_FLOAT, float, 1, 2, 1);
  ASSERT_REDUCES(MPI_NO_OP, MPI_FLOAT, float, 1, 2, 2);
}

static void
ties_go_to_the_lower_index(void)
{
  struct {
    short value;
    int index;
  } in[] = {{5, 1}, {5, 9}, {7, 9}}, inout[] = {{5, 4}, {5, 4}, {5, 4}};
  op_apply(op_predefined(MPI_MAXLOC), in,
           (TypedBuffer){inout, 3, datatype_predefined(MPI_SHORT_INT)});
  ASSERT_INT(inout[0].index, 1);
  ASSERT_INT(inout[1].index, 4);
  ASSERT_INT(inout[2].index, 9);
  ASSERT_INT(inout[2].value, 7);
}

/* Section 5.9.2, and MPICH's logical ops on MPI_AINT: a digit per op, 1 where it takes the type. */
static void
ops_take_the_types_of_the_standard(void)
{
  const MPI_Op ops[] = {MPI_MAX,  MPI_MIN,  MPI_SUM, MPI_PROD, MPI_LAND,   MPI_LOR,
                        MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_MAXLOC, MPI_MINLOC};
  const struct {
    MPI_Datatype type;
    const char *allowed;
  } rows[] = {
      {MPI_UNSIGNED_SHORT, "111111111100"},  {MPI_AINT, "111111111100"},
      {MPI_DOUBLE, "111100000000"},          {MPI_C_BOOL, "000011100000"},
      {MPI_C_COMPLEX, "001100000000"},       {MPI_BYTE, "000000011100"},
      {MPI_LONG_DOUBLE_INT, "000000000011"}, {MPI_WCHAR, "000000000000"},
      {MPI_PACKED, "000000000000"},
  };
  Process process = {0};
  for (gsize row = 0; row < G_N_ELEMENTS(rows); row++)
    for (gsize i = 0; i < G_N_ELEMENTS(ops); i++)
      ASSERT_INT(op_check(&process, op_predefined(ops[i]), datatype_predefined(rows[row].type),
                          OP_FOR_REDUCE),
                 rows[row].allowed[i] == '1' ? MPI_SUCCESS : MPI_ERR_OP);
  const Datatype *type = datatype_predefined(MPI_INT);
  ASSERT_INT(op_check(&process, op_predefined(MPI_REPLACE), type, OP_FOR_REDUCE), MPI_ERR_OP);
  ASSERT_INT(op_check(&process, op_predefined(MPI_NO_OP), type, OP_FOR_ACCUMULATE), MPI_ERR_OP);
  ASSERT_INT(op_check(&process, op_predefined(MPI_NO_OP), type, OP_FOR_FETCH), MPI_SUCCESS);
  g_free(process.misuse.message);
}

static void
accumulating_leaves_the_gaps(void)
{
  g_autoptr(Datatype) evens = datatype_vector(3, 1, 2, datatype_predefined(MPI_INT));
  int target[] = {1, 2, 3, 4, 5};
  op_accumulate(op_predefined(MPI_SUM), (int[]){10, 20}, 2 * sizeof(int),
                (TypedBuffer){target, 1, evens});
  CU_ASSERT(memcmp(target, (int[]){11, 2, 23, 4, 5}, sizeof target) == 0);
}

static Process owner;

/* Of the second int of each three. */
static void
subtract_middles(void *in, void *inout, int *count, G_GNUC_UNUSED MPI_Datatype *datatype)
{
  CU_ASSERT(process_running == &owner && owner.library_depth == 1);
  for (int i = 1; i < 3 * *count; i += 3)
    ((int *) inout)[i] = ((int *) in)[i] - ((int *) inout)[i];
}

static void
a_users_op_sees_packed_data_in_its_own_layout(void)
{
  g_autoptr(Datatype) middle =
      datatype_indexed_block(1, 1, INTEGERS((int[]){1}), datatype_predefined(MPI_INT));
  g_autoptr(Datatype) type = datatype_resized(middle, 0, 3 * sizeof(int));
  g_autoptr(Op) op = op_new(&owner, subtract_middles, FALSE);
  int packed[] = {1, 2};
  op_apply_packed(op, type, (int[]){10, 20}, packed, sizeof packed);
  ASSERT_INT(packed[0], 9);
  ASSERT_INT(packed[1], 18);
  CU_ASSERT(process_running == NULL && owner.library_depth == 0);
}

TEST_MAIN(TEST(integers_keep_their_sign_and_wrap), TEST(floating_types_compute),
          TEST(ties_go_to_the_lower_index), TEST(ops_take_the_types_of_the_standard),
          TEST(accumulating_leaves_the_gaps), TEST(a_users_op_sees_packed_data_in_its_own_layout))
