#include "model/orr-coupling-edit.h"
#include "model/orr-references.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

static GHashTable *
make_set (const GPtrArray *nodes)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (set, nodes->pdata[i]);
  return set;
}

static void
move_one (OrrDocument *document, const OrrNode *node, const OrrNode *parent, const OrrNode *before)
{
  g_autoptr (GString) attributes = NULL;
  OrrPose pose;

  if (node->parent == parent)
    {
      if (orr_node_get_next_sibling (node) != before)
        orr_document_move (document, node, parent, before);
      return;
    }
  attributes = orr_node_dup_portable_attributes (node, parent);
  orr_document_set (document, node, "#attributes", (OrrDatum){ .text = attributes->str });
  pose = orr_node_is_model (node) ? orr_placement_get_world (node) : ORR_POSE_IDENTITY;
  orr_document_move (document, node, parent, before);

  /* Only now, since its arrival may have made a platform of @parent. */
  if (orr_node_is_model (node))
    orr_placement_set_world (document, node, pose);
}

/* The middle one goes first: keys that are made one after another in the same gap would grow with each. */
static void
move_run (OrrDocument *document, const OrrNode *const *nodes, guint count, const OrrNode *parent,
          const OrrNode *before)
{
  guint middle = before ? count / 2 : 0;

  for (; count > 0; nodes += middle + 1, count -= middle + 1, middle = before ? count / 2 : 0)
    {
      move_one (document, nodes[middle], parent, before);
      move_run (document, nodes, middle, parent, nodes[middle]);
    }
}

static gboolean
is_in_place (const OrrNode *const *nodes, guint count, const OrrNode *parent, const OrrNode *before)
{
  for (guint i = count; i-- > 0; before = nodes[i])
    if (nodes[i]->parent != parent || orr_node_get_next_sibling (nodes[i]) != before)
      return FALSE;
  return TRUE;
}

static gboolean
is_same_kind (const OrrNode *a, const OrrNode *b)
{
  return a->type == b->type || (orr_node_is_model (a) && orr_node_is_model (b));
}

void
orr_tree_edit_keep_channels (OrrTreeEdit *self, const OrrNode *top)
{
  for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
    {
      const OrrNode *channel = node->type == &orr_transition_type
                                   ? orr_document_lookup (self->document, orr_node_get (node, "channel")->id)
                                   : NULL;
      const OrrNode *home = channel ? channel->parent : NULL;
      g_autofree char *name = NULL;

      if (!home || channel->type != &orr_channel_type || orr_node_is_within (node, home))
        continue;
      while (!orr_node_is_within (node, home))
        home = home->parent;
      name =
          orr_edit_dup_free_name (self->document, channel->type, home, orr_node_get (channel, "name")->text);
      move_one (self->document, channel, home, orr_edit_find_place (home, channel->type, NULL));
      orr_document_set (self->document, channel, "name", (OrrDatum){ .text = name });
      orr_tree_edit_note (self, _("The channel “%s” moved out, to stay within reach"), name);
    }
}

/* Within a step. Couplings follow the models, through new ports where need be. */
static void
move_all (OrrTreeEdit *self, const GPtrArray *nodes, const OrrNode *parent, const OrrNode *wish,
          OrrMended *mended)
{
  g_autoptr (GHashTable) moving = make_set (nodes);

  for (guint first = 0, count; first < nodes->len; first += count)
    {
      const OrrNode *const *run = (const OrrNode *const *) nodes->pdata + first;
      const OrrNode *before = orr_edit_find_place (parent, run[0]->type, wish);

      for (count = 1; first + count < nodes->len && is_same_kind (run[0], run[count]);)
        count++;
      while (before && g_hash_table_contains (moving, before) && is_same_kind (run[0], before))
        before = orr_node_get_next_sibling (before);
      if (!is_in_place (run, count, parent, before))
        move_run (self->document, run, count, parent, before);
      for (guint i = 0; i < count; i++)
        g_hash_table_remove (moving, run[i]);
    }
  orr_couplings_mend (self->document, nodes, mended);
  for (guint i = 0; i < nodes->len; i++)
    orr_tree_edit_keep_channels (self, nodes->pdata[i]);
}

