/* Keeps a large world loaded around the cameras, and shows its files as they arrive. */

#include "orr-window-roaming.h"

#include "base/orr-array.h"
#include "orr-presence-button.h"
#include "orr-reach-row.h"
#include "orr-window-world.h"
#include "project/orr-roaming.h"
#include "scene/orr-follow.h"

#include <glib/gi18n.h>

#define KEY "orr-roamer"
#define INTERVAL_MS 100

typedef struct
{
  OrrWindow *window;
  OrrReachRow *row;
  OrrRoaming roaming;
  guint timer;
  gboolean has_begun;
} Roamer;

/* What is loaded at first says nothing of where the rest is. */
static void
begin (Roamer *self)
{
  OrrWindow *window = self->window;
  OrrCamera camera = orr_scene_view_get_camera (window->scene);
  GtkWidget *scene = GTK_WIDGET (window->scene);

  self->has_begun = TRUE;
  if (!orr_roaming_frame_all (orr_window_get_project (window), &camera,
                              MAX (gtk_widget_get_width (scene), 400),
                              MAX (gtk_widget_get_height (scene), 300)))
    return;
  if (!orr_scene_view_get_chosen_camera (window->scene) &&
      !orr_follow_find_opening (orr_session_get_document (window->session)))
    orr_scene_view_set_camera (window->scene, camera);
  orr_window_offer (window, _("This world is large, so only what is near the camera is loaded."),
                               _("Load Everything"), "win.load-within('inf')");
}

static GArray *
list_cameras (OrrSceneView *scene)
{
  GArray *cameras = orr_array_new (sizeof (OrrCamera), NULL);
  OrrCamera both[] = { orr_scene_view_get_camera (scene),
                       orr_viewport_get_camera (orr_scene_view_get_viewport (scene)) };

  return g_array_append_vals (cameras, both, orr_vec_equal (both[0].target, both[1].target) ? 1 : 2);
}

static gboolean
roam (Roamer *self)
{
  OrrSession *session = self->window->session;
  g_autoptr (GArray) cameras = list_cameras (self->window->scene);
  g_autoptr (GPtrArray) selection = orr_session_list_selection (session);
  g_autoptr (GArray) kept = orr_array_new (sizeof (OrrId), NULL);

  for (guint i = 0; i < selection->len; i++)
    g_array_append_vals (kept, &((const OrrNode *) selection->pdata[i])->id, 1);
  return orr_roaming_advance (&self->roaming, orr_session_get_project (session), cameras, kept);
}

static gboolean
on_timer (gpointer data)
{
  Roamer *self = data;
  OrrWindow *window = self->window;
  OrrReplica *replica = orr_window_get_replica (window);
  gboolean is_restaged;

  orr_reach_row_show (self->row, replica);
  if (!replica)
    {
      self->timer = 0;
      return G_SOURCE_REMOVE;
    }
  if (orr_document_is_editing (orr_session_get_document (window->session)))
    return G_SOURCE_CONTINUE;
  orr_session_flush (window->session);
  if (!self->has_begun)
    begin (self);
  is_restaged = orr_replica_can_roam (replica) && roam (self);
  if (orr_roaming_take_files (&self->roaming, orr_window_get_project (window)) || is_restaged)
    orr_session_changed (window->session, ORR_CHANGED_PROPERTIES | ORR_CHANGED_STATES);
  orr_window_enable (window, "load-within", orr_replica_can_roam (replica));
  return G_SOURCE_CONTINUE;
}

static void
stop (OrrWindow *window)
{
  Roamer *self = g_object_get_data (G_OBJECT (window), KEY);

  g_clear_handle_id (&self->timer, g_source_remove);
}

static void
on_session_changed (OrrWindow *window, OrrChanged what)
{
  Roamer *self = g_object_get_data (G_OBJECT (window), KEY);
  if (!(what & ORR_CHANGED_PROJECT))
    return;
  self->roaming = (OrrRoaming){ 0 };
  self->has_begun = FALSE;
  orr_window_enable (self->window, "load-within", FALSE);
  if (self->timer == 0)
    self->timer = g_timeout_add (INTERVAL_MS, on_timer, self);
}

static void
load_within (GSimpleAction *action, GVariant *metres, gpointer self)
{
  OrrReplica *replica = orr_window_get_replica (self);
  double reach = g_ascii_strtod (g_variant_get_string (metres, NULL), NULL);

  if (replica && reach > 0)
    orr_replica_set_reach (replica, reach);
}

void
orr_window_init_roaming (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "load-within", load_within, "s" } };
  static const OrrMenuEntry entries[] = {
    { "world/5", "win.load-within('inf')", N_("Load the Whole World") },
      { "world/5", "win.load-within('500')", N_("Load Only What Is Near") },
    };
  Roamer *roamer = g_new0 (Roamer, 1);

  roamer->window = self;
  roamer->row = orr_reach_row_new ();
  orr_presence_button_add_setting (ORR_PRESENCE_BUTTON (adw_bin_get_child (self->presence)),
                                   GTK_WIDGET (roamer->row));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_window_enable (self, "load-within", FALSE);
  g_object_set_data_full (G_OBJECT (self), KEY, roamer, g_free);
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect (self, "unrealize", G_CALLBACK (stop), NULL);
}
