#include "base/orr-hash.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

void
orr_edit_set (OrrDocument *document, const OrrNode *node, const char *name, OrrDatum value,
              gboolean continued)
{
  const char *label = node->type->properties[orr_type_find (node->type, name)].label;
  g_autofree char *new_name = NULL;

  orr_edit_begin (document, _("Change %s"), _(label));
  if (orr_node_is_model (node) && g_str_equal (name, "name"))
    {
      const char *logged = orr_node_get_logged_name (node);

      /* The new name may be the very text that this replaces. */
      value.text = new_name = g_strdup (value.text);
      orr_document_set (document, node, "logged-as",
                        (OrrDatum){ .text = g_str_equal (logged, value.text) ? "" : logged });
    }
  if (node->type == &orr_log_type && g_str_equal (name, "model"))
    orr_document_set (document, node, "source",
                      (OrrDatum){ .integer = *value.text ? ORR_SOURCE_FILE : ORR_SOURCE_NONE });
  orr_document_set (document, node, name, value);
  orr_document_commit_gesture (document, continued ? orr_hash_text (name, node->id) : 0);
}
