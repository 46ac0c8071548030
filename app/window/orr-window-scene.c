#include "model/orr-camera-edit.h"
#include "orr-window-private.h"

#include <glib/gi18n.h>

static void
frame_selection (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_scene_view_frame_selection (ORR_WINDOW (self)->scene);
}

static void
frame_all (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_scene_view_frame_all (ORR_WINDOW (self)->scene, orr_action_is (action, "view-from-above"));
}

static void
add_camera (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrCamera camera = orr_scene_view_get_camera (self->scene);

  orr_session_select (self->session,
                      orr_edit_add_camera (orr_session_get_document (self->session),
                                           (double[]){ camera.target.x, camera.target.y, camera.target.z },
                                           camera.heading, camera.pitch, camera.distance),
                      ORR_NONE);
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  orr_window_enable (self, "frame-selection frame-all view-from-above",
                     orr_window_get_project (self) != NULL);
  orr_window_enable (self, "add-camera", orr_window_get_free_document (self) != NULL);
}

void
orr_window_init_scene (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "frame-selection", frame_selection },
                                          { "frame-all", frame_all },
                                          { "view-from-above", frame_all },
                                          { "add-camera", add_camera } };
  static const OrrMenuEntry entries[] = {
    { "view/1", "win.frame-selection", N_("Frame the Selection"), "f" },
      { "view/1", "win.frame-all", N_("Frame Everything"), "a" },
        { "view/1", "win.view-from-above", N_("Look From Above"), "t" },
          { "add/7", "win.add-camera", N_("Camera at This View") },
        };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
