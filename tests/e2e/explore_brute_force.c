/* --explore all against every interleaving of a small model of MPI, on random programs. Their
 * actions are those of tests/programs/explore/script.c. $EXPLORE_PROGRAMS asks for more. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RANKS 3
#define MOST 8
#define PROGRAMS 10

typedef struct {
  gint8 source; /* or -1 for any */
  gint8 value;  /* 0 until it is matched */
  gint8 is_blocking;
  gint8 is_over;
} Posted;

typedef struct {
  guint32 seen;
  gint8 at, is_inside, posted_count, cells[2];
  gint8 in_transit[RANKS]; /* from each rank */
  Posted posted[MOST];
} Rank;

typedef struct {
  Rank ranks[RANKS];
} State;

typedef struct {
  GString *scripts[RANKS];
  GHashTable *visited, *outcomes;
  GQueue pending;
  gboolean may_deadlock;
} Model;

static void
reach(Model *model, const State *state)
{
  GBytes *bytes = g_bytes_new(state, sizeof *state);

  if (g_hash_table_contains(model->visited, bytes)) {
    g_bytes_unref(bytes);
    return;
  }
  g_hash_table_add(model->visited, bytes);
  g_queue_push_tail(&model->pending, bytes);
}

static int
finish_action(Model *model, State next, int rank, int seen)
{
  next.ranks[rank].seen = next.ranks[rank].seen * 17 + seen;
  next.ranks[rank].at += 2;
  next.ranks[rank].is_inside = FALSE;
  reach(model, &next);
  return 1;
}

/* The receive that the sender's next message would go to, or -1. */
static int
first_receive(const Rank *rank, int sender)
{
  for (int i = 0; i < rank->posted_count; i++)
    if (rank->posted[i].value == 0 &&
        (rank->posted[i].source < 0 || rank->posted[i].source == sender))
      return i;
  return -1;
}

/* Each of these returns how many moves every library must be able to make. */
static int
match_messages(Model *model, const State *state, int rank)
{
  int moves = 0;

  for (int sender = 0; sender < RANKS; sender++) {
    const int receive = first_receive(&state->ranks[rank], sender);
    if (receive < 0 || state->ranks[rank].in_transit[sender] == 0)
      continue;
    State next = *state;
    next.ranks[rank].in_transit[sender]--;
    next.ranks[rank].posted[receive].value = (gint8) (sender + 1);
    reach(model, &next);
    moves++;
  }
  return moves;
}

static int
end_receives(Model *model, const State *state, int rank, gboolean is_blocking)
{
  int moves = 0;

  for (int i = 0, request = 0; i < state->ranks[rank].posted_count; i++) {
    State next = *state;
    Posted *posted = &next.ranks[rank].posted[i];
    if (posted->is_blocking == is_blocking && posted->value != 0 && !posted->is_over) {
      posted->is_over = TRUE;
      moves += finish_action(model, next, rank, posted->value + (is_blocking ? 0 : 4 * request));
    }
    request += !posted->is_blocking;
  }
  return moves;
}

static int
act(Model *model, const State *state, int rank, char action, int peer)
{
  State next = *state;
  Rank *own = &next.ranks[rank];

  if (action == 'x' || action == 'l') {
    next.ranks[peer].cells[action == 'l'] = (gint8) (rank + 1);
    return finish_action(model, next, rank, state->ranks[peer].cells[action == 'l']);
  }
  if (action == 'p') {
    for (int sender = 0; sender < RANKS; sender++)
      if (own->in_transit[sender] > 0 && first_receive(own, sender) < 0)
        finish_action(model, next, rank, sender + 1);
    return finish_action(model, next, rank, 0);
  }
  if (action == 'w' || (action == 'r' && own->is_inside))
    return end_receives(model, state, rank, action == 'r');
  /* A send may be buffered, but nothing may rest on that. */
  if (action == 's' && own->is_inside)
    return finish_action(model, next, rank, 0) && state->ranks[peer].in_transit[rank] == 0;
  if (action == 's')
    next.ranks[peer].in_transit[rank]++;
  else
    own->posted[own->posted_count++] = (Posted){(gint8) peer, 0, (gint8) (action == 'r'), FALSE};
  if (action == 'i')
    return finish_action(model, next, rank, 0);
  own->is_inside = TRUE;
  reach(model, &next);
  return 1;
}

