#include "sim/runtime/p2p.h"
#include "tests/support/loopback.h"
#include "tests/support/suite.h"

#define RANKS 4
#define MESSAGES 300

typedef struct {
  Loopback *loopback;
  Process *ranks[RANKS];
} World;

static int sends_done, receives_done;

static World
world_new(void)
{
  static const Launch launch;
  World world = {.loopback = loopback_new(RANKS, NULL)};

  for (int rank = 0; rank < RANKS; rank++)
    world.ranks[rank] = process_new(loopback_endpoint(world.loopback, rank), &launch);
  sends_done = receives_done = 0;
  return world;
}

static void
world_clear(World *world)
{
  for (int rank = 0; rank < RANKS; rank++)
    process_free(world->ranks[rank]);
  loopback_free(world->loopback);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, world_clear)

static void
count_send(G_GNUC_UNUSED Send *send)
{
  sends_done++;
}

static void
count_receive(G_GNUC_UNUSED Receive *receive)
{
  receives_done++;
}

static guint64
packets_for(gsize length, gboolean synchronous)
{
  g_auto(World) world = world_new();
  g_autofree char *out = g_strnfill(length, 'x');
  g_autofree char *in = g_malloc0(length + 1);
  Send send = {
      .target = 1, .synchronous = synchronous, .data = out, .length = length, .done = count_send};
  Receive receive = {.data = in, .length = length, .done = count_receive};

  p2p_send(world.ranks[0], &send);
  loopback_run(world.loopback);
  ASSERT_INT(sends_done, !synchronous && length <= 16384);
  p2p_receive(world.ranks[1], &receive);
  loopback_run(world.loopback);
  ASSERT_INT(sends_done + receives_done, 2);
  CU_ASSERT_STRING_EQUAL(in, out);
  return loopback_packets(world.loopback);
}

static void
protocols_send_their_packets(void)
{
  ASSERT_INT(packets_for(16384, FALSE), 1);
  ASSERT_INT(packets_for(16384, TRUE), 2);
  ASSERT_INT(packets_for(16385, FALSE), 3);
}

static gboolean
admits(Envelope pattern, Envelope message)
{
  return (pattern.source == P2P_ANY || pattern.source == message.source) &&
         (pattern.tag == P2P_ANY || pattern.tag == message.tag);
}

/* The standard's rule, by search: the oldest unmatched partner. */
static void
match_by_search(const Envelope *patterns, const Send *sends, int *partner, int receives, int sent)
{
  gboolean taken[MESSAGES] = {0};

  for (int r = 0; r < receives; r++)
    if (partner[r] >= 0)
      taken[partner[r]] = TRUE;
  for (int r = 0; r < receives; r++)
    for (int s = 0; s < sent && partner[r] < 0; s++)
      if (!taken[s] && admits(patterns[r], sends[s].envelope)) {
        partner[r] = s;
        taken[s] = TRUE;
      }
}

static void
matching_follows_the_standard_under_wildcards(void)
{
  g_auto(World) world = world_new();
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  static Send sends[MESSAGES];
  static Receive receives[MESSAGES];
  Envelope patterns[MESSAGES];
  int ids[MESSAGES], got[MESSAGES], expected[MESSAGES];
  int sent = 0, posted = 0;

  while (sent < MESSAGES && posted < MESSAGES) {
    if (g_rand_boolean(random)) {
      const Envelope envelope = {0, g_rand_int_range(random, 0, 5),
                                 g_rand_int_range(random, 0, RANKS)};
      ids[sent] = sent;
      sends[sent] = (Send){
          .envelope = envelope, .data = &ids[sent], .length = sizeof(int), .done = count_send};
      p2p_send(world.ranks[envelope.source], &sends[sent++]);
      loopback_run(world.loopback);
    } else {
      patterns[posted] =
          (Envelope){0, g_rand_int_range(random, -1, 5), g_rand_int_range(random, -1, RANKS)};
      got[posted] = expected[posted] = -1;
      receives[posted] = (Receive){.link.envelope = patterns[posted],
                                   .data = &got[posted],
                                   .length = sizeof(int),
                                   .done = count_receive};
      p2p_receive(world.ranks[0], &receives[posted++]);
    }
    match_by_search(patterns, sends, expected, posted, sent);
  }
  CU_ASSERT(receives_done > MESSAGES / 2);
  for (int r = 0; r < posted; r++)
    ASSERT_INT(got[r], expected[r]);
}

static void
a_long_message_is_cut_to_its_receive(void)
{
  g_auto(World) world = world_new();
  char in[] = "....";
  Send send = {.target = 1, .data = "abcd", .length = 4, .done = count_send};
  Receive receive = {.data = in, .length = 2, .done = count_receive};

  p2p_receive(world.ranks[1], &receive);
  p2p_send(world.ranks[0], &send);
  loopback_run(world.loopback);
  CU_ASSERT_STRING_EQUAL(in, "ab..");
  ASSERT_INT(receive.length, 4);
}

static void
an_unmatched_send_can_be_cancelled(void)
{
  g_auto(World) world = world_new();
  Send send = {.target = 1, .synchronous = TRUE, .done = count_send};

  endpoint_begin_op(world.ranks[0]->endpoint);
  p2p_send(world.ranks[0], &send);
  Send recall = send;
  p2p_cancel_send(world.ranks[0], &recall);
  loopback_run(world.loopback);
  CU_ASSERT(sends_done == 2 && recall.cancelled);
  CU_ASSERT_PTR_NULL(p2p_probe(world.ranks[1], (Envelope){0, P2P_ANY, P2P_ANY}));
}

TEST_MAIN(TEST(protocols_send_their_packets), TEST(matching_follows_the_standard_under_wildcards),
          TEST(a_long_message_is_cut_to_its_receive), TEST(an_unmatched_send_can_be_cancelled))
