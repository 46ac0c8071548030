#include "model/orr-collider-edit.h"
#include "model/orr-placement.h"
#include "orr-scene-menus.h"
#include "orr-window-editing.h"

#include <glib/gi18n.h>

/* On the scene view: the floor under the pointer, for as long as the menu that Shift+A opened there lives. */
#define ADD_POINT "orr-add-point"

/* The menu that was used takes the focus back as it closes, so this comes after. */
static void
start_naming (gpointer data)
{
  g_autoptr (OrrWindow) self = data;
  const OrrNode *node = orr_window_get_project (self) ? orr_session_get_selection (self->session) : NULL;

  if (node && gtk_widget_get_mapped (GTK_WIDGET (self->tree)))
    orr_model_tree_rename (self->tree, node);
}

static gboolean
find_shape (const char *name, OrrShape *shape)
{
  for (*shape = 0; orr_shapes[*shape].name; ++*shape)
    if (g_str_equal (orr_shapes[*shape].name, name))
      return orr_shape_is_primitive (*shape) || *shape == ORR_SHAPE_AUTOMATIC || *shape == ORR_SHAPE_NONE;
  return FALSE;
}

/* NULL unless the command comes from Shift+A in the scene. */
static const OrrVec *
get_pointed (OrrWindow *self)
{
  return g_object_get_data (G_OBJECT (gtk_widget_get_last_child (GTK_WIDGET (self->scene))), ADD_POINT);
}

/* Inside a platform it goes beside the selection, since the middle of the view would stretch the platform. */
static OrrVec
choose_point (OrrWindow *self, const OrrNode *parent)
{
  if (get_pointed (self))
    return *get_pointed (self);
  return parent->parent
             ? orr_placement_get_world (orr_node_get_model (orr_session_get_selection (self->session)))
                   .position
             : orr_scene_view_get_floor_center (self->scene);
}

/* @shape is that of a solid. */
static void
add (OrrWindow *self, OrrColliderKind kind, OrrShape shape)
{
  g_auto (OrrTreeEdit) edit = { NULL };
  g_autoptr (GError) error = NULL;
  const OrrNode *parent;
  gboolean is_added;
  OrrVec point;

  if (!orr_window_get_free_document (self))
    return;
  edit = orr_project_start_tree_edit (orr_window_get_project (self));
  parent = orr_tree_edit_find_home (edit.document, orr_session_get_selection (self->session));
  point = choose_point (self, parent);
  is_added = kind == ORR_COLLIDER_SOLID ? orr_tree_edit_add_model (&edit, parent, shape, point, &error)
                                        : orr_tree_edit_add_sensor (&edit, parent, kind, point, &error);
  /* After Shift+A in the scene, the next keys are G, R or S rather than a name. */
  if (is_added && !get_pointed (self))
    g_source_set_priority (
        g_main_context_find_source_by_id (NULL, g_idle_add_once (start_naming, g_object_ref (self))),
        G_PRIORITY_HIGH);
  orr_window_finish_edit (self, &edit, error);
}

static void
add_model (GSimpleAction *action, GVariant *name, gpointer data)
{
  OrrShape shape;

  if (find_shape (g_variant_get_string (name, NULL), &shape))
    add (data, ORR_COLLIDER_SOLID, shape);
}

static void
add_sensor (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  add (data, orr_action_is (action, "add-beam") ? ORR_COLLIDER_BEAM : ORR_COLLIDER_SENSOR, ORR_SHAPE_BOX);
}

/* FALSE if the pointer is elsewhere. */
static gboolean
locate_pointer (GtkWidget *widget, double *x, double *y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkDevice *pointer = gdk_seat_get_pointer (gdk_display_get_default_seat (gtk_widget_get_display (widget)));
  double left, top;

  if (!gtk_widget_get_mapped (widget) || !pointer ||
      !gdk_surface_get_device_position (gtk_native_get_surface (native), pointer, x, y, NULL))
    return FALSE;
  gtk_native_get_surface_transform (native, &left, &top);
  return gtk_widget_translate_coordinates (GTK_WIDGET (native), widget, *x - left, *y - top, x, y) &&
         gtk_widget_contains (widget, *x, *y);
}

static void
show_add_menu (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  GtkWidget *scene = GTK_WIDGET (self->scene);
  g_autoptr (GMenu) menu = orr_scene_menus_build_add ();
  double x, y;

  if (locate_pointer (scene, &x, &y))
    {
      OrrVec point = orr_scene_view_get_floor_at (self->scene, x, y);

      orr_menus_pop_up (scene, G_MENU_MODEL (menu), x, y);
      g_object_set_data_full (G_OBJECT (gtk_widget_get_last_child (scene)), ADD_POINT,
                              g_memdup2 (&point, sizeof point), g_free);
    }
  else if (gtk_widget_get_mapped (GTK_WIDGET (self->tree)))
    orr_model_tree_show_add_menu (self->tree);
  else
    orr_menus_pop_up (GTK_WIDGET (self->toasts), G_MENU_MODEL (menu), 40, 40);
}

/* The first few primitives are in the menu itself. */
static void
add_entries (void)
{
  static OrrMenuEntry shapes[ORR_SHAPE_MESH - ORR_SHAPE_BOX];
  /* clang-format off */
  static const OrrMenuEntry others[] = {
    { N_("add/1/More _Shapes"), "win.add-model::automatic", N_("Plain Model") },
    { N_("add/1/More _Shapes"), "win.add-model::none", N_("Empty Group") },
    { "add/2", "win.add-sensor", N_("Sensor Volume") },
    { "add/2", "win.add-beam", N_("Light Beam") },
    { "edit/6", "win.add-menu", N_("Add…"), "<Shift>a" },
  };
  /* clang-format on */

  for (OrrShape shape = ORR_SHAPE_BOX; shape < ORR_SHAPE_MESH; shape++)
    {
      g_autofree char *action = g_strconcat ("win.add-model::", orr_shapes[shape].name, NULL);

      shapes[shape - ORR_SHAPE_BOX] =
          (OrrMenuEntry){ shape <= ORR_SHAPE_CYLINDER ? "add/1" : others[0].section, g_intern_string (action),
                          orr_shapes[shape].label };
    }
  orr_menus_add (shapes, G_N_ELEMENTS (shapes));
  orr_menus_add (others, G_N_ELEMENTS (others));
}

void
orr_window_init_adding (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "add-model", add_model, "s" },
                                          { "add-sensor", add_sensor },
                                          { "add-beam", add_sensor },
                                          { "add-menu", show_add_menu } };

  add_entries ();
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
