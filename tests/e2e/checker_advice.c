/* Types and sizes, the checker's warnings, callers and --suppress. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RUN "simulate --platform star:1 --ranks-per-node 3 --progress thread --output - "

typedef struct {
  const char *name;
  int status;              /* of the wrong form */
  const char *kind, *says; /* of its first finding, or else its first warning */
} Pair;

static void
build(const char *name, const char *flags)
{
  g_autoptr(Command) command =
      command_run("simulate-cc --check-memory %s \"$SOURCE/tests/programs/checker/%s.c\" -o %s",
                  flags, name, name);
  ASSERT_INT(command->status, 0);
}

static JsonArray *
list_of(Command *command, const char *member)
{
  return json_object_get_array_member(command_result(command, 0), member);
}

static void
check_pair(const char *program, const Pair *pair)
{
  g_autoptr(Command) right =
      command_run(RUN "--scenario ./%s -n 3 --check memory -- %s right", program, pair->name);
  g_autoptr(Command) wrong =
      command_run(RUN "--scenario ./%s -n 3 --check memory -- %s wrong", program, pair->name);
  JsonArray *reports = list_of(wrong, pair->status == 0 ? "warnings" : "diagnostics");

  if (right->status != 0 || strstr(right->err, "warning") != NULL || wrong->status != pair->status)
    g_printerr("\n%s, right:\n%swrong:\n%s", pair->name, right->err, wrong->err);
  ASSERT_INT(right->status, 0);
  ASSERT_INT(json_array_get_length(list_of(right, "warnings")), 0);
  ASSERT_INT(wrong->status, pair->status);
  ASSERT_CONTAINS(wrong->err, pair->says);
  if (json_array_get_length(reports) == 0)
    CU_FAIL("nothing is reported")
  else
    ASSERT_CONTAINS(json_object_get_string_member(json_array_get_object_element(reports, 0),
                                                  pair->status == 0 ? "kind" : "rule"),
                    pair->kind);
}

static void
types_and_sizes_are_compared_with_the_partner_and_the_buffer(void)
{
  static const Pair pairs[] = {
      {"other_signature", 3, "type-mismatch", "element 2 of the message as MPI_LONG"},
      {"bytes_against_integers", 0, "type-mismatch", "sends it as MPI_BYTE"},
      {"global_of_other_type", 3, "type-mismatch",
       "byte 4 of the variable 'scratch' has the type int"},
      {"member_at_other_offset", 3, "type-mismatch", "byte 5 of the variable 'records'"},
      {"other_sign", 0, "type-mismatch", "the variable 'size'"},
      {"pointer_to_other_type", 0, "type-mismatch", "what 'values' points to"},
      {"short_block", 3, "buffer-size", "4..12003 of the allocated block, which has only 12000"},
      {"short_memory_of_mpi", 3, "buffer-size", "4..5 of the allocated block, which has only 5"},
      {"short_array_of_variable_length", 3, "buffer-size", "'all', which has only 8"},
      {"column_past_the_matrix", 3, "buffer-size", "56..159 of the variable 'matrix'"},
      {"window_past_its_array", 3, "buffer-size", "0..16 of the variable 'exposed'"},
      {"variables_joined_by_address", 3, "buffer-size", "0..7 of the variable 'second'"},
      {"line_that_has_grown", 3, "buffer-size", "which has only 2"},
  };

  build("type_pairs", "");
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
    check_pair("type_pairs", &pairs[i]);
}

