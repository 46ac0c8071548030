#include "model/orr-machine-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-transition-edit.h"
#include "orr-machine-page.h"
#include "orr-session-run.h"
#include "orr-window-private.h"
#include "project/orr-breakpoint-edit.h"
#include "project/orr-inspect.h"
#include "project/orr-project-run.h"

#include <glib/gi18n.h>

static OrrMachinePage *
get_page (OrrWindow *self)
{
  return ORR_MACHINE_PAGE (gtk_stack_get_child_by_name (self->editors, "machine"));
}

static OrrMachinePage *
show_page (OrrWindow *self)
{
  orr_window_show_editor (self, "machine");
  return get_page (self);
}

/* NULL unless it has that type, and nothing else is editing. */
static const OrrNode *
get_selected (OrrWindow *self, const OrrType *type)
{
  const OrrNode *node = orr_session_get_selection (self->session);

  return node && node->type == type && orr_window_get_free_document (self) ? node : NULL;
}

static const OrrNode *
get_arrow (OrrWindow *self)
{
  return get_selected (self, &orr_rule_type) ? get_selected (self, &orr_rule_type)
                                             : get_selected (self, &orr_transition_type);
}

/* The machine page goes on showing its model while nothing is selected. An instance has its definition's. */
static const OrrNode *
get_model (OrrWindow *self)
{
  const OrrNode *model;

  if (!orr_window_get_free_document (self))
    return NULL;
  model = gtk_widget_get_mapped (GTK_WIDGET (get_page (self)))
              ? orr_session_get_subject (self->session)
              : orr_node_get_model (orr_session_get_selection (self->session));
  return model ? orr_component_get_body (orr_session_get_document (self->session), model) : NULL;
}

/* What is added is selected, so that the inspector is ready for it. */
static void
add_state (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (get_page (self))))
    orr_machine_page_add_state (get_page (self));
  else if (get_model (self))
    orr_session_select (self->session,
                        orr_edit_add_state (orr_session_get_document (self->session), get_model (self)),
                        ORR_NONE);
}

static void
add_trigger (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_session_get_document (self->session);
  const OrrStage *stage = orr_project_get_stage (orr_window_get_project (self));
  const OrrNode *model = get_model (self);
  OrrDirection direction;
  g_autofree char *port = NULL;

  if (!model)
    return;
  port = g_strdup (orr_inspect_suggest_port (stage, orr_stage_find_actor (stage, model), &direction));
  orr_session_select (
      self->session,
      orr_action_is (action, "add-rule")
          ? orr_edit_add_rule (document, model, get_selected (self, &orr_state_type), port, direction)
          : orr_edit_add_animation (document, model, port, direction),
      ORR_NONE);
}

/* It leads on from the selected state to the next, or round to the first. */
static void
add_transition (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *model = get_model (self), *from = get_selected (self, &orr_state_type), *to, *transition;

  if (!model)
    return;
  from = from ? from : orr_edit_find_first_state (orr_session_get_document (self->session), model);
  to = from ? orr_edit_find_neighbor (from, 1) : NULL;
  transition = orr_edit_draw_transition (orr_session_get_document (self->session), model, from,
                                         to ? to : orr_node_find_child (model, &orr_state_type));
  if (gtk_widget_get_mapped (GTK_WIDGET (get_page (self))))
    orr_machine_page_edit (get_page (self), transition);
  else
    orr_session_select (self->session, transition, ORR_NONE);
}

static void
draw_arrow (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_machine_page_draw_arrow (show_page (self),
                               orr_action_is (action, "draw-rule") ? &orr_rule_type : &orr_transition_type,
                               get_selected (self, &orr_state_type));
}

static gboolean
is_loop (const OrrNode *transition)
{
  OrrId from = orr_node_get (transition, "from")->id, to = orr_node_get (transition, "to")->id;

  return from && (!to || to == from);
}

static void
toggle_staying (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const OrrNode *transition = get_selected (self, &orr_transition_type);

  if (transition)
    orr_edit_set (
        orr_window_get_free_document (self), transition, "to",
        (OrrDatum){ .id = orr_node_get (transition, "to")->id ? 0 : orr_node_get (transition, "from")->id },
        FALSE);
}

static void
toggle_breakpoint (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (orr_window_get_free_document (self) &&
      orr_breakpoint_can_be_on (orr_session_get_selection (self->session)))
    orr_breakpoint_toggle (orr_window_get_free_document (self), orr_session_get_selection (self->session));
}

static void
take_transition (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *transition = get_selected (self, &orr_transition_type);
  guint32 entity = transition ? orr_session_find_entity (self->session, transition->parent) : ORR_NONE;

  if (entity != ORR_NONE)
    orr_session_take (self->session, entity, transition->id);
}

