#include "base/orr-error.h"
#include "base/orr-text.h"
#include "model/orr-describe.h"
#include "model/orr-index.h"
#include "model/orr-references.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

/* What fits on a line with the rest of a note. */
#define MAX_NAMED 3
#define MAX_NAME_LENGTH 32

/* It leaves room for a model's parts, and for comments within those. */
#define MAX_MODEL_DEPTH (ORR_MAX_DEPTH - 4)

void
orr_tree_edit_clear (OrrTreeEdit *self)
{
  g_clear_pointer (&self->result, g_ptr_array_unref);
  g_clear_pointer (&self->note, g_free);
}

gboolean
orr_refuse (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (ORR_ERROR, ORR_ERROR_INVALID, format, args));
  va_end (args);
  return FALSE;
}

GPtrArray *
orr_nodes_list_models (const GPtrArray *nodes)
{
  g_autoptr (GPtrArray) models = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    if (orr_node_is_model (nodes->pdata[i]))
      g_ptr_array_add (models, nodes->pdata[i]);
  return orr_edit_list_outermost (models);
}

char *
orr_nodes_describe (const OrrDocument *document, const GPtrArray *nodes)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_named = nodes->len > MAX_NAMED ? MAX_NAMED - 1 : nodes->len;
  guint n_more = nodes->len - n_named;

  for (guint i = 0; i < n_named; i++)
    {
      g_autofree char *title = orr_describe_title (document, nodes->pdata[i]);
      g_autofree char *excerpt = orr_text_dup_excerpt (orr_span (title), MAX_NAME_LENGTH);

      g_string_append (list, i == 0 ? "" : i + 1 < nodes->len ? _(", ") : _(" and "));
      if (g_str_has_prefix (excerpt, "“"))
        g_string_append (list, excerpt);
      else
        g_string_append_printf (list, _("“%s”"), excerpt);
    }
  return n_more > 0
             ? g_strdup_printf (ngettext ("%s and %u more", "%s and %u more", n_more), list->str, n_more)
             : g_strdup (list->str);
}

void
orr_tree_edit_begin (OrrTreeEdit *self, const char *verb, const GPtrArray *nodes)
{
  /* Translators: a verb, and a kind of thing or a count, as in "Delete Model" and "Delete 3 Items". */
  if (nodes->len == 1)
    orr_edit_begin (self->document, C_ ("undo", "%s %s"), verb, _(orr_nodes_get (nodes, 0)->type->label));
  else
    orr_edit_begin (self->document, ngettext ("%s %u Item", "%s %u Items", nodes->len), verb, nodes->len);
}

void
orr_tree_edit_note (OrrTreeEdit *self, const char *format, ...)
{
  g_autofree char *before = self->note;
  g_autofree char *sentence = NULL;
  va_list args;

  va_start (args, format);
  sentence = g_strdup_vprintf (format, args);
  va_end (args);
  self->note = before ? g_strconcat (before, ". ", sentence, NULL) : g_steal_pointer (&sentence);
}

void
orr_tree_edit_select (OrrTreeEdit *self, const OrrNode *node)
{
  if (!self->result)
    self->result = g_ptr_array_new ();
  if (node)
    g_ptr_array_add (self->result, (gpointer) node);
}

gboolean
orr_tree_edit_holds_logged (const OrrTreeEdit *self, const OrrNode *node)
{
  if (!self->is_logged || !orr_node_is_model (node))
    return FALSE;
  if (self->is_logged (node, self->data))
    return TRUE;
  for (guint i = 0; i < orr_node_count_children (node); i++)
    if (orr_tree_edit_holds_logged (self, orr_node_get_child (node, i)))
      return TRUE;
  return FALSE;
}

static gboolean
fits_within (const OrrNode *node, int levels)
{
  for (guint i = 0; node && i < orr_node_count_children (node); i++)
    if (orr_node_is_model (orr_node_get_child (node, i)) &&
        !fits_within (orr_node_get_child (node, i), levels - 1))
      return FALSE;
  return levels >= 0;
}

gboolean
orr_tree_edit_check_depth (const OrrNode *node, const OrrNode *parent, guint levels, GError **error)
{
  return fits_within (node, MAX_MODEL_DEPTH - (int) (orr_node_get_depth (parent) + levels)) ||
         orr_refuse (error, _("Models cannot be nested more than %d deep"), MAX_MODEL_DEPTH);
}

