#include "base/orr-error.h"
#include "model/orr-appearance.h"
#include "model/orr-assign.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-machine-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"
#include "model/orr-rule-label.h"
#include "model/orr-transition-edit.h"
#include "orr-script.h"
#include "project/orr-breakpoint-edit.h"
#include "visual/orr-ports.h"
#include "visual/orr-proposal.h"

#include <glib/gi18n.h>

/* The port is borrowed from @text. */
static gboolean
read_end (OrrEditScript *self, const char *text, OrrEnd *end, GError **error)
{
  const char *dot = strrchr (text, '.');
  g_autofree char *address = dot ? g_strndup (text, (gsize) (dot - text)) : NULL;

  if (!dot || !dot[1])
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not of the form MODEL.PORT"), text);
  end->port = dot + 1;
  end->model = orr_address_find (orr_script_get_document (self), address, error);
  return end->model && (orr_node_is_model (end->model) ||
                        orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a model"), address));
}

static gboolean
couple (OrrEditScript *self, GError **error)
{
  OrrEnd from = { 0 }, to = { 0 };

  if (!read_end (self, self->words[0], &from, error) || !read_end (self, self->words[1], &to, error))
    return FALSE;
  from.is_input = from.model != to.model && orr_node_is_within (to.model, from.model);
  to.is_input = from.model == to.model || !orr_node_is_within (from.model, to.model);
  return orr_edit_couple (orr_script_get_document (self), from, to) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("“%s” cannot be coupled to “%s”"), self->words[0], self->words[1]);
}

static gboolean
link_ports (OrrEditScript *self, GError **error)
{
  OrrEnd from = { 0 }, to = { 0 };

  if (!read_end (self, self->words[0], &from, error) || !read_end (self, self->words[1], &to, error))
    return FALSE;
  orr_document_begin (orr_script_get_document (self), self->verb, ORR_ORIGIN_USER);
  return orr_script_finish_adding (self, orr_edit_link (orr_script_get_document (self), from, to), error);
}

/* NULL for a dash. One that is not there yet is added. */
static const OrrNode *
provide_state (OrrDocument *document, const OrrNode *model, const char *name)
{
  const OrrNode *state = orr_node_find_named_child (model, &orr_state_type, name);

  if (state || g_str_equal (name, "-"))
    return state;
  state = orr_edit_add_part (document, &orr_state_type, model);
  orr_document_set (document, state, "name", (OrrDatum){ .text = name });
  return state;
}

static gboolean
add_transition (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  const OrrNode *node = orr_address_find (document, self->words[0], error);
  const OrrNode *model = node ? orr_component_get_body (document, node) : NULL, *from;
  g_autofree char *label = g_strjoinv (" ", self->settings);
  gboolean ok;

  if (!model || model->type != &orr_model_type)
    return model && orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a model"), self->words[0]);
  orr_document_begin (document, self->verb, ORR_ORIGIN_USER);
  from = provide_state (document, model, self->words[1]);
  ok = orr_tree_edit_label (
      &self->edit,
      orr_edit_draw_transition (document, model, from, provide_state (document, model, self->words[2])),
      label, FALSE, error);
  (ok ? orr_document_commit : orr_document_cancel) (document);
  return ok;
}

static gboolean
set_label (OrrEditScript *self, GError **error)
{
  const OrrNode *node = self->nodes->pdata[0];
  g_autofree char *label = g_strjoinv (" ", self->settings);

  if (node->type == &orr_transition_type)
    return orr_tree_edit_label (&self->edit, node, label, FALSE, error);
  if (node->type != &orr_rule_type)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” is not a transition or a rule"), self->words[0]);
  orr_rule_label_set (orr_script_get_document (self), node, label);
  return TRUE;
}

static gboolean
toggle_breakpoint (OrrEditScript *self, GError **error)
{
  if (!orr_breakpoint_can_be_on (self->nodes->pdata[0]))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” is not a state or a transition"), self->words[0]);
  orr_breakpoint_toggle (orr_script_get_document (self), self->nodes->pdata[0]);
  return TRUE;
}

static gboolean
propose_states (OrrEditScript *self, GError **error)
{
  OrrWiring *wiring = orr_visual_get_wiring (orr_project_get_visual (self->project));
  int side = orr_script_choose (self->words[0], "input|output", error);
  OrrDirection direction = side == 0 ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT;
  g_autoptr (OrrProposal) proposal = NULL;
  OrrEnd end = { 0 };
  guint n_added;

  if (side < 0 || !read_end (self, self->words[1], &end, error))
    return FALSE;
  proposal =
      orr_proposal_new (end.port, direction, orr_ports_count_values (wiring, end.model, end.port, direction));
  return orr_edit_accept_proposal (orr_script_get_document (self), end.model, proposal, &n_added) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("the log has no values on “%s”"), self->words[1]);
}

static gboolean
copy_appearance (OrrEditScript *self, GError **error)
{
  g_autoptr (OrrAppearance) appearance = NULL;

  if (!orr_script_require_models (self, error))
    return FALSE;
  appearance = orr_appearance_new (g_ptr_array_steal_index (self->nodes, 0));
  orr_edit_set_appearance (orr_script_get_document (self), self->nodes, appearance);
  return TRUE;
}

static gboolean
arrange_states (OrrEditScript *self, GError **error)
{
  if (!orr_script_require_models (self, error))
    return FALSE;
  orr_edit_arrange_machine (orr_script_get_document (self), self->nodes->pdata[0]);
  return TRUE;
}

/* The formatter takes each N_() for a level of nesting. */
/* clang-format off */
const OrrVerb orr_behavior_verbs[] = {
  { "couple", N_("MODEL.PORT MODEL.PORT"), N_("Pass the messages of the first on to the second"),
    2, 0, 0, FALSE, couple },
  { "link", N_("MODEL.PORT MODEL.PORT [from-index=I] [to-index=I]"), N_("The same with one coupling, across any levels"),
    2, 0, 0, TRUE, link_ports },
  { "transition", N_("MODEL FROM|- TO|- [LABEL]"), N_("Add one, with the states, ports, channels and variables that it names"),
    3, 0, 0, TRUE, add_transition },
  { "label", N_("TRANSITION|RULE [LABEL]"), N_("Change it by its notation"), 0, 1, 1, TRUE, set_label },
  { "breakpoint", N_("STATE|TRANSITION"), N_("Set one there, or remove it"), 0, 1, 1, FALSE, toggle_breakpoint },
  { "propose-states", N_("input|output MODEL.PORT"), N_("Add a state and a rule for each value that the log has there"),
    2, 0, 0, FALSE, propose_states },
  { "copy-appearance", N_("MODEL MODEL…"), N_("Give the others the look, states and rules of the first"),
    0, 2, ORR_MANY, FALSE, copy_appearance },
  { "arrange-states", N_("MODEL"), N_("Lay out its machine automatically again"), 0, 1, 1, FALSE, arrange_states },
  { 0 },
};
/* clang-format on */