static gboolean
can_take (OrrWindow *self, const OrrNode *transition)
{
  const OrrOutlook *outlook = transition && orr_project_has_run (orr_window_get_project (self))
                                  ? orr_session_get_outlook (self->session)
                                  : NULL;

  for (guint i = 0; outlook && outlook->options && i < outlook->options->len; i++)
    if (g_array_index (outlook->options, OrrOption, i).transition == transition->id)
      return g_array_index (outlook->options, OrrOption, i).verdict == ORR_VERDICT_ENABLED;
  return FALSE;
}

static void
edit_label (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *node = orr_session_get_selection (self->session);

  if (node)
    orr_machine_page_edit (show_page (self), node);
}

static void
make_first (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_selected (self, &orr_state_type))
    orr_edit_set_first_state (orr_window_get_free_document (self), get_selected (self, &orr_state_type));
}

static int
get_side (GSimpleAction *action)
{
  return orr_action_is (action, "try-earlier") ? -1 : 1;
}

static void
change_precedence (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_arrow (self))
    orr_edit_change_precedence (orr_window_get_free_document (self), get_arrow (self), get_side (action));
}

static void
unbend (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (get_arrow (self))
    orr_edit_set (orr_window_get_free_document (self), get_arrow (self), "bend", (OrrDatum){ .text = "" },
                  FALSE);
}

static void
arrange (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (!get_model (self))
    return;
  orr_edit_arrange_machine (orr_window_get_free_document (self), get_model (self));
  orr_machine_page_fit (show_page (self));
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  const OrrNode *model = get_model (self);
  const OrrNode *state = get_selected (self, &orr_state_type);
  const OrrNode *rule = get_arrow (self);
  const OrrNode *transition = get_selected (self, &orr_transition_type);

  orr_window_enable (self, "add-state add-rule add-animation draw-rule arrange-machine", model != NULL);
  orr_window_enable (self, "add-transition draw-transition", model && model->type == &orr_model_type);
  orr_window_enable (self, "edit-label", state || rule);
  orr_window_enable (self, "toggle-staying", transition && is_loop (transition));
  orr_window_enable (self, "toggle-breakpoint", orr_breakpoint_can_be_on (state ? state : transition));
  orr_window_enable (self, "take-transition", can_take (self, transition));
  orr_window_enable (
      self, "make-first",
      state && state != orr_edit_find_first_state (orr_session_get_document (self->session), state->parent));
  orr_window_enable (self, "try-earlier", rule && orr_edit_find_rival (rule, -1));
  orr_window_enable (self, "try-later", rule && orr_edit_find_rival (rule, 1));
  orr_window_enable (self, "unbend", rule && *orr_node_get (rule, "bend")->text);
}

static void
on_page_shown_or_hidden (OrrWindow *self)
{
  if (orr_window_get_project (self) && !gtk_widget_in_destruction (GTK_WIDGET (self)))
    orr_session_changed (self->session, ORR_CHANGED_SELECTION);
}

void
orr_window_init_machine (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "add-state", add_state },
    { "add-rule", add_trigger },
    { "add-animation", add_trigger },
    { "add-transition", add_transition },
    { "draw-rule", draw_arrow },
    { "draw-transition", draw_arrow },
    { "toggle-staying", toggle_staying },
    { "toggle-breakpoint", toggle_breakpoint },
    { "take-transition", take_transition },
    { "edit-label", edit_label },
    { "make-first", make_first },
    { "try-earlier", change_precedence },
    { "try-later", change_precedence },
    { "unbend", unbend },
    { "arrange-machine", arrange },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "add/4", "win.add-state", N_("State") },
    { "add/4", "win.add-transition", N_("Transition") },
    { "add/4", "win.add-rule", N_("Rule") },
    { "add/4", "win.add-animation", N_("Animation") },
    { "machine/1", "win.draw-transition", N_("Draw a Transition") },
    { "machine/1", "win.draw-rule", N_("Draw a Rule") },
    { "machine/1", "win.edit-label", N_("Edit the Label of the State or Arrow") },
    { "machine/1", "win.make-first", N_("Start in This State") },
    { "machine/2", "win.try-earlier", N_("Try This Arrow Earlier") },
    { "machine/2", "win.try-later", N_("Try This Arrow Later") },
    { "machine/2", "win.toggle-staying", N_("Stay in the State, or Enter It Again") },
    { "machine/3", "win.unbend", N_("Route This Arrow Automatically") },
    { "machine/3", "win.arrange-machine", N_("Arrange the States") },
    { "machine/4", "win.toggle-breakpoint", N_("Set or Remove a Breakpoint"), "b <Control>b" },
    { "machine/4", "win.take-transition", N_("Take This Transition Now"), "<Alt>Return" },
  };
  /* clang-format on */
  GtkWidget *page = GTK_WIDGET (orr_machine_page_new (self->session));

  orr_window_add_editor (self, "machine", _("Machine"), page);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_signal_connect_object (page, "map", G_CALLBACK (on_page_shown_or_hidden), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "unmap", G_CALLBACK (on_page_shown_or_hidden), self, G_CONNECT_SWAPPED);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
