/* MPI's matching rules: the oldest posted receive for a message, and the oldest message for a
 * receive, each in constant time whatever the wildcards. */
#pragma once

#include "sim/runtime/match_table.h"

/* Which parts of an envelope are P2P_ANY. */
enum {
  WILD_SOURCE = 1,
  WILD_TAG = 2,
  PATTERN_COUNT = 4,
};

/* What the first packet of a message says. */
typedef struct {
  ArrivalInfo info;
  Send *send;         /* the sender's, to name in a reply; NULL if it wants none */
  gboolean announced; /* a rendezvous: the data is still with the sender */
  gsize abridged;     /* as in its packet */
} Offered;

struct Arrival {
  MatchLink link;              /* under its own envelope */
  struct WildLink *wild_links; /* under each pattern of wildcards, once the rank uses any */
  GList by_age;
  Offered offered;
  Time stored_at; /* when all of it has been taken in */
  gboolean has_data;
  char data[];
};

/* Frees the messages that were never received. */
void matcher_clear(Matcher *matcher);

void matcher_post(Matcher *matcher, Receive *receive);
/* FALSE if the receive is not posted. */
gboolean matcher_withdraw(Matcher *matcher, Receive *receive);
/* Removes and returns the receive that a message matches, or NULL. */
Receive *matcher_take_receive(Matcher *matcher, const Envelope *envelope);

void matcher_keep(Matcher *matcher, Arrival *arrival);
Arrival *matcher_find(Matcher *matcher, const Envelope *pattern);
Arrival *matcher_find_send(Matcher *matcher, const Envelope *envelope, OpId send_op);
void matcher_remove(Matcher *matcher, Arrival *arrival);
