#include "orr-sequence-view.h"

#include "base/orr-text.h"
#include "diagram/orr-sequence-paint.h"
#include "orr-canvas.h"
#include "orr-compat.h"
#include "orr-graph-theme.h"
#include "orr-probe.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define NARROWEST_PITCH 96

struct _OrrSequenceView
{
  AdwBin parent_instance;
  GtkWidget *canvas;
  GtkCheckButton *narrow;

  OrrSession *session;
  OrrRow top; /* the row of the first line while the user has scrolled or clicked; else ORR_NONE */
  OrrRow clicked_row;
  double notches;
};

G_DEFINE_FINAL_TYPE (OrrSequenceView, orr_sequence_view, ADW_TYPE_BIN)

static OrrProject *
get_project (OrrSequenceView *self)
{
  return self->session ? orr_session_get_project (self->session) : NULL;
}

static guint32
get_selected_model (OrrSequenceView *self)
{
  guint32 actor = orr_session_get_selected_actor (self->session);

  return actor != ORR_NONE ? orr_stage_get_actor (orr_project_get_stage (get_project (self)), actor)->model
                           : ORR_NONE;
}

static OrrSequenceQuery
get_query (OrrSequenceView *self)
{
  guint n_lines =
      (guint) MAX ((gtk_widget_get_height (self->canvas) - ORR_SEQUENCE_HEADER - 1) / ORR_SEQUENCE_LINE, 1);

  return (OrrSequenceQuery){
    .row = self->top != ORR_NONE ? self->top : orr_project_get_playhead (get_project (self)).row,
    .n_lines = n_lines,
    .n_after = self->top != ORR_NONE ? n_lines : n_lines / 3,
    .max_lifelines =
        (guint) MAX ((gtk_widget_get_width (self->canvas) - ORR_SEQUENCE_GUTTER) / NARROWEST_PITCH, 3),
    .focus = gtk_check_button_get_active (self->narrow) ? get_selected_model (self) : ORR_NONE,
  };
}

static OrrSequence *
make_sequence (OrrSequenceView *self)
{
  OrrSequenceQuery query = get_query (self);

  return orr_sequence_new (orr_project_get_stage (get_project (self)), &query);
}

static OrrSequenceSheet
get_sheet (OrrSequenceView *self, const OrrSequence *sequence)
{
  return (OrrSequenceSheet){ sequence, gtk_widget_get_width (self->canvas),
                             gtk_widget_get_height (self->canvas),
                             orr_project_get_playhead (get_project (self)).row, get_selected_model (self) };
}

static const char *
explain_emptiness (OrrSequenceView *self, const OrrSequence *sequence)
{
  if (orr_project_get_trace (get_project (self))->n_rows == 0)
    return _("Run the models, or attach a log, to see who says what to whom.");
  if (get_query (self).focus != ORR_NONE)
    return _("The selected model has no messages near the playhead.");
  return sequence->is_cut ? _("No messages pass between models near the playhead.")
                          : _("No messages pass between models.");
}

static void
draw_note (OrrSequenceView *self, GtkSnapshot *snapshot, const char *text)
{
  g_autoptr (PangoLayout) layout = orr_canvas_make_layout (ORR_CANVAS (self->canvas));
  GdkRGBA ink = orr_to_rgba (orr_color_with_alpha (orr_widget_get_ink (self->canvas), 0.6));

  pango_layout_set_text (layout, text, -1);
  pango_layout_set_width (layout, gtk_widget_get_width (self->canvas) * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (0, roundf ((float) gtk_widget_get_height (self->canvas) / 2 - 8)));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
}

static void
on_draw (OrrSequenceView *self, GtkSnapshot *snapshot)
{
  g_autoptr (OrrSequence) sequence = get_project (self) ? make_sequence (self) : NULL;
  g_autoptr (OrrPlotter) pen = NULL;
  OrrSequenceSheet sheet;
  cairo_t *cr;

  if (sequence && sequence->lines->len == 0)
    draw_note (self, snapshot, explain_emptiness (self, sequence));
  if (!sequence || sequence->lines->len == 0)
    return;
  sheet = get_sheet (self, sequence);
  cr = gtk_snapshot_append_cairo (snapshot,
                                  &GRAPHENE_RECT_INIT (0, 0, (float) sheet.width, (float) sheet.height));
  pen = orr_plotter_new (gtk_widget_create_pango_context (self->canvas));
  orr_graph_theme_apply (pen, self->canvas);
  orr_plotter_begin (pen, cr, 1);
  orr_sequence_paint (&sheet, pen);
  cairo_destroy (cr);
}

static void
follow_playhead (OrrSequenceView *self)
{
  self->top = self->clicked_row = ORR_NONE;
  gtk_widget_queue_draw (self->canvas);
}

static void
select_lifeline (OrrSequenceView *self, const OrrSequence *sequence, double x)
{
  OrrSequenceSheet sheet = get_sheet (self, sequence);
  const OrrStage *stage = orr_project_get_stage (get_project (self));
  double index = floor ((x - ORR_SEQUENCE_GUTTER) / orr_sequence_get_pitch (&sheet));
  guint32 model = index >= 0 && index < sequence->lifelines->len
                      ? g_array_index (sequence->lifelines, OrrLifeline, (guint) index).model
                      : ORR_NONE;

  if (model < stage->in.trace->models->len && stage->model_actors[model] != ORR_NONE)
    orr_session_select_actor (self->session, stage->model_actors[model]);
}

