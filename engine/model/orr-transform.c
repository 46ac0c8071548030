#include "model/orr-transform.h"

#include <glib/gi18n-lib.h>

static gboolean
is_held (const OrrNode *node, GHashTable *holders)
{
  do
    node = node->parent;
  while (node && !g_hash_table_contains (holders, node));
  return node != NULL;
}

GPtrArray *
orr_transform_list_movable (const GPtrArray *nodes)
{
  g_autoptr (GHashTable) holders = g_hash_table_new (NULL, NULL);
  GPtrArray *models = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    if (orr_node_is_model (nodes->pdata[i]) && orr_node_count_children (nodes->pdata[i]) > 0)
      g_hash_table_add (holders, nodes->pdata[i]);
  for (guint i = 0; i < nodes->len; i++)
    if (orr_node_is_model (nodes->pdata[i]) && !orr_placement_is_locked (nodes->pdata[i]) &&
        !is_held (nodes->pdata[i], holders))
      g_ptr_array_add (models, nodes->pdata[i]);
  return models;
}

static OrrVec
get_vector (const OrrNode *model, const char *name)
{
  return orr_vec_load (orr_node_get (model, name)->vector);
}

void
orr_transform_shift (OrrDocument *document, const OrrNode *model, OrrVec by)
{
  OrrQuat inward = orr_quat_conjugate (orr_placement_get_frame (model->parent).rotation);

  if (orr_vec_dot (by, by) > 0)
    orr_placement_set_vector (document, model, "position",
                              orr_vec_add (get_vector (model, "position"), orr_quat_apply (inward, by)));
}

void
orr_transform_move (OrrDocument *document, const GPtrArray *models, OrrVec by)
{
  orr_document_begin (document, _("Move"), ORR_ORIGIN_USER);
  for (guint i = 0; i < models->len; i++)
    orr_transform_shift (document, models->pdata[i], by);
  orr_document_commit (document);
}

void
orr_transform_turn (OrrDocument *document, const GPtrArray *models, OrrVec pivot, OrrQuat turn)
{
  OrrPose swing = { orr_vec_sub (pivot, orr_quat_apply (turn, pivot)), turn };

  orr_document_begin (document, _("Rotate"), ORR_ORIGIN_USER);
  for (guint i = 0; i < models->len; i++)
    orr_placement_set_world (document, models->pdata[i],
                             orr_pose_compose (swing, orr_placement_get_world (models->pdata[i])));
  orr_document_commit (document);
}

static OrrVec
multiply (OrrVec a, OrrVec b)
{
  return (OrrVec){ a.x * b.x, a.y * b.y, a.z * b.z };
}

/* @turn is that of @model among the axes that @factors are along. */
static void
stretch (OrrDocument *document, const OrrNode *model, OrrQuat turn, OrrVec factors)
{
  OrrVec own = { orr_vec_length (multiply (orr_quat_apply (turn, (OrrVec){ 1, 0, 0 }), factors)),
                 orr_vec_length (multiply (orr_quat_apply (turn, (OrrVec){ 0, 1, 0 }), factors)),
                 orr_vec_length (multiply (orr_quat_apply (turn, (OrrVec){ 0, 0, 1 }), factors)) };

  orr_placement_set_size (document, model, multiply (orr_placement_get_size (model), own));
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *child = orr_node_get_child (model, i);

      const char *place = child->type == &orr_joint_type                                ? "pivot"
                          : child->type == &orr_point_type || orr_node_is_model (child) ? "position"
                                                                                        : NULL;

      if (place)
        orr_placement_set_vector (document, child, place, multiply (get_vector (child, place), own));
      if (orr_node_is_model (child))
        stretch (document, child, orr_placement_get_local (child).rotation, own);
    }
}

void
orr_transform_scale (OrrDocument *document, const GPtrArray *models, OrrPose about, OrrVec factors)
{
  orr_document_begin (document, _("Scale"), ORR_ORIGIN_USER);
  for (guint i = 0; i < models->len; i++)
    {
      const OrrNode *model = models->pdata[i];
      OrrPose within = orr_pose_compose (orr_pose_invert (about), orr_placement_get_world (model));

      orr_transform_shift (document, model,
                           orr_quat_apply (about.rotation, orr_vec_sub (multiply (within.position, factors),
                                                                        within.position)));
      stretch (document, model, within.rotation, factors);
    }
  orr_document_commit (document);
}
