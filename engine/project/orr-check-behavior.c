#include "project/orr-check-private.h"

#include "base/orr-likeness.h"
#include "model/orr-cdpp-types.h"
#include "model/orr-describe.h"
#include "model/orr-expressions.h"
#include "model/orr-index.h"
#include "model/orr-joints.h"
#include "model/orr-posing.h"
#include "model/orr-references.h"
#include "project/orr-project-ma.h"
#include "sim/orr-events.h"

#include <glib/gi18n-lib.h>

/* A transition is compared with no more siblings than this, so that checking stays linear. */
#define MAX_LOOK_BACK 200

static gboolean
is_blank (const OrrNode *node, const char *property)
{
  return orr_span_is_empty (orr_span_trim (orr_span (orr_node_get (node, property)->text)));
}

static OrrCause
get_cause (const OrrNode *transition)
{
  return (OrrCause) orr_node_get (transition, "on")->integer;
}

static void
check_input (OrrCheck *self, const OrrNode *node)
{
  g_autofree char *name = g_strstrip (g_strdup (orr_node_get (node, "port")->text));
  const OrrNode *body = orr_component_get_body (self->document, node->parent);
  OrrLikeness likeness = orr_likeness_make (name);
  gboolean has_inputs = FALSE;

  for (guint i = 0; i < orr_node_count_children (body); i++)
    {
      const OrrNode *port = orr_node_get_child (body, i);

      if (port->type != &orr_port_type || orr_node_get (port, "direction")->integer != ORR_PORT_INPUT)
        continue;
      if (g_ascii_strcasecmp (orr_node_get (port, "name")->text, name) == 0)
        return;
      orr_likeness_consider (&likeness, orr_node_get (port, "name")->text);
      has_inputs = TRUE;
    }
  if (*name && likeness.nearest)
    orr_check_report (self, ORR_SEVERITY_ERROR, node, "port",
                      _("it has no input “%s”; did you mean “%s”?"), name, likeness.nearest);
  else if (*name)
    orr_check_report (self, ORR_SEVERITY_ERROR, node, "port", _("it has no input “%s”"), name);
  else if (!has_inputs)
    orr_check_report (self, ORR_SEVERITY_WARNING, node, "port", "%s", _("it has no inputs to wait on"));
}

static void
check_meeting (OrrCheck *self, const OrrNode *transition, const char *title)
{
  OrrId id = orr_node_get (transition, "channel")->id;
  const OrrNode *channel = orr_document_lookup (self->document, id);

  if (!id)
    orr_check_report (self, ORR_SEVERITY_ERROR, transition, "channel",
                      _("the transition %s has no channel"), title);
  else if (channel &&
           (channel->type != &orr_channel_type || !orr_node_is_within (transition, channel->parent)))
    orr_check_report (
        self, ORR_SEVERITY_ERROR, transition, "channel",
        _("the channel of the transition %s is held neither by this model nor by one around it"), title);
}

/* Its delay in seconds, if that is always the same; otherwise NaN. */
static double
get_fixed_delay (OrrCheck *self, const OrrNode *transition)
{
  g_autoptr (OrrExprScope) scope = NULL;
  g_autoptr (OrrExpr) delay = NULL;
  g_auto (OrrArena) arena = { 0 };

  if (is_blank (transition, "after"))
    return 0;
  scope = orr_parameters_make_scope (transition->parent);
  delay = orr_expressions_compile_property (scope, transition, "after");
  return orr_expr_is_constant (delay) ? orr_expr_get_real (orr_expr_run (delay, &(OrrExprContext){ &arena }))
                                      : NAN;
}

static gboolean
is_at_once (const OrrNode *transition)
{
  return get_cause (transition) == ORR_CAUSE_TIME && is_blank (transition, "after") &&
         is_blank (transition, "guard");
}

/* Whether @earlier is taken whenever @later could be. */
static gboolean
covers (const OrrNode *earlier, const OrrNode *later)
{
  if (earlier->type != &orr_transition_type ||
      orr_node_get (earlier, "from")->id != orr_node_get (later, "from")->id ||
      get_cause (earlier) != get_cause (later) || !is_blank (earlier, "guard"))
    return FALSE;
  if (orr_cause_is_contact (get_cause (earlier)))
    return TRUE;
  if (get_cause (earlier) != ORR_CAUSE_INPUT)
    return is_at_once (earlier) && orr_node_get (earlier, "from")->id;
  return is_blank (earlier, "port") ||
         g_ascii_strcasecmp (orr_node_get (earlier, "port")->text, orr_node_get (later, "port")->text) == 0;
}

