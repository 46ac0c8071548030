#include "base/orr-hash.h"
#include "diagram/orr-schematic-private.h"
#include "model/orr-names.h"

#include "model/orr-select-order.h"

#include <glib/gi18n-lib.h>

/* What a schematic shows of how its models run. */

static guint64
make_id (OrrEnd end)
{
  return orr_hash_text ("behavior", orr_end_hash (end));
}

static guint64
make_box_id (const OrrNode *scope)
{
  return orr_hash_text ("behavior", scope->id);
}

static gboolean
needs_box (const OrrSchematic *self, const OrrDocument *document, const OrrNode *scope)
{
  g_autoptr (GPtrArray) couplings = orr_couplings_list (scope);

  for (guint i = 0; i < couplings->len; i++)
    if (orr_coupling_has_own_end (document, couplings->pdata[i], ORR_SIDE_SOURCE) ||
        orr_coupling_has_own_end (document, couplings->pdata[i], ORR_SIDE_TARGET))
      return TRUE;
  return self->n_models > 0 && orr_model_has_behavior (scope);
}

static OrrItem *
add_port (OrrSchematic *self, OrrDiagram *diagram, OrrDiagramBox *box, OrrEnd end, const OrrNode *node)
{
  orr_schematic_add_meaning (self, make_id (end), node ? ORR_MEANING_PORT : ORR_MEANING_NEW_PORT, node, end)
      ->is_own = TRUE;
  return &orr_diagram_add_port (diagram, box, make_id (end), !end.is_input, node ? end.port : "+")->item;
}

void
orr_schematic_add_behavior (OrrSchematic *self, OrrDiagram *diagram, const OrrDocument *document,
                            const OrrNode *scope)
{
  OrrDiagramBox *box;

  if (scope->type != &orr_model_type || !needs_box (self, document, scope))
    return;
  box = orr_diagram_add_box (diagram, make_box_id (scope), ORR_FIGURE_BLOCK,
                             orr_node_get (scope, "name")->text);
  box->detail = g_strdup (_("own behaviour"));
  box->item.flags = ORR_ITEM_FIXED;
  box->item.tooltip = g_strdup (_("Its own transitions, which can send to its models and hear from them"));
  orr_schematic_add_meaning (self, box->item.id, ORR_MEANING_BEHAVIOR, scope, (OrrEnd){ scope });
  for (guint i = 0; i < orr_node_count_children (scope); i++)
    {
      const OrrNode *port = orr_node_get_child (scope, i);

      if (port->type == &orr_port_type && !orr_diagram_find (diagram, make_id (orr_port_get_end (port))))
        add_port (self, diagram, box, orr_port_get_end (port), port);
    }
  for (int is_input = TRUE; is_input >= FALSE; is_input--)
    add_port (self, diagram, box, (OrrEnd){ scope, "", is_input }, NULL)->flags |=
        ORR_ITEM_DIM | ORR_ITEM_DASHED | ORR_ITEM_OFFER;
}

OrrItem *
orr_schematic_find_own_socket (const OrrDiagram *diagram, OrrEnd end)
{
  return orr_diagram_find (diagram, make_id (end));
}

void
orr_schematic_number (OrrDiagram *diagram, const OrrDocument *document, const OrrNode *scope)
{
  const OrrNode *settings = orr_node_find_child (orr_document_get_root (document), &orr_simulation_type);
  g_autoptr (GPtrArray) models = orr_select_list (document, scope);

  if (models->len < 2 ||
      (settings && orr_node_get (settings, "formalism")->integer == ORR_FORMALISM_PARALLEL))
    return;
  for (guint i = 0; i < models->len; i++)
    {
      const OrrNode *model = models->pdata[i];
      OrrItem *item = orr_diagram_find (diagram, model == scope ? make_box_id (scope) : model->id);
      g_autofree char *before = item ? item->tooltip : NULL;
      g_autofree char *place = item
          ? g_strdup_printf (
                _("Number %u in the order in which models that are due at once take their steps"), i + 1)
          : NULL;

      if (!item)
        continue;
      g_snprintf (item->badge, sizeof item->badge, "%u", i + 1);
      item->tooltip = g_strjoin ("\n", place, before, NULL);
    }
}
