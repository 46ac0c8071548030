#include "geometry/orr-bounds.h"
#include "orr-test-scene.h"
#include "orr-test-shapes.h"

#define N_NODES 1200
#define REACH 100

/* The same forest in plain arrays. */
typedef struct
{
  OrrBounds *bounds;
  GRand *rand;
  OrrVec center;
  guint n_hubs; /* most nodes go under one of so many */
  gboolean is_present[N_NODES];
  guint32 parents[N_NODES];
  OrrBox boxes[N_NODES];
} Twin;

static gboolean
is_within (const Twin *self, guint32 node, guint32 ancestor)
{
  while (node != ORR_NONE && node != ancestor)
    node = self->parents[node];
  return node == ancestor;
}

static guint32
pick_parent (Twin *self)
{
  guint32 node =
      g_rand_int_range (self->rand, 0, g_rand_int_range (self->rand, 0, 5) ? self->n_hubs : N_NODES);

  return self->is_present[node] ? node : ORR_NONE;
}

static void
change (Twin *self)
{
  guint32 node = g_rand_int_range (self->rand, 0, N_NODES), parent = pick_parent (self);
  int kind = g_rand_int_range (self->rand, 0, 10);

  if (!self->is_present[node])
    {
      orr_bounds_add (self->bounds, node, parent);
      self->is_present[node] = TRUE;
      self->parents[node] = parent;
      self->boxes[node] = ORR_BOX_EMPTY;
    }
  else if (kind == 0)
    {
      orr_bounds_remove (self->bounds, node);
      for (guint32 i = 0; i < N_NODES; i++)
        self->is_present[i] = self->is_present[i] && !is_within (self, i, node);
    }
  else if (kind < 3 && !is_within (self, parent, node))
    {
      orr_bounds_reparent (self->bounds, node, parent);
      self->parents[node] = parent;
    }
  if (kind > 1 && self->is_present[node])
    {
      OrrVec home = orr_vec_add (self->center, (OrrVec){ self->parents[node] % 7 * 30.0 - 90, 0, 0 });

      self->boxes[node] = orr_test_pick_box (self->rand, home, kind > 7 ? REACH : REACH / 10);
      orr_bounds_set (self->bounds, node, self->boxes[node]);
    }
}

static OrrBox
round_box (OrrBox box)
{
  return orr_slim_box_widen (orr_slim_box_make (box));
}

static void
assert_bound (Twin *self, guint32 node, OrrBoundRole role, OrrBox expected)
{
  OrrBox box = orr_bounds_get_box (self->bounds, node, role);

  g_assert_true (orr_vec_equal (box.min, round_box (expected).min));
  g_assert_true (orr_vec_equal (box.max, round_box (expected).max));
}

static void
assert_sphere_holds (Twin *self, guint32 node, OrrBoundRole role, OrrBox inner)
{
  OrrVec center = orr_box_get_center (orr_bounds_get_box (self->bounds, node, role));

  for (guint i = 0; i < 8 && isfinite (center.x) && isfinite (inner.min.x); i++)
    g_assert_cmpfloat (orr_vec_length (orr_vec_sub (orr_box_get_corner (inner, i), center)), <=,
                       orr_bounds_get_radius (self->bounds, node, role));
}

static void
check_bounds (Twin *self, gboolean with_spheres)
{
  static OrrBox below[N_NODES];

  for (guint32 i = 0; i < N_NODES; i++)
    below[i] = ORR_BOX_EMPTY;
  for (guint32 i = 0; i < N_NODES; i++)
    for (guint32 above = i; self->is_present[i] && above != ORR_NONE; above = self->parents[above])
      {
        if (above != i)
          below[above] = orr_box_unite (below[above], self->boxes[i]);
        if (with_spheres)
          assert_sphere_holds (self, above, above == i ? ORR_BOUND_OWN : ORR_BOUND_CHILDREN, self->boxes[i]);
        if (with_spheres)
          assert_sphere_holds (self, above, ORR_BOUND_TOTAL, self->boxes[i]);
      }
  for (guint32 i = 0; i < N_NODES; i++)
    {
      g_assert_cmpint (orr_bounds_has (self->bounds, i), ==, self->is_present[i]);
      if (!self->is_present[i])
        continue;
      g_assert_cmpuint (orr_bounds_get_parent (self->bounds, i), ==, self->parents[i]);
      assert_bound (self, i, ORR_BOUND_OWN, self->boxes[i]);
      assert_bound (self, i, ORR_BOUND_CHILDREN, below[i]);
      assert_bound (self, i, ORR_BOUND_TOTAL, orr_box_unite (below[i], self->boxes[i]));
    }
}

