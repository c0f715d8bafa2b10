#include "tests/support/child.h"

#include "tests/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

void
in_child(void (*body)(gconstpointer data), gconstpointer data)
{
  const unsigned earlier_failures = CU_get_number_of_failures();
  int status = -1;

  fflush(NULL);
  const pid_t child = fork();
  if (child == 0) {
    /* A fatal assertion would jump back into the parent's list of cases. */
    CU_get_current_test()->pJumpBuf = NULL;
    body(data);
    unsigned index = 0;
    for (CU_pFailureRecord failure = CU_get_failure_list(); failure; failure = failure->pNext)
      if (index++ >= earlier_failures && index <= earlier_failures + 10)
        g_printerr("%s:%u: %s\n", failure->strFileName, failure->uiLineNumber,
                   failure->strCondition);
    _exit(index > earlier_failures);
  }
  waitpid(child, &status, 0);
  ASSERT_INT(status, 0);
}
