#include "model/orr-couplings.h"

#include "base/orr-hash.h"
#include "model/orr-index.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

gboolean
orr_end_equal (OrrEnd a, OrrEnd b)
{
  return a.model == b.model && a.is_input == b.is_input && g_ascii_strcasecmp (a.port, b.port) == 0;
}

guint64
orr_end_hash (OrrEnd self)
{
  g_autofree char *folded = g_ascii_strdown (self.port, -1);

  return orr_hash_text (folded, orr_hash_mix (self.model ? self.model->id : 0, (guint) self.is_input));
}

char *
orr_end_describe (OrrEnd self)
{
  gboolean is_named = self.model && orr_node_is_model (self.model);

  return g_strdup_printf ("%s.%s", is_named ? orr_node_get (self.model, "name")->text : "?", self.port);
}

OrrEnd
orr_port_get_end (const OrrNode *port)
{
  return (OrrEnd){ port->parent, orr_node_get (port, "name")->text,
                   orr_node_get (port, "direction")->integer == ORR_PORT_INPUT };
}

const OrrNode *
orr_end_find_port (const OrrDocument *document, OrrEnd self)
{
  self.model = self.model ? orr_component_get_body (document, self.model) : NULL;
  for (guint i = 0; self.model && i < orr_node_count_children (self.model); i++)
    {
      const OrrNode *child = orr_node_get_child (self.model, i);

      if (child->type == &orr_port_type && orr_end_equal (orr_port_get_end (child), self))
        return child;
    }
  return NULL;
}

OrrEnd
orr_coupling_get_end (const OrrDocument *document, const OrrNode *coupling, OrrSide side)
{
  gboolean is_source = side == ORR_SIDE_SOURCE;
  OrrId id = orr_node_get (coupling, is_source ? "from" : "to")->id;
  const OrrNode *model = id ? orr_document_lookup (document, id) : coupling->parent;

  OrrEnd end = { model && orr_node_is_model (model) ? model : NULL,
                 orr_node_get (coupling, is_source ? "from-port" : "to-port")->text,
                 (model == coupling->parent) == is_source };
  OrrEnd own = { end.model, end.port, !end.is_input };

  return model == coupling->parent && !orr_end_find_port (document, end) && orr_end_find_port (document, own)
             ? own
             : end;
}

gboolean
orr_coupling_has_own_end (const OrrDocument *document, const OrrNode *coupling, OrrSide side)
{
  return orr_end_get_side (orr_coupling_get_end (document, coupling, side), coupling->parent) != side;
}

gboolean
orr_coupling_is_indexed (const OrrNode *coupling)
{
  return *orr_node_get (coupling, "from-index")->text || *orr_node_get (coupling, "to-index")->text;
}

static gboolean
is_in_scope (OrrEnd end, const OrrNode *scope)
{
  return end.model && (end.model == scope || end.model->parent == scope);
}

/* A model of a definition is wherever that has instances. */
static gboolean
is_below (const OrrNode *model, const OrrNode *scope)
{
  while (model && model != scope && !orr_component_is_definition (model))
    model = model->parent;
  return model != NULL;
}

gboolean
orr_coupling_is_sound (const OrrDocument *document, const OrrNode *coupling)
{
  OrrEnd from = orr_coupling_get_end (document, coupling, ORR_SIDE_SOURCE);
  OrrEnd to = orr_coupling_get_end (document, coupling, ORR_SIDE_TARGET);

  return is_below (from.model, coupling->parent) && is_below (to.model, coupling->parent) &&
         (from.model != coupling->parent || to.model != coupling->parent);
}

gboolean
orr_coupling_is_direct (const OrrDocument *document, const OrrNode *coupling)
{
  return orr_coupling_is_sound (document, coupling) &&
         is_in_scope (orr_coupling_get_end (document, coupling, ORR_SIDE_SOURCE), coupling->parent) &&
         is_in_scope (orr_coupling_get_end (document, coupling, ORR_SIDE_TARGET), coupling->parent);
}

static char *
describe_side (const OrrDocument *document, const OrrNode *coupling, OrrSide side)
{
  OrrEnd end = orr_coupling_get_end (document, coupling, side);
  const char *index = orr_node_get (coupling, side == ORR_SIDE_SOURCE ? "from-index" : "to-index")->text;

  return *index && end.model
             ? g_strdup_printf ("%s[%s].%s", orr_node_get (end.model, "name")->text, index, end.port)
             : orr_end_describe (end);
}

