#include "orr-stats-table.h"

#include "base/orr-id-map.h"
#include "base/orr-text.h"
#include "orr-canvas.h"
#include "orr-compat.h"
#include "orr-probe.h"
#include "orr-ui.h"
#include "trace/orr-stats-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW_HEIGHT 21
#define PADDING 10
#define FIGURE_WIDTH 84
#define LEAST_NAMES_WIDTH 300
#define MOST_NAMES_WIDTH 520

typedef struct
{
  int column;
  double x, width;
} Column;

struct _OrrStatsTable
{
  AdwBin parent_instance;
  GtkWidget *canvas;
  GtkAdjustment *rows;

  OrrStats *stats;
  GArray *order; /* guint, or NULL without stats */
  int sorted_by;
  gboolean descends;
  guint chosen; /* a place in the order, or ORR_NONE */
  Column columns[2 + ORR_N_STAT_FIGURES];
  guint n_columns;
};

G_DEFINE_FINAL_TYPE (OrrStatsTable, orr_stats_table, ADW_TYPE_BIN)

static guint
count_rows (OrrStatsTable *self)
{
  return self->order ? self->order->len : 0;
}

static const OrrStat *
get_row (OrrStatsTable *self, guint place)
{
  return orr_stats_get (self->stats, g_array_index (self->order, guint, place));
}

/* NULL past the last, as for ORR_NONE. */
static const OrrStat *
find_row (OrrStatsTable *self, guint place)
{
  return place < count_rows (self) ? get_row (self, place) : NULL;
}

static guint
get_top (OrrStatsTable *self)
{
  return (guint) round (gtk_adjustment_get_value (self->rows));
}

/* ORR_NONE on the headings. */
static guint
find_place (OrrStatsTable *self, double y)
{
  return y < ROW_HEIGHT ? ORR_NONE : get_top (self) + (guint) (y / ROW_HEIGHT) - 1;
}

/* Of the figures that any row has, as many of the most wanted as fit. */
static void
lay_out (OrrStatsTable *self)
{
  static const OrrStatFigure wanted[] = { ORR_STAT_VALUE, ORR_STAT_MEAN, ORR_STAT_SHARE,     ORR_STAT_N,
                                          ORR_STAT_RATE,  ORR_STAT_HIGH, ORR_STAT_P95,       ORR_STAT_SECONDS,
                                          ORR_STAT_P50,   ORR_STAT_LOW,  ORR_STAT_DEVIATION, ORR_STAT_P99,
                                          ORR_STAT_P90 };
  double page = MAX (1, floor ((double) gtk_widget_get_height (self->canvas) / ROW_HEIGHT) - 1);
  double room = gtk_widget_get_width (self->canvas) - 2 * PADDING, x;
  guint shown = 0;

  for (guint i = 0; self->stats && i < G_N_ELEMENTS (wanted) && room - FIGURE_WIDTH >= LEAST_NAMES_WIDTH; i++)
    if (orr_stats_has_figure (self->stats, wanted[i]))
      {
        shown |= 1u << wanted[i];
        room -= FIGURE_WIDTH;
      }
  room = MIN (room, MOST_NAMES_WIDTH);
  self->columns[0] = (Column){ ORR_STAT_COLUMN_COMPONENT, PADDING, room / 2 - PADDING };
  self->columns[1] = (Column){ ORR_STAT_COLUMN_TITLE, PADDING + room / 2, room / 2 };
  self->n_columns = 2;
  x = PADDING + room;
  for (int figure = 0; figure < ORR_N_STAT_FIGURES; figure++)
    if (shown >> figure & 1)
      {
        self->columns[self->n_columns++] = (Column){ figure, x, FIGURE_WIDTH };
        x += FIGURE_WIDTH;
      }
  gtk_adjustment_configure (self->rows, gtk_adjustment_get_value (self->rows), 0,
                            MAX (count_rows (self), page), 1, page, page);
  gtk_widget_queue_draw (self->canvas);
}

static void
write_cell (GtkSnapshot *snapshot, PangoLayout *layout, const Column *column, const char *text,
            OrrColor color, double y)
{
  pango_layout_set_alignment (layout, column->column < 0 ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT);
  if (*text)
    orr_snapshot_write (snapshot, layout, text, color, column->x, y + ROW_HEIGHT / 2.0, column->width);
}

static void
draw_headings (OrrStatsTable *self, GtkSnapshot *snapshot, PangoLayout *layout)
{
  OrrColor ink = orr_widget_get_ink (self->canvas);

  orr_snapshot_fill (snapshot, orr_color_with_alpha (ink, 0.15), 0, ROW_HEIGHT - 1,
                     gtk_widget_get_width (self->canvas), 1);
  for (const Column *column = self->columns; column < self->columns + self->n_columns; column++)
    {
      gboolean is_sorted = column->column == self->sorted_by;
      g_autofree char *text = g_strconcat (orr_stat_column_get_label (column->column),
                                           !is_sorted       ? ""
                                           : self->descends ? " ▾"
                                                            : " ▴",
                                           NULL);

      write_cell (snapshot, layout, column, text, orr_color_with_alpha (ink, is_sorted ? 1 : 0.6), 0);
    }
}