static void
what_another_library_would_not_forgive_gets_a_warning(void)
{
  static const Pair pairs[] = {
      {"ring_of_sends", 0, "unsafe", "buffers the message; another would hang in the cycle"},
      {"ring_with_buffers", 0, "unsafe", "would wait in MPI_Wait for rank 1 to receive"},
      {"wildcard_takes_any_order", 0, "unsafe", "the cycle 1 -> 2 -> 0 -> 1"},
      {"root_leaves_early", 0, "unsafe", "this MPI_Bcast only because the library lets it leave"},
      {"send_across_a_fence", 0, "unsafe", "rank 1 would wait in MPI_Win_fence for rank 0"},
      {"start_before_post", 0, "unsafe", "does not wait for the post"},
      {"barrier_inside_locks", 0, "unsafe", "only if the library defers the lock"},
      {"shared_memory_without_sync", 0, "unsafe", "only a barrier or a message orders the two"},
      {"communicator_kept", 0, "leak", "never frees the new handle of this MPI_Comm_dup"},
      {"message_not_taken_back", 0, "leak", "never receives the message with tag 7"},
      {"other_thread", 0, "threads", "are not watched"},
      {"polled_byte", 3, "rma-race", "while rank 1 loads them"},
      {"persistent_receives_into_one_buffer", 3, "buffer-in-use", "receive buffer"},
  };

  build("lenient_pairs", "");
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
    check_pair("lenient_pairs", &pairs[i]);
}

/* The lines of the first site and of its callers. */
static char *
lines_of(JsonArray *diagnostics, guint index)
{
  JsonObject *site = json_array_get_object_element(
      json_object_get_array_member(json_array_get_object_element(diagnostics, index), "sites"), 0);
  JsonArray *callers = json_object_get_array_member(site, "callers");
  GString *lines = g_string_new(NULL);

  g_string_printf(lines, "%ld", json_object_get_int_member(site, "line"));
  for (guint i = 0; i < json_array_get_length(callers); i++)
    g_string_append_printf(
        lines, " %ld",
        json_object_get_int_member(json_array_get_object_element(callers, i), "line"));
  return g_string_free(lines, FALSE);
}

static void
a_site_has_its_callers_also_when_they_are_inlined(void)
{
  for (int optimises = FALSE; optimises <= TRUE; optimises++) {
    build("wrapped", optimises ? "-O2" : "-O0");
    g_autoptr(Command) command = command_run(RUN "--scenario ./wrapped -n 2");
    JsonArray *diagnostics = list_of(command, "diagnostics");
    CU_ASSERT_FATAL(json_array_get_length(diagnostics) == 2);
    g_autofree char *first = lines_of(diagnostics, 0);
    g_autofree char *second = lines_of(diagnostics, 1);
    CU_ASSERT_STRING_EQUAL(first, "10 16 25");
    CU_ASSERT_STRING_EQUAL(second, "10 26");
  }
}

static void
findings_are_suppressed_by_file_line_or_function(void)
{
  static const struct {
    const char *text;
    int suppressed;
  } files[] = {
      {"rma-race wrapped.c:10\n", 2},
      {"\xEF\xBB\xBF# ours\r\n\r\nRMA-RACE\tfirst_race  # known\r\n", 1},
      {"* checker/wr*.c:26", 1},
      {"rma-race\n", 2},
      {"rma-race rapped.c\nrma-sync wrapped.c\nrma-race put:11\n", 0},
  };

  build("wrapped", "");
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    scratch_write("known", files[i].text);
    g_autoptr(Command) command = command_run(RUN "--scenario ./wrapped -n 2 --suppress known");
    ASSERT_INT(json_object_get_int_member(command_result(command, 0), "suppressed"),
               files[i].suppressed);
    ASSERT_INT(json_array_get_length(list_of(command, "diagnostics")), 2 - files[i].suppressed);
    ASSERT_INT(command->status, files[i].suppressed == 2 ? 0 : 3);
    if (command->status != 0)
      ASSERT_CONTAINS(command->err, "give --suppress a file with the line: rma-race ");
  }

  scratch_write("known", "\nrma-rase wrapped.c\n");
  g_autoptr(Command) misspelt = command_run(RUN "--scenario ./wrapped -n 2 --suppress known");
  ASSERT_INT(misspelt->status, 2);
  ASSERT_CONTAINS(misspelt->err, "known:2: unknown rule 'rma-rase'");
}

TEST_MAIN(TEST(types_and_sizes_are_compared_with_the_partner_and_the_buffer),
          TEST(what_another_library_would_not_forgive_gets_a_warning),
          TEST(a_site_has_its_callers_also_when_they_are_inlined),
          TEST(findings_are_suppressed_by_file_line_or_function))
