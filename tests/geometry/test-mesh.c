#include "geometry/orr-mesh.h"
#include "orr-test.h"

static OrrVec
get_corner (const OrrMesh *mesh, guint index)
{
  return orr_vertex_get_position (orr_mesh_get_corner (mesh, index));
}

/* Positive when the triangles are anticlockwise from outside. */
static double
measure_volume (const OrrMesh *mesh)
{
  double volume = 0;

  for (guint i = 0; i < mesh->indices->len; i += 3)
    volume += orr_vec_dot (get_corner (mesh, i),
                           orr_vec_cross (get_corner (mesh, i + 1), get_corner (mesh, i + 2))) /
              6;
  return volume;
}

static OrrBox
measure_bounds (const OrrMesh *mesh)
{
  OrrBox bounds = ORR_BOX_EMPTY;

  for (guint i = 0; i < mesh->indices->len; i++)
    orr_box_add_point (&bounds, get_corner (mesh, i));
  return bounds;
}

static void
test_primitives (void)
{
  static const struct
  {
    OrrPrimitive primitive;
    double volume;
  } solids[] = { { ORR_MESH_BOX, 1 },
                 { ORR_MESH_BLOCK, 1 },
                 { ORR_MESH_SPHERE, G_PI / 6 },
                 { ORR_MESH_CYLINDER, G_PI / 4 },
                 { ORR_MESH_CONE, G_PI / 12 },
                 { ORR_MESH_CAPSULE, G_PI / 8 + G_PI / 12 },
                 { ORR_MESH_TORUS, 2 * G_PI * 0.375 * G_PI * 0.125 * 0.5 },
                 { ORR_MESH_TUBE, G_PI * (0.25 - 0.16) },
                 { ORR_MESH_DOME, G_PI / 6 },
                 { ORR_MESH_WEDGE, 0.5 },
                 { ORR_MESH_PYRAMID, 1.0 / 3 },
                 { ORR_MESH_ARROW, 0.6 * 0.4 + 0.4 / 2 } };

  for (guint i = 0; i < G_N_ELEMENTS (solids); i++)
    {
      g_autoptr (OrrMesh) mesh = orr_mesh_new_primitive (solids[i].primitive);

      g_assert_cmpfloat_with_epsilon (measure_volume (mesh) / solids[i].volume, 1, 0.03);
      g_assert_cmpfloat_with_epsilon (orr_vec_length (orr_box_get_size (measure_bounds (mesh))), sqrt (3),
                                      1e-6);
    }
}

static void
test_capsule_has_round_ends (void)
{
  g_autoptr (OrrMesh) mesh = orr_mesh_new_capsule ((OrrVec){ 1, 1, 5 });

  g_assert_cmpfloat_with_epsilon (measure_volume (mesh) * 5, G_PI / 4 * 4 + G_PI / 6, 0.04);
}

static OrrVec
pick_point (GRand *rand, double reach)
{
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = g_rand_double_range (rand, -reach, reach);
  return orr_vec_load (parts);
}

static void
test_rays_hit_a_sphere (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (OrrMesh) sphere = orr_mesh_new_primitive (ORR_MESH_SPHERE);
  g_autoptr (OrrMesh) torus = orr_mesh_new_primitive (ORR_MESH_TORUS);

  for (int i = 0; i < 200; i++)
    {
      OrrVec origin = orr_vec_scale (orr_vec_normalize (pick_point (rand, 1)), 3);
      OrrRay ray = { origin, orr_vec_sub (pick_point (rand, 0.7), origin) };
      double miss = orr_vec_length (orr_vec_cross (origin, orr_vec_normalize (ray.direction)));
      double hit = orr_mesh_hit (sphere, ray);

      if (miss > 0.5)
        g_assert_true (isinf (hit));
      else if (miss < 0.45)
        g_assert_cmpfloat_with_epsilon (hit * orr_vec_length (ray.direction),
                                        sqrt (9 - miss * miss) - sqrt (0.25 - miss * miss), 0.02);
    }
  g_assert_true (isinf (orr_mesh_hit (torus, (OrrRay){ { 0, 0, 2 }, { 0, 0, -1 } })));
  g_assert_cmpfloat_with_epsilon (orr_mesh_hit (torus, (OrrRay){ { 0.375, 0, 2 }, { 0, 0, -1 } }), 1.5, 1e-6);
}

static void
test_tree_agrees_with_every_triangle (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  guint n_hits = 0;

  for (guint count = 1; count < 1500; count = count * 2 + count % 3)
    {
      g_autoptr (OrrMesh) mesh = orr_mesh_new ();
      OrrMesh plain;

      for (guint32 i = 0; i < count; i++)
        {
          OrrVec middle = pick_point (rand, 0.4);

          for (guint corner = 0; corner < 3; corner++)
            orr_mesh_add_vertex (mesh, orr_vec_add (middle, pick_point (rand, 0.1)), (OrrVec){ 0 });
          g_array_append_vals (mesh->indices, (guint32[]){ 3 * i, 3 * i + 1, 3 * i + 2 }, 3);
        }
      plain = *mesh;
      orr_mesh_build_tree (mesh);
      for (int i = 0; i < 100; i++)
        {
          OrrRay ray = { pick_point (rand, 0.5), i % 4 ? pick_point (rand, 2) : (OrrVec){ 0, 0, -1 } };

          g_assert_cmpfloat (orr_mesh_hit (mesh, ray), ==, orr_mesh_hit (&plain, ray));
          n_hits += isfinite (orr_mesh_hit (mesh, ray)) != 0;
        }
    }
  g_assert_cmpuint (n_hits, >, 80);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/mesh/primitives", test_primitives);
  g_test_add_func ("/mesh/capsule-has-round-ends", test_capsule_has_round_ends);
  g_test_add_func ("/mesh/rays-hit-a-sphere", test_rays_hit_a_sphere);
  g_test_add_func ("/mesh/tree-agrees-with-every-triangle", test_tree_agrees_with_every_triangle);
  return g_test_run ();
}