static void
check_shadow (OrrCheck *self, const OrrNode *transition, const char *title)
{
  guint index = orr_node_get_index (transition);

  for (guint i = index - MIN (index, MAX_LOOK_BACK); i < index; i++)
    if (covers (orr_node_get_child (transition->parent, i), transition))
      {
        g_autofree char *other =
            orr_describe_title (self->document, orr_node_get_child (transition->parent, i));

        orr_check_report (self, ORR_SEVERITY_WARNING, transition, NULL,
                          _("the transition %s is never taken, because %s comes first and has no guard"),
                             title, other);
        return;
      }
}

static void
check_transition (OrrCheck *self, const OrrNode *transition)
{
  g_autofree char *title = orr_describe_title (self->document, transition);
  OrrId to = orr_node_get (transition, "to")->id;
  double delay = orr_cause_is_external (get_cause (transition)) ? NAN : get_fixed_delay (self, transition);

  if (get_cause (transition) == ORR_CAUSE_INPUT)
    check_input (self, transition);
  else if (get_cause (transition) >= ORR_CAUSE_SEND)
    check_meeting (self, transition, title);
  else if (delay == 0 && is_blank (transition, "guard") &&
           (!to || to == orr_node_get (transition, "from")->id) &&
           !strstr (orr_node_get (transition, "action")->text, "destroy"))
    orr_check_report (
        self, ORR_SEVERITY_WARNING, transition, "after",
        _("the transition %s would be taken again and again in no time; give it a delay or a guard"), title);
  if (delay < 0)
    orr_check_report (self, ORR_SEVERITY_ERROR, transition, "after",
                      _("the transition %s has a negative delay"), title);
  check_shadow (self, transition, title);
}

static void
check_channel (OrrCheck *self, const OrrNode *channel)
{
  g_autoptr (GPtrArray) users = orr_index_list_referrers ((OrrDocument *) self->document, channel->id);
  const OrrNode *first[ORR_CAUSE_RECEIVE + 1] = { NULL };
  const OrrNode *sender, *receiver;

  for (guint i = 0; users && i < users->len; i++)
    {
      const OrrNode *user = users->pdata[i];

      if (user->type == &orr_transition_type &&
          (!first[get_cause (user)] || orr_node_compare (user, first[get_cause (user)]) < 0))
        first[get_cause (user)] = user;
    }
  sender = first[ORR_CAUSE_SEND];
  receiver = first[ORR_CAUSE_RECEIVE];
  if (!sender != !receiver && !orr_node_get (channel, "port")->id)
    orr_check_report (self, ORR_SEVERITY_WARNING, sender ? sender : receiver, "channel",
                      sender ? _("it sends on the channel “%s”, on which nothing receives")
                             : _("it receives on the channel “%s”, on which nothing sends"),
                                  orr_node_get (channel, "name")->text);
}

static void
require (OrrCheck *self, const OrrNode *node, const char *name, OrrSeverity severity)
{
  const OrrProperty *property = &node->type->properties[orr_type_find (node->type, name)];
  g_autofree char *title = NULL;

  if (!orr_node_uses (node, property) ||
      (orr_property_has_text (property) ? !is_blank (node, name) : orr_node_get (node, name)->id != 0))
    return;
  title = orr_describe_title (self->document, node);
  orr_check_report (self, severity, node, property->name,
                    _("“%s” of %s is not filled in"), _(property->label), title);
}

