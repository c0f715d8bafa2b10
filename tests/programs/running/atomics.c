/* Instrumentation replaces atomics and string functions, which must still do their work. */
#include <assert.h>
#include <mpi.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static atomic_long counter;
static atomic_char byte;

int
main(int argc, char **argv)
{
  char text[16];
  long expected = 1;
  MPI_Init(&argc, &argv);

  atomic_store(&counter, 40);
  assert(atomic_fetch_add(&counter, 2) == 40);
  assert(!atomic_compare_exchange_strong(&counter, &expected, 0) && expected == 42);
  assert(atomic_compare_exchange_strong(&counter, &expected, 6));
  assert(atomic_fetch_xor(&counter, 3) == 6 && atomic_load(&counter) == 5);
  assert(atomic_exchange(&byte, -3) == 0 && byte == -3);
  atomic_thread_fence(memory_order_seq_cst);

  memset(text, 'x', sizeof text);
  strncat(strcat(strcpy(text, "a"), "bc"), "defg", 2);
  assert(strlen(text) == 5 && strcmp(text, "abcde") == 0);
  assert(strcmp(text, "abd") < 0 && strncmp(text, "abd", 2) == 0 && strcmp(text, "ab") > 0);
  assert(snprintf(text, 3, "%d", 1234) == 4 && memcmp(text, "12", 3) == 0);
  MPI_Finalize();
  return 0;
}
