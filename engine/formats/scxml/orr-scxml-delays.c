/* A delay is an event that a state sends to itself on entry, and cancels on exit. */

#include "formats/scxml/orr-scxml-region.h"

#include <glib/gi18n-lib.h>

/* Of two arrows that are due together, the later leaves for sure, so the earlier has no time to wait on. */
static gboolean
can_share_timer (const OrrRegion *self, const OrrArrow *arrow, const OrrArrow *later)
{
  g_autoptr (OrrExpr) delay = NULL;

  if (arrow->cause != ORR_CAUSE_TIME || !arrow->to || !later->to || !later->timer || later->due ||
      !g_str_equal (orr_part_get_text (arrow->node, "after"), orr_part_get_text (later->node, "after")))
    return FALSE;
  delay = orr_region_compile (self, arrow, "after");
  return !(delay->traits & ORR_EXPR_DRAWS);
}

void
orr_region_plan_delay (const OrrRegion *self, OrrArrow *arrow, const OrrArrow *later)
{
  OrrScxml *chart = self->chart;
  const char *name = arrow->from ? orr_node_get (arrow->from, "name")->text : "any";

  arrow->shares_timer = later && can_share_timer (self, arrow, later);
  if (arrow->shares_timer)
    {
      arrow->timer = later->timer;
      return;
    }
  arrow->timer = orr_scxml_claim_once (
      chart, orr_scxml_print (chart, "timer %u %p", self->model->entity, (gconstpointer) arrow->node),
      orr_scxml_print (chart, "%safter.%s", self->model->prefix, orr_scxml_make_word (chart, name)));
  if (orr_arrow_is_on_channel (arrow) || orr_part_get_text (arrow->node, "guard"))
    arrow->due =
        orr_scxml_declare (chart, self->model, arrow->node, orr_scxml_print (chart, "%s due", name), "false")
            ->id;
  if (!arrow->from || !arrow->to)
    arrow->ticket =
        orr_scxml_declare (chart, self->model, arrow->timer, orr_scxml_print (chart, "%s timer", name), "''")
            ->id;
}

void
orr_region_start_timer (const OrrRegion *self, const OrrArrow *arrow)
{
  OrrScxml *chart = self->chart;
  g_autoptr (OrrExpr) after = orr_region_compile (self, arrow, "after");
  OrrArena arena = { 0 };
  double ms = !after->fault && orr_expr_is_constant (after)
                  ? 1000 * orr_expr_get_real (orr_expr_run (after, &(OrrExprContext){ .arena = &arena }))
                  : NAN;
  gboolean is_whole = ms >= 0 && fabs (ms - round (ms)) < 1e-6;
  gboolean is_in_seconds = fmod (round (ms), 1000) == 0;

  orr_arena_clear (&arena);
  if (arrow->due)
    orr_scxml_add_assign (chart, arrow->due, "false");
  if (!is_whole)
    orr_losses_add (chart->losses, _("Delays are rounded to milliseconds"), self->model->path);
  orr_scxml_add_leaf (chart, "send", "event", arrow->timer, arrow->ticket ? "idlocation" : "id",
                      arrow->ticket ? arrow->ticket : arrow->timer, is_whole ? "delay" : "delayexpr",
                      !is_whole       ? orr_scxml_print (chart, "orr.delay(%s)",
                                                         orr_scxml_translate (self->site, arrow->node, "after"))
                      : is_in_seconds ? orr_scxml_print (chart, "%.0fs", ms / 1000)
                                      : orr_scxml_print (chart, "%.0fms", ms),
                      NULL);
}

void
orr_region_stop_timer (const OrrRegion *self, const OrrArrow *arrow)
{
  orr_scxml_add_leaf (self->chart, "cancel", arrow->ticket ? "sendidexpr" : "sendid",
                      arrow->ticket ? arrow->ticket : arrow->timer, NULL);
}

guint
orr_region_visit_timers (const OrrRegion *self, const OrrNode *state,
                         void (*act) (const OrrRegion *, const OrrArrow *))
{
  const GArray *arrows = orr_region_get_arrows (self, state);
  guint count = 0;

  for (guint i = 0; i < arrows->len; i++)
    {
      const OrrArrow *arrow = &g_array_index (arrows, OrrArrow, i);

      if (!arrow->timer || arrow->shares_timer)
        continue;
      if (act)
        act (self, arrow);
      count++;
    }
  return count + (state ? orr_region_visit_timers (self, NULL, act) : 0);
}
