#include "sim/trace/profile/profile.h"

#include "sim/base/sorting.h"

const WaitCauseInfo wait_causes[WAIT_CAUSE_COUNT] = {
    [WAIT_LATE_SENDER] =
        {"late_sender", "late sender", "was late to",
         "send earlier, or start the receive early and compute before waiting for it"},
    [WAIT_LATE_RECEIVER] =
        {"late_receiver", "late receiver", "was late to",
         "post the receive earlier with MPI_Irecv, or compute between MPI_Isend and its wait"},
    [WAIT_COLLECTIVE] = {"collective", "at collective", "was late to",
                         "even out the work before it, or start it without blocking and compute "
                         "until the result is needed"},
    [WAIT_FENCE] = {"fence", "at fence", "was late to",
                    "even out the work before it, or synchronise only with neighbours, by "
                    "MPI_Win_post and MPI_Win_start"},
    [WAIT_LATE_POST] = {"late_post", "late post", "was late to",
                        "call MPI_Win_post earlier, before the target computes"},
    [WAIT_LOCK_HELD] =
        {"lock_held", "lock held", "held the lock from",
         "hold the lock for less time, share it where ranks only read, or use atomic operations"},
    [WAIT_NO_PROGRESS] = {"no_progress", "no progress", "left packets waiting until",
                          "call MPI_Test now and then while that rank computes, or try --progress "
                          "thread, or --rma rdma for one-sided calls"},
};

struct Profile {
  GPtrArray *sites;   /* in the order in which they were first called */
  GHashTable *by_key; /* the set of them */
  GHashTable *waits;  /* the set of Waits, by site and culprit */
  Totals *ranks;
};

static guint
site_hash(gconstpointer key)
{
  const CallSite *site = key;
  return g_direct_hash(site->call) * 31 + g_direct_hash(site->line);
}

static gboolean
site_equal(gconstpointer a, gconstpointer b)
{
  const CallSite *one = a, *other = b;
  return one->call == other->call && one->line == other->line;
}

static guint
wait_hash(gconstpointer key)
{
  const Wait *wait = key;
  return (g_direct_hash(wait->site) * 31 + g_direct_hash(wait->culprit.site)) * 31 +
         (guint) wait->culprit.rank * WAIT_CAUSE_COUNT + wait->culprit.cause;
}

static gboolean
wait_equal(gconstpointer a, gconstpointer b)
{
  const Wait *one = a, *other = b;
  return one->site == other->site && one->culprit.cause == other->culprit.cause &&
         one->culprit.rank == other->culprit.rank && one->culprit.site == other->culprit.site;
}

static GHashTable *
wait_set_new(void)
{
  return g_hash_table_new_full(wait_hash, wait_equal, g_free, NULL);
}

/* Returns the set's own, which has the sum. */
static Wait *
wait_set_add(GHashTable *set, Wait wait)
{
  Wait *sum = g_hash_table_lookup(set, &wait);

  if (sum == NULL)
    g_hash_table_add(set, sum = g_memdup2(&wait, sizeof wait));
  else
    sum->time += wait.time;
  return sum;
}

Profile *
profile_new(int ranks)
{
  Profile *profile = g_new(Profile, 1);

  *profile =
      (Profile){g_ptr_array_new_with_free_func(g_free), g_hash_table_new(site_hash, site_equal),
                wait_set_new(), g_new0(Totals, ranks)};
  return profile;
}

void
profile_free(Profile *profile)
{
  g_hash_table_unref(profile->waits);
  g_hash_table_unref(profile->by_key);
  g_ptr_array_unref(profile->sites);
  g_free(profile->ranks);
  g_free(profile);
}

CallSite *
profile_site(Profile *profile, const char *call, Site site)
{
  const CallSite key = {.call = call, .line = source_line(site)};
  CallSite *found = g_hash_table_lookup(profile->by_key, &key);

  if (found == NULL) {
    found = g_memdup2(&key, sizeof key);
    g_hash_table_add(profile->by_key, found);
    g_ptr_array_add(profile->sites, found);
  }
  return found;
}

Totals *
profile_rank(const Profile *profile, int rank)
{
  return &profile->ranks[rank];
}

void
profile_add_wait(Profile *profile, int rank, CallSite *site, Culprit culprit, Time time)
{
  if (time <= 0)
    return;
  site->totals.waits[culprit.cause] += (TimeSum) time;
  profile->ranks[rank].waits[culprit.cause] += (TimeSum) time;
  wait_set_add(profile->waits, (Wait){site, culprit, (TimeSum) time});
}

