#include "base/orr-sentence.h"
#include "model/orr-connectors.h"
#include "orr-compat.h"
#include "orr-session-run.h"
#include "orr-window-why.h"
#include "orr-window-world.h"
#include "sim/orr-sim.h"

#include <glib/gi18n.h>

/* Running the models: its commands, and what is said when a run is refused or goes wrong. */

#define RUN_ACTIONS "run flat-out run-until draft show-debugger"

static OrrPilot *
get_pilot (gpointer self)
{
  return orr_session_get_pilot (ORR_WINDOW (self)->session);
}

static void
steered (gpointer self)
{
  orr_session_changed (ORR_WINDOW (self)->session, ORR_CHANGED_PLAYER | ORR_CHANGED_PLAYHEAD);
}

static gboolean
is_running (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);

  if (orr_window_get_replica (self))
    return orr_membership_owns_any (self->membership);
  return orr_session_get_player (self->session)->direction > 0 &&
         (orr_project_has_run (project) || orr_project_is_run_busy (project));
}

static void
pause_run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_pilot_play (get_pilot (self), 0);
  if (orr_membership_owns_any (ORR_WINDOW (self)->membership))
    orr_window_release_all (self);
  orr_project_stop_run (orr_window_get_project (self));
  steered (self);
}

/* A line without a sink never deadlocks if a queue in it can grow for ever, so this is said at the start. */
static void
warn_of_dead_end (OrrWindow *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  g_autoptr (GArray) connectors =
      orr_project_has_run (orr_window_get_project (self)) ? NULL : orr_connectors_list (document, NULL);

  for (guint i = 0; connectors && i < connectors->len; i++)
    {
      const OrrConnector *connector = &g_array_index (connectors, OrrConnector, i);

      if (!orr_connector_get_end (connector).is_input && orr_connector_is_loose (document, connector))
        {
          g_autofree char *text = g_strdup_printf (_("Nothing can leave “%s”. End the line with a sink."),
                                                      orr_node_get (connector->model, "name")->text);

          orr_window_offer (self, text, _("Problems"), "win.show-page::problems");
          return;
        }
    }
}

/* A notice that was dismissed comes back if the run is refused again. */
static void
run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_notice_bar_set (ORR_WINDOW (self)->run_notice, (OrrNotice){ 0 });
  warn_of_dead_end (self);
  if (orr_window_get_replica (self))
    orr_window_run_in_world (self);
  else if (is_running (self))
    orr_pilot_play (get_pilot (self), 0);
  else
    orr_pilot_run (get_pilot (self));
  steered (self);
}

static void
run_flat_out (GSimpleAction *action, GVariant *state, gpointer self)
{
  warn_of_dead_end (self);
  if (g_variant_get_boolean (state))
    orr_pilot_rush (get_pilot (self), ORR_TIME_END);
  else
    orr_pilot_play (get_pilot (self), 0);
  steered (self);
}

/* FALSE unless it is a time after the playhead. */
static gboolean
read_goal (OrrWindow *self, AdwMessageDialog *dialog, OrrTime *goal)
{
  OrrProject *project = orr_window_get_project (self);

  return orr_time_parse (gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog))),
                         goal, NULL) &&
         (!orr_project_has_run (project) || *goal > orr_project_get_playhead (project).time);
}

static void
on_goal_typed (GtkWidget *entry, OrrWindow *self)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (gtk_widget_get_root (entry));
  OrrTime goal;

  adw_message_dialog_set_response_enabled (dialog, "run", read_goal (self, dialog, &goal));
}

static void
on_goal_given (AdwMessageDialog *dialog, const char *response, OrrWindow *self)
{
  OrrTime goal;

  if (read_goal (self, dialog, &goal))
    orr_pilot_rush (get_pilot (self), goal);
  steered (self);
}

