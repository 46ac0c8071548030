#include "orr-window-scene.h"
#include "orr-scene-menus.h"
#include "orr-window-private.h"
#include "scene/orr-follow.h"

#include <glib/gi18n.h>

#define ORBIT_STEP 15

static OrrViewport *
get_viewport (gpointer self)
{
  return orr_scene_view_get_viewport (ORR_WINDOW (self)->scene);
}

int
orr_action_find_choice (GVariant *parameter, const char *const *choices)
{
  for (int i = 0; choices[i]; i++)
    if (g_str_equal (choices[i], g_variant_get_string (parameter, NULL)))
      return i;
  return -1;
}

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
look_from (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int side = orr_action_find_choice (
      parameter, (const char *[]){ "left", "right", "front", "back", "bottom", "top", "opposite", NULL });

  if (side == 6)
    orr_viewport_look_from (get_viewport (self), orr_viewport_get_view (get_viewport (self)).forward);
  else if (side >= 0)
    orr_viewport_look_from (get_viewport (self),
                            orr_vec_scale (orr_axis_get_direction ((guint) side / 2), side % 2 ? 1 : -1));
}

static void
orbit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int way = orr_action_find_choice (parameter, (const char *[]){ "left", "right", "down", "up", NULL });

  if (way >= 0)
    orr_viewport_orbit (get_viewport (self), ORBIT_STEP * ((way == 1) - (way == 0)),
                        ORBIT_STEP * ((way == 3) - (way == 2)));
}

static void
toggle_projection (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_viewport_toggle_projection (get_viewport (self));
}

static void
walk (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_viewport_start_walk (get_viewport (self), orr_action_is (action, "fly"));
}

static void
split (GSimpleAction *action, GVariant *value, gpointer self)
{
  int halvings = orr_action_find_choice (value, (const char *[]){ "one", "two", "four", NULL });

  if (halvings < 0)
    return;
  g_simple_action_set_state (action, value);
  orr_scene_view_split (ORR_WINDOW (self)->scene, 1u << halvings);
}

static void
add_camera (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrViewport *viewport = get_viewport (self);
  const OrrNode *followed =
      orr_action_is (action, "follow") ? orr_session_get_selection (self->session) : NULL;
  OrrDocument *document = orr_window_get_free_document (self);

  if (!document || (followed && followed->type != &orr_model_type))
    return;
  if (followed && orr_viewport_is_framing (viewport))
    orr_viewport_frame_selection (viewport);
  orr_session_select (self->session,
                      orr_follow_add_camera (document, orr_viewport_get_camera (viewport), followed),
                      ORR_NONE);
}

static void
look_through (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *node =
      orr_document_lookup (orr_session_get_document (self->session),
                           g_ascii_strtoull (g_variant_get_string (parameter, NULL), NULL, 16));

  if (node && node->type == &orr_camera_type)
    orr_viewport_look_through (get_viewport (self), node);
}

static void
next_camera (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autoptr (GPtrArray) cameras = orr_scene_list_cameras (orr_session_get_document (self->session));
  guint index;

  if (cameras->len == 0)
    orr_session_notify (self->session, "%s",
                        _("There are no cameras yet. Save one with Add › Camera at This View."));
  else if (g_ptr_array_find (cameras, orr_viewport_get_saved_camera (get_viewport (self)), &index))
    orr_viewport_look_through (get_viewport (self), cameras->pdata[(index + 1) % cameras->len]);
  else
    orr_viewport_look_through (get_viewport (self), cameras->pdata[0]);
}

