#pragma once

#include "geometry/orr-vec.h"

/* A heavy mesh: a globe with hills, whose surface is known by a formula. */

/* In the direction of the unit vector @way. */
static inline double
orr_test_get_globe_radius (OrrVec way)
{
  return 1 + 0.04 * sin (9 * way.x) * sin (7 * way.y) * sin (8 * way.z);
}

static inline void
orr_test_append_word (GString *bytes, guint32 word)
{
  word = GUINT32_TO_LE (word);
  g_string_append_len (bytes, (const char *) &word, sizeof word);
}

static inline void
orr_test_append_point (GString *bytes, OrrVec point)
{
  union
  {
    float parts[3];
    guint32 words[3];
  } narrow = { { (float) point.x, (float) point.y, (float) point.z } };

  for (guint i = 0; i < 3; i++)
    orr_test_append_word (bytes, narrow.words[i]);
}

/* The bytes of a PLY file with 4 × @n_rings × (@n_rings − 1) triangles. Its poles are left open. */
static inline GString *
orr_test_make_globe (guint n_rings)
{
  guint n_around = 2 * n_rings;
  GString *ply = g_string_new (NULL);

  g_string_printf (ply,
                   "ply\nformat binary_little_endian 1.0\nelement vertex %u\n"
                   "property float x\nproperty float y\nproperty float z\n"
                   "element face %u\nproperty list uchar int vertex_indices\nend_header\n",
                   n_rings * n_around, (n_rings - 1) * n_around);
  for (guint ring = 0; ring < n_rings; ring++)
    for (guint i = 0; i < n_around; i++)
      {
        double latitude = G_PI * ((ring + 0.5) / n_rings - 0.5);
        double longitude = 2 * G_PI * i / n_around;
        OrrVec way = { cos (latitude) * cos (longitude), cos (latitude) * sin (longitude), sin (latitude) };

        orr_test_append_point (ply, orr_vec_scale (way, orr_test_get_globe_radius (way)));
      }
  for (guint row = 0; row < (n_rings - 1) * n_around; row += n_around)
    for (guint i = 0; i < n_around; i++)
      {
        g_string_append_c (ply, 4);
        orr_test_append_word (ply, row + i);
        orr_test_append_word (ply, row + (i + 1) % n_around);
        orr_test_append_word (ply, row + n_around + (i + 1) % n_around);
        orr_test_append_word (ply, row + n_around + i);
      }
  return ply;
}
