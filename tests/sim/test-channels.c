#include "sim-fixture.h"

#define CHANNEL(name) "<channel name='" name "' id='" name "'/>"
#define SEND(channel) "<transition on='send' channel='" channel "' "
#define RECEIVE(channel) "<transition on='receive' channel='" channel "' "
#define GOT VARIABLE ("got", "array")
#define KEEP "action='got = append(got, value)'/>"

static const char *const formalisms[] = { "", PARALLEL };

static Run
run_in (gconstpointer formalism, const char *elements, double seconds)
{
  g_autofree char *text = g_strconcat (formalism, elements, NULL);
  Run run = run_open (text, ORR_RECORD_ALL);

  run_until (&run, seconds);
  return run;
}

/* Each meeting waits for the slower side. */
static void
test_producer_and_consumer (gconstpointer formalism)
{
  g_auto (Run) run = run_in (
      formalism,
      CHANNEL ("c") "<model name='producer'>" INTEGER ("n")
          SEND ("c") "after='n == 2 ? 10 : 1' guard='n &lt; 4' value='n * n' action='n += 1'/></model>"
                     "<model name='consumer'>" GOT INTEGER ("y")
                         RECEIVE ("c") "after='3' into='y' action='got = append(got, [y, time])'/></model>",
      INFINITY);

  assert_reads (&run, "consumer", "got", "[[0, 3], [1, 6], [4, 16], [9, 19]]");
  assert_ending (&run, ORR_ENDING_QUIET);
  g_assert_cmpuint (orr_sim_count_transitions (run.sim), ==, 8);
}

static void
test_longest_wait_first (gconstpointer formalism)
{
  g_auto (Run) run = run_in (
      formalism,
      CHANNEL ("c") "<model name='client' count='4'>" INTEGER ("n")
          SEND ("c") "after='n == 0 ? 4 - index : 0' guard='n &lt; 2' value='index' action='n += 1'/></model>"
                     "<model name='server'>" GOT RECEIVE ("c") "after='5' " KEEP "</model>",
      INFINITY);

  assert_reads (&run, "server", "got", "[3, 2, 1, 0, 3, 2, 1, 0]");
}

static void
test_order_of_transitions (gconstpointer formalism)
{
  g_auto (Run) run = run_in (
      formalism,
      CHANNEL ("normal") CHANNEL ("urgent") "<model name='a'>" INTEGER ("n") SEND (
          "normal") "guard='n == 0' value='1' action='n = 1'/></model>"
                    "<model name='b'>" INTEGER ("n") SEND (
                        "urgent") "guard='n == 0' value='2' action='n = 1'/></model>"
                                  "<model name='server'>" GOT STATE ("rest") STATE ("ask")
                                      STATE ("done") "<transition from='rest' to='ask' after='1'/>" RECEIVE (
                                          "urgent") "from='ask' to='rest' " KEEP
                                          RECEIVE ("normal") "from='ask' to='rest' " KEEP
                                                             "<transition from='ask' to='done'/></model>",
      INFINITY);

  assert_reads (&run, "server", "got", "[2, 1]");
  assert_reads (&run, "server", "[state == done, time == 3]", "[true, true]");
}

static void
test_selective (gconstpointer formalism)
{
  g_auto (Run) run = run_in (formalism,
                             CHANNEL ("c") "<model name='sorter'>" INTEGER ("n")
                                 SEND ("c") "guard='n &lt; 7' value='n' action='n += 1'/></model>"
                                            "<model name='bin' count='3'>" GOT RECEIVE (
                                                "c") "guard='value % 3 == index' " KEEP "</model>",
                             INFINITY);

  assert_reads (&run, NULL, "bin.got", "[[0, 3, 6], [1, 4], [2, 5]]");
}

/* Each cell has its own channel, and many pairs meet in one instant. */
static void
test_scope (gconstpointer formalism)
{
  g_auto (Run) run = run_in (
      formalism,
      "<model name='cell' count='2'>" CHANNEL (
          "c") "<parameter name='id' value='index'/>"
               "<model name='from' count='3'>" INTEGER ("n")
                   SEND ("c") "guard='n == 0' value='10 * id + index' action='n = 1'/></model>"
                              "<model name='to' count='3'>" GOT RECEIVE ("c") "guard='len(got) == 0' " KEEP
                                                                              "</model></model>",
      INFINITY);

  assert_reads (&run, "cell[0]", "to.got", "[[0], [1], [2]]");
  assert_reads (&run, "cell[1]", "to.got", "[[10], [11], [12]]");
}

