#include "diagram/orr-schematic-edit.h"

#include "model/orr-coupling-edit.h"
#include "visual/orr-ports.h"

#include <glib/gi18n-lib.h>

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
  if (reason || a->kind == ORR_MEANING_NEW_PORT || b->kind == ORR_MEANING_NEW_PORT)
    return reason;
  if (orr_wiring_is_logged (wiring, is_forward ? first : second, is_forward ? second : first))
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

  if (meaning->kind != ORR_MEANING_NEW_PORT)
    return end;
  return orr_port_get_end (
      orr_ports_add (document, wiring, end.model, is_generic ? NULL : other->port, end.is_input));
}

const OrrNode *
orr_schematic_couple (const OrrSchematic *self, OrrDocument *document, OrrWiring *wiring,
                      const OrrMeaning *from, const OrrMeaning *to, const OrrNode *replaced)
{
  const OrrNode *coupling;
  OrrEnd source;

  if (orr_schematic_refuse (self, wiring, from, to))
    return NULL;
  orr_edit_begin (document, replaced ? _("Change %s") : _("Add %s"), _(orr_coupling_type.label));
  if (replaced)
    orr_document_remove (document, replaced);
  source = make_end (document, wiring, from, to);
  coupling = orr_edit_couple (document, source, make_end (document, wiring, to, from));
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
