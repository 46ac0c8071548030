#pragma once

#include "orr-test-scene.h"
#include "scene/orr-camera.h"

/* What the tests of the scene's geometry draw at random. */

#define orr_assert_near(a, b, tolerance) g_assert_cmpfloat (orr_vec_length (orr_vec_sub (a, b)), <, tolerance)

static inline OrrVec
pick_vector (GRand *rand, double low, double high)
{
  double parts[3];

  for (guint i = 0; i < 3; i++)
    parts[i] = g_rand_double_range (rand, low, high);
  return orr_vec_load (parts);
}

static inline OrrQuat
pick_turn (GRand *rand)
{
  return orr_quat_from_degrees (pick_vector (rand, -180, 180));
}

/* From any side, with or without perspective, at somewhere near the origin. */
static inline OrrView
pick_view (GRand *rand)
{
  OrrVec angles = pick_vector (rand, -1, 1);
  OrrCamera camera = { pick_vector (rand, -2, 2), angles.x * 180, angles.y * 90, 50 + angles.z * 20 };

  camera.orthographic = g_rand_boolean (rand);
  return orr_camera_get_view (&camera, 800, 600);
}

static inline GPtrArray *
find_models (OrrProject *project, const char *names)
{
  g_auto (GStrv) each = g_strsplit (names, " ", -1);
  GPtrArray *models = g_ptr_array_new ();

  for (char **name = each; *name; name++)
    g_ptr_array_add (models, (gpointer) orr_test_find (orr_project_get_document (project), *name));
  return models;
}

static inline OrrProject *
open_models (const char *elements)
{
  g_autofree char *text = g_strconcat ("<orrery>", elements, "</orrery>", NULL);
  g_autofree char *path = orr_test_write ("scene.orrery", text, -1);

  return orr_test_open_path (path);
}

static inline OrrVec
get_vector (OrrProject *project, const char *name, const char *property)
{
  return orr_vec_load (
      orr_node_get (orr_test_find (orr_project_get_document (project), name), property)->vector);
}
