#include "orr-history-view.h"

#include "orr-compat.h"
#include "project/orr-cell-history.h"

#include <glib/gi18n.h>

#define HEIGHT 44
#define LOWEST_BAR 0.16
/* About a millisecond's worth. */
#define ROWS_PER_SLICE 400000

struct _OrrHistoryView
{
  GtkBox parent_instance;
  OrrSession *session;
  GtkWidget *chart, *caption, *buttons[2];
  OrrCellHistory *history; /* NULL while no cell is selected */
  guint source;
};

G_DEFINE_FINAL_TYPE (OrrHistoryView, orr_history_view, GTK_TYPE_BOX)

static OrrPlayhead
get_playhead (OrrHistoryView *self)
{
  return orr_project_get_playhead (orr_session_get_project (self->session));
}

static OrrTime
find_time (const OrrTrace *trace, double part)
{
  return trace->start + (OrrTime) ((double) (trace->end - trace->start) * CLAMP (part, 0, 1));
}

static void
fill_column (cairo_t *cr, OrrColor color, double x, double top, double height)
{
  OrrColorParts parts = orr_color_split (color);

  cairo_set_source_rgba (cr, parts.red, parts.green, parts.blue, parts.alpha);
  cairo_rectangle (cr, x, top, 1, height);
  cairo_fill (cr);
}

/* Each column of pixels shows the highest value that the cell had in its time, so a brief peak is not lost.
 */
static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  OrrHistoryView *self = data;
  const OrrCellHistory *history = self->history;
  guint32 actor = history ? orr_session_get_selected_actor (self->session) : ORR_NONE;
  const OrrCells *cells =
      actor != ORR_NONE
          ? orr_stage_get_actor (orr_project_get_stage (orr_session_get_project (self->session)), actor)
                ->cells
          : NULL;
  OrrColor ink = orr_widget_get_ink (GTK_WIDGET (area));
  guint from = 0;

  for (int x = 0; cells && x < width; x++)
    {
      guint to = orr_cell_history_count (
          history, orr_trace_count_rows (history->trace, find_time (history->trace, (x + 1.0) / width)));
      double highest = -1, rank, top;
      OrrColor color = 0;

      for (guint i = MIN (from + 1, to); i <= to; i += 1 + (to - from) / 64)
        {
          OrrValue value = orr_cell_history_get_value (history, i);
          OrrColor shade = orr_colormap_lookup (cells->colormap, value, &rank);
          const OrrLook *look = orr_cells_find_look (cells, value);

          color = rank <= highest ? color : look && look->color ? look->color : shade;
          highest = MAX (highest, rank);
        }
      top = round (height * (1 - LOWEST_BAR) * (1 - highest));
      fill_column (cr, color, x, top, height - top);
      fill_column (cr, orr_color_with_alpha (ink, 0.45), x, top, 1);
      from = to;
    }
  if (cells)
    fill_column (cr, ink,
                 round ((width - 1) * (double) (get_playhead (self).time - history->trace->start) /
                        (double) MAX (history->trace->end - history->trace->start, 1)),
                 0, height);
}

static void
show_place (OrrHistoryView *self)
{
  const GArray *changes = self->history->changes;
  guint count = orr_cell_history_count (self->history, get_playhead (self).row);
  g_autofree char *text = self->source ? g_strdup (_("Reading its history…"))
                                       : changes->len == 0
      ? g_strdup (_("It never changes"))
: count == 0
      ? g_strdup_printf (ngettext ("%'u change to come", "%'u changes to come", changes->len), changes->len)
      : g_strdup_printf (
            _("Change %'u of %'u, at %s"), count, changes->len,
               orr_time_format (orr_trace_get_time (self->history->trace,
                                                    g_array_index (changes, OrrCellChange, count - 1).row))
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
  show_place (self);
  return G_SOURCE_REMOVE;
}

static void
forget (OrrHistoryView *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  g_clear_pointer (&self->history, orr_cell_history_free);
}

void
orr_history_view_update (OrrHistoryView *self)
{
  const OrrStage *stage = orr_project_get_stage (orr_session_get_project (self->session));
  guint32 cell = orr_session_get_selected_cell (self->session);
  g_autoptr (OrrCellHistory) wanted = NULL;

  if (cell == ORR_NONE)
    {
      forget (self);
      return;
    }
  wanted = orr_cell_history_new (
      stage, orr_stage_get_actor (stage, orr_session_get_selected_actor (self->session)), cell);
  if (!self->history || !orr_cell_history_equal (self->history, wanted))
    {
      forget (self);
      self->history = g_steal_pointer (&wanted);
      if (orr_cell_history_advance (self->history, ROWS_PER_SLICE))
        self->source = g_idle_add (read_more, self);
    }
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
    orr_session_seek_row (self->session,
                          g_array_index (self->history->changes, OrrCellChange, index).row + 1);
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

  if (self->history &&
      gtk_gesture_get_point (gesture, gtk_gesture_get_last_updated_sequence (gesture), &x, &y))
    orr_session_seek (self->session,
                      find_time (self->history->trace, x / gtk_widget_get_width (self->chart)));
}

OrrHistoryView *
orr_history_view_new (OrrSession *session)
{
  OrrHistoryView *self = g_object_new (ORR_TYPE_HISTORY_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = session;
  return self;
}

static void
orr_history_view_dispose (GObject *object)
{
  forget (ORR_HISTORY_VIEW (object));
  G_OBJECT_CLASS (orr_history_view_parent_class)->dispose (object);
}

static void
orr_history_view_class_init (OrrHistoryViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = orr_history_view_dispose;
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
  gtk_box_append (GTK_BOX (self), self->chart);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (line));
}
