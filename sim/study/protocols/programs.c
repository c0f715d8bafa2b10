#include "sim/study/protocols/programs.h"

#include "sim/rma_protocols/access.h"
#include "sim/rma_protocols/sync.h"

#define FENCES "|<>-"
#define RANDOM_PROGRAMS 24

/* ---- Running a script ---- */

typedef struct {
  char letter;
  SyncKind kind;
  const char *call, *text;
} Word;

static const Word words[] = {
    {'X', SYNC_LOCK, "MPI_Win_lock", "exclusive lock"},
    {'S', SYNC_LOCK, "MPI_Win_lock", "shared lock"},
    {'U', SYNC_UNLOCK, "MPI_Win_unlock", "unlock"},
    {'A', SYNC_LOCK_ALL, "MPI_Win_lock_all", "lock_all"},
    {'Z', SYNC_UNLOCK_ALL, "MPI_Win_unlock_all", "unlock_all"},
    {'F', SYNC_FLUSH, "MPI_Win_flush", "flush"},
    {'P', 0, "MPI_Put", "put"},
    {'G', 0, "MPI_Get", "get"},
    {'w', 0, NULL, "work"},
    {'m', 0, "MPI_Barrier", "barrier"},
    {'\0', SYNC_FENCE, "MPI_Win_fence", "fence"},
};

static const Word *
word_at(const char *at)
{
  const Word *word = words;
  while (word->letter != '\0' && word->letter != *at)
    word++;
  return word;
}

static int
target_at(const char *at)
{
  return g_ascii_isdigit(at[1]) ? (int) g_ascii_strtoll(at + 1, NULL, 10) : SYNC_ALL_TARGETS;
}

static const char *
next_word(const char *at)
{
  return at + 1 + strspn(at + 1, G_CSET_DIGITS " ");
}

static int
fences_before(const char *script, const char *end)
{
  int count = 0;
  for (; script < end; script++)
    count += strchr(FENCES, *script) != NULL;
  return count;
}

static gboolean
is_put_to(const TestProgram *program, int rank, int epoch)
{
  for (char **script = program->scripts; *script != NULL; script++)
    for (const char *put = strchr(*script, 'P'); put != NULL; put = strchr(put + 1, 'P'))
      if (target_at(put) == rank && fences_before(*script, put) == epoch)
        return TRUE;
  return FALSE;
}

static int
assertions_at(const ProgramRun *run, int rank, const char *at)
{
  const guint given = run->assertions[rank];

  if (word_at(at)->letter != '\0')
    return 0;
  return (*at == '<' || *at == '-' ? MPI_MODE_NOPRECEDE : 0) |
         (*at == '>' || *at == '-' ? MPI_MODE_NOSUCCEED : 0) |
         (given & PROTO_NOSTORE ? MPI_MODE_NOSTORE : 0) |
         (given & PROTO_NOPUT &&
                  !is_put_to(run->program, rank, fences_before(run->program->scripts[rank], at + 1))
              ? MPI_MODE_NOPUT
              : 0);
}

static void
make_call(Window *window, ProgramRun *run, const char *at)
{
  const int rank = window->comm->rank;
  const TypedBuffer buffer = {&run->buffer, sizeof run->buffer, datatype_predefined(MPI_BYTE)};
  RmaCall access = {.kind = *at == 'P' ? RMA_PUT : RMA_GET,
                    .rank = target_at(at),
                    .target_count = buffer.count,
                    .target_type = buffer.type};
  const Sync sync = {word_at(at)->kind, assertions_at(run, rank, at), target_at(at), *at == 'X',
                     NULL};
  int error = MPI_SUCCESS;

  *(*at == 'P' ? &access.origin : &access.result) = buffer;
  if (*at == 'm')
    window_barrier(window);
  else
    error = *at == 'P' || *at == 'G' ? window_access(window, &access, NULL)
                                     : window_synchronise(window, &sync);
  g_assert(error == MPI_SUCCESS);
  if (window->epoch.access <= ACCESS_MAYBE_FENCE && window->targets.locally_incomplete > 0 &&
      run->hasty_rank < 0)
    run->hasty_rank = rank;
}

void
program_run_rank(Window *window, gpointer data)
{
  ProgramRun *run = data;

  for (const char *at = run->program->scripts[window->comm->rank]; *at != '\0';
       at = next_word(at)) {
    if (*at == 'w') {
      transport_compute(window->endpoint, 0);
      continue;
    }
    transport_enter(window->endpoint, word_at(at)->call, NULL);
    make_call(window, run, at);
    transport_leave(window->endpoint);
  }
}

