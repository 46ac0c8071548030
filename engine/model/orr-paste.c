#include "model/orr-paste.h"

#include "base/orr-array.h"
#include "model/orr-declarations.h"
#include "model/orr-index.h"
#include "model/orr-machine-edit.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"
#include "model/orr-references.h"

#include <glib/gi18n-lib.h>

/* The document's own for a definition of the clip: the very same, or one of its name at the top. */
static const OrrNode *
find_definition (const OrrPaste *self, const OrrNode *node)
{
  const OrrNode *found = orr_paste_find_original (self, node);

  if (!found && orr_component_is_definition (node))
    found = orr_node_find_named_child (orr_document_get_root (self->document), node->type,
                                       orr_node_get (node, "name")->text);
  return found && orr_component_is_definition (found) ? found : NULL;
}

OrrPaste
orr_paste_start (OrrTreeEdit *edit, OrrDocument *clip)
{
  OrrPaste self = { edit,
                    edit->document,
                    clip,
                    orr_clip_list_tops (clip),
                    orr_array_new (sizeof (OrrGraft), NULL),
                    g_hash_table_new_full (NULL, NULL, NULL, g_free),
                    g_ptr_array_new (),
                    g_ptr_array_new () };

  for (guint i = self.tops->len; i-- > 0;)
    if (orr_clip_is_marked (self.tops->pdata[i], ORR_CLIP_NEEDED) &&
        find_definition (&self, self.tops->pdata[i]))
      g_ptr_array_remove_index (self.tops, i);
  return self;
}

void
orr_paste_clear (OrrPaste *self)
{
  g_ptr_array_unref (self->tops);
  g_array_unref (self->grafts);
  g_hash_table_unref (self->ids);
  g_ptr_array_unref (self->dropped);
  g_ptr_array_unref (self->missing);
}

const OrrNode *
orr_paste_find_original (const OrrPaste *self, const OrrNode *node)
{
  const OrrNode *original = orr_document_lookup (self->document, node->id);

  return original && original->type == node->type ? original : NULL;
}

/* What stands for @context here. What was beside the copy is looked for beside the paste, by name if it is
 * not the very same, and anything further off keeps its identity if it can. */
static const OrrNode *
find_counterpart (const OrrPaste *self, const OrrGraft *graft, const OrrNode *context)
{
  const OrrNode *original = orr_paste_find_original (self, context);
  const OrrNode *parent;

  if (context == graft->node->parent)
    return graft->parent;
  if (!context->parent || (original && !orr_node_is_within (context, graft->node->parent)))
    return original;
  parent = find_counterpart (self, graft, context->parent);
  if (!parent || (original && original->parent == parent))
    return parent ? original : NULL;
  return orr_type_find (context->type, "name") >= 0
             ? orr_node_find_named_child (parent, context->type, orr_node_get (context, "name")->text)
             : NULL;
}

/* A transition meets on whichever channel has that name where it lands, or on a new one. */
static const OrrNode *
provide_channel (OrrPaste *self, const OrrGraft *graft, const OrrNode *channel)
{
  const char *name = orr_node_get (channel, "name")->text;
  const OrrNode *known = orr_references_find_around (graft->parent, channel->type, name);
  OrrNode *copy;

  if (known)
    return known;
  copy = orr_node_copy (channel);
  copy->id = orr_document_make_id (self->document);
  copy->line = 0;
  orr_node_init (copy, "#id", (OrrDatum){ .text = "" });
  orr_node_init (copy, "#attributes", (OrrDatum){ .text = "" });
  orr_tree_edit_note (self->edit, _("Added the channel “%s”"), name);
  return orr_edit_insert (self->document, copy,
                          orr_declarations_find_channel_home (
                              orr_node_is_model (graft->node) ? graft->parent : graft->parent->parent));
}

static const OrrNode *
find_target (OrrPaste *self, const OrrGraft *graft, const OrrNode *context)
{
  const OrrNode *definition =
      context->type == &orr_parameter_type ? find_definition (self, context->parent) : NULL;

  if (context->type == &orr_channel_type && (graft->parent->parent || orr_node_is_model (graft->node)))
    return provide_channel (self, graft, context);
  if (orr_component_is_definition (context) && context != graft->node->parent)
    return find_definition (self, context);
  if (definition)
    return orr_node_find_named_child (definition, context->type, orr_node_get (context, "name")->text);
  return find_counterpart (self, graft, context);
}

