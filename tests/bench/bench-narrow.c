/* The DOP trees beside FCL: contacts, distances and building, in one thread's CPU time. */

#include "base/orr-cpu.h"
#include "bench.h"
#include "collide-meshes.h"
#include "collide/orr-dop-query.h"
#include "collide/orr-proximity.h"
#include "fcl-peer.h"

#include <malloc.h>
#include <stdio.h>
#include <time.h>

/* Where FCL would take more seconds than this for all poses, both sides get the same evenly spaced share. */
#define PASS_SECONDS 0.3
#define MIN_POSES 20

typedef enum
{
  FIRST,
  ALL,
  DISTANCE,
  BUILD,
  MEMORY,
  N_PARTS
} Part;

static const struct
{
  const char *word, *name, *unit;
  double mean, least; /* the targets, as multiples of FCL; 0 for none */
} parts[N_PARTS] = {
  { "first", "first contact", "us", 10, 4 }, { "all", "all pairs", "us", 15, 4 },
  { "distance", "distance", "us", 3 },       { "build", "building", "ms", 5 },
  { "build", "memory", "MB", 1, 1 },
};

typedef enum
{
  OURS,
  FCL,
  OTHER, /* our classic traversal, or for distances FCL's other volume */
  N_SIDES
} Side;

typedef struct
{
  Part part;
  OrrBody a, b;
  FclPeer *peers[2][2]; /* the two bodies, in up to two volumes */
  OrrPose poses[N_POSES];
  guint n_poses;
  OrrDopCounters counters;
} Race;

typedef struct
{
  gboolean as_json, disagree;
  struct
  {
    double log_sum, least, classic_log_sum;
    guint count;
  } ratios[N_PARTS];
} Score;

static double
get_cpu_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

static double
get_heap_megabytes (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return (double) (info.uordblks + info.hblkhd) / 1e6;
}

static gboolean
stop (OrrTrianglePair pair, gpointer data)
{
  return FALSE;
}

static double
ask_classically (const Race *self)
{
  OrrDopQuery query;

  orr_dop_query_init (&query, &self->a, &self->b);
  query.list_limit = 1;
  query.wants_first = self->part == FIRST;
  query.func = self->part == FIRST ? stop : NULL;
  orr_dop_query_run (&query, NULL);
  return (double) query.n_pairs;
}

static double
measure_distance (const Race *self)
{
  OrrSolid a = orr_solid_make_from_body (self->a), b = orr_solid_make_from_body (self->b);
  OrrProximity found;

  orr_solid_measure (&a, &b, INFINITY, &found);
  return found.distance;
}

static double
ask (Race *self, Side side, OrrPose pose)
{
  FclPeer **peers = self->peers[side == OTHER];
  OrrQuat q = pose.rotation;
  const double numbers[] = { pose.position.x, pose.position.y, pose.position.z, q.x, q.y, q.z, q.w };

  self->b.pose = pose;
  if (self->part == DISTANCE)
    return side == OURS ? measure_distance (self) : fcl_peer_measure (peers[0], peers[1], numbers);
  if (side == FCL)
    return (double) fcl_peer_collide (peers[0], peers[1], numbers, self->part == FIRST ? 1 : G_MAXINT);
  if (side == OTHER)
    return ask_classically (self);
  return self->part == FIRST
             ? orr_bodies_intersect (&self->a, &self->b, NULL, &self->counters)
             : (double) orr_bodies_list_pairs (&self->a, &self->b, NULL, NULL, &self->counters);
}

/* Returns the mean microseconds. The answers of all poses add up to @sum. */
static double
run_pass (Race *self, Side side, double *sum)
{
  double start = get_cpu_time ();

  *sum = 0;
  for (guint i = 0; i < self->n_poses; i++)
    *sum += ask (self, side, self->poses[i]);
  return 1e6 * (get_cpu_time () - start) / self->n_poses;
}

static void
spread_poses (Race *self, double distance, double count)
{
  self->n_poses = (guint) CLAMP (count, MIN_POSES, N_POSES);
  for (guint i = 0; i < self->n_poses; i++)
    self->poses[i] = specimen_get_pose (distance, (2 * i + 1) * N_POSES / (2 * self->n_poses));
}