char *
program_describe_rank(const ProgramRun *run, int rank)
{
  static const struct {
    int mode;
    const char *name;
  } modes[] = {{MPI_MODE_NOPRECEDE, " NOPRECEDE"},
               {MPI_MODE_NOSUCCEED, " NOSUCCEED"},
               {MPI_MODE_NOSTORE, " NOSTORE"},
               {MPI_MODE_NOPUT, " NOPUT"}};
  GString *text = g_string_new(NULL);

  for (const char *at = run->program->scripts[rank]; *at != '\0'; at = next_word(at)) {
    g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", word_at(at)->text);
    if (target_at(at) >= 0)
      g_string_append_printf(text, " %d", target_at(at));
    for (gsize i = 0; i < G_N_ELEMENTS(modes); i++)
      g_string_append(text, assertions_at(run, rank, at) & modes[i].mode ? modes[i].name : "");
  }
  g_string_append(text, text->len == 0 ? "only makes progress" : "");
  return g_string_free(text, FALSE);
}

/* ---- Sets of programs ---- */

static const char *const transfers[] = {"message", "rdma"};

static void
program_free(gpointer program)
{
  g_strfreev(((TestProgram *) program)->scripts);
  g_free(program);
}

/* The scripts are parted by slashes. */
G_GNUC_PRINTF(4, 5)
static void
add_program(GPtrArray *programs, const char *transfer, int free_retries, const char *format, ...)
{
  TestProgram *program = g_new(TestProgram, 1);
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  *program = (TestProgram){0, g_strsplit(text, "/", -1), transfer, free_retries};
  while (program->scripts[program->ranks] != NULL)
    g_strstrip(program->scripts[program->ranks++]);
  g_ptr_array_add(programs, program);
}

/* ---- Locks ---- */

/* One epoch of each kind on rank 0. A rank that locks itself must give the others a chance. */
static const char *const epochs[] = {"X0 P0 U0", "S0 G0 U0", "A P0 Z"};
static const char *const slow_epochs[] = {"X0 P0 w U0", "S0 G0 w U0", "A P0 w Z"};
#define KINDS ((int) G_N_ELEMENTS(epochs))

static void
add_locks_of_two(GPtrArray *programs, const char *transfer)
{
  static const char *const special[] = {
      "X1 P1 w U1 / X1 P1 w U1",        "S1 G1 w U1 / X1 P1 w U1",       "X1 P1 w U1 / A P1 w Z",
      "X0 w U0 / X0 U0 S0 U0",          "X0 w U0 / X0 P0 G0 F0 P0 U0",   "X0 w U0 / S0 P0 w P0 U0",
      "X0 F0 X1 P1 U0 U1 / X1 P1 w U1", "X0 F0 X1 P1 U1 U0 / A P0 P1 Z", "X1 P1 U1 / X0 P0 U0",
      "S0 F0 m U0 / S0 G0 F0 m U0",     "A G1 F1 m Z / A G0 F0 m Z",     "S0 F0 m U0 / A G0 F0 m Z",
      "X0 F0 m U0 / X1 F1 m U1",
  };

  for (int i = 0; i < KINDS * KINDS; i++)
    add_program(programs, transfer, 2, "%s / %s", slow_epochs[i / KINDS], slow_epochs[i % KINDS]);
  for (gsize i = 0; i < G_N_ELEMENTS(special); i++)
    add_program(programs, transfer, 1, "%s", special[i]);
  /* What one epoch leaves behind shows in the next. */
  for (int i = 0; i < KINDS * KINDS * KINDS; i++)
    add_program(programs, transfer, 1, "%s / %s %s", slow_epochs[i % KINDS],
                epochs[i / KINDS % KINDS], epochs[i / KINDS / KINDS]);
}

/* Ranks 1 and 2 have like roles, so each pair of kinds comes once. One lock_all at a time keeps the
 * orders few where that locks every rank in turn. */
static void
add_locks_of_three(GPtrArray *programs)
{
  static const int pairs[][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}};

  for (gsize i = 0; i < 2 * G_N_ELEMENTS(pairs); i++)
    add_program(programs, transfers[i % 2], 1, "/ %s / %s", epochs[pairs[i / 2][0]],
                epochs[pairs[i / 2][1]]);
  add_program(programs, "rdma", 0, "S0 F0 m U0 / S0 F0 m U0 / S0 F0 m U0");
  for (int own = 0; own < KINDS; own++)
    for (gsize i = 0; i < G_N_ELEMENTS(pairs) && !(own == 2 && pairs[i][1] == 2); i++)
      add_program(programs, "rdma", 0, "%s / %s / %s", slow_epochs[own], epochs[pairs[i][0]],
                  epochs[pairs[i][1]]);
}

/* Two targets, so that ranks contend. */
static void
append_random_epoch(GString *script, GRand *random, int ranks)
{
  const char mode = "XXXSSA"[g_rand_int_range(random, 0, 6)];
  const int target = g_rand_boolean(random) ? 0 : ranks - 1;

  g_string_append_printf(script, mode == 'A' ? " %c" : " %c%d", mode, target);
  for (int left = g_rand_int_range(random, 0, 5); left > 0; left--) {
    const char word = "PPGFw"[g_rand_int_range(random, 0, 5)];
    g_string_append_printf(script, word == 'w' ? " %c" : " %c%d", word,
                           mode == 'A' && g_rand_boolean(random) ? ranks - 1 - target : target);
  }
  g_string_append_printf(script, mode == 'A' ? " Z" : " U%d", target);
}

