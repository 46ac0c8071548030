#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-text.h"
#include "model/orr-assign.h"
#include "model/orr-class-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"
#include "orr-script.h"

#include <glib/gi18n.h>
#include <stdio.h>

/* Ends the open step. */
static gboolean
apply_settings (OrrEditScript *self, const OrrNode *node, GError **error)
{
  for (char **setting = self->settings; *setting; setting++)
    if (!orr_script_apply_setting (orr_script_get_document (self), node, *setting, error))
      {
        orr_document_cancel (orr_script_get_document (self));
        return FALSE;
      }
  orr_document_commit (orr_script_get_document (self));
  return TRUE;
}

gboolean
orr_script_finish_adding (OrrEditScript *self, const OrrNode *node, GError **error)
{
  /* Its name is given at once, since a renaming would keep a model bound to the old one. */
  for (char **setting = self->settings; *setting && orr_type_find (node->type, "name") >= 0; setting++)
    if (g_str_has_prefix (*setting, "name=") && g_utf8_validate (*setting, -1, NULL))
      orr_document_set (orr_script_get_document (self), node, "name",
                        (OrrDatum){ .text = *setting + strlen ("name=") });
  return apply_settings (self, node, error);
}

static const OrrNode *
add_plain (OrrDocument *document, const OrrType *type, const OrrNode *parent)
{
  OrrNode *node = orr_node_new (type, orr_document_make_id (document));
  g_autofree char *name = orr_edit_dup_free_name (document, type, parent, type->name);

  if (orr_type_find (type, "name") >= 0)
    orr_node_init (node, "name", (OrrDatum){ .text = name });
  return orr_edit_insert (document, node, parent);
}

/* What a class holds is a <field>, even where there is a class of that name. */
static const OrrClass *
find_declared (const OrrDocument *document, const char *name, const OrrNode *parent)
{
  const OrrClass *class = orr_classes_find (document, name);

  return class && !class->is_built_in && parent->type != &orr_class_type ? class : NULL;
}

static gboolean
add (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  const OrrClass *class = find_declared (document, self->words[0], self->nodes->pdata[0]);
  const OrrType *type =
      class ? class->base : orr_registry_find (orr_document_get_registry (document), self->words[0]);
  const OrrNode *parent = type == &orr_override_type
                              ? self->nodes->pdata[0]
                              : orr_component_get_body (document, self->nodes->pdata[0]);
  /* As in the window, these start from what suits their model. */
  gboolean is_suited = type == &orr_joint_type || type == &orr_controller_type;

  if (!type || !orr_type_can_hold (parent->type, type) || type == &orr_log_type || type == &orr_playback_type)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("<%s> cannot be added to <%s>"), self->words[0], parent->type->name);
  if (orr_node_get_depth (parent) >= ORR_MAX_DEPTH)
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
                     _("elements are nested deeper than the limit of %d"), ORR_MAX_DEPTH);
  orr_document_begin (document, self->verb, ORR_ORIGIN_USER);
  if (class)
    return orr_script_finish_adding (self, orr_edit_add_object (document, class, parent), error);
  return orr_script_finish_adding (self, (is_suited ? orr_edit_add_part : add_plain) (document, type, parent),
                                   error);
}

static gboolean
set (OrrEditScript *self, GError **error)
{
  orr_document_begin (orr_script_get_document (self), self->verb, ORR_ORIGIN_USER);
  return apply_settings (self, self->nodes->pdata[0], error);
}

static gboolean
rename_node (OrrEditScript *self, GError **error)
{
  const OrrNode *node = orr_address_find (orr_script_get_document (self), self->words[0], error);

  return node && orr_tree_edit_rename (&self->edit, node, self->words[1], error);
}

static gboolean
restructure (OrrEditScript *self, GError **error)
{
  static gboolean (*const edits[]) (OrrTreeEdit *, const GPtrArray *,
                                    GError **) = { orr_tree_edit_delete, orr_tree_edit_duplicate,
                                                   orr_tree_edit_group, orr_tree_edit_ungroup };

  return edits[orr_script_choose (self->verb, "delete|duplicate|group|ungroup", NULL)](&self->edit,
                                                                                       self->nodes, error);
}

