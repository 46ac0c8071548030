#include "orr-collision-list.h"

#include "base/orr-text.h"
#include "orr-canvas.h"
#include "orr-collision-lane.h"
#include "orr-compat.h"
#include "orr-probe.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define ROW_HEIGHT 21
#define PADDING 10
#define SIGN_WIDTH 18
#define TIME_WIDTH 96
#define LENGTH_WIDTH 84
#define PROGRESS_MS 100

struct _OrrCollisionList
{
  AdwBin parent_instance;
  GtkWidget *summary, *steps, *progress_row, *progress, *note_row, *note, *remedy, *table, *canvas;
  GtkAdjustment *rows;

  OrrFinder *finder;
  guint progress_source;
};

G_DEFINE_FINAL_TYPE (OrrCollisionList, orr_collision_list, ADW_TYPE_BIN)

static guint
count_rows (OrrCollisionList *self)
{
  const OrrCollisions *results = self->finder ? orr_finder_get_results (self->finder) : NULL;

  return results ? results->found->len : 0;
}

static const OrrCollision *
get_row (OrrCollisionList *self, guint index)
{
  return orr_collisions_get (orr_finder_get_results (self->finder), index);
}

static guint
get_top (OrrCollisionList *self)
{
  return (guint) round (gtk_adjustment_get_value (self->rows));
}

static guint
find_row (OrrCollisionList *self, double y)
{
  guint index = get_top (self) + (guint) MAX (y / ROW_HEIGHT, 0);

  return index < count_rows (self) ? index : ORR_NONE;
}

static void
draw_sign (OrrCollisionList *self, GtkSnapshot *snapshot, gboolean is_near, double y)
{
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, (float) y, PADDING + SIGN_WIDTH, ROW_HEIGHT));
  GdkRGBA color =
      orr_to_rgba (orr_widget_get_named_color (self->canvas, is_near ? "warning_color" : "error_color"));

  gdk_cairo_set_source_rgba (cr, &color);
  orr_collision_paint_sign (cr, is_near, PADDING + 6, y + ROW_HEIGHT / 2.0);
  cairo_destroy (cr);
}

static void
draw_row (OrrCollisionList *self, GtkSnapshot *snapshot, PangoLayout *layout, guint index, double y)
{
  const OrrCollision *collision = get_row (self, index);
  g_autofree char *what = orr_collision_describe_briefly (collision);
  g_autofree char *length = orr_collision_describe_length (collision);
  OrrColor ink = orr_widget_get_ink (self->canvas), faint = orr_color_with_alpha (ink, 0.6);
  double width = gtk_widget_get_width (self->canvas), middle = y + ROW_HEIGHT / 2.0;
  double x = PADDING + SIGN_WIDTH;

  if (index == orr_finder_get_chosen (self->finder))
    orr_snapshot_fill (snapshot,
                       orr_color_with_alpha (orr_widget_get_named_color (self->canvas, "accent_color"), 0.22),
                       0, y, width, ROW_HEIGHT);
  draw_sign (self, snapshot, collision->clearance > 0, y);
  orr_snapshot_write (snapshot, layout,
                      orr_time_format (collision->begin / ORR_MILLISECOND * ORR_MILLISECOND).text, faint, x,
                      middle, TIME_WIDTH);
  x += TIME_WIDTH;
  orr_snapshot_write (snapshot, layout, what, ink, x, middle, width - x - LENGTH_WIDTH - PADDING);
  orr_snapshot_write (snapshot, layout, length, faint, width - LENGTH_WIDTH, middle, LENGTH_WIDTH);
}

static void
on_draw (OrrCollisionList *self, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = orr_canvas_make_layout (ORR_CANVAS (self->canvas));
  guint index = get_top (self);

  for (int y = 0; y < gtk_widget_get_height (self->canvas) && index < count_rows (self); y += ROW_HEIGHT)
    draw_row (self, snapshot, layout, index++, y);
}

static void
redraw (OrrCollisionList *self)
{
  if (self->canvas)
    gtk_widget_queue_draw (self->canvas);
}

static void
on_resized (OrrCollisionList *self)
{
  double page = MAX (1, floor ((double) gtk_widget_get_height (self->canvas) / ROW_HEIGHT));
  guint chosen = self->finder ? orr_finder_get_chosen (self->finder) : ORR_NONE;

  gtk_adjustment_configure (self->rows, gtk_adjustment_get_value (self->rows), 0,
                            MAX (count_rows (self), page), 1, page, page);
  if (chosen != ORR_NONE)
    gtk_adjustment_clamp_page (self->rows, chosen, chosen + 1);
  redraw (self);
}

static void
on_pressed (OrrCollisionList *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (self->canvas);
  if (find_row (self, y) != ORR_NONE)
    orr_finder_choose (self->finder, find_row (self, y));
}

static gboolean
on_key (OrrCollisionList *self, guint key, guint code, GdkModifierType modifiers)
{
  guint chosen = orr_finder_get_chosen (self->finder);
  double page = gtk_adjustment_get_page_size (self->rows);
  double step = key == GDK_KEY_Down        ? 1
                : key == GDK_KEY_Up        ? -1
                : key == GDK_KEY_Page_Down ? page
                : key == GDK_KEY_Page_Up   ? -page
                                           : 0;

  if ((step == 0 && key != GDK_KEY_Return) || (modifiers & gtk_accelerator_get_default_mod_mask ()))
    return FALSE;
  orr_finder_choose (self->finder,
                     chosen == ORR_NONE ? 0 : (guint) CLAMP (chosen + step, 0, count_rows (self) - 1));
  return TRUE;
}

