#include "orr-means-table.h"

#include "base/orr-text.h"
#include "orr-canvas.h"
#include "orr-compat.h"
#include "orr-menus.h"
#include "orr-probe.h"
#include "orr-ui.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROW_HEIGHT 26
#define ARROW_WIDTH 26
#define RUNS_WIDTH 150
#define MEAN_WIDTH 135
#define GAP 10
#define NOTHING G_MAXUINT

struct _OrrMeansTable
{
  AdwBin parent_instance;

  GtkWidget *canvas;
  GtkAdjustment *scroll; /* in rows */
  const OrrMeans *means;
  GArray *columns;       /* the indices of responses */
  guint opened;          /* the point whose replications follow it, or NOTHING */
  guint lowest, highest; /* of those, by the first column; or NOTHING */
  guint selected;        /* a row */
};

/* What a row stands for. */
typedef struct
{
  guint point;
  guint replication; /* NOTHING for the means */
} Place;

typedef struct
{
  GtkSnapshot *snapshot;
  PangoLayout *layout;
  OrrColor ink, faint, accent, error;
  double name_width, column_width;
  guint n_columns;
} Pen;

G_DEFINE_FINAL_TYPE (OrrMeansTable, orr_means_table, ADW_TYPE_BIN)

static guint activated_signal;

static guint
count_opened (OrrMeansTable *self)
{
  return self->opened == NOTHING ? 0 : self->means->design->n_replications;
}

static guint
count_rows (OrrMeansTable *self)
{
  return self->means ? self->means->n_points + count_opened (self) : 0;
}

static Place
get_place (OrrMeansTable *self, guint row)
{
  if (row <= self->opened)
    return (Place){ row, NOTHING };
  if (row <= self->opened + count_opened (self))
    return (Place){ self->opened, row - self->opened - 1 };
  return (Place){ row - count_opened (self), NOTHING };
}

static guint
get_run (OrrMeansTable *self, Place place)
{
  return place.point * self->means->design->n_replications + place.replication;
}

static const OrrResponse *
get_response (OrrMeansTable *self, guint column)
{
  return self->means->responses->pdata[g_array_index (self->columns, guint, column)];
}

static double
get_value (OrrMeansTable *self, Place place, guint column)
{
  const OrrReplication *run = orr_outcomes_get (self->means->outcomes, get_run (self, place));

  return run ? orr_replication_get_value (run, get_response (self, column)) : NAN;
}

static void
find_extremes (OrrMeansTable *self)
{
  double low = INFINITY, high = -INFINITY;

  for (guint i = 0; self->columns->len > 0 && i < count_opened (self); i++)
    {
      double value = get_value (self, (Place){ self->opened, i }, 0);

      self->lowest = value < low ? i : self->lowest;
      self->highest = value > high ? i : self->highest;
      low = fmin (low, value);
      high = fmax (high, value);
    }
  if (!(low < high))
    self->lowest = self->highest = NOTHING;
}

static void
refresh (OrrMeansTable *self)
{
  double page = MAX (floor (gtk_widget_get_height (self->canvas) / (double) ROW_HEIGHT) - 1, 1);

  find_extremes (self);
  gtk_adjustment_configure (self->scroll, gtk_adjustment_get_value (self->scroll), 0, count_rows (self), 1,
                            page, page);
  gtk_widget_queue_draw (self->canvas);
}

static char *
describe_name (OrrMeansTable *self, Place place)
{
  const OrrDesign *design = self->means->design;
  GString *text = g_string_new (design->factors->len == 0 && place.replication == NOTHING ? _("Mean") : "");

  if (place.replication != NOTHING)
    g_string_printf (text, "#%u%s", place.replication + 1,
                     place.replication == self->lowest ? _(", lowest")
                                                       : place.replication == self->highest
                     ? _(", highest")
                     : "");
  for (guint i = 0; i < design->factors->len && place.replication == NOTHING; i++)
    g_string_append_printf (text, "%s%s", i ? ",  " : "", orr_design_get_value (design, place.point, i));
  return g_string_free (text, FALSE);
}