static void
check_cull (Twin *self, OrrCulling method)
{
  OrrFrustum frustum = orr_test_pick_frustum (self->rand, self->center, REACH);
  g_auto (OrrCatch) found = { 0 };
  g_autofree guint8 *verdicts = NULL;

  orr_bounds_cull (self->bounds, &frustum, method, &found);
  verdicts = orr_test_read_catch (&found, N_NODES);
  for (guint32 i = 0; i < N_NODES; i++)
    {
      OrrBox box = round_box (self->boxes[i]);
      double blur = method == ORR_CULL_SPHERES ? orr_vec_length (orr_box_get_size (box)) + 0.01 : 0.01;

      if (!self->is_present[i] || method == ORR_CULL_NONE)
        g_assert_cmpint (verdicts[i] != ORR_DISJOINT, ==, self->is_present[i]);
      else if (verdicts[i] == ORR_DISJOINT)
        g_assert_cmpint (orr_test_judge_box (&frustum, self->boxes[i], 0), ==, ORR_DISJOINT);
      else if (verdicts[i] == ORR_CONTAINED && !orr_box_is_empty (box))
        g_assert_cmpint (orr_test_judge_box (&frustum, box, 0), ==, ORR_CONTAINED);
      else if (method != ORR_CULL_OCTREE && !orr_box_is_empty (box))
        g_assert_cmpint (orr_test_judge_box (&frustum, box, blur), !=, ORR_DISJOINT);
    }
}

static double
count_hit (guint32 node, gpointer data)
{
  ((guint8 *) data)[node]++;
  return REACH;
}

static void
check_cast (Twin *self)
{
  OrrVec from = orr_test_pick_point (self->rand, self->center, REACH);
  OrrRay ray = { from,
                 orr_vec_normalize (orr_vec_sub (orr_test_pick_point (self->rand, self->center, 9), from)) };
  guint8 hits[N_NODES] = { 0 };
  guint n_beyond = 0;

  orr_bounds_cast (self->bounds, ray, count_hit, hits);
  for (guint32 i = 0; i < N_NODES; i++)
    if (self->is_present[i] && !orr_box_is_empty (self->boxes[i]) &&
        orr_ray_hit_box (ray, round_box (self->boxes[i])) <= REACH)
      g_assert_cmpuint (hits[i], ==, 1);
    else
      n_beyond += hits[i];
  g_assert_cmpuint (n_beyond, <=, 1);
}

static void
test_agrees_with_brute_force (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint round = 0; round < 8; round++)
    {
      g_autoptr (OrrBounds) bounds = orr_bounds_new ();
      g_autofree Twin *twin = g_new0 (Twin, 1);

      *twin = (Twin){ bounds, rand, { round % 2 * 7e6, round % 2 * -4e6, 0 }, 1U << round };
      if (round == 6)
        g_setenv ("ORRERY_NO_SIMD", "1", TRUE);
      for (guint step = 0; step < 100; step++)
        {
          for (guint i = step % 10 == 1 ? 2 * N_NODES : g_rand_int_range (rand, 0, 30); i > 0; i--)
            change (twin);
          check_cull (twin, g_rand_int_range (rand, 0, ORR_CULL_OCTREE + 1));
          check_cull (twin, g_rand_int_range (rand, 0, ORR_CULL_OCTREE + 1));
          check_cast (twin);
          check_bounds (twin, step % 5 == 4);
          orr_bounds_validate (bounds);
        }
    }
  g_unsetenv ("ORRERY_NO_SIMD");
}

static void
count_region (guint32 node, OrrBoundRole role, OrrBox box, gboolean is_sphere, OrrOverlap verdict,
              gpointer data)
{
  *(guint *) data += role == ORR_BOUND_REGION;
}

/* Of the children of node 0. */
static void
assert_octree (Twin *self, gboolean expected)
{
  OrrFrustum half = { self->center, 1, { { 1, 0, 0 } } };
  guint n_regions = 0;
  g_auto (OrrCatch) found = { .tested = count_region, .data = &n_regions };

  orr_bounds_cull (self->bounds, &half, ORR_CULL_AUTOMATIC, &found);
  g_assert_cmpint (orr_bounds_has_octree (self->bounds, 0), ==, expected);
  g_assert_cmpint (n_regions > 0, ==, expected);
}

static void
put (Twin *self, guint32 node, guint32 parent)
{
  OrrVec at = orr_test_pick_point (self->rand, self->center, REACH);

  if (!self->is_present[node])
    orr_bounds_add (self->bounds, node, self->parents[node] = parent);
  self->is_present[node] = TRUE;
  self->boxes[node] = g_rand_int_range (self->rand, 0, 10)
                          ? (OrrBox){ at, orr_vec_add (at, (OrrVec){ 1, 2, 3 }) }
                          : orr_test_pick_box (self->rand, self->center, REACH);
  orr_bounds_set (self->bounds, node, self->boxes[node]);
}