/* FALSE if what it refers to has no counterpart. */
static gboolean
remap (OrrPaste *self, const OrrGraft *graft, OrrId *id)
{
  const OrrNode *target = orr_document_lookup (self->clip, *id);
  const OrrId *fresh = g_hash_table_lookup (self->ids, target);
  const OrrNode *counterpart = target && !fresh ? find_target (self, graft, target) : NULL;

  if (counterpart && counterpart->type != target->type)
    counterpart = NULL;
  *id = fresh ? *fresh : counterpart ? counterpart->id : 0;
  if (target && *id == 0 && !g_ptr_array_find (self->missing, target, NULL))
    g_ptr_array_add (self->missing, (gpointer) target);
  return *id != 0;
}

static void
give_ids (OrrPaste *self, const OrrNode *node)
{
  g_hash_table_insert (self->ids, (gpointer) node,
                       g_memdup2 (&(OrrId){ orr_document_make_id (self->document) }, sizeof (OrrId)));
  for (guint i = 0; i < orr_node_count_children (node); i++)
    give_ids (self, orr_node_get_child (node, i));
}

static void
give_name (OrrPaste *self, OrrNode *copy, const OrrNode *parent)
{
  g_autofree char *name =
      orr_edit_dup_free_name (self->document, copy->type, parent, orr_node_get (copy, "name")->text);

  orr_node_init (copy, "name", (OrrDatum){ .text = name });

  /* A model of the log is shown once. */
  if (orr_node_is_model (copy) &&
      orr_index_has_name (self->document, copy->type, parent, orr_node_get (copy, "logged-as")->text))
    orr_node_init (copy, "logged-as", (OrrDatum){ .text = "" });
}

/* A part is renamed while it is still in the clip, so that the expressions that were copied with it follow.
 */
static void
rename_in_clip (OrrPaste *self, const OrrGraft *graft)
{
  const OrrNode *node = graft->node;
  g_autofree char *name = g_strdup (orr_node_get (node, "name")->text);

  if (!orr_index_has_name (self->document, node->type, graft->parent, name))
    return;
  do
    {
      g_autofree char *taken = g_steal_pointer (&name);
      g_autofree char *free_in_clip = orr_edit_dup_free_name (self->clip, node->type, node->parent, taken);

      name = orr_edit_dup_free_name (self->document, node->type, graft->parent, free_in_clip);
    }
  while (orr_index_has_name (self->clip, node->type, node->parent, name));
  orr_edit_set (self->clip, node, "name", (OrrDatum){ .text = name }, FALSE);
}

/* NULL for a node that is dropped. */
static OrrNode *
make_copy (OrrPaste *self, const OrrGraft *graft, const OrrNode *node, const OrrNode *parent)
{
  g_autoptr (OrrNode) copy = orr_node_copy (node);
  gboolean is_whole = TRUE;

  copy->id = *(const OrrId *) g_hash_table_lookup (self->ids, node);
  copy->line = 0;
  if (node->type == &orr_foreign_type)
    return g_steal_pointer (&copy);
  for (guint i = 0; i < node->type->n_properties; i++)
    if (node->type->properties[i].kind == ORR_KIND_REFERENCE && node->values[i].id != 0)
      is_whole &= remap (self, graft, &copy->values[i].id);
  if (!is_whole && orr_edit_is_dependent (node))
    {
      g_ptr_array_add (self->dropped, (gpointer) node);
      return NULL;
    }
  orr_node_init (copy, "#id", (OrrDatum){ .text = "" });
  if (node == graft->node ? orr_type_find (node->type, "name") >= 0
                          : orr_node_is_model (node) && !graft->keeps_names)
    give_name (self, copy, parent);
  return g_steal_pointer (&copy);
}

static void
graft_children (OrrPaste *self, const OrrGraft *graft, const OrrNode *node, const OrrNode *parent)
{
  for (guint i = 0; i < orr_node_count_children (node); i++)
    {
      OrrNode *copy = make_copy (self, graft, orr_node_get_child (node, i), parent);

      if (copy)
        graft_children (self, graft, orr_node_get_child (node, i),
                        orr_document_insert (self->document, copy, parent, NULL));
    }
}

