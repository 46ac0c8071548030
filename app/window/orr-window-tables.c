#include "orr-live-link.h"
#include "orr-table-dialog.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

/* Mapping the columns of a log that is a table. */

static const char *
get_log (OrrWindow *self)
{
  return orr_node_get (orr_project_get_setting (orr_window_get_project (self), &orr_log_type), "path")->text;
}

gboolean
orr_window_map_table (OrrWindow *self, const char *path)
{
  const OrrDocument *document = orr_window_get_free_document (self);
  OrrMapping *mapping = document ? orr_mapping_new (document, path) : NULL;

  if (mapping)
    orr_table_dialog_present (GTK_WINDOW (self), self->session, mapping);
  return mapping != NULL;
}

static void
map_columns (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (!orr_window_map_table (self, get_log (self)))
    orr_session_notify (ORR_WINDOW (self)->session, "%s", _("The log cannot be read as a table"));
}

/* A scene that was saved has had its mapping seen to. */
static void
on_opened (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);

  if (!orr_project_get_path (project) && !orr_project_is_modified (project) && *get_log (self) &&
      orr_live_link_get_state (orr_live_link_of (self->session)) == ORR_LIVE_OFF)
    orr_window_map_table (self, get_log (self));
}

static void
update_action (OrrWindow *self, OrrChanged what)
{
  const OrrReplay *replay = orr_project_get_replay (orr_window_get_project (self));

  if (what & ORR_CHANGED_DOCUMENT)
    orr_window_enable (self, "map-columns", replay->levers || (!replay->dialect && *get_log (self)));
}

void
orr_window_init_tables (OrrWindow *self)
{
  static const GActionEntry action = { "map-columns", map_columns };
  static const OrrMenuEntry entry = { "file/3", "win.map-columns", N_("Map the Table’s Columns…") };

  g_action_map_add_action_entries (G_ACTION_MAP (self), &action, 1, self);
  orr_menus_add (&entry, 1);
  orr_window_enable (self, "map-columns", FALSE);
  orr_session_watch (self->session, G_CALLBACK (update_action), self);
  g_signal_connect_swapped (self->worker, "opened", G_CALLBACK (on_opened), self);
}
