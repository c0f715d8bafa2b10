#include "sim/check/rules.h"

static const RuleInfo rules[RULE_COUNT] = {
    [RULE_RMA_SYNC] = {"rma-sync",
                       "a one-sided call is made in an epoch that does not allow it, or in none",
                       "open an epoch to the target first, and close it with the matching call"},
    [RULE_RMA_ASSERT] = {"rma-assert",
                         "an assertion or info key is false, or only some of the ranks give it",
                         "remove the assertion, or make it true on every rank that it concerns"},
    [RULE_RMA_RANGE] = {"rma-range", "an operation reaches outside the target's window",
                        "check the target rank, and the displacement against the target's size "
                        "and unit"},
    [RULE_RMA_RACE] = {"rma-race",
                       "two accesses to the same bytes conflict, and no synchronisation orders "
                       "them",
                       "complete the first access, and synchronise, before the second begins"},
    [RULE_ACCUMULATE_OPS] = {"accumulate-ops",
                             "concurrent accumulates to the same bytes differ in op or datatype",
                             "use one op and one datatype, or put the calls in separate epochs"},
    [RULE_BUFFER_IN_USE] = {"buffer-in-use",
                            "a buffer or count array is touched while its operation is pending",
                            "complete the operation first, or use another buffer"},
    [RULE_COLLECTIVE_MISMATCH] = {"collective-mismatch",
                                  "ranks disagree on a collective's order, root, op or type "
                                  "signature",
                                  "make the same collective calls in the same order on every rank "
                                  "of the communicator"},
    [RULE_REQUEST_MISUSE] = {"request-misuse",
                             "a request is never completed, or is freed, cancelled or started "
                             "where MPI forbids it",
                             "complete every request with a call of the Wait or Test family"},
    [RULE_DEADLOCK] = {"deadlock", "every rank that has not ended waits for what cannot come",
                       "give each of these calls its counterpart on the other ranks, in an order "
                       "that lets one of them finish first"},
    [RULE_ARGUMENT] = {"argument", "an argument of a call is not valid",
                       "correct the argument, or set MPI_ERRORS_RETURN to handle the error"},
    [RULE_TYPE_MISMATCH] =
        {"type-mismatch",
         "a datatype differs from that of the matching call, or from the buffer's C type",
         "give the datatype of the buffer's C type, or MPI_BYTE for raw bytes"},
    [RULE_BUFFER_SIZE] =
        {"buffer-size", "a buffer or a window runs past the end of its variable or allocated block",
         "make the buffer larger, or correct the count or the datatype"},
};

const RuleInfo *
rule_info(Rule rule)
{
  g_assert(rule < RULE_COUNT);
  return &rules[rule];
}
