#include "orr-chart-private.h"

#include "orr-canvas.h"
#include "orr-graph-theme.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define BUTTONS_WIDTH 56
#define SHORTEST_REST 40 /* milliseconds */
#define LONGEST_REST 500

G_DEFINE_FINAL_TYPE (OrrChartCard, orr_chart_card, ADW_TYPE_BIN)

const OrrNode *
orr_chart_card_get_node (OrrChartCard *self)
{
  return self->page ? orr_document_lookup (orr_session_get_document (self->page->session), self->chart)
                    : NULL;
}

void
orr_chart_card_repaint (OrrChartCard *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (self->canvas);
}

static void
draw_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  OrrChartCard *self = data;

  g_task_return_pointer (task, orr_drafter_draw (self->drafter, &self->job), (GDestroyNotify) orr_plot_free);
}

static gboolean
end_rest (gpointer data)
{
  OrrChartCard *self = data;

  self->rest = 0;
  if (self->is_stale)
    orr_chart_card_refresh (self);
  return G_SOURCE_REMOVE;
}

/* It then rests for as long as it worked, which leaves the processor to a run that is going on. */
static void
on_drawn (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrrChartCard) self = data;
  g_autoptr (OrrPlot) plot = g_task_propagate_pointer (G_TASK (result), NULL);
  gint64 spent = (g_get_monotonic_time () - self->started) / G_TIME_SPAN_MILLISECOND;

  self->is_busy = FALSE;
  if (!self->page || !plot)
    return;
  if (!self->plot || !g_str_equal (self->plot->title, plot->title))
    orr_set_accessible_name (self->canvas, plot->title);
  g_clear_pointer (&self->plot, orr_plot_free);
  self->sheet = (OrrPlotSheet){ self->plot = g_steal_pointer (&plot), self->sheet.area, self->sheet.from,
                                self->sheet.until, .field = self->sheet.field };
  self->end = self->planned_end;
  orr_chart_card_repaint (self);
  self->rest = g_timeout_add ((guint) CLAMP (spent, SHORTEST_REST, LONGEST_REST), end_rest, self);
}

void
orr_chart_card_refresh (OrrChartCard *self)
{
  const OrrNode *chart = orr_chart_card_get_node (self);
  g_autoptr (GArray) topics = NULL;
  g_autoptr (GTask) task = NULL;
  OrrChartBrief brief;
  OrrTime start;

  self->is_stale = TRUE;
  if (!chart || self->is_busy || self->rest || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  topics = orr_chart_list_topics (orr_session_get_document (self->page->session), chart);
  brief = orr_chart_make_brief (chart, topics);
  orr_chart_page_get_range (self->page, &brief.from, &brief.until);
  orr_chart_page_get_whole (self->page, &start, &self->planned_end);
  brief.other = orr_chart_page_get_other (self->page, &brief.other_name);
  self->is_stale = !orr_drafter_plan (self->drafter, orr_session_get_project (self->page->session), &brief);
  self->is_busy = TRUE;
  self->started = g_get_monotonic_time ();
  task = g_task_new (NULL, NULL, on_drawn, g_object_ref (self));
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, draw_in_thread);
}

static void
paint (OrrChartCard *self)
{
  g_autoptr (OrrPlot) blank = self->plot ? NULL : orr_plot_new (ORR_PLOT_TIME, NULL);
  cairo_surface_t *image = orr_widget_make_image (self->canvas, CAIRO_FORMAT_ARGB32);
  cairo_t *cr = cairo_create (image);

  if (blank)
    blank->remark = g_strdup (_("Reading…"));
  self->sheet =
      (OrrPlotSheet){ blank ? blank : self->plot,
                      { 0, 0, gtk_widget_get_width (self->canvas), gtk_widget_get_height (self->canvas) },
                      .title_room = BUTTONS_WIDTH };
  orr_chart_page_get_range (self->page, &self->sheet.from, &self->sheet.until);
  if (!self->page->is_zoomed)
    self->sheet.until = self->end;
  orr_graph_theme_apply (self->pen, self->canvas);
  orr_plotter_begin (self->pen, cr, 1);
  orr_plot_paint (&self->sheet, self->pen);
  self->sheet.plot = self->plot;
  cairo_destroy (cr);
  self->picture = orr_widget_wrap_image (self->canvas, image);
  cairo_surface_destroy (image);
}

