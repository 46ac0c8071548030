#include "project/orr-roaming.h"

#include "base/orr-array.h"
#include "model/orr-placement.h"
#include "project/orr-assets-sweep.h"
#include "project/orr-project-world.h"
#include "scene/orr-stance.h"
#include "world/orr-id-set.h"
#include "world/orr-readings.h"
#include "world/orr-replica-past.h"

/* Freeing meshes makes the stage anew, so it waits until this many have gone, and half as many as are left.
 */
#define LEAST_GONE 64

/* Each point costs a query, and a crowd needs no more than a few. */
#define POINTS_PER_REACH 8

/* From the street, what is near the eye matters; from above, what it looks at. */
static void
add_camera (GArray *points, const OrrCamera *camera, double reach)
{
  OrrVec eye = orr_camera_get_view (camera, 1, 1).eye;

  g_array_append_val (points, camera->target);
  if (!camera->orthographic && camera->distance < 2 * reach)
    g_array_append_val (points, eye);
}

static const GArray *
find_leases (const OrrReplica *replica)
{
  const OrrPresence *presence = orr_replica_get_presence (replica);

  for (guint i = 0; presence && i < presence->clients->len; i++)
    if (g_array_index (presence->clients, OrrClient, i).id == orr_replica_get_client (replica))
      return g_array_index (presence->clients, OrrClient, i).leases;
  return NULL;
}

/* In the past, the frame does not show where a model is now; its latest reading says, if it has one. */
static void
locate_in_present (const OrrReplica *replica, const OrrNode *model, OrrVec *point)
{
  const OrrFact *fact = orr_fact_map_find (orr_replica_get_facts (replica), model->id, "run:value:position");
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrReadingLine), NULL);
  g_auto (OrrArena) arena = { 0 };
  OrrReading reading;
  const OrrSegment *segment = &reading.segment;

  if (fact)
    orr_lines_add (lines, fact, TRUE);
  if (lines->len == 0 || !orr_line_read ((OrrReadingLine *) lines->data, NULL, &arena, &reading))
    return;
  if (segment->n_terms > 0)
    {
      double seconds =
          orr_segment_get_seconds (segment, MAX (segment->start, orr_replica_get_time (replica)));

      *point = orr_pose_apply (
          orr_placement_get_frame (model->parent),
          (OrrVec){ orr_segment_get_part (segment, 0, seconds), orr_segment_get_part (segment, 1, seconds) });
    }
  else if (reading.value.kind == ORR_EXPR_VECTOR)
    *point = orr_pose_apply (orr_placement_get_frame (model->parent), orr_vec_load (reading.value.parts));
}

static void
add_owned (GArray *points, OrrProject *project, double reach)
{
  const OrrReplica *replica = orr_project_get_replica (project);
  const GArray *leases = find_leases (replica);
  const OrrFrame *frame = leases && leases->len > 0 ? orr_project_get_frame (project) : NULL;
  g_autoptr (GHashTable) owned = orr_id_set_new (), squares = orr_id_set_new ();
  double side = reach / POINTS_PER_REACH;

  if (!frame)
    return;
  orr_id_set_add_all (owned, leases);
  for (guint i = 0; i < frame->stage->cast->len; i++)
    {
      guint32 actor = g_array_index (frame->stage->cast, guint32, i);
      const OrrNode *node = orr_stage_get_actor (frame->stage, actor)->node;
      OrrVec point;
      OrrId square;

      if (!g_hash_table_contains (owned, &node->id))
        continue;
      point = orr_frame_get_pose (frame, actor).position;
      if (orr_replica_shows_past (replica) && node->parent)
        locate_in_present (replica, node, &point);
      square = (OrrId) llround (point.x / side) << 32 ^ (OrrId) llround (point.y / side);
      if (!g_hash_table_contains (squares, &square))
        g_array_append_val (points, point);
      orr_id_set_add (squares, square);
    }
}

gboolean
orr_roaming_advance (OrrRoaming *self, OrrProject *project, const GArray *cameras, const GArray *kept)
{
  OrrReplica *replica = orr_project_get_replica (project);
  g_autoptr (GArray) points = orr_array_new (sizeof (OrrVec), NULL);
  double reach = orr_replica_get_reach (replica);
  guint count;

  for (guint i = 0; i < cameras->len; i++)
    add_camera (points, &g_array_index (cameras, OrrCamera, i), reach);
  if (!isinf (reach))
    add_owned (points, project, reach);
  self->n_gone += count = orr_replica_roam (replica, points, kept);
  if (count == 0 || self->n_gone < MAX (LEAST_GONE, orr_replica_get_coverage (replica).n_loaded / 2))
    return FALSE;
  self->n_gone = 0;
  orr_project_restage (project);
  orr_assets_sweep (orr_project_get_assets (project), orr_project_get_document (project));
  return TRUE;
}

gboolean
orr_roaming_take_files (OrrRoaming *self, OrrProject *project)
{
  guint count = orr_replica_count_fetched (orr_project_get_replica (project));

  if (count == self->n_fetched)
    return FALSE;
  self->n_fetched = count;
  orr_project_restage (project);
  orr_assets_refresh (orr_project_get_assets (project));
  return TRUE;
}

gboolean
orr_roaming_frame_all (const OrrProject *project, OrrCamera *camera, double width, double height)
{
  OrrExtent bounds = orr_replica_get_coverage (orr_project_get_replica (project)).bounds;
  OrrBox box = { { bounds.x0, bounds.y0, 0 }, { bounds.x1, bounds.y1, 0 } };
  g_autoptr (GArray) corners = orr_array_new (sizeof (OrrVec), NULL);

  if (bounds.x0 >= bounds.x1)
    return FALSE;
  for (guint i = 0; i < 8; i++)
    {
      OrrVec corner = orr_box_get_corner (box, i);

      g_array_append_val (corners, corner);
    }
  orr_camera_fit (camera, corners, width, height, (OrrMargins){ 0 });
  return TRUE;
}