static void
report (Score *self, Part part, const char *what, double ours, double theirs, const char *note)
{
  g_autofree char *name = g_strdup_printf ("%s, %s", parts[part].name, what);

  self->ratios[part].log_sum += log (theirs / ours);
  self->ratios[part].least =
      MIN (self->ratios[part].count ? self->ratios[part].least : INFINITY, theirs / ours);
  self->ratios[part].count++;
  if (self->as_json)
    bench_report (name, ours, theirs, parts[part].unit, "");
  else
    printf ("%-30s %9.2f %9.2f %-2s %6.1f  %s\n", name, ours, theirs, parts[part].unit, theirs / ours, note);
  fflush (stdout);
}

static char *
describe_work (const Race *self, double classic)
{
  double count = (double) self->n_poses * N_RUNS;

  if (self->part == DISTANCE)
    return g_strdup_printf ("%5u", self->n_poses);
  return g_strdup_printf ("%5u %9.2f %9.1f %8.1f %8.1f %9.2f", self->n_poses, classic,
                          (double) self->counters.aligned_nodes / count,
                          (double) self->counters.tumbled_nodes / count,
                          (double) self->counters.polygon_checks / count,
                          1e6 * orr_dop_counters_get_hardware_time (&self->counters) / count);
}

static void
race_case (Race *self, const char *mesh, double distance, Score *score)
{
  /* No side finds its trees in the cache from the pass before. */
  static const Side order[] = { FCL, OURS, FCL, OTHER };
  g_autofree char *what = g_strdup_printf ("%s %.2f", mesh, distance);
  g_autofree char *note = NULL;
  double times[N_SIDES][N_RUNS], sums[N_SIDES], medians[N_SIDES];

  spread_poses (self, distance, MIN_POSES);
  spread_poses (self, distance, 1e6 * PASS_SECONDS / run_pass (self, FCL, sums));
  self->counters = (OrrDopCounters){ 0 };
  for (guint run = 0; run < N_RUNS; run++)
    for (guint i = self->part == DISTANCE; i < G_N_ELEMENTS (order); i++)
      times[order[i]][run] = run_pass (self, order[i], &sums[order[i]]);
  for (Side side = 0; side < N_SIDES; side++)
    {
      medians[side] = bench_percentile (times[side], N_RUNS, 0.5);
      if (fabs (sums[side] - sums[OURS]) > 1e-4 * sums[OURS])
        {
          g_printerr ("bench-narrow: %s, %s: the answers add up to %.9g and %.9g\n", parts[self->part].name,
                      what, sums[OURS], sums[side]);
          score->disagree = TRUE;
        }
    }
  if (self->part == DISTANCE)
    medians[FCL] = MIN (medians[FCL], medians[OTHER]);
  else
    score->ratios[self->part].classic_log_sum += log (medians[OTHER] / medians[OURS]);
  note = describe_work (self, medians[OTHER]);
  report (score, self->part, what, medians[OURS], medians[FCL], note);
}

static OrrDopTree *
build_tree (const Specimen *specimen)
{
  return orr_dop_tree_new ((float *) specimen->corners->data, specimen->corners->len / 9, NULL, NULL);
}

static FclPeer *
build_peer (const Specimen *specimen, FclVolume volume)
{
  return fcl_peer_new (volume, (float *) specimen->points->data, specimen->points->len,
                       (guint32 *) specimen->indices->data, specimen->indices->len / 3);
}

static void
race_queries (const Specimen *specimen, Part part, Score *score)
{
  g_autoptr (OrrDopTree) a = build_tree (specimen);
  g_autoptr (OrrDopTree) b = build_tree (specimen);
  Race race = { part, { a, ORR_POSE_IDENTITY, { 1, 1, 1 } }, { b, ORR_POSE_IDENTITY, { 1, 1, 1 } } };

  for (guint i = 0; i < 2; i++)
    {
      race.peers[0][i] = build_peer (specimen, part == DISTANCE ? FCL_PEER_RSS : FCL_PEER_OBB);
      race.peers[1][i] = part == DISTANCE ? build_peer (specimen, FCL_PEER_OBBRSS) : NULL;
    }
  for (guint i = 0; i < N_DISTANCES; i++)
    race_case (&race, specimen->name, specimen->distances[i], score);
  for (guint i = 0; i < 4; i++)
    fcl_peer_free (race.peers[i / 2][i % 2]);
}