/* The lines stay where they are under the pointer. */
static void
on_pressed (OrrSequenceView *self, int n_presses, double x, double y)
{
  g_autoptr (OrrSequence) sequence = make_sequence (self);
  double index = floor ((y - ORR_SEQUENCE_HEADER) / ORR_SEQUENCE_LINE);

  gtk_widget_grab_focus (self->canvas);
  if (index < 0)
    select_lifeline (self, sequence, x);
  else if (index < sequence->lines->len)
    {
      self->top = orr_sequence_get_line (sequence, 0)->row;
      self->clicked_row = orr_sequence_get_line (sequence, (guint) index)->end;
      orr_session_seek_row (self->session, self->clicked_row);
    }
}

/* The line that is @count after (or before) the last to start before @row, as its first row and its end.
 * FALSE if there are none. */
static gboolean
find_line (OrrSequenceView *self, OrrRow row, int count, OrrRow *first, OrrRow *end)
{
  OrrSequenceQuery query = get_query (self);
  g_autoptr (OrrSequence) sequence = NULL;
  const OrrSequenceLine *line;

  query.row = row;
  query.n_after = (guint) ABS (count);
  query.n_lines = 2 * query.n_after + 1;
  sequence = orr_sequence_new (orr_project_get_stage (get_project (self)), &query);
  if (sequence->lines->len == 0)
    return FALSE;
  line = orr_sequence_get_line (
      sequence, (guint) CLAMP ((int) sequence->n_before - 1 + count, 0, (int) sequence->lines->len - 1));
  *first = line->row;
  *end = line->end;
  return TRUE;
}

static gboolean
on_scroll (OrrSequenceView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  g_autoptr (OrrSequence) sequence = make_sequence (self);
  double whole;
  OrrRow end;

  self->notches = modf (self->notches + 2 * orr_scroll_get_notches (controller, dy), &whole);
  if (sequence->lines->len > 0 && whole != 0)
    find_line (self, orr_sequence_get_line (sequence, 0)->row + 1, (int) CLAMP (whole, -100, 100), &self->top,
               &end);
  gtk_widget_queue_draw (self->canvas);
  return TRUE;
}

static gboolean
on_key (OrrSequenceView *self, guint key)
{
  int page = (int) get_query (self).n_lines;
  int count = key == GDK_KEY_Down        ? 1
              : key == GDK_KEY_Up        ? -1
              : key == GDK_KEY_Page_Down ? page
              : key == GDK_KEY_Page_Up   ? -page
                                         : 0;
  OrrRow first, end;

  if (count != 0 && find_line (self, orr_project_get_playhead (get_project (self)).row, count, &first, &end))
    orr_session_seek_row (self->session, end);
  return count != 0;
}

static void
on_session_changed (OrrSequenceView *self, OrrChanged what)
{
  if ((what & ORR_CHANGED_REPLAY) || ((what & ORR_CHANGED_PLAYHEAD) &&
                                      orr_project_get_playhead (get_project (self)).row != self->clicked_row))
    follow_playhead (self);
  gtk_widget_queue_draw (self->canvas);
}

void
orr_sequence_view_set_session (OrrSequenceView *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static OrrSequenceView *
get_view (gpointer canvas)
{
  return ORR_SEQUENCE_VIEW (gtk_widget_get_ancestor (canvas, ORR_TYPE_SEQUENCE_VIEW));
}

/* "line:N" is the Nth that shows, from 0. */
static gboolean
locate (gpointer canvas, const char *name, double *x, double *y)
{
  guint32 index;

  if (!g_str_has_prefix (name, "line:") || !orr_count_parse (orr_span (name + strlen ("line:")), &index))
    return FALSE;
  *x = ORR_SEQUENCE_GUTTER / 2.0;
  *y = orr_sequence_get_y (index + 0.5);
  return TRUE;
}

/* "sequence" gives each line as its time, sender and label. */
static char *
answer (gpointer canvas, const char *question)
{
  g_autoptr (OrrSequence) sequence =
      g_str_equal (question, "sequence") ? make_sequence (get_view (canvas)) : NULL;
  GString *out = sequence ? g_string_new ("[") : NULL;

  for (guint i = 0; sequence && i < sequence->lines->len; i++)
    {
      const OrrSequenceLine *line = orr_sequence_get_line (sequence, i);

      g_string_append_printf (out, "%s[\"%s\",", i > 0 ? "," : "", orr_time_format (line->time).text);
      orr_text_append_json (out, g_array_index (sequence->lifelines, OrrLifeline, line->sender).name);
      orr_text_append_json (g_string_append_c (out, ','), line->label ? line->label : "");
      g_string_append_c (out, ']');
    }
  return out ? g_string_free (g_string_append_c (out, ']'), FALSE) : NULL;
}

static void
orr_sequence_view_dispose (GObject *object)
{
  g_clear_object (&ORR_SEQUENCE_VIEW (object)->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), ORR_TYPE_SEQUENCE_VIEW);
  G_OBJECT_CLASS (orr_sequence_view_parent_class)->dispose (object);
}

static void
orr_sequence_view_class_init (OrrSequenceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ORR_TYPE_CANVAS);
  G_OBJECT_CLASS (klass)->dispose = orr_sequence_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-sequence-view.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrSequenceView, canvas);
  gtk_widget_class_bind_template_child (widget_class, OrrSequenceView, narrow);
  gtk_widget_class_bind_template_callback (widget_class, follow_playhead);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
}

static void
orr_sequence_view_init (OrrSequenceView *self)
{
  static const OrrProbe probe = { locate, answer };

  self->top = self->clicked_row = ORR_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  orr_probe_offer (self->canvas, &probe);
}