GPtrArray *
lock_programs_new(int ranks)
{
  GPtrArray *programs = g_ptr_array_new_with_free_func(program_free);
  g_autoptr(GRand) random = g_rand_new_with_seed(ranks);

  for (int i = 0; ranks == 2 && i < 2; i++)
    add_locks_of_two(programs, transfers[i]);
  if (ranks == 3)
    add_locks_of_three(programs);
  for (int i = 0; ranks > PROGRAMS_EXHAUSTIVE_RANKS && i < RANDOM_PROGRAMS; i++) {
    g_autoptr(GString) scripts = g_string_new(NULL);
    for (int epoch = 0; epoch < 3 * ranks; epoch++) {
      g_string_append(scripts, epoch > 0 && epoch % 3 == 0 ? "/" : "");
      append_random_epoch(scripts, random, ranks);
    }
    add_program(programs, transfers[i % 2], 2, "%s", scripts->str);
  }
  return programs;
}

/* ---- Fences ---- */

/* What may stand before the first epoch, between two, and after the last. */
static const char *const firsts[] = {"|", "<", "- <"};
static const char *const middles[] = {"|", "| |", "> <", "> |", "| <"};
static const char *const lasts[] = {"|", ">"};

/* `operations` has each rank's two epochs. */
static void
add_fenced(GPtrArray *programs, int ranks, const char *const (*operations)[2])
{
  const gsize sets = G_N_ELEMENTS(firsts) * G_N_ELEMENTS(middles) * G_N_ELEMENTS(lasts);

  for (gsize i = 0; i < 2 * sets; i++) {
    const char *middle = middles[i % G_N_ELEMENTS(middles)];
    const char *first = firsts[i / G_N_ELEMENTS(middles) % G_N_ELEMENTS(firsts)];
    const char *last = lasts[i % sets / G_N_ELEMENTS(middles) / G_N_ELEMENTS(firsts)];
    g_autoptr(GString) scripts = g_string_new(NULL);
    for (int rank = 0; rank < ranks; rank++)
      g_string_append_printf(scripts, "%s%s %s %s %s %s", rank > 0 ? "/" : "", first,
                             operations[rank][0], middle, operations[rank][1], last);
    add_program(programs, transfers[i / sets], 1, "%s", scripts->str);
  }
}

static void
add_random_fenced(GPtrArray *programs, int ranks, const char *transfer, GRand *random)
{
  const char *fences[5] = {firsts[g_rand_int(random) % G_N_ELEMENTS(firsts)]};
  g_autoptr(GString) scripts = g_string_new(NULL);

  for (gsize i = 1; i < G_N_ELEMENTS(fences); i++)
    fences[i] = i + 1 < G_N_ELEMENTS(fences) ? middles[g_rand_int(random) % G_N_ELEMENTS(middles)]
                                             : lasts[g_rand_boolean(random)];
  for (int rank = 0; rank < ranks; rank++) {
    g_string_append_printf(scripts, "%s%s", rank > 0 ? "/" : "", fences[0]);
    for (gsize i = 1; i < G_N_ELEMENTS(fences); i++) {
      for (int left = g_rand_int_range(random, 0, 4); left > 0; left--) {
        const char word = g_rand_boolean(random) ? 'P' : 'G';
        g_string_append_printf(scripts, " %c%d w", word, g_rand_int_range(random, 0, ranks));
      }
      g_string_append_printf(scripts, " %s", fences[i]);
    }
  }
  add_program(programs, transfer, 2, "%s", scripts->str);
}

GPtrArray *
fence_programs_new(int ranks)
{
  /* Puts one way and gets the other; and on three ranks, different origins in the two epochs. */
  static const char *const of_two[][2][2] = {{{"P1", "P1"}, {"", ""}},
                                             {{"G1", "P0 P1"}, {"P0", "G0"}}};
  static const char *const of_three[][3][2] = {{{"", ""}, {"P0", ""}, {"", "G0"}},
                                               {{"P2", ""}, {"G2", "P2"}, {"", ""}}};
  GPtrArray *programs = g_ptr_array_new_with_free_func(program_free);
  g_autoptr(GRand) random = g_rand_new_with_seed(ranks);

  for (int i = 0; ranks <= PROGRAMS_EXHAUSTIVE_RANKS && i < 2; i++)
    add_fenced(programs, ranks, ranks == 2 ? of_two[i] : of_three[i]);
  for (int i = 0; ranks > PROGRAMS_EXHAUSTIVE_RANKS && i < RANDOM_PROGRAMS; i++)
    add_random_fenced(programs, ranks, transfers[i % 2], random);
  return programs;
}
