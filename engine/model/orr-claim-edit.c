#include "model/orr-claim-edit.h"

#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>

const OrrNode *
orr_edit_add_property (OrrDocument *document, OrrClaimKind kind)
{
  static const char *const stems[] = { "invariant", "reachable", "no_deadlock", "never_stops" };
  const OrrNode *root = orr_document_get_root (document);
  OrrNode *node = orr_node_new (&orr_claim_type, orr_document_make_id (document));
  g_autofree char *name = g_strdup (stems[kind]);
  const OrrNode *added;

  for (guint number = 2; orr_node_find_named_child (root, &orr_claim_type, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", stems[kind], number);
    }
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  orr_node_init (node, "kind", (OrrDatum){ .integer = kind });
  orr_edit_begin (document, _("Add %s"), _(orr_claim_type.label));
  added = orr_edit_insert (document, node, root);
  orr_document_commit (document);
  return added;
}
