#include "project/orr-export-form-private.h"

#include "base/orr-error.h"
#include "base/orr-quantity.h"
#include "formats/video/orr-video.h"
#include "project/orr-film.h"
#include "render/orr-offscreen.h"

#include <glib/gi18n-lib.h>

/* From a form's answers to an order. */

typedef struct
{
  const OrrExportForm *form;
  OrrExportOptions options; /* borrows from the form */
  OrrTime at;
  OrrAsk ask; /* that was read last */
} Reader;

#define refuse(error, ...) orr_fail (error, ORR_ERROR_INVALID, NULL, 0, __VA_ARGS__)

/* NULL unless it is asked. */
static const OrrAnswer *
take (Reader *self, OrrAsk ask)
{
  self->ask = ask;
  return orr_export_form_asks (self->form, ask) ? &self->form->answers[ask] : NULL;
}

static gboolean
is_on (Reader *self, OrrAsk ask)
{
  const OrrAnswer *answer = take (self, ask);

  return answer && answer->number;
}

static gboolean
read_time (Reader *self, OrrAsk ask, OrrTime *time, GError **error)
{
  const OrrAnswer *answer = take (self, ask);
  OrrTime end = self->form->trace->end;

  if (!answer)
    return TRUE;
  if (!orr_time_parse (answer->text, time, NULL))
    return refuse (error, "%s", _("Type a time, such as 90s, 1:30 or 250ms"));
  if (*time == ORR_TIME_END && self->form->can_run && end == 0)
    return refuse (error, "%s", _("The models have not run yet, so type a time"));
  if (*time == ORR_TIME_END)
    *time = end;
  return *time <= end || self->form->can_run ||
         refuse (error, _("It all ends at %s"), orr_time_format (end).text);
}

static gboolean
read_times (Reader *self, GError **error)
{
  OrrExportOptions *options = &self->options;

  options->limited = orr_export_form_asks (self->form, ORR_ASK_UNTIL);
  return read_time (self, ORR_ASK_AT, &self->at, error) &&
         read_time (self, ORR_ASK_FROM, &options->from, error) &&
         read_time (self, ORR_ASK_UNTIL, &options->until, error) &&
         (options->from <= options->until || refuse (error, "%s", _("The range ends before it starts")));
}

static gboolean
read_pixels (Reader *self, GError **error)
{
  const OrrAnswer *answer = take (self, ORR_ASK_PIXELS);
  guint32 most = self->options.limited ? ORR_MAX_VIDEO_SIZE : ORR_MAX_PICTURE_SIZE;
  g_auto (GStrv) sides = g_regex_split_simple ("\\s*[xX×*, ]\\s*", answer->text, 0, 0);
  guint32 width, height;

  if (g_strv_length (sides) != 2 || !orr_count_parse (orr_span (sides[0]), &width) ||
      !orr_count_parse (orr_span (sides[1]), &height) || MIN (width, height) < 1)
    return refuse (error, "%s", _("Type a width and a height, such as 1600x900"));
  self->options.width = (int) width;
  self->options.height = (int) height;
  return MAX (width, height) <= most || refuse (error, _("At most %u pixels each way"), most);
}

static gboolean
read_size (Reader *self, GError **error)
{
  const OrrAnswer *answer = take (self, ORR_ASK_SIZE);
  const OrrExportOptions *view = &self->form->context.view->options;

  if (!answer)
    return TRUE;
  if (answer->number == ORR_OTHER_SIZE)
    return read_pixels (self, error);
  self->options.width = answer->number ? orr_usual_sizes[answer->number - 1][0] : view->width;
  self->options.height = answer->number ? orr_usual_sizes[answer->number - 1][1] : view->height;
  self->options.scale = answer->number ? 0 : view->scale;
  return TRUE;
}

/* Empty text leaves *@out alone. */
static gboolean
read_amount (Reader *self, OrrAsk ask, const char *unit, double most, double *out)
{
  const OrrAnswer *answer = take (self, ask);
  OrrAdjustment amount;

  if (!answer || orr_span_is_empty (orr_span_trim (orr_span (answer->text))))
    return TRUE;
  if (!orr_quantity_parse (answer->text, unit, &amount, NULL) || amount.factor != 0)
    return FALSE;
  *out = amount.offset;
  return *out > 0 && *out <= most;
}

static gboolean
read_pace (Reader *self, GError **error)
{
  OrrExportOptions *options = &self->options;

  if (!read_amount (self, ORR_ASK_TOLERANCE, "m", G_MAXDOUBLE, &options->tolerance))
    return refuse (error, "%s", _("Type a length above 0, such as 1 mm"));
  if (!read_amount (self, ORR_ASK_FPS, NULL, ORR_EXPORT_MAX_FPS, &options->fps))
    return refuse (error, _("Type a number above 0 and up to %d"), ORR_EXPORT_MAX_FPS);
  if (!read_amount (self, ORR_ASK_SPEED, NULL, G_MAXDOUBLE, &options->speed))
    return refuse (error, "%s", _("Type a number above 0, such as 0.5 or 60"));
  if (orr_export_form_asks (self->form, ORR_ASK_FPS) &&
      orr_film_plan (self->form->trace, options).n_frames > ORR_MAX_FILM_FRAMES)
    return refuse (error, _("That makes over %'d frames. Choose a higher speed or a shorter range."),
                             ORR_MAX_FILM_FRAMES);
  options->unstamped = !is_on (self, ORR_ASK_STAMP);
  return TRUE;
}