static void
commit (OrrTreeEdit *self, OrrMended mended)
{
  if (mended.n_removed > 0)
    orr_tree_edit_note (self,
                        ngettext ("%u coupling could not follow and was removed",
                                  "%u couplings could not follow and were removed", mended.n_removed),
                        mended.n_removed);
  if (mended.n_rerouted > 0)
    orr_tree_edit_note (self,
                        ngettext ("%u coupling was rerouted to follow",
                                  "%u couplings were rerouted to follow", mended.n_rerouted),
                        mended.n_rerouted);
  orr_document_commit (self->document);
}

gboolean
orr_tree_edit_can_move (const GPtrArray *nodes, const OrrNode *parent, GError **error)
{
  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrNode *node = nodes->pdata[i];

      if (node->type == &orr_log_type || node->type == &orr_playback_type)
        return orr_refuse (error, _("The log and the playback settings stay at the top"));
      if (node->parent == parent)
        continue;
      if (!orr_node_is_model (node))
        return orr_refuse (error, _("Only models can move to another parent; cut and paste anything else"));
      if (orr_node_is_within (parent, node))
        return orr_refuse (error, _("“%s” cannot go inside itself"), orr_node_get (node, "name")->text);
      if (!orr_type_can_hold (parent->type, node->type))
        return orr_refuse (error, _("Only the scene and models can hold models"));
    }
  return nodes->len > 0 || orr_refuse (error, _("Nothing is selected"));
}

gboolean
orr_tree_edit_move (OrrTreeEdit *self, const GPtrArray *nodes, const OrrNode *parent, const OrrNode *before,
                    GError **error)
{
  g_autoptr (GPtrArray) outermost = orr_edit_list_outermost (nodes);
  OrrMended mended = { 0 };

  g_return_val_if_fail (!before || before->parent == parent, FALSE);

  if (!orr_tree_edit_can_move (outermost, parent, error))
    return FALSE;
  for (guint i = 0; i < outermost->len; i++)
    if (!orr_node_is_within (orr_nodes_get (outermost, i), parent) &&
        !orr_tree_edit_check_depth (outermost->pdata[i], parent, 1, error))
      return FALSE;
  for (guint i = 0; i < outermost->len; i++)
    if (orr_nodes_get (outermost, i)->parent != parent &&
        !orr_references_check_nesting (self->document, outermost->pdata[i], parent, error))
      return FALSE;
  orr_tree_edit_begin (self, _("Move"), outermost);
  move_all (self, outermost, parent, before, &mended);
  commit (self, mended);
  return TRUE;
}

gboolean
orr_tree_edit_reorder (OrrTreeEdit *self, const GPtrArray *nodes, int side, GError **error)
{
  g_autoptr (GPtrArray) outermost = orr_edit_list_outermost (nodes);
  g_autoptr (GHashTable) moving = make_set (outermost);
  gboolean moved = FALSE;

  orr_tree_edit_begin (self, _("Reorder"), outermost);
  for (guint i = 0; i < outermost->len; i++)
    {
      const OrrNode *node = outermost->pdata[side < 0 ? i : outermost->len - 1 - i];
      const OrrNode *neighbor = orr_edit_find_neighbor (node, side);

      if (!neighbor || g_hash_table_contains (moving, neighbor))
        continue;
      orr_edit_reorder (self->document, node, side);
      moved = TRUE;
    }
  orr_document_commit (self->document);
  return moved || orr_refuse (error, side < 0 ? _("It is already first") : _("It is already last"));
}

gboolean
orr_tree_edit_indent (OrrTreeEdit *self, const GPtrArray *nodes, int side, GError **error)
{
  g_autoptr (GPtrArray) models = orr_nodes_list_models (nodes);
  const OrrNode *first = models->len > 0 ? models->pdata[0] : NULL;

  if (!first)
    return orr_refuse (error, _("Select a model first"));
  if (side < 0)
    return first->parent->parent ? orr_tree_edit_move (self, models, first->parent->parent,
                                                       orr_node_get_next_sibling (first->parent), error)
                                 : orr_refuse (error, _("It is already at the top level"));
  return orr_edit_find_neighbor (first, -1)
             ? orr_tree_edit_move (self, models, orr_edit_find_neighbor (first, -1), NULL, error)
             : orr_refuse (error, _("There is no model above it to go into"));
}