static gboolean
reparent (OrrEditScript *self, GError **error)
{
  const OrrNode *parent = orr_address_find (orr_script_get_document (self), self->words[0], error);

  return parent && orr_tree_edit_move (&self->edit, self->nodes, parent, NULL, error);
}

static gboolean
reorder (OrrEditScript *self, GError **error)
{
  int side = orr_script_choose (self->words[0], "up|down", error);

  return side >= 0 && orr_tree_edit_reorder (&self->edit, self->nodes, 2 * side - 1, error);
}

static gboolean
copy (OrrEditScript *self, GError **error)
{
  g_free (self->clipboard);
  self->clipboard = (g_str_equal (self->verb, "cut") ? orr_tree_edit_cut
                                                     : orr_tree_edit_copy) (&self->edit, self->nodes, error);
  if (self->clipboard && g_str_equal (self->verb, "print"))
    fputs (self->clipboard, stdout);
  return self->clipboard != NULL;
}

static gboolean
paste (OrrEditScript *self, GError **error)
{
  const char *path = self->settings[0];
  g_autofree char *text =
      path ? orr_text_load (path, error) : g_strdup (self->clipboard ? self->clipboard : "");
  g_autofree char *folder = orr_path_dup_folder (path ? path : "x");
  const OrrNode *target = self->nodes->pdata[0];

  return text && orr_tree_edit_paste (&self->edit, text, folder, target->parent ? target : NULL, NULL, error);
}

static gboolean
step_history (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  gboolean is_undo = g_str_equal (self->verb, "undo");

  if (!(is_undo ? orr_document_get_undo_label (document) : orr_document_get_redo_label (document)))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                     is_undo ? _("there is nothing to undo") : _("there is nothing to redo"));
  (is_undo ? orr_document_undo : orr_document_redo) (document);
  return TRUE;
}

/* The formatter takes each N_() for a level of nesting. */
/* clang-format off */
const OrrVerb orr_tree_verbs[] = {
  { "add", N_("ELEMENT PARENT [PROPERTY=VALUE…]"), N_("Add a model, state, rule, port, camera or any other element"),
    1, 1, 1, TRUE, add },
  { "set", N_("NODE PROPERTY=VALUE…"), N_("Change properties"), 0, 1, 1, TRUE, set },
  { "rename", N_("NODE NAME"), N_("Rename it, and every use of it"), 2, 0, 0, FALSE, rename_node },
  { "delete", N_("NODE…"), N_("Delete them, and what depends on them"), 0, 1, ORR_MANY, FALSE, restructure },
  { "duplicate", N_("NODE…"), N_("Put a copy beside each"), 0, 1, ORR_MANY, FALSE, restructure },
  { "group", N_("MODEL…"), N_("Put them into a new group"), 0, 1, ORR_MANY, FALSE, restructure },
  { "ungroup", N_("MODEL…"), N_("Replace each by the models that it holds"), 0, 1, ORR_MANY, FALSE, restructure },
  { "reparent", N_("PARENT NODE…"), N_("Move them in the tree, but not in the world"),
    1, 1, ORR_MANY, FALSE, reparent },
  { "reorder", N_("up|down NODE…"), N_("Move each past its neighbour"), 1, 1, ORR_MANY, FALSE, reorder },
  { "copy", N_("NODE…"), N_("Keep them for pasting"), 0, 1, ORR_MANY, FALSE, copy },
  { "cut", N_("NODE…"), N_("Keep them for pasting, and delete them"), 0, 1, ORR_MANY, FALSE, copy },
  { "print", N_("NODE…"), N_("Copy them, and print that as XML"), 0, 1, ORR_MANY, FALSE, copy },
  { "paste", N_("NODE [FILE]"), N_("Paste there what was copied, or the XML of a file"), 0, 1, 1, TRUE, paste },
  { "undo", "", N_("Take back the last edit"), 0, 0, 0, FALSE, step_history },
  { "redo", "", N_("Make it again"), 0, 0, 0, FALSE, step_history },
  { 0 },
};
/* clang-format on */