static void
read_camera (Reader *self)
{
  const OrrExportContext *context = &self->form->context;
  const OrrAnswer *answer = take (self, ORR_ASK_CAMERA);
  gboolean has_shape_of_view = self->options.scale > 0;

  if (answer && answer->number >= ORR_THROUGH_SAVED)
    self->options.saved_camera =
        g_array_index (self->form->cameras, OrrId, answer->number - ORR_THROUGH_SAVED);
  else if (answer && answer->number == ORR_THROUGH_WHOLE)
    return;
  else if (context->tied_camera &&
           (self->options.limited || (self->at >= 0 && self->at != self->form->playhead)))
    self->options.saved_camera = context->tied_camera;
  else if (!context->is_framing || has_shape_of_view)
    self->options.camera = context->view->options.camera;
}

static void
read_overlays (Reader *self)
{
  const OrrExportOptions *view = &self->form->context.view->options;

  if (!is_on (self, ORR_ASK_OVERLAYS))
    return;
  self->options.culling = view->culling;
  self->options.shown = view->shown;
  self->options.culling_camera = view->culling_camera;
  self->options.culling_view = view->culling_view;
  self->options.measured = view->measured;
  self->options.tree = view->tree;
  self->options.tree_level = view->tree_level;
}

static void
read_subject (Reader *self)
{
  const OrrChart *chart = orr_export_form_get_chart (self->form);

  if (self->form->format->takes & ORR_EXPORT_OF)
    self->options.diagram = chart ? chart->kind : ORR_CHART_MACHINE;
  self->options.of = chart ? chart->of : NULL;
  self->options.filter = self->form->answers[ORR_ASK_FILTER].text;
  self->options.bookkeeping = is_on (self, ORR_ASK_BOOKKEEPING);
}

OrrExportOrder *
orr_export_form_read (const OrrExportForm *self, OrrAsk *culprit, GError **error)
{
  Reader reader = { self, { .format = self->format->extension }, .at = -1 };
  OrrExportOrder *order;
  OrrTime last;

  if (!read_times (&reader, error) || !read_size (&reader, error) || !read_pace (&reader, error))
    {
      *culprit = reader.ask;
      return NULL;
    }
  read_camera (&reader);
  read_overlays (&reader);
  read_subject (&reader);
  last = reader.options.limited ? reader.options.until : reader.at;
  order = orr_export_order_new (&reader.options);
  order->at = reader.at;
  order->dark = (gboolean) self->answers[ORR_ASK_DARK].number;
  if (self->can_run && (last > self->trace->end || (reader.options.limited && !self->trace->run)))
    order->run_until = last;
  return order;
}

G_GNUC_PRINTF (2, 3)
static void
add_part (GString *text, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_string_append_vprintf (g_string_append (text, text->len > 0 ? " · " : ""), format, args);
  va_end (args);
}

static void
summarize_film (const OrrExportForm *self, const OrrExportOptions *options, GString *text)
{
  OrrFilm film = orr_film_plan (self->trace, options);
  gulong count = film.n_frames;
  double length = fmin ((double) count / film.fps * ORR_SECOND, (double) ORR_TIME_MAX);

  add_part (text,
            orr_export_format_is_video (self->format)
                ? g_dngettext (GETTEXT_PACKAGE, "%'lu frame", "%'lu frames", count)
                : g_dngettext (GETTEXT_PACKAGE, "%'lu file", "%'lu numbered files", count),
            count);
  add_part (text, _("plays for %s at %s×"), orr_time_format_length ((OrrTime) length).text,
                     orr_number_format_rounded (film.speed, 4).text);
}

char *
orr_export_form_summarize (const OrrExportForm *self, const OrrExportOrder *order)
{
  const OrrExportOptions *options = &order->options;
  GString *text = g_string_new (NULL);

  if (options->width > 0)
    add_part (text, "%d × %d", options->width, options->height);
  if (options->limited && (self->format->takes & ORR_EXPORT_FILM))
    summarize_film (self, options, text);
  else if (options->limited)
    add_part (text, _("%s of simulated time"), orr_time_format_length (options->until - options->from).text);
  if (order->run_until >= 0)
    add_part (text, "%s", _("runs the models first"));
  return g_string_free (text, FALSE);
}

guint64
orr_export_form_count_frames (const OrrExportForm *self, const OrrExportOrder *order)
{
  return orr_film_plan (self->trace, &order->options).n_frames;
}

char *
orr_export_form_dup_suffix (const OrrExportForm *self)
{
  static const char *const kinds[] = { [ORR_CHART_ANY] = "",
                                       [ORR_CHART_MACHINE] = "",
                                       [ORR_CHART_COUPLINGS] = "-couplings",
                                       [ORR_CHART_SEQUENCE] = "-sequence" };
  const OrrChart *chart = orr_export_form_get_chart (self);
  const char *slash = chart && chart->of ? strrchr (chart->of, '/') : NULL;
  const char *model = slash ? slash + 1 : chart && chart->of ? chart->of : "";

  /* None of these should be offered the name of a file that the document is made of. */
  const char *role = chart                                              ? kinds[chart->kind]
                     : self->format->takes & ORR_EXPORT_FILTER          ? "-events"
                     : g_str_equal (self->format->extension, ".orrery") ? "-copy"
                                                                        : "";

  return g_strconcat (*model ? "-" : "", model, role, self->format->extension, NULL);
}
