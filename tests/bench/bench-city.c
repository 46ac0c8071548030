/* A flat, still city: the octree that the automatic method gives it, against the one that can be forced. */

#include "bench.h"
#include "geometry/orr-bounds.h"

#include <time.h>

#define N_MODELS 100000
#define SIDE 6000.0
#define N_TRIES 500

typedef struct
{
  OrrCulling method;
  GRand *rand;
  OrrBox *boxes;
  OrrBounds *bounds;
  OrrCatch found;
  OrrRay ray;
  double nearest;
} City;

/* Denser toward the middle. */
static OrrVec
pick_place (City *self, double height)
{
  double x = g_rand_double (self->rand) + g_rand_double (self->rand);
  double y = g_rand_double (self->rand) + g_rand_double (self->rand);

  return (OrrVec){ x * SIDE / 2, y * SIDE / 2, height };
}

/* A house, or now and then a street. */
static OrrBox
pick_box (City *self)
{
  OrrVec at = pick_place (self, 0), size = { 8, 8, g_rand_double_range (self->rand, 4, 40) };
  int kind = g_rand_int_range (self->rand, 0, 1000);

  if (kind < 2)
    size = (OrrVec){ kind ? SIDE / 3 : 6, kind ? 6 : SIDE / 3, 0.1 };
  return (OrrBox){ at, orr_vec_add (at, size) };
}

static void
look (City *self, OrrVec at, double reach)
{
  OrrVec half = { reach, reach, reach };
  OrrFrustum view = orr_frustum_from_box ((OrrBox){ orr_vec_sub (at, half), orr_vec_add (at, half) });

  orr_bounds_cull (self->bounds, &view, self->method, &self->found);
}

static void
build (City *self)
{
  self->bounds = orr_bounds_new ();
  for (guint32 i = 0; i < N_MODELS; i++)
    {
      orr_bounds_add (self->bounds, i, ORR_NONE);
      orr_bounds_set (self->bounds, i, self->boxes[i]);
    }
  look (self, pick_place (self, 0), 1);
}

static void
see_district (City *self)
{
  look (self, pick_place (self, 0), 300);
}

static void
see_all (City *self)
{
  look (self, pick_place (self, 0), 9 * SIDE);
}

static double
note_hit (guint32 node, gpointer data)
{
  City *self = data;

  self->nearest = fmin (self->nearest, orr_ray_hit_box (self->ray, self->boxes[node]));
  return self->nearest;
}

static void
pick (City *self)
{
  OrrVec eye = pick_place (self, 300);

  self->ray = (OrrRay){ eye, orr_vec_normalize (orr_vec_sub (pick_place (self, 0), eye)) };
  self->nearest = INFINITY;
  orr_bounds_cast (self->bounds, self->ray, note_hit, self);
}

static void
edit (City *self)
{
  guint32 node = g_rand_int_range (self->rand, 0, N_MODELS);

  self->boxes[node] = pick_box (self);
  orr_bounds_set (self->bounds, node, self->boxes[node]);
  look (self, self->boxes[node].min, 1);
}

static const struct
{
  const char *name;
  void (*run) (City *self);
  guint count;
} trials[] = {
  { "city of 100,000: build", build, 1 },
  { "city of 100,000: cull to a district", see_district, N_TRIES },
  { "city of 100,000: cull with all in view", see_all, 5 },
  { "city of 100,000: ray", pick, N_TRIES },
  { "city of 100,000: move one and cull", edit, N_TRIES },
};

/* In microseconds of processor time. */
static void
measure (OrrCulling method, guint run, double times[][N_RUNS])
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (run);
  g_autofree OrrBox *boxes = g_new (OrrBox, N_MODELS);
  City city = { method, rand, boxes };

  for (guint i = 0; i < N_MODELS; i++)
    boxes[i] = pick_box (&city);
  for (guint i = 0; i < G_N_ELEMENTS (trials); i++)
    {
      clock_t start = clock ();

      for (guint j = 0; j < trials[i].count; j++)
        trials[i].run (&city);
      times[i][run] = (double) (clock () - start) * 1e6 / CLOCKS_PER_SEC / trials[i].count;
    }
  orr_catch_clear (&city.found);
  orr_bounds_free (city.bounds);
}

int
main (int argc, char **argv)
{
  double chosen[G_N_ELEMENTS (trials)][N_RUNS], forced[G_N_ELEMENTS (trials)][N_RUNS];

  bench_start (argc > 1 && g_str_equal (argv[1], "--json"));
  for (guint run = 0; run < N_RUNS; run++)
    {
      measure (ORR_CULL_AUTOMATIC, run, chosen);
      measure (ORR_CULL_OCTREE, run, forced);
    }
  for (guint i = 0; i < G_N_ELEMENTS (trials); i++)
    bench_report (trials[i].name, bench_percentile (chosen[i], N_RUNS, 0.5),
                  bench_percentile (forced[i], N_RUNS, 0.5), "us", "the target is the forced octree");
  return 0;
}
