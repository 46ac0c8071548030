#include "orr-event-table.h"

#include "orr-canvas.h"
#include "orr-compat.h"
#include "orr-event-menu.h"
#include "orr-menus.h"
#include "orr-probe.h"
#include "trace/orr-event-filter.h"
#include "trace/orr-event-text.h"

#include <glib/gi18n.h>

#define ROW_HEIGHT 21
#define PADDING 12
#define RUN_COLUMN_EXTRA 28 /* a run's times are finer, and its kinds are words */
#define CHUNKS_PER_SLICE 12

struct _OrrEventTable
{
  AdwBin parent_instance;
  GtkWidget *canvas, *query, *count;
  GtkAdjustment *rows;

  OrrSession *session;
  OrrTrace *trace;
  OrrEventFilter *filter;
  gboolean bookkeeping;
  guint count_source;
  gboolean clicked; /* the playhead's last move came from here, so the rows must not jump */
};

G_DEFINE_FINAL_TYPE (OrrEventTable, orr_event_table, ADW_TYPE_BIN)

/* Each column takes its width, and its share of what is left. */
static const struct
{
  const char *title;
  double width, share;
} columns[ORR_N_FIELDS] = {
  { N_("Time"), 136, 0 },      { N_("Kind"), 48, 0 },   { N_("Sender"), 0, 0.22 },
                                                            { N_("Receiver"), 0, 0.22 }, { N_("Port"), 0, 0.18 }, { N_("Value"), 0, 0.38 },
                                                             };

/* How many of the listed events have happened. */
static OrrRow
count_past (OrrEventTable *self)
{
  return orr_event_filter_rank (
      self->filter,
      MIN (orr_project_get_playhead (orr_session_get_project (self->session)).row, self->trace->n_rows));
}

static void
draw_cell (GtkSnapshot *snapshot, PangoLayout *layout, const char *text, OrrColor color, double x, double y,
           double width)
{
  orr_snapshot_write (snapshot, layout, text, color, x, y + ROW_HEIGHT / 2.0, width - PADDING);
}

/* The titles, for a @row of ORR_NONE. */
static void
draw_row (OrrEventTable *self, GtkSnapshot *snapshot, PangoLayout *layout, OrrRow row, OrrColor color,
          double y)
{
  g_autoptr (GString) text = g_string_new (NULL);
  double more = self->trace->run ? RUN_COLUMN_EXTRA : 0;
  double spare =
      gtk_widget_get_width (self->canvas) - PADDING - columns[0].width - columns[1].width - 2 * more;
  double x = PADDING;

  for (OrrEventField field = 0; field < ORR_N_FIELDS; field++)
    {
      double width = columns[field].share > 0 ? columns[field].share * spare : columns[field].width + more;

      g_string_assign (text, row == ORR_NONE ? _(columns[field].title) : "");
      if (row != ORR_NONE && field == ORR_FIELD_KIND && self->trace->run)
        g_string_assign (
            text,
            orr_event_kind_get_word (
                orr_trace_get_channel (self->trace, orr_trace_get_row_channel (self->trace, row))->kind));
      else if (row != ORR_NONE)
        orr_event_append_field (text, self->trace, row, field);
      draw_cell (snapshot, layout, g_strdelimit (text->str, "\n", ' '), color, x, y, width);
      x += width;
    }
}

static void
on_draw (OrrEventTable *self, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout = orr_canvas_make_layout (ORR_CANVAS (self->canvas));
  OrrColor ink = orr_widget_get_ink (self->canvas);
  OrrRow position = (OrrRow) round (gtk_adjustment_get_value (self->rows));
  double width = gtk_widget_get_width (self->canvas);
  OrrRow past;

  if (!self->filter)
    return;
  past = count_past (self);
  draw_row (self, snapshot, layout, ORR_NONE, orr_color_with_alpha (ink, 0.6), 0);
  orr_snapshot_fill (snapshot, orr_color_with_alpha (ink, 0.12), 0, ROW_HEIGHT - 1, width, 1);
  for (int y = ROW_HEIGHT;
       y < gtk_widget_get_height (self->canvas) && position < orr_event_filter_get_length (self->filter);
       y += ROW_HEIGHT, position++)
    {
      if (position + 1 == past)
        orr_snapshot_fill (
            snapshot, orr_color_with_alpha (orr_widget_get_named_color (self->canvas, "accent_color"), 0.22),
            0, y, width, ROW_HEIGHT);
      draw_row (self, snapshot, layout, orr_event_filter_get_row (self->filter, position),
                position < past ? ink : orr_color_with_alpha (ink, 0.55), y);
    }
  if (orr_event_filter_get_length (self->filter) == 0 && !self->count_source)
    draw_cell (snapshot, layout,
               *orr_event_table_get_query (self)
               ? _("No event matches. Try fewer words.")
               : self->trace->n_rows == 0 &&
                     !orr_project_get_replay (orr_session_get_project (self->session))->dialect
               ? _("Nothing has happened yet.")
               : _("This run has no inputs or outputs."), orr_color_with_alpha (ink, 0.6), PADDING,
                    1.5 * ROW_HEIGHT, width);
}