static void
race_building (const Specimen *specimen, Score *score)
{
  g_autofree char *note = g_strdup_printf ("%u triangles", specimen->indices->len / 3);
  double times[2][N_RUNS], megabytes[2];

  for (guint run = 0; run < N_RUNS; run++)
    for (Side side = OURS; side <= FCL; side++)
      {
        double before = get_heap_megabytes (), start = get_cpu_time ();
        g_autoptr (OrrDopTree) tree = side == OURS ? build_tree (specimen) : NULL;
        FclPeer *peer = side == FCL ? build_peer (specimen, FCL_PEER_OBB) : NULL;

        times[side][run] = 1e3 * (get_cpu_time () - start);
        megabytes[side] = get_heap_megabytes () - before;
        fcl_peer_free (peer);
      }
  report (score, BUILD, specimen->name, bench_percentile (times[OURS], N_RUNS, 0.5),
          bench_percentile (times[FCL], N_RUNS, 0.5), note);
  report (score, MEMORY, specimen->name, megabytes[OURS], megabytes[FCL], "");
}

static void
sum_up (const Score *self, Part part, const char *what, double ratio, double target)
{
  g_autofree char *name = g_strdup_printf ("%s, %s", parts[part].name, what);

  if (self->as_json)
    bench_report (name, 1 / ratio, 1, "of the baseline", "");
  else if (target > 0)
    printf ("%-53s %6.1f  target %2.0f  %s\n", name, ratio, target, ratio >= target ? "met" : "MISSED");
  else
    printf ("%-53s %6.1f\n", name, ratio);
}

static gboolean
race_all (Score *score, const char *only, GError **error)
{
  if (!score->as_json)
    printf ("%-30s %9s %9s %9s  %5s %9s %9s %8s %8s %9s\n", "median of five runs, per pose", "ours", "FCL",
            "ratio", "poses", "classic", "aligned", "tumbled", "polygons", "hardware");
  for (guint i = 0; i < N_SPECIMENS; i++)
    {
      g_auto (Specimen) specimen = { 0 };

      if (!specimen_init (&specimen, i, error))
        return FALSE;
      for (Part part = 0; part <= BUILD; part++)
        if (only && !strstr (only, parts[part].word))
          continue;
        else if (part == BUILD)
          race_building (&specimen, score);
        else
          race_queries (&specimen, part, score);
    }
  for (Part part = 0; part < N_PARTS; part++)
    if (score->ratios[part].count > 0)
      {
        guint count = score->ratios[part].count;

        sum_up (score, part, "geometric mean", exp (score->ratios[part].log_sum / count), parts[part].mean);
        sum_up (score, part, "worst case", score->ratios[part].least, parts[part].least);
        if (part <= ALL)
          sum_up (score, part, "beside the classic traversal",
                  exp (score->ratios[part].classic_log_sum / count), 0);
      }
  return TRUE;
}

static gboolean
choose_kernel (const char *option, const char *value, gpointer data, GError **error)
{
  static const char *const names[] = { "portable", "avx2", "avx512" };

  for (guint level = 0; level < G_N_ELEMENTS (names); level++)
    if (g_str_equal (value, names[level]) && orr_cpu_set_level (level))
      return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "This processor has no kernel “%s”", value);
  return FALSE;
}

int
main (int argc, char **argv)
{
  Score score = { 0 };
  g_autofree char *only = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &score.as_json, "Print a line of JSON for each figure" },
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Measure some of these", "first,all,distance,build" },
    { "kernel", 0, 0, G_OPTION_ARG_CALLBACK, choose_kernel, "Use this one, not the best",
      "portable|avx2|avx512" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, entries, NULL);
  if (g_option_context_parse (context, &argc, &argv, &error))
    {
      if (score.as_json)
        bench_start (TRUE);
      race_all (&score, only, &error);
    }
  if (error)
    g_printerr ("bench-narrow: %s\n", error->message);
  return error ? 2 : score.disagree;
}
