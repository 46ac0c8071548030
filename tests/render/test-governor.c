#include "orr-test.h"
#include "render/orr-governor.h"

#define FRAME_MS (1000.0 / 30)

/* What a made-up machine takes over a picture: for its vertices and its pixels at full detail, without
 * multisampling. */
typedef struct
{
  double vertex_ms, pixel_ms, other_ms;
  double noise;
} Load;

static double
find_cost (const OrrGovernor *governor, Load load)
{
  OrrShot shot = { 0 };

  orr_governor_apply (governor, &shot);
  return load.vertex_ms * (1 - 0.6 * shot.haste) +
         load.pixel_ms * (shot.smooth ? 3.5 : pow (1 - shot.coarseness, 2));
}

/* Returns how often the level changed. */
static guint
play (OrrGovernor *governor, Load load, guint n_frames, GRand *rand)
{
  guint n_changes = 0;

  for (guint i = 0; i < n_frames; i++)
    {
      guint level = governor->level;
      double luck = rand ? 1 + load.noise * g_rand_double_range (rand, -1, 1) : 1;

      orr_governor_note_frame (governor, find_cost (governor, load) * luck, load.other_ms);
      n_changes += governor->level != level;
    }
  return n_changes;
}

static void
test_a_fast_machine_stays_at_full_quality (void)
{
  OrrGovernor governor = orr_governor_make (FALSE);

  for (int i = 0; i < 50; i++)
    {
      orr_governor_note_frame (&governor, 400, 3); /* a shader was compiled */
      g_assert_cmpuint (play (&governor, (Load){ 2, 1, 3 }, 7, NULL), ==, 0);
      g_assert_cmpuint (governor.level, ==, 0);
    }
}

static void
test_it_holds_the_rate_and_recovers (void)
{
  OrrGovernor governor = orr_governor_make (TRUE);
  Load heavy = { 20, 60, 5 };

  play (&governor, heavy, 15, NULL);
  g_assert_cmpfloat (find_cost (&governor, heavy) + heavy.other_ms, <, 1.2 * FRAME_MS);
  g_assert_cmpuint (play (&governor, heavy, 1000, NULL), ==, 0);
  play (&governor, (Load){ 1, 1, 5 }, 100, NULL);
  g_assert_cmpuint (governor.level, ==, 0);
}

static void
test_it_gives_up_nothing_in_vain (void)
{
  OrrGovernor by_vertices = orr_governor_make (TRUE), by_the_rest = orr_governor_make (TRUE);
  OrrShot shot = { 0 };

  play (&by_vertices, (Load){ 500, 5, 5 }, 30, NULL);
  g_assert_cmpuint (play (&by_vertices, (Load){ 500, 5, 5 }, 1000, NULL), ==, 0);
  orr_governor_apply (&by_vertices, &shot);
  g_assert_cmpfloat (shot.haste, ==, 1);
  g_assert_cmpfloat (shot.coarseness, ==, 0);
  g_assert_cmpuint (play (&by_the_rest, (Load){ 10, 20, 300 }, 100, NULL), ==, 0);
}

static void
test_it_settles_under_any_steady_load (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (int round = 0; round < 500; round++)
    {
      OrrGovernor governor = orr_governor_make (round % 2);
      Load load = { exp (g_rand_double_range (rand, -1, 5)), exp (g_rand_double_range (rand, -1, 5)),
                    g_rand_double_range (rand, 0, 25), 0.2 };

      play (&governor, load, 300, rand);

      /* Over a minute, once in ten seconds at the most. */
      g_assert_cmpuint (play (&governor, load, 1800, rand), <=, 6);
    }
}

static void
test_strips_bound_the_wait (void)
{
  for (int whole_ms = 10; whole_ms < 1000; whole_ms *= 3)
    {
      OrrGovernor governor = orr_governor_make (TRUE);
      guint count = 0;

      orr_governor_note_frame (&governor, 10, 5);
      for (int rest = 0; rest < 6; rest++)
        {
          count = orr_governor_count_strips (&governor);
          orr_governor_note_strips (&governor, count, (double) whole_ms / count);
        }
      g_assert_cmpfloat ((double) whole_ms / count, <=, 75);
      g_assert_cmpuint (count, <=, 1 + (guint) whole_ms / 25);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/governor/a-fast-machine-stays-at-full-quality",
                   test_a_fast_machine_stays_at_full_quality);
  g_test_add_func ("/governor/it-holds-the-rate-and-recovers", test_it_holds_the_rate_and_recovers);
  g_test_add_func ("/governor/it-gives-up-nothing-in-vain", test_it_gives_up_nothing_in_vain);
  g_test_add_func ("/governor/it-settles-under-any-steady-load", test_it_settles_under_any_steady_load);
  g_test_add_func ("/governor/strips-bound-the-wait", test_strips_bound_the_wait);
  return g_test_run ();
}
