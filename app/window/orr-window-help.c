#include "orr-compat.h"
#include "orr-preferences-window.h"
#include "orr-shortcuts.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

/* The ways to find things: the command search, the list of keys and gestures, and the preferences. */

/* clang-format off */
static const OrrGesture gestures[] = {
  { N_("In the Scene"), N_("Select"), N_("Click") },
};
/* clang-format on */

static void
search (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (orr_action_is (action, "search") && gtk_widget_get_visible (GTK_WIDGET (self->search)))
    orr_command_search_close (self->search);
  else
    orr_command_search_open (self->search, self->session, orr_action_is (action, "search") ? "" : "@");
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_show_shortcuts (self, gestures, G_N_ELEMENTS (gestures));
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_show_preferences (self);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_show_about (self);
}

static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    {
      orr_command_search_close (self->search);
      orr_window_enable (self, "go-to-model", TRUE);
    }
}

void
orr_window_init_help (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "search", search },
    { "go-to-model", search },
    { "shortcuts", show_shortcuts },
    { "preferences", show_preferences },
    { "about", show_about },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_window_enable (self, "go-to-model", FALSE);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
}