static char *
describe_runs (OrrMeansTable *self, Place place)
{
  guint n_sound = self->means->n_sound[place.point], n_failed = self->means->n_failed[place.point];

  if (place.replication != NOTHING)
    return g_strdup_printf ("%" G_GINT64_FORMAT,
                            orr_design_get_seed (self->means->design, get_run (self, place)));
  if (n_failed > 0)
    return g_strdup_printf (_("%u, and %u failed"), n_sound, n_failed);
  return n_sound < self->means->design->n_replications
      ? g_strdup_printf (_("%u of %u"), n_sound, self->means->design->n_replications)
      : g_strdup_printf ("%u", n_sound);
}

static char *
describe_cell (OrrMeansTable *self, Place place, guint column)
{
  double value = place.replication == NOTHING ? NAN : get_value (self, place, column);
  char *text =
      place.replication == NOTHING
          ? orr_estimate_describe (
                orr_means_get (self->means, place.point, g_array_index (self->columns, guint, column)), "")
          : NULL;

  return text ? text : g_strdup (isnan (value) ? "–" : orr_number_format_rounded (value, 6).text);
}

static const char *
get_failure (OrrMeansTable *self, Place place)
{
  const OrrReplication *run =
      place.replication == NOTHING ? NULL : orr_outcomes_get (self->means->outcomes, get_run (self, place));

  return run ? run->failure : NULL;
}

/* The name is column 0, the responses follow, and the runs come last. */
static void
write_cell (const Pen *pen, const char *text, OrrColor color, guint column, double top)
{
  double left = ARROW_WIDTH + (column > 0 ? pen->name_width + (column - 1) * pen->column_width : 0);
  double width = column == 0 ? pen->name_width : column > pen->n_columns ? RUNS_WIDTH : pen->column_width;

  orr_snapshot_write (pen->snapshot, pen->layout, text, color, left, top + ROW_HEIGHT / 2.0, width - GAP);
}

static void
draw_head (OrrMeansTable *self, const Pen *pen)
{
  const OrrDesign *design = self->means->design;
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < design->factors->len; i++)
    g_string_append_printf (names, "%s%s", i ? ",  " : "", orr_design_get_factor (design, i)->name);
  write_cell (pen, names->str, pen->faint, 0, 0);
  for (guint i = 0; i < pen->n_columns; i++)
    {
      const OrrResponse *response = get_response (self, i);
      g_autofree char *title =
          *response->unit ? g_strdup_printf ("%s (%s)", response->name, response->unit) : NULL;

      write_cell (pen, title ? title : response->name, i == 0 ? pen->accent : pen->faint, i + 1, 0);
    }
  write_cell (pen,
              self->opened == NOTHING ? _("Runs") : _("Runs or seed"), pen->faint, pen->n_columns + 1, 0);
  orr_snapshot_fill (pen->snapshot, (pen->ink & ~0xffu) | 0x28, 0, ROW_HEIGHT - 1,
                     gtk_widget_get_width (self->canvas), 1);
}

static void
draw_row (OrrMeansTable *self, const Pen *pen, guint row, double top)
{
  Place place = get_place (self, row);
  g_autofree char *name = describe_name (self, place), *runs = describe_runs (self, place);
  const char *failure = get_failure (self, place);
  gboolean is_mean = place.replication == NOTHING;

  if (row == self->selected || !is_mean)
    orr_snapshot_fill (pen->snapshot,
                       row == self->selected ? (pen->accent & ~0xffu) | 0x30 : (pen->ink & ~0xffu) | 0x0a, 0,
                       top, gtk_widget_get_width (self->canvas), ROW_HEIGHT);
  if (is_mean)
    orr_snapshot_write (pen->snapshot, pen->layout, place.point == self->opened ? "▾" : "▸", pen->faint, GAP,
                        top + ROW_HEIGHT / 2.0, ARROW_WIDTH);
  write_cell (pen, name, is_mean ? pen->ink : pen->faint, 0, top);
  write_cell (pen, runs, failure || (is_mean && self->means->n_failed[place.point]) ? pen->error : pen->faint,
              pen->n_columns + 1, top);
  if (failure)
    orr_snapshot_write (pen->snapshot, pen->layout, failure, pen->error, ARROW_WIDTH + pen->name_width,
                        top + ROW_HEIGHT / 2.0, MAX (pen->n_columns * pen->column_width - GAP, 1));
  for (guint i = 0; i < pen->n_columns && !failure; i++)
    {
      g_autofree char *text = describe_cell (self, place, i);

      write_cell (pen, text, pen->ink, i + 1, top);
    }
}