static void
update_camera (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrViewport *viewport = get_viewport (self);
  const OrrNode *node = orr_session_get_selection (self->session);
  OrrDocument *document = orr_window_get_free_document (self);

  if (!node || node->type != &orr_camera_type)
    node = orr_viewport_get_saved_camera (viewport);
  if (!node)
    orr_session_notify (self->session, "%s", _("Select a camera, or look through one, to update it"));
  else if (document)
    {
      orr_follow_update_camera (document, orr_project_get_frame (orr_window_get_project (self)), node,
                                orr_viewport_get_camera (viewport));
      orr_viewport_look_through (viewport, node);
    }
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  gboolean is_free = orr_window_get_free_document (self) != NULL;
  const OrrNode *selection = orr_session_get_selection (self->session);

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION)))
    return;
  orr_window_enable (self, "frame-selection frame-all view-from-above",
                     orr_window_get_project (self) != NULL);
  orr_window_enable (self, "look-from orbit toggle-projection walk fly viewports look-through next-camera",
                     is_free || orr_membership_is_read_only (self->membership));
  orr_window_enable (self, "add-camera update-camera", is_free);
  orr_window_enable (self, "follow", is_free && selection && selection->type == &orr_model_type);
}

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { "view/1", "win.frame-selection", N_("Frame the Selection"), "f KP_Decimal" },
  { "view/1", "win.frame-all", N_("Frame Everything"), "a" },
  { "view/1", "win.view-from-above", N_("Look From Above"), "t" },
  { "view/2", "win.toggle-projection", N_("Perspective or Orthographic"), "5 KP_5" },
  { N_("view/2/Axis Views"), "win.look-from::front", N_("Front View"), "1 KP_1" },
  { N_("view/2/Axis Views"), "win.look-from::back", N_("Back View"), "<Control>KP_1" },
  { N_("view/2/Axis Views"), "win.look-from::right", N_("Right View"), "3 KP_3" },
  { N_("view/2/Axis Views"), "win.look-from::left", N_("Left View"), "<Control>KP_3" },
  { N_("view/2/Axis Views"), "win.look-from::top", N_("Top View"), "7 KP_7" },
  { N_("view/2/Axis Views"), "win.look-from::bottom", N_("Bottom View"), "<Control>KP_7" },
  { N_("view/2/Axis Views"), "win.look-from::opposite", N_("Opposite View"), "9 KP_9" },
  { N_("view/2/Navigate"), "win.walk", N_("Walk"), "w" },
  { N_("view/2/Navigate"), "win.fly", N_("Fly"), "<Shift>w" },
  { N_("view/2/Navigate"), "win.orbit::left", N_("Orbit Left"), "4 KP_4" },
  { N_("view/2/Navigate"), "win.orbit::right", N_("Orbit Right"), "6 KP_6" },
  { N_("view/2/Navigate"), "win.orbit::up", N_("Orbit Up"), "8 KP_8" },
  { N_("view/2/Navigate"), "win.orbit::down", N_("Orbit Down"), "2 KP_2" },
  { N_("view/2/Split the Scene"), "win.viewports::one", N_("One View"), "<Control><Alt>1" },
  { N_("view/2/Split the Scene"), "win.viewports::two", N_("Two Views"), "<Control><Alt>2" },
  { N_("view/2/Split the Scene"), "win.viewports::four", N_("Four Views"), "<Control><Alt>4" },
  { "view/3", "win.next-camera", N_("Look Through the Next Camera"), "0 KP_0" },
  { "view/3", "win.update-camera", N_("Update the Camera to This View"), "<Control><Alt>0 <Control><Alt>KP_0" },
  { "add/7", "win.add-camera", N_("Camera at This View") },
  { "add/7", "win.follow", N_("Camera That Follows the Selection") },
};
/* clang-format on */

void
orr_window_init_scene (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "frame-selection", frame_selection },
    { "frame-all", frame_all },
    { "view-from-above", frame_all },
    { "look-from", look_from, "s" },
    { "orbit", orbit, "s" },
    { "toggle-projection", toggle_projection },
    { "walk", walk },
    { "fly", walk },
    { "viewports", NULL, "s", "'one'", split },
    { "add-camera", add_camera },
    { "follow", add_camera },
    { "look-through", look_through, "s" },
    { "next-camera", next_camera },
    { "update-camera", update_camera },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
  orr_window_init_arranging (self);
  orr_window_init_culling (self);
  orr_window_init_measuring (self);
}
