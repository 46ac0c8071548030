#include "orr-window-private.h"
#include "project/orr-inspect.h"

#include <glib/gi18n.h>

static void
go_to_last_change (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrRow row = orr_inspect_find_last_change (orr_project_get_frame (orr_window_get_project (self)),
                                             orr_session_get_selected_actor (self->session),
                                             orr_session_get_selected_cell (self->session));

  if (row == ORR_NONE)
    {
      orr_session_notify (self->session, "%s", _("This cell has not changed yet"));
      return;
    }
  orr_session_seek_row (self->session, row + 1);
  gtk_stack_set_visible_child (self->bottom, GTK_WIDGET (self->events));
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  orr_window_enable (self, "last-change", orr_session_get_selected_cell (self->session) != ORR_NONE);
}

void
orr_window_init_cells (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "last-change", go_to_last_change } };
  static const OrrMenuEntry entries[] = { { "step/4", "win.last-change",
                                            N_("Go to the Cell’s Last Change") } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
