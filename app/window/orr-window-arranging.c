#include "orr-preferences.h"
#include "orr-window-private.h"
#include "orr-window-scene.h"
#include "scene/orr-arrange.h"
#include "scene/orr-footing.h"
#include "scene/orr-grip.h"

#include <glib/gi18n.h>

/* In the order of OrrTool. */
static const char *const tools[] = { "select", "move", "rotate", "scale", NULL };

static void
choose_tool (GSimpleAction *action, GVariant *value, gpointer self)
{
  int tool = orr_action_find_choice (value, tools);

  if (tool < 0)
    return;
  g_simple_action_set_state (action, value);
  orr_scene_view_set_tool (ORR_WINDOW (self)->scene, tool);
}

static void
next_tool (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GVariant) tool = g_action_group_get_action_state (self, "tool");
  const char *next = tools[orr_action_find_choice (tool, tools) + 1];

  g_action_group_change_action_state (self, "tool", g_variant_new_string (next ? next : tools[0]));
}

static void
transform (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int tool = orr_action_find_choice (parameter, tools);

  if (tool > ORR_TOOL_SELECT)
    orr_viewport_start_transform (orr_scene_view_get_viewport (ORR_WINDOW (self)->scene), tool);
}

static void
align (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int choice = orr_action_find_choice (
      parameter, (const char *[]){ "left", "x", "right", "front", "y", "back", "bottom", "z", "top", NULL });
  g_autoptr (GPtrArray) models = orr_session_list_movable (ORR_WINDOW (self)->session);
  OrrDocument *document = orr_window_get_free_document (self);

  if (choice >= 0 && document)
    orr_arrange_align (document, orr_project_get_stage (orr_window_get_project (self)), models,
                       (guint) choice / 3, choice % 3);
}

static void
distribute (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int axis = orr_action_find_choice (parameter, (const char *[]){ "x", "y", "z", NULL });
  g_autoptr (GPtrArray) models = orr_session_list_movable (ORR_WINDOW (self)->session);
  OrrDocument *document = orr_window_get_free_document (self);

  if (axis >= 0 && document)
    orr_arrange_distribute (document, orr_project_get_stage (orr_window_get_project (self)), models,
                            (guint) axis);
}

static void
drop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GPtrArray) models = orr_session_list_movable (ORR_WINDOW (self)->session);
  OrrDocument *document = orr_window_get_free_document (self);

  if (document)
    orr_footing_drop (document, orr_project_get_frame (orr_window_get_project (self)), models);
}

/* The action has the name of its preference. */
static void
set_preference (GSimpleAction *action, GVariant *value, gpointer self)
{
  orr_preferences_set (g_action_get_name (G_ACTION (action)),
                       (OrrDatum){ .integer = g_variant_get_boolean (value) });
}

static void
show_preferences (OrrWindow *self)
{
  static const char *const names[] = { "snap", "local-axes" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self), names[i]);

      if (action)
        g_simple_action_set_state (G_SIMPLE_ACTION (action),
                                   g_variant_new_boolean (orr_preferences_get (names[i]).integer != 0));
    }
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  g_autoptr (GPtrArray) models = NULL;
  gboolean are_whole;

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION)))
    return;
  models =
      orr_window_get_free_document (self) ? orr_session_list_movable (self->session) : g_ptr_array_new ();
  are_whole = models->len > 0 && orr_session_get_selected_cell (self->session) == ORR_NONE;
  orr_window_enable (self, "transform",
                     models->len > 0 || (orr_window_get_free_document (self) &&
                                         orr_grip_is_offered (orr_session_get_selection (self->session))));
  orr_window_enable (self, "drop", are_whole);
  orr_window_enable (self, "align", models->len > 1);
  orr_window_enable (self, "distribute", models->len > 2);
}

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { "arrange/1", "win.transform::move", N_("Move"), "g" },
  { "arrange/1", "win.transform::rotate", N_("Rotate"), "r" },
  { "arrange/1", "win.transform::scale", N_("Scale"), "s" },
  { "arrange/2", "win.drop", N_("Drop to the Floor"), "<Shift>g" },
  { N_("arrange/2/Align"), "win.align::left", N_("Align Left Sides (−X)") },
  { N_("arrange/2/Align"), "win.align::x", N_("Align Centres in X") },
  { N_("arrange/2/Align"), "win.align::right", N_("Align Right Sides (+X)") },
  { N_("arrange/2/Align"), "win.align::front", N_("Align Fronts (−Y)") },
  { N_("arrange/2/Align"), "win.align::y", N_("Align Centres in Y") },
  { N_("arrange/2/Align"), "win.align::back", N_("Align Backs (+Y)") },
  { N_("arrange/2/Align"), "win.align::bottom", N_("Align Bottoms (−Z)") },
  { N_("arrange/2/Align"), "win.align::z", N_("Align Centres in Z") },
  { N_("arrange/2/Align"), "win.align::top", N_("Align Tops (+Z)") },
  { N_("arrange/2/Distribute"), "win.distribute::x", N_("Distribute Along X") },
  { N_("arrange/2/Distribute"), "win.distribute::y", N_("Distribute Along Y") },
  { N_("arrange/2/Distribute"), "win.distribute::z", N_("Distribute Along Z") },
  { "arrange/9", "win.snap", N_("Snap to Steps"), "<Shift>s" },
  { "arrange/9", "win.local-axes", N_("Use Local Axes"), "x" },
  { N_("arrange/9/Tool"), "win.tool::select", N_("Select Tool") },
  { N_("arrange/9/Tool"), "win.tool::move", N_("Move Tool") },
  { N_("arrange/9/Tool"), "win.tool::rotate", N_("Rotate Tool") },
  { N_("arrange/9/Tool"), "win.tool::scale", N_("Scale Tool") },
  { N_("arrange/9/Tool"), "win.next-tool", N_("Next Tool"), "q" },
};
/* clang-format on */

void
orr_window_init_arranging (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "tool", NULL, "s", "'move'", choose_tool },
    { "next-tool", next_tool },
    { "transform", transform, "s" },
    { "align", align, "s" },
    { "distribute", distribute, "s" },
    { "drop", drop },
    { "snap", NULL, NULL, "false", set_preference },
    { "local-axes", NULL, NULL, "false", set_preference },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_preferences_watch (G_CALLBACK (show_preferences), self);
  show_preferences (self);
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
