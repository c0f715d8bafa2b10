/* A protocol's instance, and the part of fencepost/protocol.h that locks and fences share. */
#pragma once

#include "sim/rma_protocols/target.h"

#define ASKED_FOR_HOST (1 << 8)

struct Proto {
  Window *window;
  const Protocol *protocol;
  int first_word;
  int handlers; /* that are running */
  Site site;    /* where the MPI call under way blocked last, or NULL */
  /* Once this is used up, the call under way is taken to repeat an attempt that fails. */
  gint64 first_attempts;
  gint64 polls;       /* in that call */
  GQueue kept;        /* blocks that begin with their link: lock requests, running barriers */
  guint assertions;   /* of a fence: ProtoAssertions */
  guint asked_for;    /* those, and ASKED_FOR_HOST: the verifier varies nothing else */
  ProtoCount *counts; /* of a fence: from proto_issue_all */
  max_align_t state[];
};

Proto *proto_new(Window *window, const Protocol *protocol, int first_word);
void proto_free(Proto *proto);

/* Calls a function of the protocol that stands for an MPI call. */
#define PROTO_CALL(proto, function, ...)                                                           \
  (proto_begin_call(proto), (proto)->protocol->function(__VA_ARGS__), (proto)->site = NULL)
void proto_begin_call(Proto *proto);

/* Evaluates a call of the protocol that must not block. */
#define PROTO_HANDLE(proto, call) ((proto)->handlers++, (call), (proto)->handlers--)

/* Ends the run like a failed assertion, so that the report names the protocol's line. */
G_NORETURN void proto_misuse(const char *function, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define PROTO_REQUIRE(condition, ...)                                                              \
  (G_LIKELY(condition) ? (void) 0 : proto_misuse(__func__, __VA_ARGS__))
#define PROTO_REQUIRE_RANK(proto, rank)                                                            \
  PROTO_REQUIRE((rank) >= 0 && (rank) < proto_size(proto), "the window has no rank %d", rank)
/* Begins each function that blocks. */
#define PROTO_BLOCKS(proto)                                                                        \
  (PROTO_REQUIRE((proto)->handlers == 0,                                                           \
                 "it blocks, which a handler or a nonblocking lock must not"),                     \
   (proto)->site = __builtin_return_address(0))
