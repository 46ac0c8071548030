#include "orr-window-private.h"
#include "orr-window-scene.h"

#include <glib/gi18n.h>

static OrrGauges *
get_gauges (gpointer self)
{
  return orr_scene_view_get_gauges (ORR_WINDOW (self)->scene);
}

static void
set_measuring (GSimpleAction *action, GVariant *value, gpointer self)
{
  orr_gauges_set_measuring (get_gauges (self), g_variant_get_boolean (value));
}

static void
set_shows_tree (GSimpleAction *action, GVariant *value, gpointer self)
{
  orr_gauges_set_shows_tree (get_gauges (self), g_variant_get_boolean (value));
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  orr_gauges_step (get_gauges (self), orr_action_is (action, "next-level") ? 1 : -1);
}

static void
show_state (OrrWindow *self, const char *action, gboolean state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action)),
                             g_variant_new_boolean (state));
}

static void
update_actions (OrrWindow *self)
{
  OrrGauges *gauges = get_gauges (self);

  show_state (self, "measure", orr_gauges_is_measuring (gauges));
  show_state (self, "show-dop-tree", orr_gauges_shows_tree (gauges));
  orr_window_enable (self, "measure show-dop-tree", orr_window_get_project (self) != NULL);
  orr_window_enable (self, "next-level", orr_gauges_can_step (gauges, 1));
  orr_window_enable (self, "previous-level", orr_gauges_can_step (gauges, -1));
}

/* clang-format off */
static const OrrMenuEntry entries[] = {
  { "view/3", "win.measure", N_("Measure the Distance Between Two Models"), "m" },
  { N_("view/3/DOP Tree"), "win.show-dop-tree", N_("Show the Selection’s DOP Tree"), "<Shift>F4", TRUE },
  { N_("view/3/DOP Tree"), "win.next-level", N_("Next Level of the Tree"), "braceright" },
  { N_("view/3/DOP Tree"), "win.previous-level", N_("Previous Level of the Tree"), "braceleft" },
};
/* clang-format on */

void
orr_window_init_measuring (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "measure", NULL, NULL, "false", set_measuring },
    { "show-dop-tree", NULL, NULL, "false", set_shows_tree },
    { "next-level", step },
    { "previous-level", step },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  g_signal_connect_object (get_gauges (self), "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
