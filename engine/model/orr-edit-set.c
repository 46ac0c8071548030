#include "base/orr-hash.h"
#include "model/orr-cell-parts.h"
#include "model/orr-cell-refit.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-expressions.h"
#include "model/orr-posing.h"
#include "model/orr-rule-edit.h"

#include <glib/gi18n-lib.h>

static void
set_text (OrrDocument *document, const OrrNode *node, const char *name, const char *text)
{
  orr_document_set (document, node, name, (OrrDatum){ .text = text });
}

static gboolean
has_log (const OrrDocument *document)
{
  const OrrNode *log = orr_node_find_child (orr_document_get_root (document), &orr_log_type);

  return log && (*orr_node_get (log, "path")->text || *orr_node_get (log, "model")->text);
}

/* A model keeps the name by which a log knows it. */
static void
rename_node (OrrDocument *document, const OrrNode *node, const char *wanted)
{
  g_autofree char *allowed = node->parent && node->parent->type == &orr_cell_space_type
                                 ? orr_rule_edit_rename_part (document, node, wanted)
                                 : g_strdup (wanted);
  g_autofree char *name = orr_expressions_rename (document, node, allowed);

  if (orr_node_is_model (node) && (has_log (document) || *orr_node_get (node, "logged-as")->text))
    set_text (document, node, "logged-as",
              g_str_equal (orr_node_get_logged_name (node), name) ? "" : orr_node_get_logged_name (node));
  else if (node->type == &orr_port_type)
    {
      orr_couplings_rename_port (document, node, name);
      orr_cell_links_rename_port (document, node, name);
    }
  set_text (document, node, "name", name);
}

/* What goes with giving a property a new text. */
static void
prepare (OrrDocument *document, const OrrNode *node, const char *name, const char *text)
{
  if (node->type == &orr_log_type && g_str_equal (name, "model"))
    orr_document_set (document, node, "source",
                      (OrrDatum){ .integer = *text ? ORR_SOURCE_FILE : ORR_SOURCE_NONE });
  else if (node->type == &orr_cell_space_type && g_str_equal (name, "dimensions"))
    orr_cell_space_refit (document, node, text);
  else if (node->type == &orr_variable_type && g_str_equal (name, "members"))
    orr_expressions_rename_members (document, node, text);
  else if (node->type == &orr_cell_space_type && g_str_equal (name, "neighbour-ports"))
    orr_rule_edit_rename_ports (document, node, text);
  else if (*text && g_str_equal (name, "expression") && orr_type_find (node->type, "match") >= 0)
    orr_document_set (document, node, "match", (OrrDatum){ .integer = ORR_MATCH_EXPRESSION });
  else if (*text && g_str_equal (name, "mesh") && !*orr_node_get (node, name)->text &&
           orr_type_find (node->type, "materials") >= 0)
    orr_document_set (document, node, "materials", (OrrDatum){ .integer = TRUE });
}

void
orr_edit_set (OrrDocument *document, const OrrNode *node, const char *name, OrrDatum value,
              gboolean continued)
{
  const OrrProperty *property = &node->type->properties[orr_type_find (node->type, name)];

  /* The new text may be the very one that some part of this replaces. */
  g_autofree char *text = orr_property_has_text (property) ? g_strdup (value.text) : NULL;

  orr_edit_begin (document, _("Change %s"), _(property->label));
  if (text && g_str_equal (name, "name"))
    rename_node (document, node, text);
  else if (text)
    {
      prepare (document, node, name, text);
      set_text (document, node, name, text);
    }
  else
    orr_document_set (document, node, name, value);
  if (node->type == &orr_joint_type)
    orr_posing_keep_in_step (document, node);
  orr_document_commit_gesture (document, continued ? orr_hash_text (name, node->id) : 0);
}
