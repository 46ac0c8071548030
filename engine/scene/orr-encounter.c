#include "scene/orr-encounter.h"

#include "base/orr-array.h"
#include "scene/orr-stance.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrrEncounter *encounter;
  OrrBody bodies[2];
  GHashTable *listed[2]; /* triangles */
  guint n_pairs;
} Tracer;

static OrrVec
find_normal (const OrrVec corners[3])
{
  return orr_vec_cross (orr_vec_sub (corners[1], corners[0]), orr_vec_sub (corners[2], corners[0]));
}

/* Where the outline of the triangle @a passes through the plane of @b. FALSE if it does not. */
static gboolean
find_crossing (const OrrVec a[3], const OrrVec b[3], OrrVec ends[2])
{
  OrrVec normal = find_normal (b);
  guint count = 0;

  for (guint i = 0; i < 3 && count < 2; i++)
    {
      OrrVec from = a[i], to = a[(i + 1) % 3];
      double first = orr_vec_dot (orr_vec_sub (from, b[0]), normal);
      double last = orr_vec_dot (orr_vec_sub (to, b[0]), normal);

      if ((first < 0) != (last < 0))
        ends[count++] = orr_vec_mix (from, to, first / (first - last));
    }
  return count == 2;
}

/* Cuts a line in the plane of a triangle down to what is within it. FALSE if nothing is. */
static gboolean
cut_to_triangle (OrrVec ends[2], const OrrVec corners[3])
{
  OrrVec normal = find_normal (corners);

  for (guint i = 0; i < 3; i++)
    {
      OrrVec inward = orr_vec_cross (normal, orr_vec_sub (corners[(i + 1) % 3], corners[i]));
      double first = orr_vec_dot (orr_vec_sub (ends[0], corners[i]), inward);
      double last = orr_vec_dot (orr_vec_sub (ends[1], corners[i]), inward);

      if (first < 0 && last < 0)
        return FALSE;
      if (first < 0 || last < 0)
        ends[last < 0] = orr_vec_mix (ends[0], ends[1], first / (first - last));
    }
  return TRUE;
}

static gboolean
add_pair (OrrTrianglePair pair, gpointer data)
{
  Tracer *self = data;
  OrrEncounter *encounter = self->encounter;
  OrrVec corners[2][3], ends[2];

  for (guint side = 0; side < 2; side++)
    {
      guint32 triangle = side ? pair.b : pair.a;

      orr_body_get_triangle (&self->bodies[side], triangle, corners[side]);
      if (g_hash_table_add (self->listed[side], GUINT_TO_POINTER (triangle)))
        g_array_append_vals (encounter->triangles, corners[side], 3);
    }
  if (find_crossing (corners[0], corners[1], ends) && cut_to_triangle (ends, corners[1]))
    g_array_append_vals (encounter->seam, ends, 2);
  return ++self->n_pairs < encounter->most_pairs;
}

void
orr_encounter_trace (OrrEncounter *self, const OrrStage *stage, guint most_pairs)
{
  Tracer tracer = { self };

  if (self->triangles && self->most_pairs == most_pairs)
    return;
  orr_encounter_forget_trace (self);
  self->triangles = orr_array_new (sizeof (OrrVec), NULL);
  self->seam = orr_array_new (sizeof (OrrVec), NULL);
  self->most_pairs = most_pairs;
  for (guint side = 0; side < 2; side++)
    {
      tracer.bodies[side] = self->solids[side].body;
      tracer.bodies[side].tree = orr_stage_dup_tree (stage, &self->solids[side]);
      tracer.listed[side] = g_hash_table_new (NULL, NULL);
    }
  orr_bodies_list_pairs (&tracer.bodies[0], &tracer.bodies[1], add_pair, &tracer, NULL);
  for (guint side = 0; side < 2; side++)
    {
      orr_dop_tree_unref ((OrrDopTree *) tracer.bodies[side].tree);
      g_hash_table_unref (tracer.listed[side]);
    }
}

void
orr_encounter_forget_trace (OrrEncounter *self)
{
  g_clear_pointer (&self->triangles, g_array_unref);
  g_clear_pointer (&self->seam, g_array_unref);
}

char *
orr_frame_dup_short_path (const OrrFrame *self, guint32 actor)
{
  g_autofree char *name = orr_frame_dup_name (self, actor);
  g_autofree char *whole = NULL;
  guint32 instance = actor;

  while (orr_stage_get_actor (self->stage, instance)->is_inner)
    instance = orr_stage_get_actor (self->stage, instance)->parent;
  if (instance == actor)
    return g_steal_pointer (&name);
  whole = orr_frame_dup_name (self, instance);
  return g_strconcat (whole, orr_stage_get_actor (self->stage, actor)->parent == instance ? "/" : "/…/", name,
                      NULL);
}

char *
orr_length_describe (double metres)
{
  if (metres >= 0.99995)
    return g_strdup_printf (_("%.3f m"), metres);
  return g_strdup_printf (_("%.*f mm"), metres < 0.001 ? 3 : 1, metres * 1000);
}

static char *
name_party (const OrrFrame *frame, guint32 actor, gboolean in_detail)
{
  guint32 body = orr_stage_get_collider_body (frame->stage, actor);
  g_autofree char *whole = orr_frame_dup_short_path (frame, body);
  g_autofree char *part = in_detail && body != actor ? orr_frame_dup_name (frame, actor) : NULL;

  return g_strjoin ("/", whole, part, NULL);
}

char *
orr_encounter_describe (const OrrEncounter *self, const OrrFrame *frame, gboolean in_detail)
{
  g_autofree char *first = name_party (frame, self->actors[0], in_detail);
  g_autofree char *second = name_party (frame, self->actors[1], in_detail);
  g_autofree char *distance = orr_length_describe (self->distance);
  g_autofree char *clearance = orr_length_describe (self->clearance);

  if (self->kind == ORR_ENCOUNTER_NEAR)
    return g_strdup_printf (_("%s is %s from %s, and needs %s"), first, distance, second, clearance);
  if (self->kind == ORR_ENCOUNTER_SENSED)
    return g_strdup_printf (_("%s is tripped by %s"), first, second);
  return g_strdup_printf (_("%s touches %s"), first, second);
}
