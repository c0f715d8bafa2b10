/* Writing a lock or fence protocol for Fencepost. docs/writing-a-protocol.md is the guide.
 *
 * The library moves the program's puts, gets and accumulates. A protocol decides when they may go,
 * and when an epoch is over. Each rank runs it once for each window; ranks are the window's.
 *
 * The functions that stand for an MPI call may block. Handlers, whose names begin with on_, run
 * when the rank makes progress, one at a time, and must not. All ranks share one copy of the file,
 * so keep state in proto_state and proto_peer_state, never in a static variable. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One rank's instance of a protocol, on one window. */
typedef struct Proto Proto;

/* ---- The rank ---- */

int proto_rank(const Proto *proto);
int proto_size(const Proto *proto);
/* Equal for the ranks of one host. */
int proto_host(Proto *proto, int rank);
/* In picoseconds. */
int64_t proto_now(const Proto *proto);

/* Of one that the protocol declares; a time in seconds. */
double proto_parameter(const Proto *proto, const char *name);

/* Both start zeroed and last as long as the window. The second is what this rank remembers about
 * `rank`; it takes memory only once it is asked for. */
void *proto_state(Proto *proto);
void *proto_peer_state(Proto *proto, int rank);

/* Blocks until a handler has set the flag. */
void proto_wait(Proto *proto, const bool *flag);
/* Handles the packets that have come, at the cost of host.poll. Counts as blocking. */
void proto_poll(Proto *proto);
/* Blocks for rma.backoff, doubled for each earlier failure in a row. */
void proto_back_off(Proto *proto, int64_t failures);

/* ---- Packets, which the receiver's CPU handles ---- */

typedef struct {
  const char *label; /* static, for timelines */
  int kind;          /* this and the values are the protocol's own */
  int64_t values[2];
} ProtoPacket;

/* Packets from one rank to another keep their order. One to the rank itself costs nothing, and is
 * handled within this call. */
void proto_send(Proto *proto, int rank, ProtoPacket packet);

/* ---- Atomics, which the receiver's NIC performs ---- */

/* Each rank has so many words, zero at first. */
#define PROTO_WORDS 4

typedef struct {
  int rank, word;
  const char *label;
  uint64_t (*apply)(uint64_t word, uint64_t operand); /* gives the new value; NULL only reads */
  uint64_t operand;
} ProtoAtomic;

uint64_t proto_add(uint64_t word, uint64_t operand);
uint64_t proto_set_if_zero(uint64_t word, uint64_t operand);

/* An atomic under way. It must stay in place until it is done. */
typedef struct {
  uint64_t old;
  bool done;
} ProtoFetch;

/* Atomics from one rank to another keep their order. With no `fetch` there is no reply. */
void proto_start(Proto *proto, ProtoAtomic atomic, ProtoFetch *fetch);
/* Blocks for the reply, and returns the old value. */
uint64_t proto_fetch(Proto *proto, ProtoAtomic atomic);

/* ---- The program's operations ---- */

#define PROTO_ALL (-1)

/* Blocks until the operations on the target, or on PROTO_ALL, are complete at both ends. */
void proto_flush(Proto *proto, int target);
/* Whether they are so already. */
bool proto_is_flushed(Proto *proto, int target);

/* ---- Locks ---- */

/* This rank has the lock now, so its operations may go. */
void proto_acquired(Proto *proto, int target);
/* It gives the lock up now. Call this before any other rank can learn of that. */
void proto_released(Proto *proto, int target);

/* A lock that its target's CPU grants may use the next four instead. Their packets can travel on
 * the program's operations, and the library calls the two above. */

typedef struct ProtoRequest {
  int origin;
  bool exclusive;
  bool of_lock_all; /* then `since` is when that call was made */
  int64_t since;
  struct ProtoRequest *next; /* for the protocol's queue */
} ProtoRequest;

/* Leads to on_request at the target. With PROTO_PIGGYBACKS it travels on the first operation that
 * is waiting for the lock, if that can carry it. */
void proto_request(Proto *proto, int target);
/* Leads to on_release once the operations are complete. MPI_Win_unlock waits for their flush. */
void proto_release(Proto *proto, int target);
/* A copy that lasts beyond on_request, until it is granted. */
ProtoRequest *proto_keep(Proto *proto, const ProtoRequest *request);
/* A request that carries its release leads to on_release within this call. */
void proto_grant(Proto *proto, const ProtoRequest *request);

