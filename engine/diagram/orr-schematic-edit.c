#include "diagram/orr-schematic-edit.h"

#include "model/orr-coupling-edit.h"
#include "visual/orr-ports.h"

#include <glib/gi18n-lib.h>

static const char *
refuse_own (const OrrDocument *document, const OrrNode *scope, const OrrMeaning *a, const OrrMeaning *b)
{
  g_autoptr (GPtrArray) couplings = orr_couplings_list (scope);

  if (a->model == b->model)
    return _("A model’s own ports can be coupled only to its children");
  if (a->is_input == b->is_input)
    return a->is_input ? _("Both are inputs; an input is fed by an output")
                       : _("Both are outputs; an output leads to an input");
  for (guint i = 0; i < couplings->len; i++)
    if (!orr_coupling_is_indexed (couplings->pdata[i]) &&
        orr_end_equal (orr_coupling_get_end (document, couplings->pdata[i], ORR_SIDE_SOURCE),
                       orr_meaning_get_end (a->is_input ? b : a, document)) &&
        orr_end_equal (orr_coupling_get_end (document, couplings->pdata[i], ORR_SIDE_TARGET),
                       orr_meaning_get_end (a->is_input ? a : b, document)))
      return _("These are coupled already");
  return NULL;
}

const char *
orr_schematic_refuse (const OrrSchematic *self, OrrWiring *wiring, const OrrMeaning *a, const OrrMeaning *b)
{
  const OrrDocument *document = orr_wiring_get_document (wiring);
  const OrrNode *scope = orr_document_lookup (document, self->scope);
  OrrEnd first = orr_meaning_get_end (a, document);
  OrrEnd second = orr_meaning_get_end (b, document);
  gboolean is_forward = orr_end_get_side (first, scope) == ORR_SIDE_SOURCE;
  const char *reason = orr_couplings_refuse (scope, first, second);

  if (a->kind == ORR_MEANING_FAR_PORT || b->kind == ORR_MEANING_FAR_PORT)
    return _("That port’s model is in another parent");
  if (a->is_own || b->is_own)
    return refuse_own (document, scope, a, b);
  if (reason || a->kind == ORR_MEANING_NEW_PORT || b->kind == ORR_MEANING_NEW_PORT)
    return reason;
  if (!orr_wiring_get_trace (wiring)->run &&
      orr_wiring_is_logged (wiring, is_forward ? first : second, is_forward ? second : first))
    return _("The log couples these already");
  return orr_couplings_find (document, is_forward ? first : second, is_forward ? second : first)
      ? _("These are coupled already")
      : NULL;
}

static OrrEnd
make_end (OrrDocument *document, OrrWiring *wiring, const OrrMeaning *meaning, const OrrMeaning *other)
{
  OrrEnd end = orr_meaning_get_end (meaning, document);

  /* An input called "out" would mislead. */
  gboolean is_generic = g_regex_match_simple ("^(in|out)(put)?[0-9]*$", other->port, G_REGEX_CASELESS, 0);

  if (meaning->kind == ORR_MEANING_NEW_PORT)
    end.port = orr_port_get_end (
                   orr_ports_add (document, wiring, end.model, is_generic ? NULL : other->port, end.is_input))
                   .port;
  return end;
}

static gboolean
is_replicated (const OrrNode *model, const OrrNode *scope)
{
  return model != scope && model->type == &orr_model_type && *orr_node_get (model, "count")->text;
}

/* A row that is coupled to itself is most often a chain, and two rows go side by side. */
static void
choose_replicas (OrrDocument *document, const OrrNode *coupling, OrrEnd from, OrrEnd to,
                 const OrrNode *replaced)
{
  gboolean sends_row = is_replicated (from.model, coupling->parent),
           takes_row = is_replicated (to.model, coupling->parent);

  if (replaced && sends_row)
    orr_document_set (document, coupling, "from-index", *orr_node_get (replaced, "from-index"));
  if (replaced && takes_row)
    orr_document_set (document, coupling, "to-index", *orr_node_get (replaced, "to-index"));
  else if (sends_row && takes_row)
    orr_document_set (document, coupling, "to-index",
                      (OrrDatum){ .text = from.model == to.model ? "index + 1" : "index" });
}

const OrrNode *
orr_schematic_couple (const OrrSchematic *self, OrrDocument *document, OrrWiring *wiring,
                      const OrrMeaning *from, const OrrMeaning *to, const OrrNode *replaced)
{
  const OrrNode *coupling;
  OrrEnd source, target;

  if (orr_schematic_refuse (self, wiring, from, to))
    return NULL;
  orr_edit_begin (document, replaced ? _("Change %s") : _("Add %s"), _(orr_coupling_type.label));
  source = make_end (document, wiring, from, to);
  target = make_end (document, wiring, to, from);
  coupling = orr_edit_link (document, source, target);
  choose_replicas (document, coupling, source, target, replaced);
  if (replaced)
    orr_document_remove (document, replaced);
  orr_document_commit (document);
  return coupling;
}

void
orr_schematic_place (OrrDocument *document, const OrrNode *model, OrrSpot at)
{
  /* The very origin means automatic. */
  orr_document_set (document, model, "box-x", (OrrDatum){ .real = at.x == 0 && at.y == 0 ? 0.5 : at.x });
  orr_document_set (document, model, "box-y", (OrrDatum){ .real = at.y });
}

void
orr_schematic_pin (const OrrSchematic *self, OrrDocument *document, const GPtrArray *boxes)
{
  orr_edit_begin (document, "%s", _("Move Boxes"));
  for (guint i = 0; i < boxes->len; i++)
    {
      const OrrDiagramBox *box = boxes->pdata[i];
      const OrrMeaning *meaning = orr_schematic_find (self, &box->item);
      const OrrNode *model = meaning && meaning->kind == ORR_MEANING_MODEL
                                 ? orr_document_lookup (document, meaning->node)
                                 : NULL;

      if (model)
        orr_schematic_place (document, model, box->at);
    }
  orr_document_commit (document);
}

void
orr_schematic_unpin (const OrrSchematic *self, OrrDocument *document)
{
  const OrrNode *scope = orr_document_lookup (document, self->scope);

  orr_edit_begin (document, "%s", _("Lay Out Couplings"));
  for (guint i = 0; i < orr_node_count_children (scope); i++)
    if (orr_node_is_model (orr_node_get_child (scope, i)))
      {
        orr_document_set (document, orr_node_get_child (scope, i), "box-x", (OrrDatum){ .real = 0 });
        orr_document_set (document, orr_node_get_child (scope, i), "box-y", (OrrDatum){ .real = 0 });
      }
  orr_document_commit (document);
}