static void
draw (OrrMeansTable *self, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = orr_canvas_make_layout (ORR_CANVAS (self->canvas));
  OrrColor ink = orr_widget_get_ink (self->canvas);
  Pen pen = { snapshot,
              layout,
              ink,
              (ink & ~0xffu) | 0x98,
              orr_widget_get_named_color (self->canvas, "accent_color"),
              orr_widget_get_named_color (self->canvas, "error_color") };
  double room = gtk_widget_get_width (self->canvas) - ARROW_WIDTH - RUNS_WIDTH;
  guint first = (guint) gtk_adjustment_get_value (self->scroll);

  if (!self->means)
    return;
  pen.name_width = MAX (MIN (90.0 * self->means->design->factors->len, room / 2), 100);
  pen.n_columns = MIN (self->columns->len, (guint) MAX ((room - pen.name_width) / MEAN_WIDTH, 1));
  pen.column_width = MAX ((room - pen.name_width) / MAX (pen.n_columns, 1), MEAN_WIDTH);
  draw_head (self, &pen);
  for (guint row = first;
       row < count_rows (self) && row - first < (guint) gtk_widget_get_height (self->canvas) / ROW_HEIGHT;
       row++)
    draw_row (self, &pen, row, (row - first + 1.0) * ROW_HEIGHT);
}

static void
select_row (OrrMeansTable *self, gint64 row)
{
  self->selected = (guint) CLAMP (row, 0, (gint64) count_rows (self) - 1);
  refresh (self);
  gtk_adjustment_clamp_page (self->scroll, self->selected, self->selected + 1);
}

static void
set_opened (OrrMeansTable *self, guint point, gboolean is_open)
{
  self->opened = is_open ? point : NOTHING;
  select_row (self, point);
  gtk_adjustment_clamp_page (self->scroll, point, point + count_opened (self) + 1);
}

void
orr_means_table_open (OrrMeansTable *self, guint point)
{
  set_opened (self, point, TRUE);
}

guint
orr_means_table_get_run (OrrMeansTable *self)
{
  Place place = get_place (self, self->selected);

  if (place.replication != NOTHING)
    return get_run (self, place);
  for (place.replication = 0; place.replication < self->means->design->n_replications; place.replication++)
    if (get_failure (self, place))
      return get_run (self, place);
  return get_run (self, (Place){ place.point, 0 });
}

static guint
find_row (OrrMeansTable *self, double y)
{
  guint row = (guint) gtk_adjustment_get_value (self->scroll) + (guint) (MAX (y, 0) / ROW_HEIGHT) - 1;

  return y >= ROW_HEIGHT && row < count_rows (self) ? row : NOTHING;
}

static void
on_pressed (OrrMeansTable *self, int count, double x, double y, GtkGesture *gesture)
{
  guint row = find_row (self, y);
  gboolean is_double = orr_click_is_double (gesture, x, y);
  Place place = row == NOTHING ? (Place){ 0 } : get_place (self, row);

  gtk_widget_grab_focus (self->canvas);
  if (row == NOTHING)
    return;
  if (x < ARROW_WIDTH && place.replication == NOTHING)
    set_opened (self, place.point, place.point != self->opened);
  else if (is_double)
    g_signal_emit (self, activated_signal, 0, orr_means_table_get_run (self));
  else
    select_row (self, row);
}

