#include "scene/orr-marquee.h"

#include "scene/orr-cull.h"
#include "scene/orr-stance.h"

#include "model/orr-transform.h"

static gboolean
covers (OrrBox area, OrrVec pixel)
{
  return pixel.x >= area.min.x && pixel.x <= area.max.x && pixel.y >= area.min.y && pixel.y <= area.max.y;
}

static gboolean
is_taken (gboolean is_underfoot, OrrStance stance, const OrrView *view, OrrBox area, OrrVec start)
{
  OrrBox seen = ORR_BOX_EMPTY;

  for (guint i = 0; i < 8; i++)
    orr_box_add_point (
        &seen, orr_view_project (view, orr_pose_apply (stance.pose, orr_box_get_corner (stance.body, i))));
  if (stance.hidden || seen.min.z <= 0)
    return FALSE;
  if (is_underfoot)
    return covers (area, seen.min) && covers (area, seen.max);
  if (covers (seen, start))
    return covers (area, orr_box_get_center (seen));
  return seen.min.x <= area.max.x && area.min.x <= seen.max.x && seen.min.y <= area.max.y &&
         area.min.y <= seen.max.y;
}

GPtrArray *
orr_marquee_list (const OrrFrame *frame, const OrrView *view, OrrVec from, OrrVec to)
{
  g_autoptr (GPtrArray) taken = g_ptr_array_new ();
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  g_autoptr (OrrItemSet) near = orr_item_set_new ();
  g_auto (OrrCatch) found = { 0 };
  OrrBox area = { from, from };
  OrrFrustum frustum;

  orr_box_add_point (&area, to);
  frustum = orr_view_get_part_frustum (view, area);
  orr_frame_cull (frame, ORR_DRAWN_ACTOR, &frustum, ORR_CULL_AUTOMATIC, &found, near);
  for (guint32 i; (i = orr_item_set_take (near)) != ORR_NONE;)
    {
      const OrrActor *actor = orr_stage_get_actor (frame->stage, i);
      const OrrLook *look = actor->hidden || actor->locked || actor->is_made
                                ? NULL
                                : orr_actor_get_look (actor, orr_frame_get_state (frame, i));

      if (look && (actor->cells || (!look->hidden && !look->is_bare)) &&
          is_taken (actor->is_platform || actor->cells || look->is_scenery, orr_frame_get_stance (frame, i),
                    view, area, from))
        {
          const OrrNode *node =
              orr_stage_get_actor (frame->stage, orr_stage_find_choice (frame->stage, i, ORR_NONE))->node;

          if (g_hash_table_add (known, (gpointer) node))
            g_ptr_array_add (taken, (gpointer) node);
        }
    }
  return orr_transform_list_movable (taken);
}