/* While a run grows, the playhead may be a little ahead of the plot. */
static void
on_draw (OrrChartCard *self, GtkSnapshot *snapshot)
{
  OrrTime time;
  cairo_t *cr;

  if (!self->page || gtk_widget_get_width (self->canvas) == 0 || gtk_widget_get_height (self->canvas) == 0)
    return;
  if (!self->picture)
    paint (self);
  gtk_snapshot_append_node (snapshot, self->picture);
  if (!orr_chart_card_shows_time (self))
    return;
  time = MIN (orr_project_get_playhead (orr_session_get_project (self->page->session)).time, self->end);
  cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT ((float) orr_plot_locate_time (
                                         &self->sheet, CLAMP (time, self->sheet.from, self->sheet.until)) -
                                         ORR_PLOT_CURSOR_REACH,
                                     0, 2 * ORR_PLOT_CURSOR_REACH, (float) self->sheet.area.bottom));
  orr_plotter_begin (self->pen, cr, 1);
  orr_plot_paint_cursor (&self->sheet, self->pen, time);
  cairo_destroy (cr);
}

void
orr_chart_card_retire (OrrChartCard *self)
{
  orr_job_cancel (&self->job);
  g_clear_handle_id (&self->rest, g_source_remove);
  g_signal_handlers_disconnect_by_data (adw_style_manager_get_default (), self);
  self->page = NULL;
}

OrrChartCard *
orr_chart_card_new (OrrChartPage *page, OrrId chart)
{
  OrrChartCard *self = g_object_new (ORR_TYPE_CHART_CARD, "hexpand", TRUE, "vexpand", TRUE, NULL);
  GtkWidget *overlay = gtk_overlay_new ();
  GtkWidget *buttons = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START,
                                     "css-classes", (const char *[]){ "chart-buttons", NULL }, NULL);

  self->page = page;
  self->chart = chart;
  gtk_box_append (GTK_BOX (buttons), self->adder = orr_chart_picker_new (page, chart));
  gtk_box_append (GTK_BOX (buttons), orr_chart_card_init_menu (self));
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->canvas);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), buttons);
  adw_bin_set_child (ADW_BIN (self), overlay);
  orr_chart_card_init_input (self);
  return self;
}

static void
orr_chart_card_finalize (GObject *object)
{
  OrrChartCard *self = ORR_CHART_CARD (object);

  orr_drafter_free (self->drafter);
  orr_plotter_free (self->pen);
  g_clear_pointer (&self->plot, orr_plot_free);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  G_OBJECT_CLASS (orr_chart_card_parent_class)->finalize (object);
}

static void
orr_chart_card_class_init (OrrChartCardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_chart_card_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "chart");
}

static void
orr_chart_card_init (OrrChartCard *self)
{
  self->canvas = g_object_new (ORR_TYPE_CANVAS, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  self->drafter = orr_drafter_new ();
  self->pen = orr_plotter_new (gtk_widget_create_pango_context (self->canvas));
  self->sheet.field = ORR_AREA_EMPTY;
  orr_set_accessible_name (self->canvas, _("Chart"));
  g_signal_connect_swapped (self->canvas, "draw", G_CALLBACK (on_draw), self);
  g_signal_connect_swapped (self->canvas, "resized", G_CALLBACK (orr_chart_card_repaint), self);
  g_signal_connect_swapped (self->canvas, "notify::scale-factor", G_CALLBACK (orr_chart_card_repaint), self);
  g_signal_connect_swapped (adw_style_manager_get_default (), "notify::dark",
                            G_CALLBACK (orr_chart_card_repaint), self);
  g_signal_connect_after (self, "map", G_CALLBACK (orr_chart_card_refresh), NULL);
}
