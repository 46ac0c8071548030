#pragma once

#include "scene/orr-sight.h"

/* What each method of culling keeps of a frame, against all that its twin draws. */

static inline OrrVec
get_corner (const OrrInstance *instance, guint index)
{
  OrrVec half = orr_vec_scale (orr_instance_get_size (instance), 0.5);

  return orr_pose_apply (orr_instance_get_pose (instance),
                         orr_box_get_corner ((OrrBox){ orr_vec_scale (half, -1), half }, index));
}

static inline gboolean
is_seen (const OrrView *view, OrrVec point)
{
  OrrVec pixel = orr_view_project (view, point);

  return (view->orthographic || pixel.z > 0) && pixel.x >= 0 && pixel.x <= view->width && pixel.y >= 0 &&
         pixel.y <= view->height;
}

/* @kept must be @all in the same order, less only what has no corner in view. */
static inline void
check_batch (const GArray *kept, const GArray *all, const OrrView *view)
{
  guint n_matched = 0;

  for (guint i = 0; i < all->len; i++)
    {
      const OrrInstance *instance = &g_array_index (all, OrrInstance, i);

      if (n_matched < kept->len &&
          !memcmp ((const guint8 *) instance, kept->data + n_matched * sizeof *instance, sizeof *instance))
        n_matched++;
      else
        for (guint corner = 0; corner < 8; corner++)
          g_assert_false (is_seen (view, get_corner (instance, corner)));
    }
  g_assert_cmpuint (n_matched, ==, kept->len);
}

static inline char *
list_labels (const OrrSight *sight)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < sight->labels->len; i++)
    {
      const OrrLabel *label = sight->labels->pdata[i];

      g_string_append_printf (text, "%s %s %g|", label->text, label->detail ? label->detail : "",
                              label->position.x);
    }
  return g_string_free (text, FALSE);
}

static inline void
check_view (OrrSight *sight, const OrrFrame *frame, const OrrFrame *twin, const OrrView *view)
{
  g_autoptr (OrrSight) all = orr_sight_new ();
  g_autofree char *expected = NULL;

  orr_sight_look (all, twin, view, ORR_CULL_NONE);
  expected = list_labels (all);
  g_assert_cmpuint (all->counts.culled, ==, 0);
  for (OrrCulling method = ORR_CULL_AUTOMATIC; method <= ORR_CULL_OCTREE; method++)
    if (method != ORR_CULL_NONE)
      {
        g_autofree char *labels = NULL;

        orr_sight_look (sight, frame, view, method);
        labels = list_labels (sight);
        g_assert_cmpstr (labels, ==, expected);
        g_assert_cmpuint (sight->counts.drawn + sight->counts.culled, ==, all->counts.drawn);
        for (guint mesh = 0; mesh < frame->stage->meshes->len; mesh++)
          check_batch (orr_sight_get_batch (sight, mesh), orr_frame_get_batch (twin, mesh), view);
      }
}