#define TABLE(first, second)                                                                                        \
  "<channel name='take' id='take' count='5'/><channel name='put' id='put' count='5'/>"                              \
  "<model name='fork' count='5'>" STATE ("free") STATE ("held")                                                     \
      RECEIVE ("take") "index='index' from='free' to='held'/>" RECEIVE (                                            \
          "put") "index='index' from='held' to='free'/></model>"                                                    \
                 "<model name='sage' count='5'>" INTEGER ("meals") STATE ("think") STATE ("one")                    \
                     STATE ("eat") STATE ("full") SEND (                                                            \
                         "take") "from='think' to='one' after='1' guard='meals &lt; 20' index='" first              \
                                 "'/>" SEND (                                                                       \
                                     "take") "from='one' to='eat' after='0.5' index='" second                       \
                                             "'/>" SEND (                                                           \
                                                 "put") "from='eat' to='full' after='exponential(1)' index='" first \
                                                        "'/>" SEND (                                                \
                                                            "put") "from='full' to='think' index='" second          \
                                                                   "' action='meals += 1'/></model>"

static void
test_philosophers (gconstpointer formalism)
{
  g_auto (Run) greedy = run_in (formalism, TABLE ("index", "(index + 1) % 5"), 100);
  g_auto (Run) ordered =
      run_in (formalism, TABLE ("min(index, (index + 1) % 5)", "max(index, (index + 1) % 5)"), 0);
  const OrrEnding *ending = orr_sim_get_ending (greedy.sim);

  assert_ending (&greedy, ORR_ENDING_DEADLOCK);
  assert_says (ending->message, "00:00:01:500");
  assert_says (ending->message, "“sage[0]” waits to send on take[1]");
  g_assert_cmpuint (ending->culprits->len, ==, 10);
  while (orr_sim_step (ordered.sim))
    assert_reads (&ordered, "sage[0]",
                  "state == eat && (parent.sage[1].state == eat || parent.sage[4].state == eat)", "false");
  assert_ending (&ordered, ORR_ENDING_QUIET);
  assert_reads (&ordered, NULL, "sum(sage.meals)", "100");
}

#define TWO_STEPS(name, first, second)                                                                       \
  "<model name='" name "' id='" name "'>" IN ("in")                                                          \
      OUT ("out") "<state name='a' id='" name "1'/><state name='b' id='" name                                \
                  "2'/><state name='c' id='" name "3'/>" first " from='" name "1' to='" name "2'/>" second   \
                  " from='" name "2' to='" name "3'/></model>"
#define INPUT "<transition on='input' port='in'"

static void
test_endings (gconstpointer formalism)
{
  static const struct
  {
    const char *elements;
    OrrEndingKind kind;
  } cases[] = {
    /* Each waits to hear from the other first. */
    { TWO_STEPS ("p", RECEIVE ("c"), SEND ("d")) TWO_STEPS ("q", RECEIVE ("d"), SEND ("c")),
      ORR_ENDING_DEADLOCK },
    /* Nobody ever sends. */
    { TWO_STEPS ("p", RECEIVE ("c"), RECEIVE ("c")), ORR_ENDING_DEADLOCK },
    /* The receiver has finished too soon. */
    { TWO_STEPS ("p", SEND ("c"), SEND ("c")) TWO_STEPS ("q", RECEIVE ("c"), "<transition"),
      ORR_ENDING_DEADLOCK },
    /* The partner waits for a message that would follow the meeting. */
    { TWO_STEPS ("p", SEND ("c"), "<transition action='out.out = 1'") TWO_STEPS ("q", INPUT, RECEIVE ("c"))
          COUPLE ("p", "out", "q", "in"),
      ORR_ENDING_DEADLOCK },
    /* It waits for the user. */
    { TWO_STEPS ("p", SEND ("c"), "<transition") TWO_STEPS ("q", INPUT, RECEIVE ("c")), ORR_ENDING_QUIET },
    /* A line of stages has run dry. */
    { "<channel name='link' id='link' count='4'/>" TWO_STEPS (
          "p", SEND ("link"), SEND ("link")) "<model name='stage' count='3'>" STATE ("empty") STATE ("full")
          RECEIVE ("link") "index='index' from='empty' to='full'/>" SEND (
              "link") "index='index + 1' after='1' from='full' to='empty'/></model>"
                      "<model name='sink'>" RECEIVE ("link") "index='3'/></model>",
      ORR_ENDING_QUIET },
    /* A clock ticks on beside a deadlock. */
    { TWO_STEPS ("p", SEND ("c"), RECEIVE ("d"))
          TWO_STEPS ("q", SEND ("d"), RECEIVE ("c")) "<model name='clock'><transition after='1'/></model>",
      ORR_ENDING_DEADLOCK },
    { TWO_STEPS ("p", SEND ("c"), "<transition") TWO_STEPS ("q", "<transition after='99'", RECEIVE ("c")),
      ORR_ENDING_UNTIL },
    { TWO_STEPS ("p", SEND ("c") "index='1'", "<transition"), ORR_ENDING_FAULT },
    { "<model name='p'>" SEND ("c") "/></model><model name='q'>" RECEIVE ("c") "/></model>",
      ORR_ENDING_LOOP },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *settings = g_strdup_printf (
          "<simulation formalism='%s' patience='2000' until='%d'/>" CHANNEL ("c") CHANNEL ("d"),
          *(const char *) formalism ? "parallel" : "classic", i == 6 || i == 7 ? 9 : 0);
      g_auto (Run) run = run_in (settings, cases[i].elements, 100);

      g_test_message ("%u: %s", i, orr_sim_get_ending (run.sim)->message);
      assert_ending (&run, cases[i].kind);
    }
}