static gboolean
is_container (const OrrNode *node)
{
  return node->type == &orr_model_type && !orr_node_get (node, "instance-of")->id &&
         (orr_node_get (node, "shape")->integer == ORR_SHAPE_NONE || orr_node_holds_models (node));
}

const OrrNode *
orr_tree_edit_find_home (const OrrDocument *document, const OrrNode *selection)
{
  const OrrNode *model = orr_node_get_model (selection);

  return !model ? orr_document_get_root (document) : is_container (model) ? model : model->parent;
}

gboolean
orr_tree_edit_add_model (OrrTreeEdit *self, const OrrNode *parent, OrrShape shape, OrrVec point,
                         GError **error)
{
  const char *stem = shape == ORR_SHAPE_NONE ? _("Group")
                                             : shape == ORR_SHAPE_AUTOMATIC
      ? _("Model")
      : _(orr_shapes[shape].label);
  OrrVec at = orr_pose_apply (orr_pose_invert (orr_placement_get_frame (parent)), point);
  OrrVec size = orr_shape_get_size (shape);
  guint number = 1;
  const OrrNode *model;
  OrrNode *node;

  if (!orr_type_can_hold (parent->type, &orr_model_type))
    return orr_refuse (error, _("Only the scene and models can hold models"));
  if (!orr_tree_edit_check_depth (NULL, parent, 1, error) ||
      !orr_references_check_nesting (self->document, NULL, parent, error))
    return FALSE;
  node = orr_edit_make_numbered (self->document, &orr_model_type, parent, stem, &number);
  orr_node_init (node, "shape", (OrrDatum){ .integer = shape });
  orr_node_init (node, "size", (OrrDatum){ .vector = { size.x, size.y, size.z } });
  at = orr_tree_edit_find_place (self, parent, shape, orr_tree_edit_measure (self, node),
                                 (OrrVec){ at.x, at.y, 0 });

  orr_edit_begin (self->document, _("Add %s"), stem);
  model = orr_edit_insert (self->document, node, parent);
  orr_placement_set_vector (self->document, model, "position", at);
  orr_document_commit (self->document);
  orr_tree_edit_select (self, model);
  return TRUE;
}

gboolean
orr_tree_edit_rename (OrrTreeEdit *self, const OrrNode *node, const char *name, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (name));
  gboolean is_unbound;

  if (orr_type_find (node->type, "name") < 0)
    return orr_refuse (error, _("This has no name of its own"));
  if (g_str_equal (orr_node_get (node, "name")->text, trimmed))
    return TRUE;
  if (!*trimmed)
    return orr_refuse (error, _("A name cannot be empty"));
  if (orr_index_has_name (self->document, node->type, node->parent, trimmed) &&
      orr_node_find_named_child (node->parent, node->type, trimmed))
    return orr_refuse (error, _("“%s” is already the name of another here"), trimmed);
  is_unbound = orr_node_is_model (node) && !*orr_node_get (node, "logged-as")->text && self->is_logged &&
               !self->is_logged (node, self->data);

  orr_edit_begin (self->document, _("Rename %s"), _(node->type->label));
  orr_edit_set (self->document, node, "name", (OrrDatum){ .text = trimmed }, FALSE);
  if (is_unbound)
    orr_document_set (self->document, node, "logged-as", (OrrDatum){ .text = "" });
  orr_document_commit (self->document);
  return TRUE;
}

static const char *
name_toggle (const char *property, gboolean value)
{
  if (g_str_equal (property, "collides"))
    return value ? _("Turn On Collisions for") : _("Turn Off Collisions for");
  if (g_str_equal (property, "locked"))
    return value ? _("Lock") : _("Unlock");
  return value ? _("Hide") : _("Show");
}

gboolean
orr_tree_edit_toggle (OrrTreeEdit *self, const GPtrArray *nodes, const char *property, GError **error)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new ();
  gboolean value = FALSE;

  for (guint i = 0; i < nodes->len; i++)
    {
      const OrrNode *node = nodes->pdata[i];
      int index = orr_type_find (node->type, property);

      if (index < 0 || node->type->properties[index].kind != ORR_KIND_BOOLEAN)
        continue;
      g_ptr_array_add (owners, (gpointer) node);
      value |= !node->values[index].integer;
    }
  if (owners->len == 0)
    return orr_refuse (error, _("Select a model first"));
  orr_tree_edit_begin (self, name_toggle (property, value), owners);
  for (guint i = 0; i < owners->len; i++)
    orr_document_set (self->document, owners->pdata[i], property, (OrrDatum){ .integer = value });
  orr_document_commit (self->document);
  return TRUE;
}