static void
check_joint (OrrCheck *self, const OrrNode *joint)
{
  OrrVec axis = orr_vec_load (orr_node_get (joint, "axis")->vector);
  const OrrNode *leader = orr_posing_get_leader (self->document, joint);
  const char *name = orr_node_get (joint, "name")->text;

  if (leader && fabs (orr_posing_follow (joint, orr_joint_read (leader).start) -
                      orr_node_get (joint, "value")->real) > 1e-6)
    orr_check_report (self, ORR_SEVERITY_WARNING, joint, "follows",
                      _("the joint “%s” does not start where “%s” puts it; set either again"), name,
                         orr_node_get (leader, "name")->text);
  if (!leader && orr_document_lookup (self->document, orr_node_get (joint, "follows")->id))
    orr_check_report (self, ORR_SEVERITY_ERROR, joint, "follows",
                      _("the joint “%s” can only follow one that follows no other"), name);
  if (orr_vec_dot (axis, axis) == 0)
    orr_check_report (self, ORR_SEVERITY_WARNING, joint, "axis",
                      _("the axis of the joint “%s” has no direction"), name);
  if (orr_node_get (joint, "low")->real > orr_node_get (joint, "high")->real)
    orr_check_report (self, ORR_SEVERITY_WARNING, joint, "low",
                      _("the lower limit of the joint “%s” is above its upper limit"), name);
}

/* In a document that plays a log, the log may hold the couplings. */
static void
check_output (OrrCheck *self, const OrrNode *port)
{
  g_autoptr (GPtrArray) couplings = NULL;

  if (orr_node_get (port, "direction")->integer == ORR_PORT_INPUT || self->replay->dialect ||
      !orr_model_has_behavior (port->parent))
    return;
  couplings = orr_couplings_list_naming (self->document, port, ORR_SIDE_SOURCE);
  if (couplings->len == 0)
    orr_check_report (self, ORR_SEVERITY_NOTE, port, NULL,
                      _("the output “%s” is not coupled to anything"), orr_node_get (port, "name")->text);
}

static void
check_target (OrrCheck *self, const OrrNode *node, const char *name)
{
  const OrrProperty *property = &node->type->properties[orr_type_find (node->type, name)];
  const OrrNode *target = orr_document_lookup (self->document, orr_node_get (node, name)->id);
  g_autoptr (GError) error = NULL;

  /* A controller may name its own model. */
  if (target && (target != node->parent || node->type != &orr_controller_type) &&
      orr_node_uses (node, property) &&
      !orr_references_check (self->document, node, property, target, &error))
    orr_check_report (self, ORR_SEVERITY_ERROR, node, property->name, "%s", error->message);
}

/* While a log plays, that stands in for it. */
static void
check_class (OrrCheck *self, const OrrNode *node)
{
  if (orr_model_is_placeholder (node->parent) && !self->replay->dialect)
    orr_check_report (
        self, ORR_SEVERITY_WARNING, node->parent, NULL,
        _("is a placeholder for the C++ class “%s”, and does nothing in a run; give it transitions, or play a log"),
           orr_node_get (node, "name")->text);
}

static void
check_event (OrrCheck *self, const OrrNode *event)
{
  OrrTime time;

  if (!orr_event_read_time (event, &time))
    orr_check_report (self, ORR_SEVERITY_ERROR, event, "at",
                      _("“%s” is not a time such as 00:01:30:000"), orr_node_get (event, "at")->text);
  require (self, event, "port", ORR_SEVERITY_WARNING);
  if (!is_blank (event, "port"))
    check_input (self, event);
}

void
orr_check_behavior (OrrCheck *self, const OrrNode *node)
{
  if (node->type == &orr_transition_type)
    check_transition (self, node);
  else if (node->type == &orr_cpp_class_type)
    check_class (self, node);
  else if (node->type == &orr_event_type)
    check_event (self, node);
  else if (node->type == &orr_channel_type)
    check_channel (self, node);
  else if (node->type == &orr_port_type)
    check_output (self, node);
  else if (node->type == &orr_model_type)
    check_target (self, node, "instance-of");
  else if (node->type == &orr_joint_type)
    check_joint (self, node);
  else if (node->type == &orr_flow_type)
    require (self, node, "of", ORR_SEVERITY_ERROR);
  else if (node->type == &orr_result_type)
    require (self, node, "expression", ORR_SEVERITY_WARNING);
  else if (node->type == &orr_controller_type)
    {
      require (self, node, "joint", ORR_SEVERITY_ERROR);
      require (self, node, "variable", ORR_SEVERITY_ERROR);
      check_target (self, node, "joint");
      check_target (self, node, "model");
    }
  else if (node->type == &orr_key_type)
    {
      require (self, node, "key", ORR_SEVERITY_WARNING);
      require (self, node, "port", ORR_SEVERITY_WARNING);
      if (!is_blank (node, "port"))
        check_input (self, node);
    }
}