/* A run without an end is stopped by models that wait for one another, but not by one that merely waits. */
static void
test_deadlock_beside_clock (gconstpointer formalism)
{
#define BESIDE_CLOCK                                                                                         \
  CHANNEL ("c")                                                                                              \
  CHANNEL ("d")                                                                                              \
  "<model name='clock'><transition after='1'/></model>" TWO_STEPS ("p", SEND ("c"), RECEIVE ("d"))
  g_auto (Run) stuck = run_in (formalism, BESIDE_CLOCK TWO_STEPS ("q", SEND ("d"), RECEIVE ("c")), 1000);
  g_auto (Run) alone = run_in (formalism, BESIDE_CLOCK, 1000);
  g_auto (Run) late =
      run_in (formalism, BESIDE_CLOCK TWO_STEPS ("q", RECEIVE ("c") "after='900'", SEND ("d")), 1000);

  assert_ending (&stuck, ORR_ENDING_DEADLOCK);
  g_assert_cmpuint (orr_sim_get_ending (stuck.sim)->culprits->len, ==, 2);
  assert_ending (&alone, ORR_ENDING_NONE);
  assert_ending (&late, ORR_ENDING_NONE);
}

static void
write_random_model (GString *out, int number, GRand *rand)
{
  static const char *const guards[] = {
    "", "", "x % 2 == 0", "x % 3 != 0", "parent.m0.x % 2 == 1", "value % 2 == 0"
  };

  g_string_append_printf (
      out, "<model name='m%d'>" INTEGER ("x") INTEGER ("sent") INTEGER ("got") STATE ("a%d") STATE ("b%d"),
      number, number, number, number, number);
  for (int i = 0; i < 6; i++)
    {
      int cause = g_rand_int_range (rand, 0, 5) / 2, from = g_rand_int_range (rand, 0, 2);
      gboolean stays = g_rand_int_range (rand, 0, 3) == 0;

      g_string_append_printf (out, "<transition from='%c%d' guard='%s' ", "ab"[from], number,
                              guards[g_rand_int_range (rand, 0, cause == 1 ? 6 : 5)]);
      /* Only the way from a to b may take no time. */
      g_string_append_printf (out, "after='%d' ", g_rand_int_range (rand, from || stays, 3));
      if (!stays)
        g_string_append_printf (out, "to='%c%d' ", "ba"[from], number);
      g_string_append (
          out,
          cause == 0 ? "on='send' channel='c' index='x % 2' value='x' action='sent += x; x += 1'/>"
          : cause == 1
              ? "on='receive' channel='c' index='x % 2' action='got += value; x = (x + value + 1) % 97'/>"
              : "action='x += 1'/>");
    }
  g_string_append (out, "</model>");
}

/* No pair is ever left waiting when time moves on, and all that is sent arrives once. */
static void
test_random_meetings (gconstpointer formalism)
{
  double total = 0;

  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new ("<channel name='c' id='c' count='2'/>");
      g_auto (Run) run = { 0 };
      double sent, got;

      for (int i = 0; i < 6; i++)
        write_random_model (text, i, rand);
      run = run_in (formalism, text->str, 0);
      for (int now = 0; now < 25; run_until (&run, ++now))
        for (guint32 entity = 1; entity <= 6; entity++)
          {
            g_autoptr (GArray) options = orr_sim_list_options (run.sim, entity);

            for (guint i = 0; i < options->len; i++)
              g_assert_cmpint (g_array_index (options, OrrOption, i).verdict, !=, ORR_VERDICT_ENABLED);
          }
      g_assert_cmpint (orr_sim_get_ending (run.sim)->kind, <=, ORR_ENDING_DEADLOCK);
      sent = run_get (&run, NULL, "sum([m0, m1, m2, m3, m4, m5].sent)");
      got = run_get (&run, NULL, "sum([m0, m1, m2, m3, m4, m5].got)");
      g_assert_cmpfloat (sent, ==, got);
      total += sent;
    }
  g_assert_cmpfloat (total, >, 1000);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc func;
  } tests[] = {
    { "producer-and-consumer", test_producer_and_consumer },
    { "longest-wait-first", test_longest_wait_first },
    { "order-of-transitions", test_order_of_transitions },
    { "selective", test_selective },
    { "scope", test_scope },
    { "philosophers", test_philosophers },
    { "endings", test_endings },
    { "deadlock-beside-clock", test_deadlock_beside_clock },
    { "random-meetings", test_random_meetings },
  };

  orr_test_init (&argc, &argv);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (tests); i++)
    {
      g_autofree char *path =
          g_strdup_printf ("/channels/%s/%s", i % 2 ? "parallel" : "select", tests[i / 2].name);

      g_test_add_data_func (path, formalisms[i % 2], tests[i / 2].func);
    }
  return g_test_run ();
}
