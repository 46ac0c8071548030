#include "base/orr-array.h"
#include "model/orr-index.h"
#include "model/orr-machine-edit.h"
#include "model/orr-tree-edit-private.h"
#include "model/orr-xml.h"

#include <glib/gi18n-lib.h>

/* A copied node whose parent was not, and where it goes. */
typedef struct
{
  const OrrNode *node;
  const OrrNode *parent;
  const OrrNode *original; /* that it goes after, or NULL */
  OrrPose pose;            /* of a model, within that parent */
} Graft;

typedef struct
{
  OrrTreeEdit *edit;
  OrrDocument *document;
  OrrDocument *clip;
  GPtrArray *tops;
  GArray *grafts;
  GHashTable *ids;    /* the new OrrId of each copied node of the clip */
  GPtrArray *dropped; /* nodes of the clip that depend on something that is not here */
  GPtrArray *missing; /* those things */
} Paste;

static void
list_tops (Paste *self, const OrrNode *context)
{
  for (guint i = 0; i < orr_node_count_children (context); i++)
    {
      const OrrNode *node = orr_node_get_child (context, i);

      if (orr_clip_is_marked (node, ORR_CLIP_CONTEXT))
        list_tops (self, node);
      else if (orr_clip_can_hold (node))
        g_ptr_array_add (self->tops, (gpointer) node);
    }
}

static Paste
paste_start (OrrTreeEdit *edit, OrrDocument *clip)
{
  Paste self = { edit,
                 edit->document,
                 clip,
                 g_ptr_array_new (),
                 orr_array_new (sizeof (Graft), NULL),
                 g_hash_table_new_full (NULL, NULL, NULL, g_free),
                 g_ptr_array_new (),
                 g_ptr_array_new () };

  list_tops (&self, orr_document_get_root (clip));
  return self;
}

static void
paste_clear (Paste *self)
{
  g_ptr_array_unref (self->tops);
  g_array_unref (self->grafts);
  g_hash_table_unref (self->ids);
  g_ptr_array_unref (self->dropped);
  g_ptr_array_unref (self->missing);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Paste, paste_clear)

/* The node of the document that @node of the clip was copied from, if this is that document. */
static const OrrNode *
find_original (const Paste *self, const OrrNode *node)
{
  const OrrNode *original = orr_document_lookup (self->document, node->id);

  return original && original->type == node->type ? original : NULL;
}

/* What stands for @context here. What was beside the copy is looked for beside the paste, by name if it is
 * not the very same, and anything further off keeps its identity if it can. */
static const OrrNode *
find_counterpart (const Paste *self, const Graft *graft, const OrrNode *context)
{
  const OrrNode *original = find_original (self, context);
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

/* FALSE if what it refers to has no counterpart. */
static gboolean
remap (Paste *self, const Graft *graft, OrrId *id)
{
  const OrrNode *target = orr_document_lookup (self->clip, *id);
  const OrrId *fresh = g_hash_table_lookup (self->ids, target);
  const OrrNode *counterpart = target && !fresh ? find_counterpart (self, graft, target) : NULL;

  if (counterpart && counterpart->type != target->type)
    counterpart = NULL;
  *id = fresh ? *fresh : counterpart ? counterpart->id : 0;
  if (target && *id == 0 && !g_ptr_array_find (self->missing, target, NULL))
    g_ptr_array_add (self->missing, (gpointer) target);
  return *id != 0;
}

static void
give_ids (Paste *self, const OrrNode *node)
{
  g_hash_table_insert (self->ids, (gpointer) node,
                       g_memdup2 (&(OrrId){ orr_document_make_id (self->document) }, sizeof (OrrId)));
  for (guint i = 0; i < orr_node_count_children (node); i++)
    give_ids (self, orr_node_get_child (node, i));
}

static void
give_name (Paste *self, OrrNode *copy, const OrrNode *parent)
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
rename_in_clip (Paste *self, const Graft *graft)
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
make_copy (Paste *self, const Graft *graft, const OrrNode *node, const OrrNode *parent)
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
  if (orr_node_is_model (node) || (node == graft->node && orr_type_find (node->type, "name") >= 0))
    give_name (self, copy, parent);
  return g_steal_pointer (&copy);
}

static void
graft_children (Paste *self, const Graft *graft, const OrrNode *node, const OrrNode *parent)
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
graft_top (Paste *self, const Graft *graft)
{
  OrrNode *copy = make_copy (self, graft, graft->node, graft->parent);
  guint next = graft->original ? orr_node_get_index (graft->original) + 1 : G_MAXUINT;
  g_autoptr (GString) attributes = NULL;
  const OrrNode *inserted;

  if (!copy)
    return;
  attributes = orr_node_dup_portable_attributes (graft->node, graft->parent);
  g_string_replace (attributes, ORR_CLIP_STAYED, "", 0);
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

/* Models that go to one parent keep their arrangement, and shift together to where there is room. */
static void
make_room (Paste *self)
{
  Graft *grafts = (Graft *) self->grafts->data;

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
        grafts[i].pose.position = orr_vec_add (grafts[i].pose.position, shift);
    }
}

static gboolean
report_losses (Paste *self, GError **error)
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

