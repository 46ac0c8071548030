#include "bench.h"

#include "collide/orr-advance.h"
#include "collide/orr-broad-phase.h"

#include <time.h>

/* How the broad phase grows with the number of moving bodies at one density, and what a contact costs. */

#define FEW 1000
#define MANY 10000
#define N_MOVES 400000

/* Ten times the bodies in a tree that is a third deeper, with a margin. */
#define LINEAR_ENOUGH 15

static double
get_processor_time (void)
{
  return 1000.0 * (double) clock () / CLOCKS_PER_SEC;
}

typedef struct
{
  OrrVec place, step;
} Rover;

static void
move_rover (Rover *self, double width, OrrBroadPhase *phase, guint32 number)
{
  OrrBox box = { self->place, self->place };

  self->step.x *= fabs (self->place.x + self->step.x) > width / 2 ? -1 : 1;
  self->step.y *= fabs (self->place.y + self->step.y) > width / 2 ? -1 : 1;
  self->place = orr_vec_add (self->place, self->step);
  orr_box_add_point (&box, self->place);
  box.max = orr_vec_add (box.max, (OrrVec){ 1, 1, 1 });
  orr_broad_phase_set (phase, number, box, 1, ORR_ALL_GROUPS);
}

/* The time for as many moves as there are bodies, with the pairs taken after each @batch of them. */
static double
time_round (guint count, guint batch)
{
  g_autoptr (OrrBroadPhase) phase = orr_broad_phase_new ();
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  g_autofree Rover *rovers = g_new (Rover, count);
  double width = 3 * sqrt (count), start;
  guint n_pairs;

  for (guint i = 0; i < count; i++)
    {
      rovers[i].place.x = width * (g_rand_double (chance) - 0.5);
      rovers[i].place.y = width * (g_rand_double (chance) - 0.5);
      rovers[i].place.z = 3 * g_rand_double (chance);
      rovers[i].step.x = 0.2 * (g_rand_double (chance) - 0.5);
      rovers[i].step.y = 0.2 * (g_rand_double (chance) - 0.5);
      rovers[i].step.z = 0;
      move_rover (&rovers[i], width, phase, i);
    }
  orr_broad_phase_take_pairs (phase, &n_pairs);
  start = get_processor_time ();
  for (guint i = 0; i < N_MOVES; i++)
    {
      move_rover (&rovers[i % count], width, phase, i % count);
      if ((i + 1) % batch == 0)
        orr_broad_phase_take_pairs (phase, &n_pairs);
    }
  return (get_processor_time () - start) * count / N_MOVES;
}

static void
report_growth (const char *name, gboolean is_together)
{
  double few[N_RUNS], many[N_RUNS], ratios[N_RUNS];
  g_autofree char *note = NULL;

  for (guint run = 0; run < N_RUNS; run++)
    {
      few[run] = time_round (FEW, is_together ? FEW : 1);
      many[run] = time_round (MANY, is_together ? MANY : 1);
      ratios[run] = many[run] / few[run];
    }
  note = g_strdup_printf ("%.2f ms for 1,000 bodies, %.2f ms for 10,000", bench_percentile (few, N_RUNS, 0.5),
                          bench_percentile (many, N_RUNS, 0.5));
  bench_report (name, bench_percentile (ratios, N_RUNS, 0.5), LINEAR_ENOUGH, "x", note);
}

/* A part rides through a switch. Returns the microseconds for each beginning or end. */
static double
time_crossing (void)
{
  const guint n_passes = 10000;
  g_auto (OrrTrajectory) way = ORR_TRAJECTORY_INIT;
  OrrSolid part = orr_solid_make (ORR_MESH_BOX, NULL, ORR_POSE_IDENTITY, (OrrVec){ 0.3, 0.3, 0.3 });
  OrrSolid sensor = orr_solid_make (ORR_MESH_BOX, NULL, ORR_POSE_IDENTITY, (OrrVec){ 0.1, 1, 0.1 });
  double start = get_processor_time ();

  orr_trajectory_add_position (&way, &(OrrSegment){ 0, 10, 3, 2, { { -2, 0.7 } } });
  for (guint i = 0; i < n_passes; i++)
    {
      OrrMovingSolid a = { &sensor }, b = { &part, &way };
      OrrAdvance begin = orr_advance (a, b, 0, FALSE, i, 10 * ORR_SECOND);

      if (orr_advance (a, b, 0, TRUE, begin.time, 10 * ORR_SECOND).outcome != ORR_ADVANCE_CROSSES)
        g_error ("The part did not pass the switch");
    }
  return 1000 * (get_processor_time () - start) / (2 * n_passes);
}

int
main (int argc, char **argv)
{
  double crossings[N_RUNS];

  bench_start (argc > 1 && g_str_equal (argv[1], "--json"));
  report_growth ("broad phase, all move at once: growth", TRUE);
  report_growth ("broad phase, one at a time: growth", FALSE);
  for (guint run = 0; run < N_RUNS; run++)
    crossings[run] = time_crossing ();
  bench_report ("a box reaches or leaves a switch", bench_percentile (crossings, N_RUNS, 0.5), 10, "us", "");
  return 0;
}