static void
graft_top (OrrPaste *self, const OrrGraft *graft)
{
  OrrNode *copy = make_copy (self, graft, graft->node, graft->parent);
  guint next = graft->original ? orr_node_get_index (graft->original) + 1 : G_MAXUINT;
  g_autoptr (GString) attributes = NULL;
  const OrrNode *inserted;

  if (!copy)
    return;
  attributes = orr_node_dup_portable_attributes (graft->node, graft->parent);
  g_string_replace (attributes, ORR_CLIP_STAYED, "", 0);
  g_string_replace (attributes, ORR_CLIP_NEEDED, "", 0);
  orr_node_init (copy, "#attributes", (OrrDatum){ .text = attributes->str });
  /* In the coupling editor, its box would lie on that of its original. */
  if (orr_node_is_model (copy))
    {
      orr_node_init (copy, "box-x", (OrrDatum){ .real = 0 });
      orr_node_init (copy, "box-y", (OrrDatum){ .real = 0 });
    }
  inserted = next < orr_node_count_children (graft->parent)
                 ? orr_document_insert (self->document, copy, graft->parent,
                                        orr_node_get_child (graft->parent, next))
                 : orr_edit_insert (self->document, copy, graft->parent);
  if (orr_node_is_model (inserted))
    orr_placement_set_world (self->document, inserted,
                             orr_pose_compose (orr_placement_get_frame (graft->parent), graft->pose));
  graft_children (self, graft, graft->node, inserted);
  orr_tree_edit_select (self->edit, inserted);
}

/* One that stood on terrain goes on doing so. */
static void
shift_graft (OrrPaste *self, OrrGraft *graft, OrrVec shift)
{
  OrrVec *position = &graft->pose.position;
  gboolean stands =
      orr_node_is_model (graft->node) && orr_vec_length (shift) > 0 &&
      fabs (orr_tree_edit_put_on_terrain (self->edit, graft->parent, *position, NAN).z - position->z) < 2e-3;

  *position = orr_vec_add (*position, shift);
  if (stands)
    *position = orr_tree_edit_put_on_terrain (self->edit, graft->parent, *position, position->z);
}

/* Models that go to one parent keep their arrangement, and shift together to where there is room. */
static void
make_room (OrrPaste *self)
{
  OrrGraft *grafts = (OrrGraft *) self->grafts->data;

  for (guint first = 0, end; first < self->grafts->len; first = end)
    {
      OrrBox box = ORR_BOX_EMPTY;
      OrrVec shift;

      for (end = first; end < self->grafts->len && grafts[end].parent == grafts[first].parent; end++)
        if (orr_node_is_model (grafts[end].node))
          orr_box_add_box (&box, grafts[end].pose, orr_tree_edit_measure (self->edit, grafts[end].node));
      if (box.min.x > box.max.x)
        continue;
      shift = orr_tree_edit_find_room (self->edit, grafts[first].parent, grafts[end - 1].original, box);
      for (guint i = first; i < end; i++)
        shift_graft (self, &grafts[i], shift);
    }
}

static gboolean
report_losses (OrrPaste *self, GError **error)
{
  g_autofree char *dropped = orr_nodes_describe (self->clip, self->dropped);
  g_autofree char *missing = self->missing->len > 0 ? orr_nodes_describe (self->clip, self->missing)
                                                    : g_strdup (_("what it refers to"));

  if (self->edit->result->len == 0)
    return orr_refuse (error, _("Nothing was pasted: %s cannot do without %s"), dropped, missing);
  if (self->dropped->len > 0)
    orr_tree_edit_note (self->edit, _("Left out %s, for want of %s"), dropped, missing);
  else if (self->missing->len > 0)
    orr_tree_edit_note (self->edit, _("References to %s were cleared, as there is no such thing here"),
                                       missing);
  return TRUE;
}

static gboolean
has_part_in_runs (const OrrNode *top)
{
  const OrrNode *node = top;

  while (node && node->type != &orr_result_type &&
         !(node->type == &orr_model_type &&
           (orr_component_is_definition (node) || orr_model_has_behavior (node))))
    node = orr_node_walk (node, top);
  return node != NULL;
}

static gboolean
check_nesting (OrrPaste *self, GError **error)
{
  for (guint i = 0; i < self->edit->result->len; i++)
    {
      const OrrNode *node = self->edit->result->pdata[i];

      if (orr_node_is_model (node) &&
          !orr_references_check_nesting (self->document, node, node->parent, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
orr_paste_graft (OrrPaste *self, GError **error)
{
  for (guint i = 0; i < self->grafts->len; i++)
    {
      OrrGraft *graft = &g_array_index (self->grafts, OrrGraft, i);

      graft->keeps_names = has_part_in_runs (graft->node);

      if (orr_node_is_model (graft->node) &&
          !orr_tree_edit_check_depth (graft->node, graft->parent, 1, error))
        return FALSE;
      if (!orr_node_is_model (graft->node) && !orr_edit_is_dependent (graft->node))
        rename_in_clip (self, graft);
      give_ids (self, graft->node);
    }
  make_room (self);
  orr_tree_edit_select (self->edit, NULL);
  for (guint i = 0; i < self->grafts->len; i++)
    graft_top (self, &g_array_index (self->grafts, OrrGraft, i));

  orr_edit_separate_states (self->document, self->edit->result);
  return check_nesting (self, error) && report_losses (self, error);
}