static void
redraw (OrrEventTable *self)
{
  if (self->canvas)
    gtk_widget_queue_draw (self->canvas);
}

static void
follow_playhead (OrrEventTable *self)
{
  double current = (double) count_past (self) - 1;

  if (self->clicked)
    gtk_adjustment_clamp_page (self->rows, current, current + 1);
  else
    gtk_adjustment_set_value (self->rows,
                              current - floor ((gtk_adjustment_get_page_size (self->rows) - 1) / 2));
  self->clicked = FALSE;
  redraw (self);
}

static void
on_resized (OrrEventTable *self)
{
  double page = MAX (1, floor ((double) gtk_widget_get_height (self->canvas) / ROW_HEIGHT) - 1);

  if (!self->trace || !self->filter)
    return;
  gtk_adjustment_configure (self->rows, gtk_adjustment_get_value (self->rows), 0,
                            MAX (orr_event_filter_get_length (self->filter), page), 1, page, page);
  follow_playhead (self);
}

static gboolean
count_matches (gpointer data)
{
  OrrEventTable *self = data;
  gboolean done = orr_event_filter_count (self->filter, CHUNKS_PER_SLICE);
  OrrRow length = orr_event_filter_get_length (self->filter);
  g_autofree char *text =
      g_strdup_printf (done ? ngettext ("%'u event", "%'u events", length) : _("%'u so far…"), length);

  if (done)
    self->count_source = 0;
  orr_update_label (self->count, text);
  on_resized (self);
  return !done;
}

static void
refilter (OrrEventTable *self)
{
  OrrProject *project = self->session ? orr_session_get_project (self->session) : NULL;

  g_clear_handle_id (&self->count_source, g_source_remove);
  g_clear_pointer (&self->filter, orr_event_filter_free);
  g_clear_pointer (&self->trace, orr_trace_unref);
  if (!project)
    return;
  self->trace = orr_trace_ref (orr_project_get_replay (project)->trace);
  self->bookkeeping = orr_session_get_player (self->session)->bookkeeping;
  self->filter = orr_event_filter_new (self->trace, orr_event_table_get_query (self), self->bookkeeping);
  if (count_matches (self))
    self->count_source = g_idle_add (count_matches, self);
}

/* A hidden table waits until it is shown. */
static void
follow_run (OrrEventTable *self)
{
  OrrTrace *trace =
      self->filter ? orr_project_get_replay (orr_session_get_project (self->session))->trace : NULL;

  if (trace && trace != self->trace && orr_event_filter_extend (self->filter, trace))
    {
      orr_trace_unref (self->trace);
      self->trace = orr_trace_ref (trace);
      g_clear_handle_id (&self->count_source, g_source_remove);
      if (count_matches (self))
        self->count_source = g_idle_add (count_matches, self);
    }
  else if (trace != self->trace)
    refilter (self);
  on_resized (self);
}

static void
go_to (OrrEventTable *self, double position)
{
  OrrRow length = orr_event_filter_get_length (self->filter);

  if (length == 0)
    return;
  self->clicked = TRUE;
  orr_session_seek_row (
      self->session, orr_event_filter_get_row (self->filter, (OrrRow) CLAMP (position, 0, length - 1)) + 1);
}

/* The top of the line of the event at @position of the list. */
static double
get_y (OrrEventTable *self, double position)
{
  return (position - round (gtk_adjustment_get_value (self->rows)) + 1) * ROW_HEIGHT;
}