char *
orr_coupling_describe (const OrrDocument *document, const OrrNode *coupling)
{
  g_autofree char *from = describe_side (document, coupling, ORR_SIDE_SOURCE);
  g_autofree char *to = describe_side (document, coupling, ORR_SIDE_TARGET);

  return g_strdup_printf ("%s → %s", from, to);
}

GPtrArray *
orr_couplings_list (const OrrNode *scope)
{
  GPtrArray *couplings = g_ptr_array_new ();

  for (guint i = 0; scope && i < orr_node_count_children (scope); i++)
    if (orr_node_get_child (scope, i)->type == &orr_coupling_type)
      g_ptr_array_add (couplings, (gpointer) orr_node_get_child (scope, i));
  return couplings;
}

GPtrArray *
orr_couplings_list_at (const OrrDocument *document, OrrEnd end, OrrSide side)
{
  gboolean is_inside = orr_end_get_side (end, end.model) == side;
  const OrrNode *scope = is_inside ? end.model : end.model->parent;

  /* The index is a cache, and asking it alters nothing in the document. */
  g_autoptr (GPtrArray) all = is_inside ? orr_couplings_list (scope)
                                        : orr_index_list_referrers ((OrrDocument *) document, end.model->id);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; all && i < all->len; i++)
    {
      const OrrNode *node = all->pdata[i];

      if (node->type == &orr_coupling_type && node->parent == scope &&
          orr_end_equal (orr_coupling_get_end (document, node, side), end))
        g_ptr_array_add (found, all->pdata[i]);
    }
  return found;
}

static void
add_naming (GPtrArray *found, const OrrDocument *document, OrrEnd end, OrrSide side)
{
  g_autoptr (GPtrArray) all = orr_couplings_list (end.model);
  GPtrArray *referrers = orr_index_list_referrers ((OrrDocument *) document, end.model->id);

  if (referrers)
    g_ptr_array_extend_and_steal (all, referrers);
  for (guint i = 0; i < all->len; i++)
    {
      const OrrNode *node = all->pdata[i];

      if (node->type == &orr_coupling_type &&
          orr_end_equal (orr_coupling_get_end (document, node, side), end))
        g_ptr_array_add (found, (gpointer) node);
      else if (node != end.model && orr_component_is_definition (end.model) &&
               orr_component_get_body (document, node) == end.model && !orr_component_is_definition (node))
        add_naming (found, document, (OrrEnd){ node, end.port, end.is_input }, side);
    }
}

GPtrArray *
orr_couplings_list_naming (const OrrDocument *document, const OrrNode *port, OrrSide side)
{
  GPtrArray *found = g_ptr_array_new ();

  add_naming (found, document, orr_port_get_end (port), side);
  return found;
}

const OrrNode *
orr_couplings_find (const OrrDocument *document, OrrEnd from, OrrEnd to)
{
  /* Those at a child's port are the quicker to list. */
  OrrSide side = from.is_input ? ORR_SIDE_TARGET : ORR_SIDE_SOURCE;
  g_autoptr (GPtrArray) known = orr_couplings_list_at (document, from.is_input ? to : from, side);

  for (guint i = 0; i < known->len; i++)
    if (!orr_coupling_is_indexed (known->pdata[i]) &&
        orr_end_equal (orr_coupling_get_end (document, known->pdata[i], orr_side_flip (side)),
                       from.is_input ? from : to))
      return known->pdata[i];
  return NULL;
}

const char *
orr_couplings_refuse (const OrrNode *scope, OrrEnd a, OrrEnd b)
{
  if (!is_in_scope (a, scope) || !is_in_scope (b, scope))
    return _("Only a model and its children can be coupled directly");
  if (a.model == scope && b.model == scope)
    return _("A model’s own ports can be coupled only to its children");
  if (orr_end_get_side (a, scope) != orr_end_get_side (b, scope))
    return NULL;
  if (a.model != scope && b.model != scope)
    return a.is_input ? _("Both are inputs; an input is fed by an output")
                      : _("Both are outputs; an output leads to an input");
  return (a.model == scope ? a : b).is_input ? _("An input of the parent leads to a child’s input")
                                             : _("An output of the parent is fed by a child’s output");
}
