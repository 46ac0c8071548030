#include "orr-window-live.h"

#include "orr-compat.h"
#include "orr-live-link.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

/* Following a log that a simulator is still writing. */

void
orr_window_follow (OrrWindow *self, const char *path)
{
  orr_live_link_await (orr_live_link_of (self->session), path);
  orr_window_open (self, path);
}

void
orr_window_follow_input (OrrWindow *self, OrrSpool *spool)
{
  g_object_set_data_full (G_OBJECT (self), "input", spool, (GDestroyNotify) orr_spool_unref);
  orr_window_open (self, orr_spool_get_path (spool));
}

/* The live link has its own hold on it by now. */
static void
release_input (GObject *self)
{
  g_object_set_data (self, "input", NULL);
}

static void
follow_path (gpointer self, const char *path)
{
  orr_window_follow (self, path);
}

static void
follow_log (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const OrrProject *project = orr_window_get_project (self);

  orr_choose_file (self, _("Follow a Log"), ORR_FILES_LOG, project ? orr_project_get_origin (project) : NULL,
                            follow_path);
}

void
orr_window_init_live (OrrWindow *self)
{
  static const GActionEntry action = { "follow-log", follow_log };
  static const OrrMenuEntry entry = { "file/3", "win.follow-log", N_("Follow a Log or a Pipe…") };

  g_action_map_add_action_entries (G_ACTION_MAP (self), &action, 1, self);
  orr_menus_add (&entry, 1);
  g_signal_connect_swapped (self->worker, "opened", G_CALLBACK (release_input), self);
  orr_window_init_launching (self);
}
