#include "orr-history-view.h"

#include "diagram/orr-plot.h"
#include "orr-cell-inquiry.h"
#include "orr-graph-theme.h"
#include "orr-ui.h"
#include "project/orr-cell-history.h"
#include "trace/orr-stylus.h"

#include <glib/gi18n.h>

#define HEIGHT 64
/* About a millisecond's worth. */
#define ROWS_PER_SLICE 400000

struct _OrrHistoryView
{
  GtkBox parent_instance;
  OrrSession *session;
  GtkWidget *chart, *caption, *buttons[2];
  GtkDropDown *ports;
  gboolean is_filling;     /* those */
  OrrCellHistory *history; /* NULL while no cell is selected */
  guint source;

  OrrStylus *stylus; /* has the first values of the history; or NULL */
  guint n_written;
  OrrPlot *plot; /* of those, or NULL */
  OrrPlotSheet sheet;
  OrrPlotter *pen;
};

G_DEFINE_FINAL_TYPE (OrrHistoryView, orr_history_view, GTK_TYPE_BOX)

static OrrPlayhead
get_playhead (OrrHistoryView *self)
{
  return orr_project_get_playhead (orr_session_get_project (self->session));
}

static void
update_plot (OrrHistoryView *self)
{
  const OrrCellHistory *history = self->history;
  g_autoptr (GArray) strands = NULL;

  if (self->plot && self->n_written > history->changes->len && self->sheet.until == history->trace->end)
    return;
  if (!self->stylus)
    self->stylus = orr_stylus_new (&(OrrGroove){ .cell = ORR_NONE });
  for (guint i = self->n_written; i <= history->changes->len; i++)
    orr_stylus_write (
        self->stylus,
        i > 0 ? orr_trace_get_time (history->trace, orr_cell_history_get_change (history, i - 1)->row)
              : history->trace->start,
        orr_cell_history_get_value (history, i));
  self->n_written = history->changes->len + 1;
  strands = orr_stylus_list_strands (self->stylus, history->trace->end);
  g_clear_pointer (&self->plot, orr_plot_free);
  self->plot = orr_plot_new (ORR_PLOT_TIME, NULL);
  self->sheet = (OrrPlotSheet){ self->plot, .from = history->trace->start, .until = history->trace->end,
                                .is_bare = TRUE };
  for (guint i = 0; i < strands->len; i++)
    {
      OrrPlotSeries *series = orr_plot_add (self->plot, "", NULL);

      series->waveform = g_steal_pointer (&g_array_index (strands, OrrStrand, i).waveform);
      series->labels = g_steal_pointer (&g_array_index (strands, OrrStrand, i).labels);
    }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  OrrHistoryView *self = data;

  if (!self->history)
    return;
  update_plot (self);
  if (!self->pen)
    self->pen = orr_plotter_new (gtk_widget_create_pango_context (self->chart));
  self->sheet.area = (OrrArea){ 4, 0, width - 6, height };
  orr_graph_theme_apply (self->pen, self->chart);
  orr_plotter_begin (self->pen, cr, 1);
  orr_plot_paint (&self->sheet, self->pen);
  orr_plot_paint_cursor (&self->sheet, self->pen, get_playhead (self).time);
}

static void
show_range (OrrHistoryView *self)
{
  g_autofree char *text = g_strdup_printf (_("Over the whole run, from %s to %s"),
                                              orr_number_format_rounded (self->history->low, 6).text,
                                              orr_number_format_rounded (self->history->high, 6).text);

  orr_set_tooltip (self->chart, self->history->low < self->history->high ? text : NULL);
}

static void
show_place (OrrHistoryView *self)
{
  const OrrLedger *changes = self->history->changes;
  guint count = orr_cell_history_count (self->history, get_playhead (self).row);
  g_autofree char *text = self->source ? g_strdup (_("Reading its history…"))
                                       : changes->len == 0
      ? g_strdup (_("It never changes"))
: count == 0
      ? g_strdup_printf (ngettext ("%'u change to come", "%'u changes to come", changes->len), changes->len)
      : g_strdup_printf (_("Change %'u of %'u, at %s"), count, changes->len,
            orr_time_format (orr_trace_get_time (self->history->trace,
                                                 orr_cell_history_get_change (self->history, count - 1)->row))
                .text);

  orr_update_label (self->caption, text);
  gtk_widget_queue_draw (self->chart);
}

static gboolean
read_more (gpointer data)
{
  OrrHistoryView *self = data;

  if (orr_cell_history_advance (self->history, ROWS_PER_SLICE))
    return G_SOURCE_CONTINUE;
  self->source = 0;
  show_range (self);
  show_place (self);
  return G_SOURCE_REMOVE;
}

static void
forget (OrrHistoryView *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  g_clear_pointer (&self->history, orr_cell_history_free);
  g_clear_pointer (&self->stylus, orr_stylus_free);
  g_clear_pointer (&self->plot, orr_plot_free);
  self->n_written = 0;
}