static gboolean
on_key (OrrMeansTable *self, guint key, guint code, GdkModifierType modifiers)
{
  gint64 page = (gint64) gtk_adjustment_get_page_size (self->scroll), row = self->selected;

  if (!self->means || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return FALSE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    select_row (self, key == GDK_KEY_Up ? row - 1 : row + 1);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    select_row (self, key == GDK_KEY_Page_Up ? row - page : row + page);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    set_opened (self, get_place (self, self->selected).point, key == GDK_KEY_Right);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    g_signal_emit (self, activated_signal, 0, orr_means_table_get_run (self));
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_scroll (OrrMeansTable *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  orr_scroll_move_rows (controller, dy, self->scroll, 3);
  return TRUE;
}

static gboolean
on_tooltip (OrrMeansTable *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint row = find_row (self, y);
  const char *failure = row == NOTHING ? NULL : get_failure (self, get_place (self, row));

  gtk_tooltip_set_text (tooltip, failure);
  return failure != NULL;
}

void
orr_means_table_show (OrrMeansTable *self, const OrrMeans *means, guint response)
{
  if (means && !self->means)
    self->opened = means->n_points == 1 ? 0 : NOTHING;
  if (!means || self->opened >= means->n_points)
    self->opened = NOTHING;
  self->means = means;
  self->selected = self->selected < count_rows (self) ? self->selected : 0;
  g_array_set_size (self->columns, 0);
  if (means && response < means->responses->len)
    g_array_append_val (self->columns, response);
  for (guint i = 0; means && i < means->responses->len; i++)
    if (i != response && orr_response_get_group (means->responses->pdata[i]) != ORR_RESPONSE_STATISTIC)
      g_array_append_val (self->columns, i);
  refresh (self);
}

/* "means-row:N" and "means-arrow:N" */
static gboolean
locate (gpointer widget, const char *name, double *x, double *y)
{
  OrrMeansTable *self = widget;
  gboolean is_arrow = g_str_has_prefix (name, "means-arrow:");

  if (!is_arrow && !g_str_has_prefix (name, "means-row:"))
    return FALSE;
  *x = is_arrow ? ARROW_WIDTH / 2 : ARROW_WIDTH * 3;
  *y = (g_ascii_strtod (strchr (name, ':') + 1, NULL) - floor (gtk_adjustment_get_value (self->scroll)) +
        1.5) *
       ROW_HEIGHT;
  return TRUE;
}

/* "means": each row's name, runs and first figure */
static char *
answer (gpointer widget, const char *question)
{
  OrrMeansTable *self = widget;
  GString *out = g_str_equal (question, "means") ? g_string_new ("[") : NULL;

  for (guint row = 0; out && self->columns->len > 0 && row < count_rows (self); row++)
    {
      Place place = get_place (self, row);
      g_autofree char *name = describe_name (self, place), *runs = describe_runs (self, place);
      g_autofree char *figure = describe_cell (self, place, 0);

      orr_text_append_json (g_string_append (out, row ? ",[" : "["), name);
      orr_text_append_json (g_string_append_c (out, ','), runs);
      orr_text_append_json (g_string_append_c (out, ','), figure);
      g_string_append_c (out, ']');
    }
  return out ? g_string_free (g_string_append_c (out, ']'), FALSE) : NULL;
}

static void
orr_means_table_finalize (GObject *object)
{
  g_array_unref (ORR_MEANS_TABLE (object)->columns);
  G_OBJECT_CLASS (orr_means_table_parent_class)->finalize (object);
}

static void
orr_means_table_class_init (OrrMeansTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_means_table_finalize;
  activated_signal = g_signal_new ("activated", ORR_TYPE_MEANS_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
listen (OrrMeansTable *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (self->canvas, controller);
}

static void
orr_means_table_init (OrrMeansTable *self)
{
  static const OrrProbe probe = { locate, answer };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->columns = g_array_new (FALSE, FALSE, sizeof (guint));
  self->opened = NOTHING;
  self->scroll = gtk_adjustment_new (0, 0, 0, 1, 1, 1);
  self->canvas = g_object_new (ORR_TYPE_CANVAS, "hexpand", TRUE, "has-tooltip", TRUE, "overflow",
                               GTK_OVERFLOW_HIDDEN, "height-request", 3 * ROW_HEIGHT, NULL);
  orr_set_accessible_name (self->canvas, _("Means and replications"));
  orr_menus_claim_keys (self->canvas, "Up Down Left Right Page_Up Page_Down Return");
  gtk_box_append (GTK_BOX (box), self->canvas);
  gtk_box_append (GTK_BOX (box), gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->scroll));
  adw_bin_set_child (ADW_BIN (self), box);
  g_signal_connect_swapped (self->canvas, "draw", G_CALLBACK (draw), self);
  g_signal_connect_swapped (self->canvas, "resized", G_CALLBACK (refresh), self);
  g_signal_connect_swapped (self->canvas, "query-tooltip", G_CALLBACK (on_tooltip), self);
  g_signal_connect_object (self->scroll, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self->canvas,
                           G_CONNECT_SWAPPED);
  listen (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  listen (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
          G_CALLBACK (on_scroll));
  orr_probe_offer (self, &probe);
}
