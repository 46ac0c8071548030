#include "collide-meshes.h"

#include "base/orr-array.h"
#include "formats/mesh/orr-mesh-file.h"

static const struct
{
  const char *name;
  double distances[N_DISTANCES];
  const char *stand_in;
  guint n_rings, n_sides; /* of the stand-in; few rings of many sides make slivers, as CAD does */
} specimens[N_SPECIMENS] = {
  { "base", { 1.3, 1.76, 2.07 }, "pipe", 100, 48 },
  { "hammer", { 0.14, 0.27, 0.79 }, "knot", 750, 40 },
  { "scorpion", { 0.9, 1.38, 1.69 }, "cord", 1000, 50 },
  { "arm", { 0.4, 1.0, 1.57 }, "hose", 800, 250 },
};

OrrPose
specimen_get_pose (double distance, guint index)
{
  double half = G_PI * index / N_POSES, s = sin (half) / sqrt (14);

  return (OrrPose){ { distance, 0, 0 }, { s, 2 * s, 3 * s, cos (half) } };
}

/* On a ribbed tube that winds round a torus. */
static OrrVec
get_knot_point (guint index, guint ring, guint side)
{
  double u = 2 * G_PI * (ring % specimens[index].n_rings) / specimens[index].n_rings;
  double v = 2 * G_PI * (side % specimens[index].n_sides) / specimens[index].n_sides;
  double winding = (2 * index + 3) * u, radius = 0.09 + 0.01 * sin (25 * u) * cos (3 * v);
  double out = 0.65 + 0.25 * cos (winding) + radius * cos (v);

  return (OrrVec){ out * cos (2 * u), 0.7 * out * sin (2 * u), 0.25 * sin (winding) + radius * sin (v) };
}

static void
generate (Specimen *self, guint index)
{
  self->corners = orr_array_new (sizeof (float), NULL);
  for (guint ring = 0; ring < specimens[index].n_rings; ring++)
    for (guint side = 0; side < specimens[index].n_sides; side++)
      for (const char *corner = "013032"; *corner; corner++)
        {
          OrrVec point = get_knot_point (index, ring + (*corner & 1), side + (*corner >> 1 & 1));

          g_array_append_vals (self->corners, (float[]){ (float) point.x, (float) point.y, (float) point.z },
                               3);
        }
}

static void
find_distances (Specimen *self)
{
  static const guint wanted[N_DISTANCES] = { N_POSES - 10, N_POSES / 2, N_POSES / 20 };
  g_autoptr (OrrDopTree) tree =
      orr_dop_tree_new ((float *) self->corners->data, self->corners->len / 9, NULL, NULL);
  OrrBody a = { tree, ORR_POSE_IDENTITY, { 1, 1, 1 } }, b = a;

  for (guint i = 0; i < N_DISTANCES; i++)
    for (int step = 128; step > 0; step /= 2)
      {
        guint count = 0;

        for (guint pose = 0; pose < N_POSES; pose++)
          {
            b.pose = specimen_get_pose (self->distances[i] + step / 100.0, pose);
            count += orr_bodies_intersect (&a, &b, NULL, NULL);
          }
        self->distances[i] += count >= wanted[i] ? step / 100.0 : 0;
      }
}

static void
weld (Specimen *self)
{
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  self->points = orr_array_new (3 * sizeof (float), NULL);
  self->indices = orr_array_new (sizeof (guint32), NULL);
  for (guint i = 0; i < self->corners->len; i += 3)
    {
      const float *corner = &g_array_index (self->corners, float, i);
      g_autoptr (GBytes) key = g_bytes_new_static (corner, 3 * sizeof (float));
      guint32 number = GPOINTER_TO_UINT (g_hash_table_lookup (seen, key));

      if (number == 0)
        {
          number = g_array_append_vals (self->points, corner, 1)->len;
          g_hash_table_insert (seen, g_steal_pointer (&key), GUINT_TO_POINTER (number));
        }
      g_array_append_vals (self->indices, &(guint32){ number - 1 }, 1);
    }
}

gboolean
specimen_init (Specimen *self, guint index, GError **error)
{
  g_autofree char *folder =
      g_canonicalize_filename (g_getenv ("ORRERY_SHARED") ?: "../shared", g_getenv ("ORRERY_SOURCE"));
  g_autofree char *path = g_strdup_printf ("%s/meshes/%s.ply", folder, specimens[index].name);
  g_auto (OrrIntake) intake = { 0 };

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    {
      *self = (Specimen){ specimens[index].name, orr_mesh_file_read_corners (path, &intake, error) };
      memcpy (self->distances, specimens[index].distances, sizeof self->distances);
    }
  else
    {
      *self = (Specimen){ specimens[index].stand_in };
      generate (self, index);
      find_distances (self);
    }
  if (self->corners)
    weld (self);
  return self->corners != NULL;
}

void
specimen_clear (Specimen *self)
{
  g_clear_pointer (&self->corners, g_array_unref);
  g_clear_pointer (&self->points, g_array_unref);
  g_clear_pointer (&self->indices, g_array_unref);
}
