#include "orr-scene-view.h"

#include "orr-menus.h"
#include "orr-preferences.h"
#include "orr-scene-menus.h"
#include "orr-viewport-private.h"
#include "scene/orr-footing.h"

#include <glib/gi18n.h>

#define MAX_VIEWPORTS 4

struct _OrrSceneView
{
  AdwBin parent_instance;
  GtkWidget *stack, *grid, *empty, *tools, *snap_button;
  GtkMenuButton *add_button;
  OrrGauges *gauges;
  GtkAdjustment *grid_step, *angle_step;
  AdwStatusPage *no_graphics;

  OrrSession *session;
  OrrViewport *viewports[MAX_VIEWPORTS];
  guint n_viewports;
  OrrViewport *current;
  OrrTool tool;
  OrrScrutiny scrutiny;
  GtkWidget *menu; /* weak: the context menu */
  OrrVec menu_floor;
};

G_DEFINE_FINAL_TYPE (OrrSceneView, orr_scene_view, ADW_TYPE_BIN)

/* clang-format off */
static const OrrProperty preferences[] = {
  { "snap", N_("Snap"), N_("Moves and turns models by steps; holding Ctrl does the opposite"), ORR_KIND_BOOLEAN,
    .section = N_("Scene") },
  { "grid-step", N_("Grid step"), N_("What a move snaps to"), ORR_KIND_REAL, { .real = 0.5 },
    .unit = "m", .min = 0.001, .max = 1000, .step = 0.1, .section = N_("Scene") },
  { "angle-step", N_("Angle step"), N_("What a turn snaps to"), ORR_KIND_REAL, { .real = 15 },
    .unit = "°", .min = 0.1, .max = 180, .step = 5, .section = N_("Scene") },
  { "adapt-quality", N_("Adapt the quality"), N_("Draws less well while something moves, if that keeps it smooth"),
    ORR_KIND_BOOLEAN, { TRUE }, .section = N_("Scene") },
  { "local-axes", N_("Local axes"), N_("Turns the handles with the model"), ORR_KIND_BOOLEAN,
    .flags = ORR_PROPERTY_UNLISTED },
};
/* clang-format on */

static void
on_used (OrrSceneView *self, OrrViewport *viewport)
{
  self->current = viewport;
  for (guint i = 0; i < self->n_viewports; i++)
    orr_set_style (self->viewports[i], "current", self->viewports[i] == viewport);
}

static void
on_failed (OrrSceneView *self, const char *reason)
{
  g_autofree char *description = g_markup_printf_escaped (_("OpenGL is not available (%s). The model tree, timeline, events, inspector, saving and X3D export all work without it."),
      reason);

  adw_status_page_set_description (self->no_graphics, description);
  gtk_stack_set_visible_child (GTK_STACK (self->stack), GTK_WIDGET (self->no_graphics));
}

static OrrVec
find_ground (OrrViewport *viewport, double x, double y)
{
  OrrProject *project = orr_viewport_get_project (viewport);
  OrrView view = orr_viewport_get_view (viewport);
  OrrVec floor = orr_view_find_floor (&view, x, y);

  return project ? orr_footing_find_ground (orr_project_get_frame (project), orr_view_get_ray (&view, x, y),
                                            floor)
                 : floor;
}

static void
on_context_menu (OrrSceneView *self, double x, double y, OrrViewport *viewport)
{
  g_autoptr (GMenu) menu = orr_scene_menus_build_context (self->session);

  /* The menu shows which actions the new selection allows. */
  orr_session_flush (self->session);
  self->menu_floor = find_ground (viewport, x, y);
  orr_menus_pop_up (GTK_WIDGET (viewport), G_MENU_MODEL (menu), x, y);
  g_set_weak_pointer (&self->menu, gtk_widget_get_last_child (GTK_WIDGET (viewport)));
}

/* The others start as a plan and two elevations. */
static void
aim_viewport (OrrSceneView *self, guint index)
{
  static const OrrVec sides[MAX_VIEWPORTS] = { { 0 }, { 0, 0, 1 }, { 0, -1, 0 }, { 1, 0, 0 } };
  OrrCamera camera = ORR_CAMERA_DEFAULT;

  camera.orthographic = index > 0;
  if (index > 0)
    orr_camera_look_from (&camera, sides[index]);
  orr_viewport_frame_all (self->viewports[index], camera);
}

