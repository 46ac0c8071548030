/* SCXML has no rendezvous. Each arrow on a channel is an offer in a table, from which orr.meets() picks a
 * pair. */

#include "formats/scxml/orr-scxml-region.h"

#include <glib/gi18n-lib.h>

gboolean
orr_region_is_selective (const OrrRegion *self, const OrrArrow *arrow)
{
  g_autoptr (OrrExpr) guard =
      arrow->cause == ORR_CAUSE_RECEIVE ? orr_region_compile (self, arrow, "guard") : NULL;

  return guard && (guard->roles & ORR_ROLE (VALUE));
}

static const char *
test_state (const OrrRegion *self, const OrrNode *state)
{
  return orr_scxml_print (self->chart, "In('%s')",
                          state ? orr_scxml_get_state_id (self->chart, self->model, state)
                                : self->model->word);
}

/* Adds to @test that no arrow from @state before @arrow is about to be taken alone. */
static const char *
yield_to_earlier (const OrrRegion *self, const OrrArrow *arrow, const OrrNode *state, const char *test)
{
  const GArray *arrows = orr_region_get_arrows (self, state);

  for (guint i = 0; i < arrows->len && &g_array_index (arrows, OrrArrow, i) != arrow; i++)
    {
      const OrrArrow *earlier = &g_array_index (arrows, OrrArrow, i);

      if (earlier->cause == ORR_CAUSE_TIME && orr_arrow_is_eventless (earlier))
        test = orr_scxml_print (self->chart, "%s && !(%s)", test,
                                orr_scxml_join_tests (self->chart, test_state (self, state), earlier->test));
    }
  return test;
}

static const char *
test_readiness (const OrrRegion *self, const OrrArrow *arrow)
{
  const OrrNode *body = self->model->body;
  const char *test = orr_scxml_join_tests (self->chart, test_state (self, arrow->from), arrow->test);

  for (guint i = 0; !arrow->from && i < orr_node_count_children (body); i++)
    if (orr_node_get_child (body, i)->type == &orr_state_type)
      test = yield_to_earlier (self, arrow, orr_node_get_child (body, i), test);
  return yield_to_earlier (self, arrow, arrow->from, test);
}

const char *
orr_region_add_offer (const OrrRegion *self, const OrrArrow *arrow)
{
  OrrScxml *chart = self->chart;
  const OrrNode *node = arrow->node, *channel = orr_region_follow (self, node, "channel");
  const char *name = orr_node_get (channel, "name")->text;
  guint32 holder = orr_population_find_holder (chart->population, self->model->entity, channel->parent);
  const char *id = orr_scxml_claim_once (
      chart, orr_scxml_print (chart, "offer %u %p", self->model->entity, (gconstpointer) node),
      orr_scxml_print (chart, "%s%s.%s", self->model->prefix,
                       arrow->cause == ORR_CAUSE_SEND ? "sends" : "receives",
                       orr_scxml_make_word (chart, name)));
  const char *row =
      orr_scxml_claim_once (chart, orr_scxml_print (chart, "channel %u %p", holder, (gconstpointer) channel),
                            orr_scxml_make_word (chart, name));
  const char *index = orr_scxml_translate (self->site, node, "index");

  g_string_append_printf (chart->offers,
                          "  {id: '%s', machine: '%s',\n"
                          "   channel: function () { return '%s ' + (%s); },\n"
                          "   ready: function () { return %s; }",
                          id, self->model->word, row, index ? index : "0", test_readiness (self, arrow));
  if (arrow->cause == ORR_CAUSE_SEND)
    g_string_append_printf (
        chart->offers, ",\n   sends: function () { return %s; }",
        orr_part_get_text (node, "value") ? orr_scxml_translate (self->site, node, "value") : "undefined");
  if (orr_region_is_selective (self, arrow))
    g_string_append_printf (
        chart->offers, ",\n   accepts: function (value) { return %s; }",
        orr_scxml_translate ((OrrScxmlSite){ chart, self->model, "value" }, node, "guard"));
  g_string_append (chart->offers, "},\n");
  orr_losses_add (
      chart->losses,
      _("On a channel, the first machine in the chart goes first, and not the one that has waited longest"),
         name);
  return orr_scxml_print (chart, "orr.meets('%s')", id);
}