/* MPI leaves the order of waiting requests open. This is how many picoseconds after its arrival one
 * is to count as having come: 0, unless --seed or --explore tries other orders. */
int64_t proto_setback(Proto *proto);

/* ---- Fences ---- */

/* Whether this rank gave its fence MPI_MODE_NOSTORE or MPI_MODE_NOPUT. */
typedef enum {
  PROTO_NOSTORE = 1 << 0,
  PROTO_NOPUT = 1 << 1,
} ProtoAssertion;
bool proto_asserts(Proto *proto, ProtoAssertion assertion);

/* Of all the window's ranks. The first blocks; the second has a handler called at its end. */
void proto_barrier(Proto *proto);
void proto_start_barrier(Proto *proto, void (*on_over)(Proto *proto));

/* Between these two, operations that this rank issues do not leave it. */
void proto_hold(Proto *proto);
void proto_resume(Proto *proto);

/* A fence can count messages instead of flushing them. All three block. */

typedef struct {
  int rank;
  uint32_t count;
} ProtoCount;

/* Sends all of the epoch's operations, and completes those that go by RDMA. Returns how many
 * messages went to each of `*length` targets, in memory that lasts until the fence returns. */
const ProtoCount *proto_issue_all(Proto *proto, size_t *length);
/* A reduce-scatter: returns the sum of the counts that all ranks give for this one. */
uint32_t proto_sum(Proto *proto, const ProtoCount *counts, size_t length);
/* Until so many of the epoch's messages are applied here, and this rank's buffers are free. */
void proto_await_messages(Proto *proto, uint32_t count);

/* ---- Declaring a protocol ---- */

typedef enum {
  /* `lock` never blocks. Without `lock_all`, such an epoch then locks each target when it is first
   * used, and otherwise locks them all at once, in the order of their ranks. */
  PROTO_NONBLOCKING = 1 << 0,
  /* proto_request and proto_release travel on operations where they can. */
  PROTO_PIGGYBACKS = 1 << 1,
  /* While a rank's fence closes an epoch, messages from ranks that have left that fence wait. */
  PROTO_DEFERS_NEXT_EPOCH = 1 << 2,
} ProtoCapabilities;

/* In the file mine.c, {"batch", "8", "..."} is the setting mine.batch. The default tells its type:
 * "8" is an integer that is not negative, "0.5" a real, "100ns" a time, "4KiB" bytes. */
typedef struct {
  const char *name, *initial, *help;
} ProtoParameter;

#define PROTO_MAX_PARAMETERS 8

typedef struct {
  unsigned capabilities;
  ProtoParameter parameters[PROTO_MAX_PARAMETERS];
  size_t state_size, peer_state_size;
  void (*on_packet)(Proto *proto, int source, const ProtoPacket *packet);

  /* A lock. `lock` may return before it is acquired; operations then wait. `unlock` must complete
   * them. Neither is called under MPI_MODE_NOCHECK. */
  void (*lock)(Proto *proto, int target, bool exclusive);
  void (*unlock)(Proto *proto, int target, bool exclusive);
  /* May be NULL. `lock_all` blocks until it has all targets. `unlock_all` follows a flush. */
  void (*lock_all)(Proto *proto);
  void (*unlock_all)(Proto *proto);
  /* May be NULL; needs PROTO_NONBLOCKING. Puts `lock` off until the program needs its operations
   * done, or this returns false for those that wait. */
  bool (*can_wait)(size_t operations, bool first_can_carry_request);
  void (*on_request)(Proto *proto, const ProtoRequest *request);
  void (*on_release)(Proto *proto, int origin, bool exclusive);

  /* A fence. It ends an epoch unless all ranks assert MPI_MODE_NOPRECEDE, and begins one unless
   * they assert MPI_MODE_NOSUCCEED. It is not called to do neither. */
  void (*fence)(Proto *proto, bool closes, bool opens);
} Protocol;

/* A user's file defines one of these, or both. */
extern const Protocol fencepost_lock, fencepost_fence;