static void
keep_clear_of_tools (OrrSceneView *self, OrrViewport *viewport)
{
  GtkRequisition size;

  gtk_widget_get_preferred_size (self->tools, NULL, &size);
  orr_overlay_reserve_corner (viewport->overlay, size.width, size.height);
}

static void
add_viewport (OrrSceneView *self)
{
  int index = (int) self->n_viewports++;
  OrrViewport *viewport = self->viewports[index] = orr_viewport_new (self->session, self->gauges);

  g_signal_connect_swapped (viewport, "used", G_CALLBACK (on_used), self);
  g_signal_connect_swapped (viewport, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (viewport, "context-menu", G_CALLBACK (on_context_menu), self);
  orr_viewport_set_tool (viewport, self->tool);
  orr_viewport_set_scrutiny (viewport, &self->scrutiny);
  if (index == 0)
    keep_clear_of_tools (self, viewport);
  aim_viewport (self, (guint) index);
  gtk_grid_attach (GTK_GRID (self->grid), GTK_WIDGET (viewport), index % 2, index / 2, 1, 1);
}

void
orr_scene_view_split (OrrSceneView *self, guint count)
{
  while (self->n_viewports > MAX (count, 1))
    gtk_grid_remove (GTK_GRID (self->grid), GTK_WIDGET (self->viewports[--self->n_viewports]));
  while (self->n_viewports < CLAMP (count, 1, MAX_VIEWPORTS))
    add_viewport (self);
  orr_set_style (self->grid, "split", count > 1);
  on_used (self, self->viewports[0]);
}

OrrViewport *
orr_scene_view_get_viewport (OrrSceneView *self)
{
  for (guint i = 0; i < self->n_viewports && !self->menu; i++)
    if (orr_viewport_has_pointer (self->viewports[i]))
      on_used (self, self->viewports[i]);
  return self->current;
}

void
orr_scene_view_set_tool (OrrSceneView *self, OrrTool tool)
{
  self->tool = tool;
  for (guint i = 0; i < self->n_viewports; i++)
    orr_viewport_set_tool (self->viewports[i], tool);
}

OrrGauges *
orr_scene_view_get_gauges (OrrSceneView *self)
{
  return self->gauges;
}

OrrScrutiny
orr_scene_view_get_scrutiny (OrrSceneView *self)
{
  return self->scrutiny;
}

void
orr_scene_view_set_scrutiny (OrrSceneView *self, const OrrScrutiny *scrutiny)
{
  self->scrutiny = *scrutiny;
  for (guint i = 0; i < self->n_viewports; i++)
    orr_viewport_set_scrutiny (self->viewports[i], scrutiny);
}

static void
on_session_changed (OrrSceneView *self, OrrChanged what)
{
  OrrProject *project = orr_session_get_project (self->session);
  const OrrNode *selection = orr_session_get_selection (self->session);

  for (guint i = 0; i < self->n_viewports && (what & ORR_CHANGED_PROJECT); i++)
    aim_viewport (self, i);
  if (what & (ORR_CHANGED_PLAYHEAD | ORR_CHANGED_SELECTION | ORR_CHANGED_PROPERTIES))
    orr_project_set_preview (project,
                             selection && selection->type == &orr_state_type && !(what & ORR_CHANGED_PLAYHEAD)
                                 ? selection->id
                                 : 0);
  if (selection && selection->type == &orr_camera_type && (what & ORR_CHANGED_SELECTION))
    orr_viewport_look_through (self->current, selection);
  if (what & (ORR_CHANGED_STRUCTURE | ORR_CHANGED_REPLAY))
    gtk_widget_set_visible (self->empty,
                            orr_stage_walk (orr_project_get_stage (project), ORR_NONE, ORR_NONE) == ORR_NONE);
}

void
orr_scene_view_set_session (OrrSceneView *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_gauges_set_session (self->gauges, session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  orr_scene_view_split (self, 1);
}

const OrrCamera *
orr_scene_view_get_chosen_camera (OrrSceneView *self)
{
  return orr_viewport_is_framing (self->viewports[0]) ? NULL : &self->viewports[0]->outlook.camera;
}

OrrCamera
orr_scene_view_get_camera (OrrSceneView *self)
{
  return orr_viewport_get_camera (self->viewports[0]);
}

void
orr_scene_view_set_camera (OrrSceneView *self, OrrCamera camera)
{
  orr_viewport_set_camera (self->viewports[0], camera);
}

OrrId
orr_scene_view_get_tied_camera (OrrSceneView *self)
{
  const OrrOutlook *outlook = &self->viewports[0]->outlook;

  return outlook->through || outlook->following ? outlook->saved : 0;
}

void
orr_scene_view_look_through (OrrSceneView *self, const OrrNode *camera)
{
  orr_viewport_look_through (self->viewports[0], camera);
}

OrrVec
orr_scene_view_get_floor_at (OrrSceneView *self, double x, double y)
{
  for (guint i = 0; i < self->n_viewports; i++)
    {
      GtkWidget *viewport = GTK_WIDGET (self->viewports[i]);
      double across, down;

      if (gtk_widget_translate_coordinates (GTK_WIDGET (self), viewport, x, y, &across, &down) &&
          gtk_widget_contains (viewport, across, down))
        return find_ground (self->viewports[i], across, down);
    }
  return orr_scene_view_get_floor_center (self);
}

OrrVec
orr_scene_view_get_floor_center (OrrSceneView *self)
{
  OrrView view = orr_viewport_get_view (self->current);

  return self->menu ? self->menu_floor : find_ground (self->current, view.width / 2, view.height / 2);
}

void
orr_scene_view_frame_selection (OrrSceneView *self)
{
  orr_viewport_frame_selection (orr_scene_view_get_viewport (self));
}

void
orr_scene_view_frame_all (OrrSceneView *self, gboolean from_above)
{
  OrrViewport *viewport = orr_scene_view_get_viewport (self);
  OrrCamera camera = orr_viewport_get_camera (viewport);

  if (!camera.orthographic)
    camera = ORR_CAMERA_DEFAULT;
  if (from_above)
    orr_camera_look_from (&camera, (OrrVec){ 0, 0, 1 });
  orr_viewport_frame_all (viewport, camera);
}

gboolean
orr_scene_view_cancel_drag (OrrSceneView *self)
{
  gboolean was_busy = FALSE;

  for (guint i = 0; i < self->n_viewports; i++)
    was_busy |= orr_viewport_cancel (self->viewports[i]);
  return was_busy || orr_gauges_dismiss (self->gauges);
}

const char *
orr_scene_view_get_card (OrrSceneView *self)
{
  GtkWidget *card = self->current->card;

  return gtk_widget_get_visible (card) ? gtk_label_get_text (GTK_LABEL (card)) : "";
}

static void
show_preferences (OrrSceneView *self)
{
  gtk_adjustment_set_value (self->grid_step, orr_preferences_get ("grid-step").real);
  gtk_adjustment_set_value (self->angle_step, orr_preferences_get ("angle-step").real);
  orr_set_style (self->snap_button, "on", orr_preferences_get ("snap").integer != 0);
  orr_scene_view_set_tool (self, self->tool);
}

static void
on_step_changed (OrrSceneView *self, GtkAdjustment *step)
{
  const char *name = step == self->grid_step ? "grid-step" : "angle-step";

  if (gtk_adjustment_get_value (step) != orr_preferences_get (name).real)
    orr_preferences_set (name, (OrrDatum){ .real = gtk_adjustment_get_value (step) });
}

/* The entries are only all known once the window is. */
static void
make_add_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = orr_menus_build ("add/1 add/2 add/3");

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
orr_scene_view_dispose (GObject *object)
{
  OrrSceneView *self = ORR_SCENE_VIEW (object);

  self->n_viewports = 0;
  g_clear_weak_pointer (&self->menu);
  g_clear_object (&self->session);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_SCENE_VIEW);
  G_OBJECT_CLASS (orr_scene_view_parent_class)->dispose (object);
}

static void
orr_scene_view_class_init (OrrSceneViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_scene_view_dispose;
  g_type_ensure (ORR_TYPE_GAUGES);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-scene-view.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, stack);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, grid);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, empty);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, tools);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, gauges);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, add_button);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, snap_button);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, grid_step);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, angle_step);
  gtk_widget_class_bind_template_child (widget_class, OrrSceneView, no_graphics);
  gtk_widget_class_bind_template_callback (widget_class, on_step_changed);
}

static void
orr_scene_view_init (OrrSceneView *self)
{
  self->tool = ORR_TOOL_MOVE;
  orr_preferences_add (preferences, G_N_ELEMENTS (preferences));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->add_button, make_add_menu, NULL, NULL);
  orr_preferences_watch (G_CALLBACK (show_preferences), self);
  show_preferences (self);
}
