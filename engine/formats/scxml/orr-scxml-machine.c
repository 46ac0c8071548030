/* One machine as a region. Arrows from any state belong to the region itself, so SCXML tries them last too.
 */

#include "formats/scxml/orr-scxml-region.h"

#include "model/orr-machine-edit.h"

#include <glib/gi18n-lib.h>

static gboolean
has_sound_end (const OrrRegion *self, const OrrNode *arrow, const char *property)
{
  const OrrNode *state = orr_region_follow (self, arrow, property);

  return state ? state->type == &orr_state_type && state->parent == arrow->parent
               : !orr_node_get (arrow, property)->id;
}

/* FALSE if it is never taken. */
static gboolean
add_arrow (OrrRegion *self, const OrrNode *node)
{
  gboolean is_rule = node->type == &orr_rule_type;
  OrrArrow arrow = { node, orr_region_follow (self, node, "from"), orr_region_follow (self, node, "to"),
                     is_rule ? ORR_CAUSE_INPUT : (OrrCause) orr_node_get (node, "on")->integer };
  const OrrNode *channel =
      orr_arrow_is_on_channel (&arrow) ? orr_region_follow (self, node, "channel") : NULL;

  if (!has_sound_end (self, node, "from") || !has_sound_end (self, node, "to") ||
      (is_rule && (!arrow.to || orr_model_has_behavior (node->parent))) ||
      (orr_arrow_is_on_channel (&arrow) && (!channel || channel->type != &orr_channel_type)))
    return FALSE;
  g_array_append_val (orr_region_get_arrows (self, arrow.from), arrow);
  return TRUE;
}

static void
plan_arrows (const OrrRegion *self, const OrrNode *state)
{
  GArray *arrows = orr_region_get_arrows (self, state);

  for (guint i = arrows->len; i-- > 0;)
    {
      OrrArrow *arrow = &g_array_index (arrows, OrrArrow, i);

      if (arrow->node->type == &orr_rule_type)
        {
          arrow->test = orr_region_test_rule (self, arrow->node);
          continue;
        }
      if (orr_part_get_text (arrow->node, "after"))
        orr_region_plan_delay (self, arrow, i + 1 < arrows->len ? arrow + 1 : NULL);
      arrow->test = orr_scxml_join_tests (self->chart, arrow->due,
                                          orr_region_is_selective (self, arrow)
                                              ? NULL
                                              : orr_scxml_translate_test (self->site, arrow->node, "guard"));
    }
}

static void
add_action (OrrScxmlSite site, const OrrNode *node, const char *property)
{
  orr_scxml_add_statements (site, node, property, orr_node_get (node, property)->text);
}

static void
add_transition (const OrrRegion *self, const OrrArrow *arrow)
{
  OrrScxml *chart = self->chart;
  const OrrNode *node = arrow->node;
  OrrScxmlSite site = { chart, self->model,
                        orr_arrow_is_on_channel (arrow) ? "orr.met.value" : self->site.value };

  if (arrow->due)
    {
      orr_scxml_open (chart, "transition", "event", arrow->timer, NULL);
      orr_scxml_add_assign (chart, arrow->due, "true");
      orr_scxml_close (chart, "transition");
    }

  /* SCXML wants an event, a condition or a target. One that is not internal would leave every other region
   * too. */
  orr_scxml_open (chart, "transition", "event", orr_region_name_event (self, arrow), "cond",
                  orr_arrow_is_on_channel (arrow) ? orr_region_add_offer (self, arrow)
                  : !arrow->test && !arrow->to && orr_arrow_is_eventless (arrow) ? "true"
                                                                                 : arrow->test,
                  "target", arrow->to ? orr_scxml_get_state_id (chart, self->model, arrow->to) : NULL, "type",
                  arrow->to && !arrow->from ? "internal" : NULL, NULL);
  orr_scxml_annotate (chart, node);
  if (node->type == &orr_transition_type && orr_part_get_text (node, "into"))
    orr_scxml_add_statements (site, node, "action",
                              orr_scxml_print (chart, "%s = value", orr_part_get_text (node, "into")));
  add_action (site, node, "action");
  if (arrow->timer && !arrow->to)
    orr_region_start_timer (self, arrow);
  orr_scxml_close (chart, "transition");
}