static void
draw_row (OrrStatsTable *self, GtkSnapshot *snapshot, PangoLayout *layout, guint place, double y)
{
  const OrrStat *row = get_row (self, place);
  gboolean is_top = place == get_top (self);
  OrrColor ink = orr_widget_get_ink (self->canvas), faint = orr_color_with_alpha (ink, 0.6);
  OrrColor accent = orr_widget_get_named_color (self->canvas, "accent_color");
  gboolean opens = is_top || !g_str_equal (get_row (self, place - 1)->component, row->component);
  double width = gtk_widget_get_width (self->canvas), end = self->columns[1].x + self->columns[1].width;
  g_autofree char *title = orr_stat_dup_title (row);

  if (place == self->chosen)
    orr_snapshot_fill (snapshot, orr_color_with_alpha (accent, 0.22), 0, y, width, ROW_HEIGHT);
  if (opens && !is_top)
    orr_snapshot_fill (snapshot, orr_color_with_alpha (ink, 0.08), 0, y, width, 1);
  if (opens)
    write_cell (snapshot, layout, &self->columns[0],
                row->kind == ORR_STAT_RESULT ? _("Results") : row->component, ink, y);
  write_cell (snapshot, layout, &self->columns[1], title, ink, y);
  for (const Column *column = self->columns + 2; column < self->columns + self->n_columns; column++)
    if (!isnan (row->figures[column->column]))
      {
        if (column->column == ORR_STAT_SHARE)
          orr_snapshot_fill (snapshot, orr_color_with_alpha (accent, 0.25), column->x + PADDING, y + 3,
                             (column->width - PADDING) * row->figures[ORR_STAT_SHARE], ROW_HEIGHT - 6);
        write_cell (snapshot, layout, column, orr_stat_format (row, (OrrStatFigure) column->column).text, ink,
                    y);
        end = column->x + column->width;
      }
  if (row->note)
    write_cell (snapshot, layout,
                &(Column){ ORR_STAT_COLUMN_TITLE, end + 2 * PADDING, width - end - 3 * PADDING }, row->note,
                faint, y);
}

static void
on_draw (OrrStatsTable *self, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = orr_canvas_make_layout (ORR_CANVAS (self->canvas));
  guint place = get_top (self);

  if (count_rows (self) > 0)
    draw_headings (self, snapshot, layout);
  for (int y = ROW_HEIGHT; y < gtk_widget_get_height (self->canvas) && place < count_rows (self);
       y += ROW_HEIGHT)
    draw_row (self, snapshot, layout, place++, y);
}

const OrrStat *
orr_stats_table_get_chosen (OrrStatsTable *self)
{
  return find_row (self, self->chosen);
}

void
orr_stats_table_set_stats (OrrStatsTable *self, OrrStats *stats)
{
  const OrrStat *chosen = orr_stats_table_get_chosen (self);
  g_autoptr (OrrStats) former = self->stats;

  g_clear_pointer (&self->order, g_array_unref);
  self->stats = stats ? orr_stats_ref (stats) : NULL;
  self->order = stats ? orr_stats_sort (stats, self->sorted_by, self->descends) : NULL;
  self->chosen = ORR_NONE;
  for (guint i = 0; former && chosen && i < count_rows (self) && self->chosen == ORR_NONE; i++)
    if (get_row (self, i)->kind == chosen->kind && g_str_equal (get_row (self, i)->name, chosen->name) &&
        g_str_equal (get_row (self, i)->component, chosen->component))
      self->chosen = i;
  lay_out (self);
}

/* Names go up first and figures down; a third click gives the order of the scene back. */
static void
sort_by (OrrStatsTable *self, int column)
{
  gboolean is_second = column == self->sorted_by && self->descends == (column >= 0);

  self->sorted_by = column != self->sorted_by || is_second ? column : ORR_STAT_COLUMN_NONE;
  self->descends = (column >= 0) != is_second;
  gtk_adjustment_set_value (self->rows, 0);
  orr_stats_table_set_stats (self, self->stats);
}

static void
choose (OrrStatsTable *self, guint place)
{
  self->chosen = place;
  gtk_adjustment_clamp_page (self->rows, place, place + 1);
  gtk_widget_queue_draw (self->canvas);
  g_signal_emit_by_name (self, "chosen");
}

static void
on_pressed (OrrStatsTable *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  gboolean is_double = orr_click_is_double (gesture, x, y);

  gtk_widget_grab_focus (self->canvas);
  for (guint i = 0; y < ROW_HEIGHT && i < self->n_columns; i++)
    if (x >= self->columns[i].x && x < self->columns[i].x + self->columns[i].width)
      sort_by (self, self->columns[i].column);
  if (!find_row (self, find_place (self, y)))
    return;
  choose (self, find_place (self, y));
  if (is_double)
    g_signal_emit_by_name (self, "activated");
}