static void
run_until (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwMessageDialog *dialog = orr_make_dialog (
      self,
      _("Run Until a Time"),
         _("Type a time after the playhead, such as 90s, 2h or 00:01:30:000. Breakpoints stop the run sooner."));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);

  pause_run (action, parameter, self);
  orr_set_accessible_name (entry, _("Time"));
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_responses (dialog, "close", _("_Cancel"), "run", _("_Run"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "run", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_response_enabled (dialog, "run", FALSE);
  adw_message_dialog_set_default_response (dialog, "run");
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_goal_typed), self, 0);
  g_signal_connect_object (dialog, "response::run", G_CALLBACK (on_goal_given), self, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static void
reset_run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_session_reset_run (ORR_WINDOW (self)->session);
}

static void
show_debugger (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  orr_window_show_side (self, gtk_widget_get_mapped (GTK_WIDGET (self->debugger)) ? "inspector" : "debugger");
}

static void
draft (GSimpleAction *action, GVariant *type, gpointer self)
{
  orr_window_show_side (self, "debugger");
  orr_debugger_draft (ORR_WINDOW (self)->debugger, g_str_equal (g_variant_get_string (type, NULL), "watch")
                                                       ? &orr_watch_type
                                                       : &orr_breakpoint_type);
}

/* The first error that the run or an input was refused for, or NULL. */
static const OrrProblem *
find_error (OrrProject *project)
{
  const GPtrArray *problems = orr_project_get_run_problems (project);

  for (guint i = 0; problems && i < problems->len; i++)
    if (((const OrrProblem *) problems->pdata[i])->severity == ORR_SEVERITY_ERROR)
      return problems->pdata[i];
  return NULL;
}

static gboolean
has_current_run (OrrProject *project)
{
  return orr_project_has_run (project) && !orr_project_is_run_stale (project);
}

static const OrrProblem *
find_refusal (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);

  return self->is_refused && !has_current_run (project) ? find_error (project) : NULL;
}

static void
on_refused (OrrWindow *self)
{
  const OrrProblem *error = find_error (orr_window_get_project (self));

  self->is_refused = TRUE;
  if (error && has_current_run (orr_window_get_project (self)))
    {
      g_autofree char *sentence = orr_sentence_from_message (error->message);

      orr_session_notify (self->session, _("Nothing was sent. %s"), sentence);
    }
}

static gboolean
is_in_machine (const OrrNode *node)
{
  return node && (node->type == &orr_transition_type || node->type == &orr_state_type);
}

/* One culprit is shown at a time, with the others of the same model; asking again goes on to the next model.
 */
static void
show_culprits (OrrWindow *self, const GArray *culprits)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  guint32 shown = orr_session_find_entity (self->session, orr_session_get_subject (self->session)),
          first = ORR_NONE, next = ORR_NONE;
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; i < culprits->len; i++)
    {
      guint32 entity = g_array_index (culprits, OrrCulprit, i).entity;

      first = MIN (first, entity);
      if (entity > shown)
        next = MIN (next, entity);
    }
  if (next == ORR_NONE || !gtk_widget_get_mapped (GTK_WIDGET (self->editors)))
    next = first;
  for (guint i = 0; i < culprits->len; i++)
    {
      const OrrCulprit *culprit = &g_array_index (culprits, OrrCulprit, i);
      const OrrNode *node = culprit->entity == next ? orr_document_lookup (document, culprit->node) : NULL;

      if (node && !g_ptr_array_find (nodes, node, NULL))
        g_ptr_array_add (nodes, (gpointer) node);
    }
  if (nodes->len > 0 && is_in_machine (nodes->pdata[0]))
    orr_window_show_editor (self, "machine");
  orr_session_select_in_run (self->session, next,
                             nodes->len > 0 ? ((const OrrNode *) nodes->pdata[0])->id : 0);
  if (nodes->len > 1)
    orr_session_select_all (self->session, nodes);
}