static void
add_transitions (const OrrRegion *self, const OrrNode *state)
{
  const GArray *arrows = orr_region_get_arrows (self, state);

  for (guint i = 0; i < arrows->len; i++)
    add_transition (self, &g_array_index (arrows, OrrArrow, i));
}

static void
add_entry (const OrrRegion *self, const OrrNode *state)
{
  OrrScxml *chart = self->chart;
  const OrrScxmlModel *model = self->model;

  orr_scxml_open (chart, "onentry", NULL);
  if (model->state)
    orr_scxml_add_assign (chart, model->state, orr_scxml_quote (chart, orr_node_get (state, "name")->text));
  if (model->entered)
    orr_scxml_add_assign (chart, model->entered, "orr.time()");
  add_action (self->site, state, "entry");
  orr_region_visit_timers (self, state, orr_region_start_timer);
  orr_scxml_close (chart, "onentry");
}

static void
add_state (const OrrRegion *self, const OrrNode *state)
{
  OrrScxml *chart = self->chart;
  gboolean has_timers = orr_region_visit_timers (self, state, NULL) > 0;

  orr_scxml_open (chart, "state", "id", orr_scxml_get_state_id (chart, self->model, state), NULL);
  orr_scxml_annotate (chart, state);
  if (has_timers || orr_part_get_text (state, "entry") || self->model->state || self->model->entered)
    add_entry (self, state);
  if (has_timers || orr_part_get_text (state, "exit"))
    {
      orr_scxml_open (chart, "onexit", NULL);
      orr_region_visit_timers (self, state, orr_region_stop_timer);
      add_action (self->site, state, "exit");
      orr_scxml_close (chart, "onexit");
    }
  add_transitions (self, state);
  orr_scxml_close (chart, "state");
}

/* Why a part has no meaning in SCXML; or NULL if it has, or is the scene's and not the machine's. */
static const char *
explain_loss (const OrrNode *part)
{
  if (part->type == &orr_flow_type || part->type == &orr_controller_type)
    return _("Flows and controllers are kept only in Orrery’s namespace, so nothing changes between events");
  if (part->type == &orr_animation_type || part->type == &orr_binding_type || part->type == &orr_key_type)
    return _("Animations, bindings and keys are kept only in Orrery’s namespace");
  return orr_node_is_arrow (part) ? _("Arrows that a run never takes are kept only in Orrery’s namespace")
                                  : NULL;
}

static void
add_part (OrrRegion *self, const OrrNode *part, GPtrArray *states)
{
  const char *loss = explain_loss (part);

  if (part->type == &orr_state_type)
    g_ptr_array_add (states, (gpointer) part);
  if (orr_node_is_arrow (part) && add_arrow (self, part))
    return;
  if (loss)
    orr_losses_add (self->chart->losses, loss, self->model->path);
  if (loss || part->type == &orr_port_type || part->type == &orr_channel_type ||
      part->type == &orr_joint_type)
    orr_scxml_add_foreign (self->chart, part);
}

void
orr_scxml_add_machine (OrrScxml *chart, OrrScxmlModel *model)
{
  g_autoptr (GHashTable) arrows = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  OrrRegion self = { { chart, model, ORR_SCXML_EVENT_VALUE }, chart, model, arrows };
  const OrrNode *first = orr_node_find_child (model->body, &orr_state_type);

  orr_scxml_open (chart, "state", "id", model->word, "initial",
                  first ? orr_scxml_get_state_id (chart, model, first) : NULL, "orr:model", model->path,
                  "orr:definition", model->is_dormant ? "true" : NULL, NULL);
  for (guint i = 0; i < orr_node_count_children (model->body); i++)
    add_part (&self, orr_node_get_child (model->body, i), states);
  plan_arrows (&self, NULL);
  for (guint i = 0; i < states->len; i++)
    plan_arrows (&self, states->pdata[i]);
  if (!first && orr_region_visit_timers (&self, NULL, NULL) > 0)
    {
      orr_scxml_open (chart, "onentry", NULL);
      orr_region_visit_timers (&self, NULL, orr_region_start_timer);
      orr_scxml_close (chart, "onentry");
    }
  for (guint i = 0; i < states->len; i++)
    add_state (&self, states->pdata[i]);
  add_transitions (&self, NULL);
  orr_scxml_close (chart, "state");
}
