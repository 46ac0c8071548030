#include "orr-scene-menus.h"
#include "orr-window-private.h"
#include "orr-window-scene.h"

#include <glib/gi18n.h>

/* The states of "cull-from", besides the id of a saved camera. */
#define OWN "own"
#define FROZEN "frozen"

static void
set_method (GSimpleAction *action, GVariant *value, gpointer data)
{
  OrrWindow *self = data;
  OrrScrutiny scrutiny = orr_scene_view_get_scrutiny (self->scene);
  int method = orr_action_find_choice (value, orr_culling_list_names ());

  if (method < 0)
    return;
  scrutiny.culling = (OrrCulling) method;
  g_simple_action_set_state (action, value);
  orr_scene_view_set_scrutiny (self->scene, &scrutiny);
}

static void
set_shown (GSimpleAction *action, GVariant *value, gpointer data)
{
  OrrWindow *self = data;
  OrrScrutiny scrutiny = orr_scene_view_get_scrutiny (self->scene);
  OrrShown part = orr_action_is (action, "show-statistics") ? ORR_SHOW_STATISTICS
                  : orr_action_is (action, "show-bounds")   ? ORR_SHOW_BOUNDS
                                                            : ORR_SHOW_REGIONS;

  scrutiny.shown = g_variant_get_boolean (value) ? scrutiny.shown | part : scrutiny.shown & ~part;
  g_simple_action_set_state (action, value);
  orr_scene_view_set_scrutiny (self->scene, &scrutiny);
}

static void
set_culling_view (GSimpleAction *action, GVariant *value, gpointer data)
{
  OrrWindow *self = data;
  OrrScrutiny scrutiny = orr_scene_view_get_scrutiny (self->scene);
  const OrrDocument *document = orr_session_get_document (self->session);
  const char *choice = g_variant_get_string (value, NULL);
  gboolean is_saved = !g_str_equal (choice, OWN) && !g_str_equal (choice, FROZEN);
  const OrrNode *camera =
      is_saved && document ? orr_document_lookup (document, g_ascii_strtoull (choice, NULL, 16)) : NULL;

  if (is_saved && (!camera || camera->type != &orr_camera_type))
    return;
  scrutiny.camera = camera ? camera->id : 0;
  scrutiny.is_frozen = g_str_equal (choice, FROZEN);
  scrutiny.frozen = orr_viewport_get_view (orr_scene_view_get_viewport (self->scene));
  g_simple_action_set_state (action, value);
  orr_scene_view_set_scrutiny (self->scene, &scrutiny);
  if (scrutiny.is_frozen)
    orr_session_notify (self->session, "%s", _("Culling is frozen. Move away to see what it keeps."));
}

static void
cull_from_next (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrDocument *document = orr_session_get_document (self->session);
  g_autoptr (GPtrArray) cameras = orr_scene_list_cameras (document);
  const OrrNode *present = orr_document_lookup (document, orr_scene_view_get_scrutiny (self->scene).camera);
  const OrrNode *next;
  guint index;

  if (cameras->len == 0)
    {
      orr_session_notify (self->session, "%s",
                          _("There are no cameras yet. Save one with Add › Camera at This View."));
      return;
    }
  next = cameras->pdata[g_ptr_array_find (cameras, present, &index) ? (index + 1) % cameras->len : 0];
  g_action_group_change_action_state (G_ACTION_GROUP (self), "cull-from",
                                      g_variant_new_printf ("%" G_GINT64_MODIFIER "x", next->id));
  orr_session_notify (self->session, _("Culling from the camera “%s”"), orr_node_get (next, "name")->text);
}

/* A view that culls belongs to its scene, and a camera may be deleted. */
static void
update_actions (OrrWindow *self, OrrChanged what)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  OrrId camera = orr_scene_view_get_scrutiny (self->scene).camera;

  if (!(what & ORR_CHANGED_STRUCTURE))
    return;
  if ((what & ORR_CHANGED_PROJECT) || (camera && !orr_document_lookup (document, camera)))
    g_action_group_change_action_state (G_ACTION_GROUP (self), "cull-from", g_variant_new_string (OWN));
  orr_window_enable (self, "culling show-statistics show-bounds show-regions cull-from cull-from-next",
                     document != NULL);
}

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { "view/4", "win.show-statistics", N_("Show Drawing Statistics"), "F3", TRUE },
  { "view/4", "win.show-bounds", N_("Show Bounds"), "<Shift>F3", TRUE },
  { "view/4", "win.show-regions", N_("Show Octree Regions") },
  { N_("view/5/Cull From"), "win.cull-from::" OWN, N_("Cull From Each View’s Own Camera") },
  { N_("view/5/Cull From"), "win.cull-from::" FROZEN, N_("Freeze Culling at This View") },
  { N_("view/5/Cull From"), "win.cull-from-next", N_("Cull From the Next Camera") },
  { N_("view/5/Culling Method"), "win.culling::automatic", N_("Cull Automatically") },
  { N_("view/5/Culling Method"), "win.culling::spheres", N_("Cull by Spheres") },
  { N_("view/5/Culling Method"), "win.culling::boxes", N_("Cull by Boxes") },
  { N_("view/5/Culling Method"), "win.culling::octree", N_("Cull by Octree") },
  { N_("view/5/Culling Method"), "win.culling::none", N_("Cull Nothing") },
};
/* clang-format on */

void
orr_window_init_culling (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "culling", NULL, "s", "'automatic'", set_method },
    { "show-statistics", NULL, NULL, "false", set_shown },
    { "show-bounds", NULL, NULL, "false", set_shown },
    { "show-regions", NULL, NULL, "false", set_shown },
    { "cull-from", NULL, "s", "'" OWN "'", set_culling_view },
    { "cull-from-next", cull_from_next },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_STRUCTURE);
}