static gboolean
on_scroll (OrrCollisionList *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  orr_scroll_move_rows (controller, dy, self->rows, 2);
  return TRUE;
}

static gboolean
on_query_tooltip (OrrCollisionList *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint index = by_keyboard ? orr_finder_get_chosen (self->finder) : find_row (self, y);
  g_autofree char *text = index != ORR_NONE ? orr_collision_describe (get_row (self, index)) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static gboolean
show_progress (gpointer data)
{
  OrrCollisionList *self = data;

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress),
                                 floor (orr_finder_get_fraction (self->finder) * 50) / 50);
  return G_SOURCE_CONTINUE;
}

/* Either may be NULL. */
static void
show_note (OrrCollisionList *self, const char *text, const char *label, const char *action)
{
  gtk_widget_set_visible (self->note_row, text != NULL);
  orr_update_label (self->note, text ? text : "");
  orr_set_tooltip (self->note, text);
  gtk_widget_set_visible (self->remedy, label != NULL);
  if (!label)
    return;
  gtk_button_set_label (GTK_BUTTON (self->remedy), label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->remedy), action);
}

static void
advise (OrrCollisionList *self, const OrrCollisions *results)
{
  g_autofree char *caveats = orr_collisions_qualify (results);

  if (orr_finder_is_stale (self->finder))
    show_note (self, _("The scene or its run has changed since."), _("Find Again"), "win.find-collisions");
  else if (results->n_solids < 2)
    show_note (self, _("Tick Collides in the inspector for each model that must not be hit."),
                        _("Tick All"), "win.collide-all");
  else if (results->ending == ORR_ENDING_CONTACT)
    show_note (self, caveats, _("Run Through"), "win.find-through");
  else
    show_note (self, caveats,
               orr_finder_can_look_further (self->finder) ? _("Look Further") : NULL, "win.find-further");
}

static void
on_finder_changed (OrrCollisionList *self)
{
  const char *activity = orr_finder_get_activity (self->finder);
  const OrrCollisions *results = orr_finder_get_results (self->finder);
  g_autofree char *summary = activity || !results ? g_strdup (activity) : orr_collisions_summarize (results);
  gboolean is_old = activity || orr_finder_is_stale (self->finder);

  gtk_widget_set_visible (GTK_WIDGET (self), summary != NULL);
  orr_update_label (self->summary, summary ? summary : "");
  orr_set_tooltip (self->summary, summary);
  orr_set_style (self->summary, "dim-label", is_old && !activity);
  orr_set_style (self->canvas, "dim-label", is_old);
  gtk_widget_set_visible (self->steps, count_rows (self) > 0);
  gtk_widget_set_visible (self->table, count_rows (self) > 0);
  gtk_widget_set_visible (self->progress_row, activity != NULL);
  if (results && !activity)
    advise (self, results);
  else
    show_note (self, NULL, NULL, NULL);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (activity && show_progress (self))
    self->progress_source = g_timeout_add (PROGRESS_MS, show_progress, self);
  on_resized (self);
}

static gboolean
locate (gpointer widget, const char *name, double *x, double *y)
{
  OrrCollisionList *self = widget;
  graphene_point_t point = { 2 * TIME_WIDTH, ROW_HEIGHT / 2.0f };

  if (!g_str_has_prefix (name, "collision:"))
    return FALSE;
  point.y += (float) ((g_ascii_strtod (strchr (name, ':') + 1, NULL) - get_top (self)) * ROW_HEIGHT);
  if (!gtk_widget_compute_point (self->canvas, widget, &point, &point))
    return FALSE;
  *x = point.x;
  *y = point.y;
  return TRUE;
}

static char *
answer (gpointer widget, const char *question)
{
  OrrCollisionList *self = widget;
  GString *out;

  if (!g_str_equal (question, "collisions"))
    return NULL;
  out = g_string_new ("{\"summary\":");
  orr_text_append_json (out, gtk_label_get_text (GTK_LABEL (self->summary)));
  orr_text_append_json (g_string_append (out, ",\"note\":"), gtk_label_get_text (GTK_LABEL (self->note)));
  g_string_append_printf (out, ",\"count\":%u,\"chosen\":%d}", count_rows (self),
                          (int) orr_finder_get_chosen (self->finder));
  return g_string_free (out, FALSE);
}

void
orr_collision_list_set_finder (OrrCollisionList *self, OrrFinder *finder)
{
  static const OrrProbe probe = { locate, answer };

  self->finder = g_object_ref (finder);
  g_signal_connect_object (finder, "changed", G_CALLBACK (on_finder_changed), self, G_CONNECT_SWAPPED);
  orr_probe_offer (self, &probe);
}

static void
orr_collision_list_dispose (GObject *object)
{
  OrrCollisionList *self = ORR_COLLISION_LIST (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->finder);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_COLLISION_LIST);
  G_OBJECT_CLASS (orr_collision_list_parent_class)->dispose (object);
}

static void
orr_collision_list_class_init (OrrCollisionListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ORR_TYPE_CANVAS);
  G_OBJECT_CLASS (klass)->dispose = orr_collision_list_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-collision-list.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, summary);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, steps);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, progress_row);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, progress);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, note_row);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, note);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, remedy);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, table);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, canvas);
  gtk_widget_class_bind_template_child (widget_class, OrrCollisionList, rows);
  gtk_widget_class_bind_template_callback (widget_class, redraw);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
}

static void
orr_collision_list_init (OrrCollisionList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
