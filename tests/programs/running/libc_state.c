/* Uses libc's hidden state, letting the other ranks run between any two calls. With -DALONE=RANK it
 * is that rank as an ordinary process, which shows what it must print. */
#include <errno.h>
#include <getopt.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef ALONE
static int rank = ALONE;
#define others_run()
#else
#include <mpi.h>
static int rank;
#define others_run() MPI_Barrier(MPI_COMM_WORLD)
#endif

static _Thread_local int in_thread = 7;

static void
parse_options(int argc, char **argv)
{
  static const struct option options[] = {{"size", required_argument, NULL, 's'}, {0}};
  for (int option; (option = getopt_long(argc, argv, "abcs:", options, NULL)) != -1;) {
    others_run();
    printf("%d: option %c %s %d\n", rank, option, option == 's' ? optarg : "", optind);
  }
  for (int i = optind; i < argc; i++)
    printf("%d: operand %s\n", rank, argv[i]);
}

static void
draw_numbers(void)
{
  for (int i = 0; i < 4; i++) {
    if (i == 2) {
      srand(rank + 5);
      srand48(rank + 5);
    }
    others_run();
    printf("%d: rand %d\n", rank, rand());
    printf("%d: random %ld\n", rank, random());
    printf("%d: drand48 %.15f\n", rank, drand48());
  }
}

static void
split_words(void)
{
  char text[32];
  sprintf(text, "x%d,y%d,z%d", rank, rank, rank);
  for (char *word = strtok(text, ","); word != NULL; word = strtok(NULL, ",")) {
    others_run();
    printf("%d: word %s\n", rank, word);
  }
}

static void
tell_the_date(void)
{
  const struct tm *date = gmtime(&(time_t){86400 * rank});
  others_run();
  const char *text = asctime(date);
  others_run();
  printf("%d: date %s", rank, text);
}

static void
look_up(void)
{
  hcreate(4);
  hsearch((ENTRY){"rank", &rank}, ENTER);
  others_run();
  printf("%d: found %d\n", rank, *(int *) hsearch((ENTRY){"rank", NULL}, FIND)->data);
  hdestroy();
}

static void
say_goodbye(void)
{
  printf("%d: goodbye, %d\n", rank, in_thread);
}

int
main(int argc, char **argv)
{
#ifndef ALONE
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#endif
  atexit(say_goodbye);
  in_thread += rank;
  parse_options(argc, argv);
  draw_numbers();
  split_words();
  tell_the_date();
  look_up();
  errno = 10 + rank;
  others_run();
  printf("%d: errno %d\n", rank, errno);
#ifndef ALONE
  MPI_Finalize();
#endif
  exit(0);
}
