#include "model/orr-paste.h"

#include "model/orr-classes.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

/* Ends the step, or takes it back. */
static gboolean
finish (OrrPaste *self, gboolean succeeded)
{
  if (succeeded)
    orr_document_commit (self->document);
  else
    {
      orr_document_cancel (self->document);
      orr_tree_edit_clear (self->edit);
    }
  return succeeded;
}

gboolean
orr_tree_edit_duplicate (OrrTreeEdit *edit, const GPtrArray *nodes, GError **error)
{
  g_autoptr (OrrDocument) clip = orr_clip_new (edit, nodes, FALSE, error);

  if (clip)
    {
      g_auto (OrrPaste) self = orr_paste_start (edit, clip);

      for (guint i = 0; i < self.tops->len; i++)
        {
          const OrrNode *node = self.tops->pdata[i];
          const OrrNode *original = orr_paste_find_original (&self, node);
          OrrGraft graft = { node, original->parent, original,
                             orr_node_is_model (node) ? orr_placement_get_local (node) : ORR_POSE_IDENTITY };

          g_array_append_val (self.grafts, graft);
        }
      orr_tree_edit_begin (edit, _("Duplicate"), self.tops);
      return finish (&self, orr_paste_graft (&self, error));
    }
  return FALSE;
}

static gsize
measure_stem (const char *name)
{
  gsize length = strlen (name);

  while (length > 0 && (g_ascii_isdigit (name[length - 1]) || name[length - 1] == ' '))
    length--;
  return length;
}

/* Whether @model looks like @copied, or like an earlier paste of it. */
static gboolean
is_twin (const OrrNode *model, const OrrNode *copied)
{
  const char *a = orr_node_get (model, "name")->text;
  const char *b = orr_node_is_model (copied) ? orr_node_get (copied, "name")->text : NULL;

  return b && orr_node_count_children (model) == orr_node_count_children (copied) &&
         measure_stem (a) == measure_stem (b) && strncmp (a, b, measure_stem (a)) == 0;
}

/* Models go into a selected group, unless that is what was copied: then the user means another beside it. */
static const OrrNode *
choose_home (const OrrPaste *self, const OrrNode *target)
{
  const OrrNode *home = orr_tree_edit_find_home (self->document, target);

  for (guint i = 0; home->parent && i < self->tops->len; i++)
    if (orr_nodes_get (self->tops, i)->id == home->id || is_twin (home, self->tops->pdata[i]))
      return home->parent;
  return home;
}

/* A new model for parts that have nowhere to go, like the one that they came from. */
static const OrrNode *
add_owner (OrrPaste *self, const OrrNode *like)
{
  const OrrNode *root = orr_document_get_root (self->document);
  g_auto (OrrTreeEdit) edit = { self->document, NULL, self->edit->measure_space, self->edit->data };
  OrrShape shape =
      like->type == &orr_model_type ? (OrrShape) orr_node_get (like, "shape")->integer : ORR_SHAPE_AUTOMATIC;

  orr_tree_edit_add_model (&edit, root, orr_shape_is_primitive (shape) ? shape : ORR_SHAPE_AUTOMATIC,
                           (OrrVec){ 0 }, NULL);
  return edit.result->pdata[0];
}

/* A field goes to the class at @target, and an object into one of another class. NULL for anything else. */
static const OrrNode *
find_data_holder (const OrrNode *target, const OrrNode *node)
{
  if (target && node->type == &orr_field_type)
    return target->type == &orr_field_type ? target->parent : target->type == &orr_class_type ? target : NULL;
  if (!target || node->type != &orr_object_type || target->type != &orr_object_type)
    return NULL;
  return g_str_equal (orr_node_get_class_name (target), orr_node_get_class_name (node)) ? target->parent
                                                                                        : target;
}

static gboolean
plan (OrrPaste *self, const OrrNode *target, const OrrNode *subject, GError **error)
{
  const OrrNode *home = choose_home (self, target);
  const OrrNode *owner = orr_node_get_model (target) ? orr_node_get_model (target) : subject;
  const OrrNode *frame = NULL; /* in the clip: models stand in their new parent as they did in this */

  for (guint i = 0; i < self->tops->len; i++)
    {
      const OrrNode *node = self->tops->pdata[i];
      OrrGraft graft = { node, home, NULL, ORR_POSE_IDENTITY };

      if (find_data_holder (target, node))
        graft.parent = find_data_holder (target, node);
      else if (orr_clip_is_marked (node, ORR_CLIP_NEEDED) ||
               (!orr_node_is_model (node) && !node->parent->parent &&
                ((!owner && node->type != &orr_coupling_type) ||
                 !orr_type_can_hold (&orr_model_type, node->type))))
        graft.parent = orr_document_get_root (self->document);
      else if (orr_node_is_model (node))
        {
          frame = frame ? frame : node->parent;
          graft.pose = node->parent == frame
                           ? orr_placement_get_local (node)
                           : orr_pose_compose (orr_pose_invert (orr_placement_get_frame (frame)),
                                               orr_placement_get_world (node));
        }
      else if (node->type != &orr_coupling_type)
        {
          owner = owner ? owner : add_owner (self, node->parent);
          graft.parent =
              node->type == &orr_override_type ? owner : orr_component_get_body (self->document, owner);
        }
      if (!orr_type_can_hold (graft.parent->type, node->type))
        return orr_refuse (error, _("“%s” cannot hold this: %s"), orr_node_get (graft.parent, "name")->text,
                                     _(node->type->label));
      g_array_append_val (self->grafts, graft);
    }
  return TRUE;
}

/* Models that were hidden for a cut are moved and shown again rather than copied, and so leave the list. */
static gboolean
fetch_stayed (OrrPaste *self, const OrrNode *target, GError **error)
{
  g_autoptr (GPtrArray) stayed = g_ptr_array_new ();
  const OrrNode *home = choose_home (self, target);
  guint n_left = 0;

  for (guint i = 0; i < self->tops->len; i++)
    {
      const OrrNode *node = self->tops->pdata[i];
      const OrrNode *original = orr_paste_find_original (self, node);

      if (original && orr_node_is_model (node) && orr_clip_is_marked (node, ORR_CLIP_STAYED) &&
          orr_node_get (original, "hidden")->integer)
        {
          orr_document_set (self->document, original, "hidden", (OrrDatum){ .integer = FALSE });
          orr_tree_edit_select (self->edit, original);
          g_ptr_array_add (stayed, (gpointer) original);
        }
      else
        self->tops->pdata[n_left++] = (gpointer) node;
    }
  g_ptr_array_set_size (self->tops, (int) n_left);
  return stayed->len == 0 || orr_tree_edit_move (self->edit, stayed, home, NULL, error);
}

gboolean
orr_tree_edit_paste (OrrTreeEdit *edit, const char *text, const char *folder, const OrrNode *target,
                     const OrrNode *subject, GError **error)
{
  g_autoptr (OrrDocument) clip =
      orr_clip_read (orr_document_get_registry (edit->document), text, folder, error);

  if (clip)
    {
      g_auto (OrrPaste) self = orr_paste_start (edit, clip);

      if (self.tops->len == 0)
        return orr_refuse (error, _("The clipboard holds nothing that can be pasted"));
      orr_tree_edit_begin (edit, _("Paste"), self.tops);
      return finish (&self, fetch_stayed (&self, target, error) && plan (&self, target, subject, error) &&
                                orr_paste_graft (&self, error));
    }
  return FALSE;
}