/* In the middle of @models and as low as the lowest, in the frame of @parent. */
static OrrVec
find_base (const GPtrArray *models, const OrrNode *parent)
{
  OrrPose inverse = orr_pose_invert (orr_placement_get_frame (parent));
  OrrBox box = ORR_BOX_EMPTY;

  for (guint i = 0; i < models->len; i++)
    orr_box_add_point (&box, orr_pose_apply (inverse, orr_placement_get_world (models->pdata[i]).position));
  return (OrrVec){ orr_box_get_center (box).x, orr_box_get_center (box).y, box.min.z };
}

gboolean
orr_tree_edit_group (OrrTreeEdit *self, const GPtrArray *nodes, GError **error)
{
  g_autoptr (GPtrArray) models = orr_nodes_list_models (nodes);
  const OrrNode *place = models->len > 0 ? models->pdata[0] : NULL;
  OrrMended mended = { 0 };
  guint number = 1;
  const OrrNode *group;
  OrrNode *node;

  if (!place)
    return orr_refuse (error, _("Select the models to group first"));

  /* They are in order, so whatever holds the first and the last holds them all. */
  while (!orr_node_is_within (orr_nodes_get (models, models->len - 1), place->parent))
    place = place->parent;
  for (guint i = 0; i < models->len; i++)
    if (!orr_tree_edit_check_depth (models->pdata[i], place->parent, 2, error))
      return FALSE;

  orr_tree_edit_begin (self, C_ ("verb", "Group"), models);
  node = orr_edit_make_numbered (self->document, &orr_model_type, place->parent, _("Group"), &number);
  orr_node_init (node, "shape", (OrrDatum){ .integer = ORR_SHAPE_NONE });
  group = orr_document_insert (self->document, node, place->parent, place);
  orr_placement_set_vector (self->document, group, "position", find_base (models, group->parent));
  move_all (self, models, group, NULL, &mended);
  commit (self, mended);
  orr_tree_edit_select (self, group);
  return TRUE;
}

static GPtrArray *
list_members (const OrrNode *group)
{
  GPtrArray *members = g_ptr_array_new ();

  for (guint i = 0; i < orr_node_count_children (group); i++)
    if (orr_node_is_model (orr_node_get_child (group, i)))
      g_ptr_array_add (members, (gpointer) orr_node_get_child (group, i));
  return members;
}

static GPtrArray *
list_groups (OrrTreeEdit *self, const GPtrArray *nodes, GError **error)
{
  g_autoptr (GPtrArray) models = orr_nodes_list_models (nodes);
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();

  for (guint i = 0; i < models->len; i++)
    {
      const OrrNode *model = models->pdata[i];
      const char *name = orr_node_get (model, "name")->text;

      if (orr_tree_edit_find_home (self->document, model) != model)
        continue;
      if (self->is_logged && self->is_logged (model, self->data))
        orr_refuse (error, _("“%s” is in the log, so it has to stay; drag its models out instead"), name);
      else if (orr_placement_is_locked (model))
        orr_refuse (error, _("“%s” is locked, or inside something that is"), name);
      else
        {
          g_ptr_array_add (groups, (gpointer) model);
          continue;
        }
      return NULL;
    }
  if (groups->len == 0)
    orr_refuse (error, _("Select a group or a platform first"));
  return groups->len > 0 ? g_steal_pointer (&groups) : NULL;
}

gboolean
orr_tree_edit_ungroup (OrrTreeEdit *self, const GPtrArray *nodes, GError **error)
{
  g_autoptr (GPtrArray) groups = list_groups (self, nodes, error);
  g_auto (OrrFallout) fallout = { 0 };
  OrrMended mended = { 0 };

  if (!groups)
    return FALSE;
  orr_tree_edit_select (self, NULL);
  orr_tree_edit_begin (self, _("Ungroup"), groups);
  for (guint i = 0; i < groups->len; i++)
    {
      const OrrNode *group = groups->pdata[i];
      g_autoptr (GPtrArray) members = list_members (group);

      move_all (self, members, group->parent, group, &mended);
      g_ptr_array_extend (self->result, members, NULL, NULL);
    }
  fallout = orr_edit_find_fallout (self->document, groups);
  orr_tree_edit_note_fallout (self, groups, &fallout);
  orr_edit_remove_all (self->document, groups, &fallout);
  commit (self, mended);
  return TRUE;
}
