#include "orr-window-why.h"

#include "orr-why-menu.h"
#include "orr-why-pane.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

#define PAGE "why"

gboolean
orr_window_has_chain (OrrWindow *self)
{
  GtkWidget *pane = gtk_stack_get_child_by_name (self->side_pages, PAGE);

  return pane && gtk_widget_get_visible (pane);
}

/* Takes @head. */
static void
show_chain (OrrWindow *self, OrrWhyStep *head)
{
  GtkWidget *pane = gtk_stack_get_child_by_name (self->side_pages, PAGE);

  gtk_widget_set_visible (pane, TRUE);
  gtk_widget_set_visible (self->side_switcher, TRUE);
  orr_window_show_side (self, PAGE);
  orr_why_pane_show (ORR_WHY_PANE (pane), head);
}

static void
on_closed (OrrWindow *self, GtkWidget *pane)
{
  gtk_stack_set_visible_child_name (self->side_pages, "inspector");
  gtk_widget_set_visible (pane, FALSE);
  orr_session_changed (self->session, ORR_CHANGED_RUN);
}

static void
ask (GSimpleAction *action, GVariant *name, gpointer data)
{
  OrrWindow *self = data;
  OrrProject *project = orr_window_get_project (self);
  const OrrNode *node = orr_session_get_selection (self->session),
                *subject = orr_session_get_subject (self->session);
  OrrWhyQuestion question = { orr_session_get_selected_actor (self->session),
                              orr_session_get_selected_cell (self->session) };
  g_autoptr (GError) error = NULL;
  OrrWhyStep *head;

  if (question.actor == ORR_NONE && subject)
    question.actor = orr_stage_find_actor (orr_project_get_stage (project), subject);
  if (name)
    question.name = g_variant_get_string (name, NULL);
  else if (node)
    orr_why_question_narrow (&question, node);
  if (question.actor == ORR_NONE)
    orr_session_notify (self->session, "%s", _("Select a model, a state or a cell to ask about"));
  else if ((head = orr_why_ask (project, &question, &error)))
    show_chain (self, head);
  else
    orr_session_notify (self->session, "%s", error->message);
}

static void
ask_event (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrProject *project = orr_window_get_project (self);
  OrrRow end = orr_project_get_playhead (project).row;

  if (end > 0)
    show_chain (self, orr_why_ask_row (project, end - 1));
  else
    orr_session_notify (self->session, "%s", _("Nothing has happened before the playhead"));
}

static void
update_actions (OrrWindow *self)
{
  orr_window_enable (self, "why why-value why-event", orr_session_has_events (self->session));
}

void
orr_window_init_why (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "why", ask },
                                          { "why-value", ask, "s" },
                                          { "why-event", ask_event } };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { N_("run/2/Why?"), "win.why", N_("Why Is the Selection So?"), "y" },
    { N_("run/2/Why?"), "win.why-value::position", N_("Why Is the Selection There?") },
    { N_("run/2/Why?"), "win.why-event", N_("Why Did the Last Event Happen?"), "<Shift>y" },
  };
  /* clang-format on */
  GtkWidget *pane = orr_why_pane_new (self->session);

  gtk_widget_set_visible (pane, FALSE);
  gtk_stack_add_titled (self->side_pages, pane, PAGE, _("Why?"));
  g_signal_connect_object (pane, "closed", G_CALLBACK (on_closed), self, G_CONNECT_SWAPPED);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self);
}