static void
try_everything(Model *model)
{
  static const State start;

  reach(model, &start);
  for (GBytes *bytes; (bytes = g_queue_pop_head(&model->pending)) != NULL;) {
    const State *state = g_bytes_get_data(bytes, NULL);
    int moves = 0, ended = 0;
    for (int rank = 0; rank < RANKS; rank++) {
      const char *at = model->scripts[rank]->str + state->ranks[rank].at;
      moves += match_messages(model, state, rank);
      if (*at == '\0')
        ended++;
      else
        moves += act(model, state, rank, at[0], at[1] == '*' ? -1 : at[1] - '0');
    }
    if (ended == RANKS)
      g_hash_table_add(model->outcomes,
                       g_strdup_printf("%u %u %u", state->ranks[0].seen, state->ranks[1].seen,
                                       state->ranks[2].seen));
    model->may_deadlock |= moves == 0 && ended < RANKS;
  }
}

/* Each send is written together with its receive, so some execution ends. */
static void
write_program(Model *model, GRand *random)
{
  int waits[RANKS] = {0};
  gboolean has_probed[RANKS] = {FALSE};

  for (int i = 0; i < 6; i++) {
    const int rank = g_rand_int_range(random, 0, RANKS), kind = g_rand_int_range(random, 0, 9);
    const int sender = (rank + g_rand_int_range(random, 1, RANKS)) % RANKS;
    if (kind < 5) {
      g_string_append_printf(model->scripts[sender], "s%d", rank);
      g_string_append_printf(model->scripts[rank], "%c%c", kind < 3 ? 'r' : 'i',
                             g_rand_int_range(random, 0, 5) > 0 ? '*' : '0' + sender);
      waits[rank] += kind >= 3;
    } else if (kind < 8 || has_probed[rank]) {
      g_string_append_printf(model->scripts[rank], "%c0", kind == 5 ? 'x' : 'l');
    } else {
      g_string_append(model->scripts[rank], "p*");
      has_probed[rank] = TRUE;
    }
  }
  for (int rank = 0; rank < RANKS; rank++)
    while (waits[rank]-- > 0)
      g_string_append(model->scripts[rank], "w*");
}

static char *
sorted_lines(GHashTable *set)
{
  g_autofree char **lines = (char **) g_hash_table_get_keys_as_array(set, NULL);
  g_autoptr(GList) sorted = NULL;
  GString *text = g_string_new(NULL);

  for (char **line = lines; *line != NULL; line++)
    sorted = g_list_insert_sorted(sorted, *line, (GCompareFunc) strcmp);
  for (const GList *line = sorted; line != NULL; line = line->next)
    g_string_append_printf(text, "%s\n", (const char *) line->data);
  return g_string_free(text, FALSE);
}

static void
compare(const Model *model)
{
  g_autofree char *program = g_strdup_printf("'%s' '%s' '%s'", model->scripts[0]->str,
                                             model->scripts[1]->str, model->scripts[2]->str);
  g_autoptr(Command) command =
      command_run("rm -f outcomes; simulate --platform star:3 --jobs 1 --explore all --scenario "
                  "\"$SOURCE/tests/programs/explore/script.c\" -- %s && LC_ALL=C sort -u outcomes",
                  program);
  g_autofree char *outcomes = sorted_lines(model->outcomes);
  const gboolean agrees =
      model->may_deadlock
          ? command->status == 3 && strstr(command->err, "deadlock") != NULL
          : g_str_equal(command->out, outcomes) && strstr(command->err, "\ncomplete: ") != NULL;

  if (!agrees)
    g_printerr("%s should give\n%sbut gives\n%s%s", program,
               model->may_deadlock ? "a deadlock\n" : outcomes, command->out, command->err);
  CU_ASSERT(agrees);
}

static void
random_programs_have_the_outcomes_of_every_interleaving(void)
{
  const char *asked = g_getenv("EXPLORE_PROGRAMS");
  const guint count = asked != NULL ? (guint) g_ascii_strtoull(asked, NULL, 10) : PROGRAMS;
  guint deadlocks = 0, with_choices = 0;

  for (guint seed = 1; seed <= count; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GHashTable) visited =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
    g_autoptr(GHashTable) outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Model model = {.visited = visited, .outcomes = outcomes};

    for (int rank = 0; rank < RANKS; rank++)
      model.scripts[rank] = g_string_new(NULL);
    write_program(&model, random);
    try_everything(&model);
    compare(&model);
    deadlocks += model.may_deadlock;
    with_choices += !model.may_deadlock && g_hash_table_size(outcomes) > 1;
    for (int rank = 0; rank < RANKS; rank++)
      g_string_free(model.scripts[rank], TRUE);
  }
  g_print("%u programs: %u may deadlock, %u others have several outcomes\n", count, deadlocks,
          with_choices);
  CU_ASSERT(deadlocks > 0 && with_choices > 0);
}

TEST_MAIN(TEST(random_programs_have_the_outcomes_of_every_interleaving))
