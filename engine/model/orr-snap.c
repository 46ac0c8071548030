#include "model/orr-snap.h"

#include "base/orr-array.h"
#include "model/orr-connector-edit.h"
#include "model/orr-transform.h"

typedef struct
{
  OrrConnector moved, fixed;
} Joint;

/* The connectors of a realm. */
typedef struct
{
  GArray *moved, *fixed;
} Sides;

static void
sides_clear (Sides *self)
{
  g_array_unref (self->moved);
  g_array_unref (self->fixed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sides, sides_clear)

static gboolean
is_among (const OrrNode *model, GHashTable *models)
{
  while (model && !g_hash_table_contains (models, model))
    model = model->parent;
  return model != NULL;
}

static gboolean
is_hidden (const OrrNode *model)
{
  while (orr_node_is_model (model) && !orr_node_get (model, "hidden")->integer)
    model = model->parent;
  return orr_node_is_model (model);
}

static Sides
find_sides (const OrrDocument *document, const GPtrArray *models)
{
  g_autoptr (GArray) all =
      orr_connectors_list (document, orr_connectors_find_realm (models->len > 0 ? models->pdata[0] : NULL));
  g_autoptr (GHashTable) set = g_hash_table_new (NULL, NULL);
  Sides sides = { orr_array_new (sizeof (OrrConnector), NULL), orr_array_new (sizeof (OrrConnector), NULL) };

  for (guint i = 0; all->len > 0 && i < models->len; i++)
    g_hash_table_add (set, models->pdata[i]);
  for (guint i = 0; i < all->len; i++)
    {
      const OrrConnector *connector = &g_array_index (all, OrrConnector, i);

      if (!is_hidden (connector->model))
        g_array_append_vals (is_among (connector->model, set) ? sides.moved : sides.fixed, connector, 1);
    }
  return sides;
}

static Joint
get_pair (const Sides *sides, guint moved, guint fixed)
{
  return (Joint){ g_array_index (sides->moved, OrrConnector, moved),
                  g_array_index (sides->fixed, OrrConnector, fixed) };
}

static GArray *
list_touching (const OrrDocument *document, const GPtrArray *models)
{
  g_auto (Sides) sides = find_sides (document, models);
  GArray *joints = orr_array_new (sizeof (Joint), NULL);

  for (guint i = 0; i < sides.moved->len; i++)
    for (guint j = 0; j < sides.fixed->len; j++)
      {
        Joint joint = get_pair (&sides, i, j);

        if (orr_connector_touches (&joint.moved, &joint.fixed) &&
            orr_connector_fits (&joint.moved, &joint.fixed))
          g_array_append_val (joints, joint);
      }
  return joints;
}

static gboolean
is_snapped (const OrrDocument *document, const Joint *joint)
{
  g_autoptr (GArray) counterparts =
      orr_end_list_counterparts (document, orr_connector_get_end (&joint->moved));

  for (guint i = 0; i < counterparts->len; i++)
    {
      const OrrCounterpart *other = &g_array_index (counterparts, OrrCounterpart, i);

      if (orr_end_equal (other->end, orr_connector_get_end (&joint->fixed)))
        return orr_node_get (other->coupling, "snapped")->integer != 0;
    }
  return FALSE;
}

GArray *
orr_snap_list_joints (const OrrDocument *document, const GPtrArray *models)
{
  GArray *joints = list_touching (document, models);

  for (guint i = joints->len; i-- > 0;)
    if (!is_snapped (document, &g_array_index (joints, Joint, i)))
      g_array_remove_index_fast (joints, i);
  return joints;
}

static gboolean
is_listed (const GArray *joints, const OrrConnector *moved, const OrrConnector *fixed)
{
  for (guint i = 0; joints && i < joints->len; i++)
    {
      const Joint *joint = &g_array_index (joints, Joint, i);

      if ((!moved || (joint->moved.model == moved->model && joint->moved.port == moved->port)) &&
          (!fixed || (joint->fixed.model == fixed->model && joint->fixed.port == fixed->port)))
        return TRUE;
    }
  return FALSE;
}

/* The connectors of @loose are as good as free. */
static gboolean
may_join (const OrrDocument *document, const Joint *joint, const GArray *loose)
{
  if (!orr_connector_fits (&joint->moved, &joint->fixed))
    return FALSE;
  return ((is_listed (loose, &joint->moved, NULL) || orr_connector_is_free (document, &joint->moved)) &&
          (is_listed (loose, NULL, &joint->fixed) || orr_connector_is_free (document, &joint->fixed))) ||
         orr_end_is_connected_to (document, orr_connector_get_end (&joint->moved),
                                  orr_connector_get_end (&joint->fixed));
}

static OrrQuat
find_turn (const Joint *joint)
{
  OrrVec from = joint->moved.way, to = joint->fixed.way;

  return orr_quat_from_axis ((OrrVec){ 0, 0, 1 },
                             atan2 (orr_vec_cross (from, to).z, from.x * to.x + from.y * to.y));
}

static void
align (OrrDocument *document, const GPtrArray *models, const Joint *joint)
{
  OrrVec shift = orr_vec_sub (joint->fixed.place, joint->moved.place);

  orr_transform_turn (document, models, joint->moved.place, find_turn (joint));
  orr_transform_move (document, models, (OrrVec){ shift.x, shift.y, 0 });
}

/* A model that has to turn is near when its connector is, or when its @origin is near where it would end. */
static double
measure (const Joint *joint, OrrVec origin, gboolean is_pointed)
{
  OrrVec off = orr_vec_sub (origin, joint->fixed.place);
  double gap = orr_connector_get_gap (&joint->moved, &joint->fixed);

  if (isinf (gap))
    return gap;
  if (is_pointed)
    gap = MIN (gap, hypot (off.x, off.y));
  off = orr_vec_sub (off, orr_quat_apply (find_turn (joint), orr_vec_sub (origin, joint->moved.place)));
  return MIN (gap, hypot (off.x, off.y));
}

static void
attract (OrrDocument *document, const GPtrArray *models, const GArray *loose, double reach,
         gboolean is_pointed)
{
  g_auto (Sides) sides = find_sides (document, models);
  OrrVec origin = orr_placement_get_world (models->pdata[0]).position;
  Joint best = { 0 };

  for (guint i = 0; i < sides.moved->len; i++)
    for (guint j = 0; j < sides.fixed->len; j++)
      {
        Joint joint = get_pair (&sides, i, j);
        double distance = measure (&joint, origin, is_pointed);

        if (distance < reach && may_join (document, &joint, loose))
          {
            reach = distance;
            best = joint;
          }
      }
  if (best.moved.model)
    align (document, models, &best);
}

gboolean
orr_snap_settle (OrrDocument *document, const GPtrArray *models, const GArray *joints, double reach)
{
  g_autoptr (GArray) touching = NULL;
  gboolean is_joined = FALSE;

  if (reach > 0 && models->len > 0)
    attract (document, models, joints, reach, FALSE);
  touching = list_touching (document, models);
  for (guint i = 0; joints && i < joints->len; i++)
    {
      const Joint *joint = &g_array_index (joints, Joint, i);

      if (!is_listed (touching, &joint->moved, &joint->fixed))
        orr_edit_disconnect (document, orr_connector_get_end (&joint->moved),
                             orr_connector_get_end (&joint->fixed));
    }
  for (guint i = 0; i < touching->len; i++)
    {
      const Joint *joint = &g_array_index (touching, Joint, i);

      if (may_join (document, joint, NULL))
        is_joined |= orr_edit_connect (document, &joint->moved, &joint->fixed, TRUE, NULL);
    }
  return is_joined;
}

gboolean
orr_snap_drop (OrrDocument *document, const OrrNode *model, OrrVec point, double reach)
{
  const GPtrArray models = { (gpointer *) &model, 1 };

  orr_placement_set_world (document, model, (OrrPose){ point, orr_placement_get_world (model).rotation });
  attract (document, &models, NULL, reach, TRUE);
  return orr_snap_settle (document, &models, NULL, 0);
}

gboolean
orr_snap_append (OrrDocument *document, const OrrNode *model, const OrrNode *anchor)
{
  const GPtrArray models = { (gpointer *) &model, 1 };
  OrrConnector pair[2];
  OrrVec rise = { 0 };

  if (!orr_connectors_match (document, (OrrEnd){ anchor }, (OrrEnd){ model }, pair) ||
      orr_end_is_connected (document, orr_connector_get_end (&pair[0])))
    return FALSE;
  rise.z = orr_placement_get_world (anchor).position.z - orr_placement_get_world (model).position.z;
  align (document, &models, &(Joint){ pair[1], pair[0] });
  orr_transform_move (document, &models, rise);
  orr_edit_connect (document, &pair[0], &pair[1], TRUE, NULL);
  orr_snap_settle (document, &models, NULL, 0);
  return TRUE;
}