/* For the event that is lit, which is the last listed one before the playhead. */
static void
pop_up_menu (OrrEventTable *self, double x, double y)
{
  g_autoptr (GMenu) menu = NULL;

  if (count_past (self) == 0)
    return;
  go_to (self, count_past (self) - 1.0);
  orr_session_flush (self->session);
  menu = orr_event_menu_new (self->session);
  ORR_MENU_APPEND_SECTION (menu, _("Why?"), "win.why-event");
  orr_menus_pop_up (self->canvas, G_MENU_MODEL (menu), x, y < 0 ? get_y (self, count_past (self) - 0.5) : y);
}

static void
on_pressed (OrrEventTable *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  double position = round (gtk_adjustment_get_value (self->rows)) + floor (y / ROW_HEIGHT) - 1;

  gtk_widget_grab_focus (self->canvas);
  if (y < ROW_HEIGHT || !self->filter)
    return;
  go_to (self, position);
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY &&
      position < orr_event_filter_get_length (self->filter))
    pop_up_menu (self, x, y);
}

static gboolean
on_key (OrrEventTable *self, guint key, guint code, GdkModifierType modifiers)
{
  double page = gtk_adjustment_get_page_size (self->rows);
  double step = key == GDK_KEY_Down        ? 1
                : key == GDK_KEY_Up        ? -1
                : key == GDK_KEY_Page_Down ? page
                : key == GDK_KEY_Page_Up   ? -page
                                           : 0;
  gboolean wants_menu = key == GDK_KEY_Menu || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ||
                        (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK));

  if (!self->filter)
    return FALSE;
  if (wants_menu)
    pop_up_menu (self, gtk_widget_get_width (self->canvas) / 2.0, -1);
  else if (step != 0)
    go_to (self, count_past (self) + step - 1);
  return wants_menu || step != 0;
}

static gboolean
on_scroll (OrrEventTable *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  orr_scroll_move_rows (controller, dy, self->rows, 2);
  return TRUE;
}

static void
leave_query (OrrEventTable *self)
{
  gtk_widget_grab_focus (self->canvas);
}

static void
on_session_changed (OrrEventTable *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    gtk_editable_set_text (GTK_EDITABLE (self->query), "");
  if ((what & ORR_CHANGED_REPLAY) || self->bookkeeping != orr_session_get_player (self->session)->bookkeeping)
    refilter (self);
  else if ((what & ORR_CHANGED_GREW) && gtk_widget_get_mapped (self->canvas))
    follow_run (self);
  else if ((what & ORR_CHANGED_PLAYHEAD) && gtk_widget_get_mapped (self->canvas))
    follow_playhead (self);
}

const char *
orr_event_table_get_query (OrrEventTable *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->query));
}

void
orr_event_table_edit_query (OrrEventTable *self)
{
  gtk_widget_grab_focus (self->query);
}

void
orr_event_table_set_session (OrrEventTable *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static void
orr_event_table_dispose (GObject *object)
{
  OrrEventTable *self = ORR_EVENT_TABLE (object);

  g_clear_object (&self->session);
  refilter (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_EVENT_TABLE);
  G_OBJECT_CLASS (orr_event_table_parent_class)->dispose (object);
}

static void
orr_event_table_class_init (OrrEventTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ORR_TYPE_CANVAS);
  G_OBJECT_CLASS (klass)->dispose = orr_event_table_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-event-table.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrEventTable, canvas);
  gtk_widget_class_bind_template_child (widget_class, OrrEventTable, query);
  gtk_widget_class_bind_template_child (widget_class, OrrEventTable, count);
  gtk_widget_class_bind_template_child (widget_class, OrrEventTable, rows);
  gtk_widget_class_bind_template_callback (widget_class, redraw);
  gtk_widget_class_bind_template_callback (widget_class, refilter);
  gtk_widget_class_bind_template_callback (widget_class, follow_run);
  gtk_widget_class_bind_template_callback (widget_class, leave_query);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
}

/* "event:N" is the Nth of the list, from 0. */
static gboolean
locate (gpointer canvas, const char *name, double *x, double *y)
{
  guint32 position;

  if (!g_str_has_prefix (name, "event:") || !orr_count_parse (orr_span (name + strlen ("event:")), &position))
    return FALSE;
  *x = gtk_widget_get_width (canvas) / 2.0;
  *y = get_y (ORR_EVENT_TABLE (gtk_widget_get_ancestor (canvas, ORR_TYPE_EVENT_TABLE)), position + 0.5);
  return TRUE;
}

static void
orr_event_table_init (OrrEventTable *self)
{
  static const OrrProbe probe = { locate };

  gtk_widget_init_template (GTK_WIDGET (self));
  orr_probe_offer (self->canvas, &probe);
}