static gboolean
on_key (OrrStatsTable *self, guint key, guint code, GdkModifierType modifiers)
{
  double page = gtk_adjustment_get_page_size (self->rows);
  double step = key == GDK_KEY_Down        ? 1
                : key == GDK_KEY_Up        ? -1
                : key == GDK_KEY_Page_Down ? page
                : key == GDK_KEY_Page_Up   ? -page
                                           : 0;

  if (count_rows (self) == 0 || (step == 0 && key != GDK_KEY_Return) ||
      (modifiers & gtk_accelerator_get_default_mod_mask ()))
    return FALSE;
  if (step == 0)
    g_signal_emit_by_name (self, "activated");
  else
    choose (self,
            self->chosen == ORR_NONE ? 0 : (guint) CLAMP (self->chosen + step, 0, count_rows (self) - 1));
  return TRUE;
}

static gboolean
on_scroll (OrrStatsTable *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  orr_scroll_move_rows (controller, dy, self->rows, 2);
  return TRUE;
}

/* Every figure, since not all may have a column. */
static gboolean
on_query_tooltip (OrrStatsTable *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const OrrStat *row = find_row (self, by_keyboard ? self->chosen : find_place (self, y));
  g_autofree char *title = row ? orr_stat_dup_title (row) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (!row)
    return FALSE;
  g_string_printf (text, "%s%s%s", row->component, *row->component ? ": " : "", title);
  for (OrrStatFigure figure = 0; figure < ORR_N_STAT_FIGURES; figure++)
    if (!isnan (row->figures[figure]))
      g_string_append_printf (text, "\n%s: %s", orr_stat_column_get_label ((int) figure),
                              orr_stat_format (row, figure).text);
  if (row->note)
    g_string_append_printf (text, "\n%s", row->note);
  gtk_tooltip_set_text (tooltip, text->str);
  return TRUE;
}

/* "stat:2" is a place in the order, and "heading:Mean" a heading. */
static gboolean
locate (gpointer widget, const char *name, double *x, double *y)
{
  OrrStatsTable *self = widget;

  *x = 4 * PADDING;
  *y = ROW_HEIGHT / 2.0;
  if (g_str_has_prefix (name, "stat:"))
    {
      *y += (g_ascii_strtod (strchr (name, ':') + 1, NULL) - get_top (self) + 1) * ROW_HEIGHT;
      return TRUE;
    }
  for (guint i = 0; g_str_has_prefix (name, "heading:") && i < self->n_columns; i++)
    if (g_str_equal (strchr (name, ':') + 1, orr_stat_column_get_label (self->columns[i].column)))
      {
        *x = self->columns[i].x + self->columns[i].width / 2;
        return TRUE;
      }
  return FALSE;
}

static char *
answer (gpointer widget, const char *question)
{
  OrrStatsTable *self = widget;
  GString *out;

  if (!g_str_equal (question, "stats-order"))
    return NULL;
  out = g_string_new ("[");
  for (guint i = 0; i < count_rows (self); i++)
    orr_text_append_json (g_string_append (out, i > 0 ? "," : ""), get_row (self, i)->name);
  return g_string_free (g_string_append_c (out, ']'), FALSE);
}

static void
orr_stats_table_finalize (GObject *object)
{
  OrrStatsTable *self = ORR_STATS_TABLE (object);

  g_clear_pointer (&self->order, g_array_unref);
  g_clear_pointer (&self->stats, orr_stats_unref);
  G_OBJECT_CLASS (orr_stats_table_parent_class)->finalize (object);
}

static void
orr_stats_table_class_init (OrrStatsTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_stats_table_finalize;
  g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("activated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
add_controller (OrrStatsTable *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (self->canvas, controller);
}

static void
orr_stats_table_init (OrrStatsTable *self)
{
  static const OrrProbe probe = { locate, answer };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->sorted_by = ORR_STAT_COLUMN_NONE;
  self->chosen = ORR_NONE;
  self->rows = gtk_adjustment_new (0, 0, 1, 1, 1, 1);
  self->canvas = g_object_new (ORR_TYPE_CANVAS, "hexpand", TRUE, "has-tooltip", TRUE, NULL);
  orr_set_accessible_name (self->canvas, _("Results"));
  g_signal_connect_swapped (self->canvas, "draw", G_CALLBACK (on_draw), self);
  g_signal_connect_swapped (self->canvas, "resized", G_CALLBACK (lay_out), self);
  g_signal_connect_swapped (self->canvas, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  g_signal_connect_object (self->rows, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self->canvas,
                           G_CONNECT_SWAPPED);
  add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                  G_CALLBACK (on_scroll));
  gtk_box_append (GTK_BOX (box), self->canvas);
  gtk_box_append (GTK_BOX (box), gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->rows));
  adw_bin_set_child (ADW_BIN (self), box);
  orr_probe_offer (self, &probe);
}