TimeSum
totals_wait(const Totals *totals)
{
  TimeSum sum = 0;

  for (WaitCause cause = 0; cause < WAIT_CAUSE_COUNT; cause++)
    sum += totals->waits[cause];
  return sum;
}

/* ---- Rankings. Ties go by the program's text, never by addresses. ---- */

static int
compare_places(const CallSite *one, const CallSite *other)
{
  if (one == NULL || other == NULL)
    return COMPARE(one != NULL, other != NULL);

  const SourceLine a = one->line != NULL ? *one->line : (SourceLine){0};
  const SourceLine b = other->line != NULL ? *other->line : (SourceLine){0};
  const int by_file = g_strcmp0(a.file, b.file);
  return by_file != 0       ? by_file
         : a.line != b.line ? a.line - b.line
                            : strcmp(one->call, other->call);
}

static int
compare_sites(gconstpointer a, gconstpointer b)
{
  const CallSite *one = *(CallSite *const *) a, *other = *(CallSite *const *) b;
  const int by_time = COMPARE(other->totals.time, one->totals.time);

  return by_time != 0 ? by_time : compare_places(one, other);
}

static int
compare_waits(gconstpointer a, gconstpointer b)
{
  const Wait *one = a, *other = b;
  const int order[] = {COMPARE(other->time, one->time), compare_places(one->site, other->site),
                       COMPARE(one->culprit.rank, other->culprit.rank),
                       COMPARE(one->culprit.cause, other->culprit.cause),
                       compare_places(one->culprit.site, other->culprit.site)};

  for (gsize i = 0; i < G_N_ELEMENTS(order); i++)
    if (order[i] != 0)
      return order[i];
  return 0;
}

static GArray *
sorted_waits(GHashTable *set)
{
  GArray *waits = g_array_new(FALSE, FALSE, sizeof(Wait));
  GHashTableIter iterator;
  gpointer wait = NULL;

  g_hash_table_iter_init(&iterator, set);
  while (g_hash_table_iter_next(&iterator, &wait, NULL))
    g_array_append_vals(waits, wait, 1);
  g_array_sort(waits, compare_waits);
  return waits;
}

GPtrArray *
profile_sites(const Profile *profile)
{
  GPtrArray *sites = g_ptr_array_copy(profile->sites, NULL, NULL);

  g_ptr_array_set_free_func(sites, NULL);
  g_ptr_array_sort(sites, compare_sites);
  return sites;
}

GArray *
profile_waits(const Profile *profile)
{
  g_autoptr(GArray) shares = sorted_waits(profile->waits);
  g_autoptr(GHashTable) seen = wait_set_new();
  GArray *waits = g_array_new(FALSE, FALSE, sizeof(Wait));

  for (guint i = 0; i < shares->len; i++) {
    Wait wait = g_array_index(shares, Wait, i);
    if (wait_set_add(seen, (Wait){wait.site, {.cause = wait.culprit.cause}, 1})->time > 1)
      continue;
    wait.time = wait.site->totals.waits[wait.culprit.cause];
    g_array_append_val(waits, wait);
  }
  g_array_sort(waits, compare_waits);
  return waits;
}

GHashTable *
profile_culprits(const Profile *profile)
{
  g_autoptr(GArray) shares = sorted_waits(profile->waits);
  g_autoptr(GHashTable) by_rank = wait_set_new();
  g_autoptr(GHashTable) greatest = g_hash_table_new(NULL, NULL); /* from a sum to its first share */
  GHashTable *culprits = g_hash_table_new_full(NULL, NULL, NULL, g_free);

  for (guint i = 0; i < shares->len; i++) {
    Wait *share = &g_array_index(shares, Wait, i);
    Wait *sum =
        wait_set_add(by_rank, (Wait){share->site, {.rank = share->culprit.rank}, share->time});
    if (!g_hash_table_contains(greatest, sum))
      g_hash_table_insert(greatest, sum, &share->culprit);
  }

  g_autoptr(GArray) sums = sorted_waits(by_rank);
  for (guint i = sums->len; i-- > 0;) {
    const Wait *sum = g_hash_table_lookup(by_rank, &g_array_index(sums, Wait, i));
    g_hash_table_insert(culprits, (gpointer) sum->site,
                        g_memdup2(g_hash_table_lookup(greatest, sum), sizeof(Culprit)));
  }
  return culprits;
}