/* Moves, removes or adds children of node 0, and checks all. */
static void
play_frame (Twin *self, guint n_edits)
{
  for (guint i = 0; i < n_edits; i++)
    {
      guint32 node = g_rand_int_range (self->rand, 1, N_NODES);

      if (g_rand_int_range (self->rand, 0, 8))
        put (self, node, 0);
      else
        {
          orr_bounds_remove (self->bounds, node);
          self->is_present[node] = FALSE;
        }
    }
  check_cull (self, g_rand_boolean (self->rand) ? ORR_CULL_AUTOMATIC : ORR_CULL_SPHERES);
  check_cast (self);
  orr_bounds_validate (self->bounds);
}

static void
test_octree_comes_and_goes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (OrrBounds) bounds = orr_bounds_new ();
  g_autofree Twin *twin = g_new0 (Twin, 1);
  guint last_rest = 0;

  *twin = (Twin){ bounds, rand, { 7e5, -4e5, 0 } };
  for (guint32 i = 0; i < N_NODES; i++)
    put (twin, i, i ? 0 : ORR_NONE);
  for (guint round = 0; round < 2; round++)
    {
      guint rest = 0;

      for (guint i = 0; i < 400; i++)
        {
          assert_octree (twin, TRUE);
          play_frame (twin, 4);
        }
      check_bounds (twin, TRUE);
      for (guint i = 0; i < 200; i++)
        play_frame (twin, 100);
      assert_octree (twin, FALSE);
      for (; rest < 1000 && !orr_bounds_has_octree (bounds, 0); rest++)
        play_frame (twin, rest % 4 == 0);
      assert_octree (twin, TRUE);
      check_bounds (twin, TRUE);
      g_assert_cmpuint (rest, >, last_rest + 64);
      last_rest = rest;
    }
  orr_bounds_remove (bounds, 0);
  orr_bounds_validate (bounds);
}

static OrrBox
make_plot (guint x, guint y)
{
  return (OrrBox){ { x, y, 0 }, { x + 0.5, y + 0.5, 1 } };
}

/* Sees 10 by 10 plots, and returns how many tests that took. */
static guint64
look_at_plots (OrrBounds *bounds, OrrCulling method)
{
  OrrFrustum window = orr_frustum_from_box ((OrrBox){ { 99.75, 49.75, -1 }, { 109.75, 59.75, 2 } });
  g_auto (OrrCatch) found = { 0 };

  orr_bounds_cull (bounds, &window, method, &found);
  g_assert_cmpuint (found.n_items, ==, 100);
  return found.n_tests;
}

#define SIDE 256
#define N_PLOTS (SIDE * SIDE)

/* Multiplying by an odd number shuffles them. */
static void
shuffle_plots (OrrBounds *bounds, guint factor, guint per_refit)
{
  for (guint32 i = 0; i < N_PLOTS; i++)
    {
      if (!orr_bounds_has (bounds, i))
        orr_bounds_add (bounds, i, ORR_NONE);
      orr_bounds_set (bounds, i, make_plot (i * factor % SIDE, i * factor / SIDE % SIDE));
      if ((i + 1) % per_refit == 0)
        orr_bounds_refit (bounds);
    }
}

static void
test_many_siblings_are_not_scanned (void)
{
  static const guint per_refit[] = { N_PLOTS, 1000, 1 };

  for (guint i = 0; i < G_N_ELEMENTS (per_refit); i++)
    {
      g_autoptr (OrrBounds) bounds = orr_bounds_new ();

      shuffle_plots (bounds, 1, per_refit[i]);
      g_assert_cmpuint (look_at_plots (bounds, ORR_CULL_AUTOMATIC), <, 1000);
      g_assert_cmpuint (orr_bounds_validate (bounds), <=, 14);
      shuffle_plots (bounds, 40503, per_refit[i]);
      g_assert_cmpuint (look_at_plots (bounds, ORR_CULL_AUTOMATIC), <, 2000);
      g_assert_cmpuint (look_at_plots (bounds, ORR_CULL_BOXES), >=, N_PLOTS);
      g_assert_cmpuint (orr_bounds_validate (bounds), <=, 14);
    }
}

static void
test_late_bounds_are_grouped (void)
{
  for (guint round = 0; round < 2; round++)
    {
      g_autoptr (OrrBounds) bounds = orr_bounds_new ();

      for (guint32 i = 0; i < N_PLOTS; i++)
        {
          orr_bounds_add (bounds, i, ORR_NONE);
          orr_bounds_set (bounds, i, round ? ORR_BOX_EVERYWHERE : ORR_BOX_EMPTY);
        }
      orr_bounds_refit (bounds);
      shuffle_plots (bounds, 40503, N_PLOTS);
      g_assert_cmpuint (look_at_plots (bounds, ORR_CULL_AUTOMATIC), <, 1000);
    }
}