/* Within a step. */
static gboolean
graft_all (Paste *self, GError **error)
{

  for (guint i = 0; i < self->grafts->len; i++)
    {
      const Graft *graft = &g_array_index (self->grafts, Graft, i);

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
    graft_top (self, &g_array_index (self->grafts, Graft, i));

  return report_losses (self, error);
}

/* Ends the step, or takes it back. */
static gboolean
finish (Paste *self, gboolean succeeded)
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
      g_auto (Paste) self = paste_start (edit, clip);

      for (guint i = 0; i < self.tops->len; i++)
        {
          const OrrNode *node = self.tops->pdata[i];
          const OrrNode *original = find_original (&self, node);
          Graft graft = { node, original->parent, original,
                          orr_node_is_model (node) ? orr_placement_get_local (node) : ORR_POSE_IDENTITY };

          g_array_append_val (self.grafts, graft);
        }
      orr_tree_edit_begin (edit, _("Duplicate"), self.tops);
      return finish (&self, graft_all (&self, error));
    }
  return FALSE;
}

/* The text of a document that holds @text, if that is bare elements. */
static char *
wrap_elements (const GPtrArray *registry, const char *text)
{
  g_autofree char *name = g_strndup (text + 1, strcspn (text + 1, " \t\r\n/>"));
  const OrrType *type = orr_registry_find (registry, name);

  if (!type || type == &orr_scene_type)
    return g_strdup (text);
  if (orr_type_can_hold (&orr_scene_type, type))
    return g_strconcat ("<orrery>", text, "</orrery>", NULL);
  return g_strconcat ("<orrery><model name=\"", _("Model"), "\"" ORR_CLIP_CONTEXT ">", text,
                                                   "</model></orrery>", NULL);
}

static OrrDocument *
read_clip (const OrrDocument *document, const char *text, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) ignored = orr_problems_new ();
  const char *start = text + strspn (text, " \t\r\n");
  g_autofree char *whole = *start == '<' ? wrap_elements (orr_document_get_registry (document), start) : NULL;

  if (!whole)
    {
      orr_refuse (error, _("The clipboard holds nothing from Orrery"));
      return NULL;
    }
  return orr_xml_parse (orr_span (whole), _("The clipboard"), strstr (text, ORR_CLIP_CONTEXT) ? "/" : folder,
                                             ignored, error);
}

/* Models go into a selected group, unless that is what was copied: then the user means another beside it. */
static const OrrNode *
choose_home (const Paste *self, const OrrNode *target)
{
  const OrrNode *home = orr_tree_edit_find_home (self->document, target);
  const OrrNode *twin = home->parent ? orr_document_lookup (self->clip, home->id) : NULL;

  return twin && g_ptr_array_find (self->tops, twin, NULL) ? home->parent : home;
}

/* A new model for parts that have nowhere to go, like the one that they came from. */
static const OrrNode *
add_owner (Paste *self, const OrrNode *like)
{
  const OrrNode *root = orr_document_get_root (self->document);
  g_auto (OrrTreeEdit) edit = { self->document, NULL, self->edit->measure_space, self->edit->data };
  OrrShape shape =
      like->type == &orr_model_type ? (OrrShape) orr_node_get (like, "shape")->integer : ORR_SHAPE_AUTOMATIC;

  orr_tree_edit_add_model (&edit, root, orr_shape_is_primitive (shape) ? shape : ORR_SHAPE_AUTOMATIC,
                           (OrrVec){ 0 }, NULL);
  return edit.result->pdata[0];
}

static gboolean
plan (Paste *self, const OrrNode *target, const OrrNode *subject, GError **error)
{

  const OrrNode *home = choose_home (self, target);
  const OrrNode *owner = orr_node_get_model (target) ? orr_node_get_model (target) : subject;
  const OrrNode *frame = NULL; /* in the clip: models stand in their new parent as they did in this */

  for (guint i = 0; i < self->tops->len; i++)
    {
      const OrrNode *node = self->tops->pdata[i];
      Graft graft = { node, home, NULL, ORR_POSE_IDENTITY };

      if (orr_node_is_model (node))
        {
          frame = frame ? frame : node->parent;
          graft.pose = node->parent == frame
                           ? orr_placement_get_local (node)
                           : orr_pose_compose (orr_pose_invert (orr_placement_get_frame (frame)),
                                               orr_placement_get_world (node));
        }
      else if (!orr_type_can_hold (&orr_model_type, node->type) && !node->parent->parent)
        graft.parent = orr_document_get_root (self->document);
      else if (node->type != &orr_coupling_type)
        graft.parent = owner = owner ? owner : add_owner (self, node->parent);
      if (!orr_type_can_hold (graft.parent->type, node->type))
        return orr_refuse (error, _("“%s” cannot hold this: %s"), orr_node_get (graft.parent, "name")->text,
                                     _(node->type->label));
      g_array_append_val (self->grafts, graft);
    }
  return TRUE;
}

/* Models that were hidden for a cut are moved and shown again rather than copied, and so leave the list. */
static gboolean
fetch_stayed (Paste *self, const OrrNode *target, GError **error)
{
  g_autoptr (GPtrArray) stayed = g_ptr_array_new ();
  const OrrNode *home = choose_home (self, target);
  guint n_left = 0;

  for (guint i = 0; i < self->tops->len; i++)
    {
      const OrrNode *node = self->tops->pdata[i];
      const OrrNode *original = find_original (self, node);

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
  g_autoptr (OrrDocument) clip = read_clip (edit->document, text, folder, error);

  if (clip)
    {
      g_auto (Paste) self = paste_start (edit, clip);

      if (self.tops->len == 0)
        return orr_refuse (error, _("The clipboard holds nothing that can be pasted"));
      orr_tree_edit_begin (edit, _("Paste"), self.tops);
      return finish (&self, fetch_stayed (&self, target, error) && plan (&self, target, subject, error) &&
                                graft_all (&self, error));
    }
  return FALSE;
}