static void
show_cause (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrProblem *refusal = find_refusal (self);
  const OrrEnding *ending = orr_pilot_get_ending (get_pilot (self));
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *node = refusal
                            ? orr_document_lookup (document, refusal->node)
                            : orr_node_find_child (orr_document_get_root (document), &orr_simulation_type);

  if (!refusal && ending && ending->kind != ORR_ENDING_BUDGET)
    {
      orr_session_seek (self->session, ORR_TIME_END);
      orr_window_show_side (self, ending->kind == ORR_ENDING_DEADLOCK ? "debugger" : "inspector");
      if (ending->culprits && ending->kind == ORR_ENDING_CONTACT)
        orr_window_show_contact (self, ending->culprits);
      else if (ending->culprits)
        show_culprits (self, ending->culprits);
      return;
    }
  if (is_in_machine (node))
    orr_window_show_editor (self, "machine");
  orr_window_show_side (self, "inspector");
  if (!refusal)
    orr_session_reveal (self->session, node, "budget");
  else if (node)
    orr_session_reveal (self->session, node, refusal->property);
}

static void
update_notice (OrrWindow *self, OrrProject *project)
{
  const OrrProblem *refusal = find_refusal (self);
  const OrrEnding *ending =
      refusal || orr_project_is_run_stale (project) ? NULL : orr_pilot_get_ending (get_pilot (self));
  const char *message = refusal                                       ? refusal->message
                        : ending && ending->kind >= ORR_ENDING_BUDGET ? ending->message
                                                                      : NULL;
  g_autofree char *sentence = message ? orr_sentence_from_message (message) : NULL;
  gboolean is_budget = ending && ending->kind == ORR_ENDING_BUDGET;
  g_autofree char *text = refusal ? g_strdup_printf (_("The models cannot run. %s"), sentence)
                                  : is_budget
      ? g_strdup_printf (_("%s Raise the budget to run further."), sentence)
      : g_strdup (sentence);
  gboolean has_cause = refusal ? refusal->node != 0 : text != NULL;
  const char *show = ending && ending->kind == ORR_ENDING_CONTACT ? _("Show the Contact") : _("Show");
  gboolean has_more =
      refusal && orr_problems_count (orr_project_get_run_problems (project), ORR_SEVERITY_ERROR) > 1;

  orr_window_enable (self, "show-cause", has_cause);
  orr_set_style (self->run_notice, "mild", is_budget);
  orr_notice_bar_set (self->run_notice,
                      (OrrNotice){ text,
                                   { { has_more ? _("All Problems") : NULL, "win.show-page::problems" },
                                       { has_cause ? show : NULL, "win.show-cause" } } });
}

/* The debugger comes forward, on the model that a breakpoint has just stopped. */
static void
on_stopped (OrrWindow *self, const OrrBreak *hit)
{
  if (gtk_widget_get_visible (self->side))
    orr_window_show_side (self, "debugger");
  if (hit->entity != 0 &&
      hit->entity != orr_session_find_entity (self->session, orr_session_get_subject (self->session)))
    orr_session_select_in_run (self->session, hit->entity, 0);
}

/* A world runs in real time only, and never goes back. */
static void
suit_world (OrrWindow *self, OrrProject *project)
{
  gboolean can_run = orr_sim_has_behavior (orr_project_get_document (project)) &&
                     !orr_membership_is_read_only (self->membership);

  orr_window_enable (self, "flat-out run-until reset-run", FALSE);
  orr_window_enable (self, "run", can_run);
  if (is_running (self))
    {
      orr_window_enable (self, "pause", TRUE);
      adw_button_content_set_label (self->run_content, _("Release"));
    }
  gtk_widget_set_visible (GTK_WIDGET (self->run_button), can_run);
}