static void
test_all_in_view_is_one_haul (void)
{
  OrrFrustum all = orr_frustum_from_box ((OrrBox){ { -999, -999, -999 }, { 999, 999, 999 } });
  g_autoptr (OrrBounds) bounds = orr_bounds_new ();
  g_auto (OrrCatch) found = { 0 };

  orr_bounds_add (bounds, 0, ORR_NONE);
  for (guint32 i = 1; i < 5000; i++)
    {
      orr_bounds_add (bounds, i, i / 20);
      orr_bounds_set (bounds, i, make_plot (i % 100, i / 100));
    }
  orr_bounds_cull (bounds, &all, ORR_CULL_AUTOMATIC, &found);
  g_assert_cmpuint (found.n_tests, ==, 1);
  g_assert_cmpuint (found.n_hauls, ==, 1);
  g_assert_cmpuint (found.n_items, ==, 5000);
}

/* Under four roots: many leaves, many that coincide, many deep subtrees and a few leaves. */
static void
test_chooses_per_subtree (void)
{
  static const guint counts[] = { 2000, 2000, 2000, 100 }, depths[] = { 1, 1, 3, 1 };
  g_autoptr (OrrBounds) bounds = orr_bounds_new ();
  guint32 node = G_N_ELEMENTS (counts);

  for (guint32 root = 0; root < G_N_ELEMENTS (counts); root++)
    {
      orr_bounds_add (bounds, root, ORR_NONE);
      for (guint i = 0; i < counts[root] * depths[root]; i++, node++)
        {
          orr_bounds_add (bounds, node, i % depths[root] ? node - 1 : root);
          orr_bounds_set (bounds, node, root == 1 ? make_plot (0, 0) : make_plot (i % 50, i / 50));
        }
    }
  for (guint32 root = 0; root < G_N_ELEMENTS (counts); root++)
    g_assert_cmpint (orr_bounds_has_octree (bounds, root), ==, root < 2);
  g_assert_cmpuint (orr_bounds_validate (bounds), <=, 10);
}

static void
note_test (guint32 node, OrrBoundRole role, OrrBox box, gboolean is_sphere, OrrOverlap verdict, gpointer data)
{
  g_string_append_printf (data, "%c%d%c ", "GMTR"[role], (int) node, "-?+"[verdict]);
}

/* Like figure 8 of the paper: a frame at the edge of the view, with one child in it and one outside. */
static void
test_reports_algorithm_5 (void)
{
  static const guint32 parents[] = { ORR_NONE, 0, 0, 1, 2 };
  static const guint places[] = { 10, 5, 20, 6, 21 };
  OrrFrustum left = { .n_planes = 1, .inward = { { -1, 0, 0 } }, .clearance = { 10.25 } };
  g_autoptr (OrrBounds) bounds = orr_bounds_new ();
  g_autoptr (GString) story = g_string_new (NULL);
  g_auto (OrrCatch) found = { .tested = note_test, .data = story };

  for (guint32 i = 0; i < G_N_ELEMENTS (parents); i++)
    {
      orr_bounds_add (bounds, i, parents[i]);
      orr_bounds_set (bounds, i, make_plot (places[i], 0));
    }
  for (OrrCulling method = ORR_CULL_SPHERES; method <= ORR_CULL_BOXES; method++)
    {
      g_string_truncate (story, 0);
      orr_bounds_cull (bounds, &left, method, &found);
      g_assert_cmpstr (story->str, ==, "M-1? T0? G0? M0? T1+ T2- ");
      g_assert_cmpuint (found.n_tests, ==, 6);
      g_assert_cmpuint (found.n_items, ==, 3);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bounds/agrees-with-brute-force", test_agrees_with_brute_force);
  g_test_add_func ("/bounds/octree-comes-and-goes", test_octree_comes_and_goes);
  g_test_add_func ("/bounds/chooses-per-subtree", test_chooses_per_subtree);
  g_test_add_func ("/bounds/all-in-view-is-one-haul", test_all_in_view_is_one_haul);
  g_test_add_func ("/bounds/reports-algorithm-5", test_reports_algorithm_5);
  g_test_add_func ("/bounds/late-bounds-are-grouped", test_late_bounds_are_grouped);
  g_test_add_func ("/bounds/many-siblings-are-not-scanned", test_many_siblings_are_not_scanned);
  return g_test_run ();
}