static void
show_ports (OrrHistoryView *self, const GArray *survey, const OrrCellPort *present)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (self->ports));
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (list)), selected = 0;
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean is_same = TRUE;

  for (guint i = 0; present && i < survey->len; i++)
    {
      const OrrCellPort *port = &g_array_index (survey, OrrCellPort, i);

      if (port->model != present->model)
        continue;
      selected = port == present ? names->len : selected;
      is_same &= g_strcmp0 (gtk_string_list_get_string (list, names->len), port->name) == 0;
      g_ptr_array_add (names, (gpointer) port->name);
    }
  self->is_filling = TRUE;
  if (!is_same || n_old != names->len)
    gtk_string_list_splice (list, 0, n_old, (const char *const *) names->pdata);
  gtk_drop_down_set_selected (self->ports, selected);
  gtk_widget_set_visible (GTK_WIDGET (self->ports), names->len > 1);
  self->is_filling = FALSE;
}

static void
on_port_chosen (OrrHistoryView *self)
{
  GtkStringObject *name = gtk_drop_down_get_selected_item (self->ports);

  if (name && !self->is_filling)
    orr_cell_inquiry_choose_port (orr_cell_inquiry_get (self->session), gtk_string_object_get_string (name));
}

void
orr_history_view_update (OrrHistoryView *self)
{
  const OrrStage *stage = orr_project_get_stage (orr_session_get_project (self->session));
  const OrrCellPort *port = orr_cell_inquiry_get_port (orr_cell_inquiry_get (self->session));
  guint32 cell = orr_session_get_selected_cell (self->session);
  g_autoptr (OrrCellHistory) wanted = NULL;
  const OrrCells *cells;

  if (cell == ORR_NONE)
    {
      forget (self);
      return;
    }
  cells = orr_stage_get_actor (stage, orr_session_get_selected_actor (self->session))->cells;
  wanted = orr_cell_history_new_of_port (
      stage->in.trace, port, port == cells->port ? cells->element : orr_cell_port_choose_element (port),
      cell);
  if (!self->history || !orr_cell_history_follow (self->history, wanted))
    {
      forget (self);
      self->history = g_steal_pointer (&wanted);
    }
  if (!self->source && orr_cell_history_advance (self->history, ROWS_PER_SLICE))
    self->source = g_idle_add (read_more, self);
  show_ports (self, stage->in.survey, port);
  show_range (self);
  show_place (self);
}

/* To just after the nearest change on that @side of the playhead. */
static void
step (OrrHistoryView *self, int side)
{
  OrrRow row = get_playhead (self).row;
  guint index = side > 0 ? orr_cell_history_count (self->history, row)
                         : orr_cell_history_count (self->history, MAX (row, 1) - 1) - 1;

  if (index < self->history->changes->len)
    orr_session_seek_row (self->session, orr_cell_history_get_change (self->history, index)->row + 1);
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
on_button (OrrHistoryView *self, GtkWidget *button)
{
  if (self->history)
    step (self, button == self->buttons[1] ? 1 : -1);
}

static void
on_drag (OrrHistoryView *self, double unused_x, double unused_y, GtkGesture *gesture)
{
  double x, y;

  if (self->plot && gtk_gesture_get_point (gesture, gtk_gesture_get_last_updated_sequence (gesture), &x, &y))
    orr_session_seek (self->session, orr_plot_find_time (&self->sheet, x));
}

OrrHistoryView *
orr_history_view_new (OrrSession *session)
{
  OrrHistoryView *self = g_object_new (ORR_TYPE_HISTORY_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = session;
  g_signal_connect_object (orr_cell_inquiry_get (session), "changed", G_CALLBACK (orr_history_view_update),
                           self, G_CONNECT_SWAPPED);
  return self;
}

static void
orr_history_view_dispose (GObject *object)
{
  forget (ORR_HISTORY_VIEW (object));
  g_clear_pointer (&ORR_HISTORY_VIEW (object)->pen, orr_plotter_free);
  G_OBJECT_CLASS (orr_history_view_parent_class)->dispose (object);
}

static void
orr_history_view_class_init (OrrHistoryViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_history_view_dispose;
}

static GtkWidget *
make_port_chooser (OrrHistoryView *self)
{
  self->ports = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (NULL)), NULL));
  g_object_set (self->ports, "margin-bottom", 4, "tooltip-text", _("The port or variable to chart"), NULL);
  orr_set_accessible_name (self->ports, _("Charted port"));
  g_signal_connect_swapped (self->ports, "notify::selected", G_CALLBACK (on_port_chosen), self);
  return GTK_WIDGET (self->ports);
}

static void
orr_history_view_init (OrrHistoryView *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkBox *line = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));

  self->chart = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, "name", "history", "overflow",
                              GTK_OVERFLOW_HIDDEN, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_widget_add_css_class (self->chart, "history");
  orr_set_accessible_name (self->chart, _("The cell’s value over the whole run"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->chart), draw, self, NULL);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag), self);
  gtk_widget_add_controller (self->chart, GTK_EVENT_CONTROLLER (drag));
  gtk_box_append (line, self->caption = orr_make_label ("", "subtitle"));
  gtk_widget_set_hexpand (self->caption, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (self->buttons); i++)
    {
      self->buttons[i] = i
          ? orr_make_icon_button ("go-next-symbolic", _("Its Next Change"))
                                  : orr_make_icon_button ("go-previous-symbolic", _("Its Previous Change"));
      g_signal_connect_swapped (self->buttons[i], "clicked", G_CALLBACK (on_button), self);
      gtk_box_append (line, self->buttons[i]);
    }
  gtk_box_append (GTK_BOX (self), make_port_chooser (self));
  gtk_box_append (GTK_BOX (self), self->chart);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (line));
}