static void
update_controls (OrrWindow *self, OrrProject *project)
{
  gboolean can_run = orr_pilot_can_run (get_pilot (self)), has_run = orr_project_has_run (project);

  orr_window_enable (self, RUN_ACTIONS, can_run || has_run);
  orr_window_enable (self, "pause",
                     orr_session_get_player (self->session)->direction != 0 ||
                         orr_project_is_run_going (project));
  orr_window_enable (self, "reset-run", has_run || orr_project_is_run_busy (project));
  orr_window_enable (self, "export-run", has_run);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "flat-out")),
                             g_variant_new_boolean (orr_pilot_is_rushing (get_pilot (self))));
  if (!orr_window_get_replica (self))
    gtk_widget_set_visible (GTK_WIDGET (self->run_button), can_run);
  gtk_widget_set_visible (self->side_switcher, can_run || has_run || orr_window_has_chain (self));
  gtk_stack_page_set_visible (gtk_stack_get_page (self->side_pages, GTK_WIDGET (self->debugger)),
                              can_run || has_run);
  if (!can_run && !has_run && !orr_window_has_chain (self))
    gtk_stack_set_visible_child_name (self->side_pages, "inspector");
  adw_button_content_set_label (self->run_content, is_running (self) ? _("Pause") : _("Run"));
  adw_button_content_set_icon_name (self->run_content,
                                    is_running (self) ? "orr-pause-symbolic" : "orr-play-symbolic");
  if (orr_window_get_replica (self))
    suit_world (self, project);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  OrrProject *project = orr_window_get_project (self);

  if (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_PLAYER | ORR_CHANGED_RUN))
    update_controls (self, project);

  /* With a run, an edit is tried at once. Without, the reason may be out of date. */
  if ((what & ORR_CHANGED_DOCUMENT) && !orr_project_has_run (project))
    self->is_refused = FALSE;
  update_notice (self, project);
}

static void
export_run (GSimpleAction *action, GVariant *suffix, gpointer self)
{
  g_action_group_activate_action (self, "export", suffix);
}

void
orr_window_init_running (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "run", run },
    { "pause", pause_run },
    { "flat-out", NULL, NULL, "false", run_flat_out },
    { "run-until", run_until },
    { "reset-run", reset_run },
    { "show-debugger", show_debugger },
    { "draft", draft, "s" },
    { "show-cause", show_cause },
    { "export-run", export_run, "s" },
  };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { "run/1", "win.run", N_("Run or Pause"), "<Control>Return", TRUE },
    { "run/1", "win.flat-out", N_("Run Flat Out"), "<Control><Shift>Return", TRUE },
    { "run/1", "win.run-until", N_("Run Until a Time…"), "<Control>u", TRUE },
    { "run/1", "win.pause", N_("Stop"), "<Control>period", TRUE },
    { "run/1", "win.reset-run", N_("Reset the Run"), "<Control>BackSpace" },
    { "run/2", "win.draft::watch", N_("Watch an Expression…"), "<Control><Shift>w", TRUE },
    { "run/2", "win.draft::breakpoint", N_("Stop on a Condition…"), "<Control><Shift>b", TRUE },
    { "run/2", "win.show-cause", N_("Show Why the Run Stopped") },
    { "panes/2", "win.show-debugger", N_("Show the Debugger or the Inspector"), "<Control>4", TRUE },
    { "file/2", "win.export-run('.orrun')", N_("Save the Run as a Recording…") },
    { "export/2", "win.export-run('.log')", N_("Run as a CD++ Log…") },
  };
  /* clang-format on */
  g_autoptr (GMenu) menu = NULL;

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_enable (self, RUN_ACTIONS " pause reset-run show-cause export-run", FALSE);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  menu = orr_menus_build ("run");
  adw_split_button_set_menu_model (self->run_button, G_MENU_MODEL (menu));
  orr_set_accessible_name (
      gtk_widget_get_parent (GTK_WIDGET (adw_split_button_get_popover (self->run_button))),
      _("More Ways to Run"));
  /* A split button does not pass this on to its main half. */
  gtk_widget_set_focus_on_click (gtk_widget_get_first_child (GTK_WIDGET (self->run_button)), FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_swapped (self->session, "refused", G_CALLBACK (on_refused), self);
  g_signal_connect_swapped (self->session, "hit", G_CALLBACK (on_stopped), self);
}
