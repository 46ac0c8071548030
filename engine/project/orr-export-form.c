#include "project/orr-export-form-private.h"
#include "project/orr-project-range.h"

#include "base/orr-sentence.h"
#include "formats/video/orr-video.h"
#include "project/orr-collisions.h"
#include "project/orr-project-run.h"

#include <glib/gi18n-lib.h>

#define GENERAL "export"

/* clang-format off */
const OrrAskInfo orr_asks[ORR_N_ASKS] = {
  [ORR_ASK_DIAGRAM] = { "diagram", ORR_ASK_FOR_CHOICE, FALSE, N_("Diagram"),
    N_("Which diagram to draw") },
  [ORR_ASK_MACHINE] = { "machine", ORR_ASK_FOR_CHOICE, FALSE, N_("Machines"),
    N_("Which machines to write") },
  [ORR_ASK_SPAN] = { "span", ORR_ASK_FOR_CHOICE, TRUE, N_("Time"),
    N_("The scene at one moment, or as it changes") },
  [ORR_ASK_AT] = { "at", ORR_ASK_FOR_TEXT, FALSE, N_("At"),
    N_("A time, such as 90s, 1:30 or end") },
  [ORR_ASK_FROM] = { "from", ORR_ASK_FOR_TEXT, FALSE, N_("From"),
    N_("A time, such as 90s or 1:30") },
  [ORR_ASK_UNTIL] = { "until", ORR_ASK_FOR_TEXT, FALSE, N_("Until"),
    N_("A time, such as 90s, 1:30 or end") },
  [ORR_ASK_CAMERA] = { "camera", ORR_ASK_FOR_CHOICE, FALSE, N_("Camera"),
    N_("Where the scene is seen from") },
  [ORR_ASK_SIZE] = { "size", ORR_ASK_FOR_CHOICE, TRUE, N_("Size"),
    N_("In pixels") },
  [ORR_ASK_PIXELS] = { "pixels", ORR_ASK_FOR_TEXT, TRUE, N_("Pixels"),
    N_("A width and a height, such as 1600x900") },
  [ORR_ASK_FPS] = { "fps", ORR_ASK_FOR_TEXT, TRUE, N_("Frame rate"),
    N_("Frames to a second of film"), "30" },
  [ORR_ASK_SPEED] = { "speed", ORR_ASK_FOR_TEXT, FALSE, N_("Speed"),
    N_("Simulated seconds to a second of playing"),
    N_("Automatic") },
  [ORR_ASK_TOLERANCE] = { "tolerance", ORR_ASK_FOR_TEXT, TRUE, N_("Tolerance"),
    N_("How far the animation may stray from the motion, such as 1 mm. A larger one makes a smaller file."),
    N_("Automatic") },
  [ORR_ASK_FILTER] = { "filter", ORR_ASK_FOR_TEXT, FALSE, N_("Filter"),
    N_("Words to look for, as in the event table"),
    N_("All events") },
  [ORR_ASK_BOOKKEEPING] = { "bookkeeping", ORR_ASK_FOR_SWITCH, FALSE, N_("Bookkeeping"),
    N_("Include the simulator’s own messages") },
  [ORR_ASK_STAMP] = { "stamp", ORR_ASK_FOR_SWITCH, TRUE, N_("Time stamp"),
    N_("Show the simulated time in a corner") },
  [ORR_ASK_OVERLAYS] = { "overlays", ORR_ASK_FOR_SWITCH, FALSE, N_("Overlays"),
    N_("Include the measurements, bounds and statistics that the view shows") },
  [ORR_ASK_DARK] = { "dark", ORR_ASK_FOR_SWITCH, FALSE, N_("Dark style"),
    N_("Use the colours of the dark style") },
};
/* clang-format on */

const int orr_usual_sizes[ORR_N_USUAL_SIZES][2] = { { 1280, 720 }, { 1920, 1080 }, { 3840, 2160 } };

/* Takes @title. */
static void
add_choice (OrrExportForm *self, OrrAsk ask, char *title)
{
  GPtrArray *choices = self->answers[ask].choices;

  g_ptr_array_insert (choices, (int) choices->len - 1, title);
}

static void
offer_cameras (OrrExportForm *self, const OrrNode *root)
{
  add_choice (self, ORR_ASK_CAMERA, g_strdup (_("As in the view")));
  add_choice (self, ORR_ASK_CAMERA, g_strdup (_("The whole scene")));
  for (guint i = 0; i < orr_node_count_children (root); i++)
    {
      const OrrNode *node = orr_node_get_child (root, i);

      if (node->type != &orr_camera_type)
        continue;
      add_choice (self, ORR_ASK_CAMERA, g_strdup (orr_node_get (node, "name")->text));
      g_array_append_val (self->cameras, node->id);
    }
}

static void
offer_sizes (OrrExportForm *self)
{
  add_choice (self, ORR_ASK_SIZE, g_strdup (_("Twice the view")));
  for (guint i = 0; i < ORR_N_USUAL_SIZES; i++)
    add_choice (self, ORR_ASK_SIZE,
                g_strdup_printf ("%d × %d", orr_usual_sizes[i][0], orr_usual_sizes[i][1]));
  add_choice (self, ORR_ASK_SIZE, g_strdup (_("Another size")));
}

static void
offer_charts (OrrExportForm *self, const OrrExportContext *context)
{
  guint chosen = orr_charts_choose (self->charts, context->diagram, context->selected);

  add_choice (self, ORR_ASK_MACHINE, g_strdup (_("All of them")));
  for (guint i = 0; i < self->charts->len; i++)
    {
      const OrrChart *chart = self->charts->pdata[i];

      add_choice (self, ORR_ASK_DIAGRAM, g_strdup (chart->title));
      if (chart->kind != ORR_CHART_MACHINE)
        continue;
      add_choice (self, ORR_ASK_MACHINE, g_strdup (chart->of));
      self->n_machines++;
    }
  self->answers[ORR_ASK_DIAGRAM].number = chosen == ORR_NONE ? 0 : chosen;
  if (context->diagram == ORR_CHART_MACHINE && chosen < self->n_machines)
    self->answers[ORR_ASK_MACHINE].number = chosen + 1;
}

static void
put_text (OrrExportForm *self, OrrAsk ask, const char *text)
{
  char *copy = g_strdup (text ? text : "");

  g_free (self->answers[ask].text);
  self->answers[ask].text = copy;
}

static void
offer_times (OrrExportForm *self, OrrProject *project)
{
  const OrrExportContext *context = &self->context;
  gboolean has_loop = context->until > context->from;
  OrrTime end = self->can_run && self->trace->end == 0 ? orr_project_get_horizon (project) : self->trace->end;

  add_choice (self, ORR_ASK_SPAN, g_strdup (_("One moment")));
  add_choice (self, ORR_ASK_SPAN, g_strdup (_("A range")));
  put_text (self, ORR_ASK_AT, orr_time_format (self->playhead).text);
  put_text (self, ORR_ASK_FROM, orr_time_format (has_loop ? context->from : self->trace->start).text);
  put_text (self, ORR_ASK_UNTIL, orr_time_format (has_loop ? context->until : end).text);
}

/* A log is played rather than replaced by a run, and a run that has ended goes no further. */
static gboolean
can_run_on (OrrProject *project)
{
  const OrrReplay *replay = orr_project_get_replay (project);

  return orr_project_can_run (project) &&
         (replay->trace->run ? replay->trace->run->ending.kind == ORR_ENDING_NONE : !replay->dialect);
}

static char *
explain_encoder (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *encoder = orr_video_find_encoder (&error);

  return encoder ? NULL : orr_sentence_from_message (error->message);
}

/* Formats that are asked the same share their answers, under the name of the first. */
static const char *
get_family (const OrrExportFormat *format)
{
  const OrrExportFormat *first = orr_export_formats;

  while (first->takes != format->takes)
    first++;
  return first->extension;
}

static const OrrExportFormat *
recall_format (const OrrExportForm *self, const char *group, const char *otherwise)
{
  g_autofree char *extension = g_key_file_get_string (self->memory, group, "format", NULL);
  const OrrExportFormat *format = extension ? orr_export_find_format (extension) : NULL;

  return format ? format : orr_export_find_format (otherwise);
}

OrrExportForm *
orr_export_form_new (OrrProject *project, const OrrExportContext *context, GKeyFile *memory)
{
  OrrExportForm *self = g_new (OrrExportForm, 1);
  const OrrExportFormat *last;

  *self = (OrrExportForm){ .memory = g_key_file_ref (memory),
                           .context = *context,
                           .cameras = g_array_new (FALSE, FALSE, sizeof (OrrId)),
                           .charts = orr_charts_list (project, context->selected),
                           .trace = orr_trace_ref (orr_project_get_replay (project)->trace),
                           .playhead = orr_project_get_playhead (project).time,
                           .can_run = can_run_on (project),
                           .is_stale = orr_project_is_run_stale (project),
                           .is_world = orr_project_plays_world (project),
                           .no_encoder = explain_encoder () };
  self->context.selected = NULL;
  orr_export_order_ref (context->view);
  for (OrrAsk ask = 0; ask < ORR_N_ASKS; ask++)
    {
      self->answers[ask] = (OrrAnswer){ g_strdup (""), 0, g_ptr_array_new_with_free_func (g_free) };
      g_ptr_array_add (self->answers[ask].choices, NULL);
    }
  offer_cameras (self, orr_document_get_root (orr_project_get_document (project)));
  offer_sizes (self);
  offer_charts (self, context);
  offer_times (self, project);
  put_text (self, ORR_ASK_FILTER, context->view->options.filter);
  self->answers[ORR_ASK_BOOKKEEPING].number = (guint) context->view->options.bookkeeping;
  self->answers[ORR_ASK_OVERLAYS].number = TRUE;
  self->answers[ORR_ASK_DARK].number = (guint) context->view->dark;
  last = recall_format (self, GENERAL, ".png");
  orr_export_form_set_format (self, orr_export_form_get_obstacle (self, last) ? orr_export_formats : last);
  return self;
}

void
orr_export_form_free (OrrExportForm *self)
{
  for (OrrAsk ask = 0; ask < ORR_N_ASKS; ask++)
    {
      g_free (self->answers[ask].text);
      g_ptr_array_unref (self->answers[ask].choices);
    }
  g_key_file_unref (self->memory);
  orr_export_order_unref (self->context.view);
  g_array_unref (self->cameras);
  g_ptr_array_unref (self->charts);
  orr_trace_unref (self->trace);
  g_free (self->no_encoder);
  g_free (self);
}

static void
recall (OrrExportForm *self, OrrAsk ask)
{
  g_autofree char *text =
      g_key_file_get_string (self->memory, get_family (self->format), orr_asks[ask].name, NULL);
  guint most = orr_asks[ask].kind == ORR_ASK_FOR_SWITCH ? 1 : self->answers[ask].choices->len - 2;
  guint64 number;

  if (text && orr_asks[ask].kind == ORR_ASK_FOR_TEXT)
    put_text (self, ask, text);
  else if (text && g_ascii_string_to_unsigned (text, 10, 0, most, &number, NULL))
    self->answers[ask].number = (guint) number;
}

void
orr_export_form_set_format (OrrExportForm *self, const OrrExportFormat *format)
{
  self->format = format;
  self->answers[ORR_ASK_SPAN].number =
      format->takes & ORR_EXPORT_TOLERANCE ? ORR_SPAN_RANGE : ORR_SPAN_MOMENT;
  self->answers[ORR_ASK_SIZE].number = orr_export_format_is_video (format) ? 1 : 0;
  self->answers[ORR_ASK_STAMP].number = TRUE;
  put_text (self, ORR_ASK_PIXELS, "1600x1200");
  put_text (self, ORR_ASK_FPS, NULL);
  put_text (self, ORR_ASK_TOLERANCE, NULL);
  for (OrrAsk ask = 0; ask < ORR_N_ASKS; ask++)
    if (orr_asks[ask].is_remembered)
      recall (self, ask);
  g_key_file_set_string (self->memory, GENERAL, "format", format->extension);
  g_key_file_set_string (self->memory, get_family (format), "format", format->extension);
}

void
orr_export_form_set_format_like (OrrExportForm *self, const char *extension)
{
  const OrrExportFormat *format = orr_export_find_format (extension);

  /* Those that take nothing have nothing in common. */
  if (format && (format->takes & (ORR_EXPORT_CAMERA | ORR_EXPORT_DIAGRAM)))
    format = recall_format (self, get_family (format), extension);
  if (format)
    orr_export_form_set_format (self, format);
}

const OrrExportFormat *
orr_export_form_get_format (const OrrExportForm *self)
{
  return self->format;
}

static gboolean
has_time (const OrrExportForm *self)
{
  return self->can_run || self->trace->end > self->trace->start;
}

const char *
orr_export_form_get_obstacle (const OrrExportForm *self, const OrrExportFormat *format)
{
  if (format->takes & ORR_EXPORT_DIAGRAM)
    return self->charts->len > 0 ? NULL : _("There is nothing to draw yet. Add a model first.");
  if (format->takes & ORR_EXPORT_OF)
    return self->n_machines > 0 ? NULL
                                : _("No model has a machine yet. Give one states on the Machine page.");
  if (format->takes & ORR_EXPORT_FILTER)
    return self->can_run || self->trace->n_rows > 0
               ? NULL
               : _("There are no events. Attach a log, or give a model a machine to run.");
  if (orr_export_format_is_video (format))
    return has_time (self)
               ? self->no_encoder
               : _("No time passes in this scene. Attach a log, or give a model a machine to run.");
  if (format->takes != ORR_EXPORT_UNTIL)
    return NULL;
  if (!self->trace->run && !self->can_run)
    return _("Only a run of the document’s own models can be written in this format.");
  return self->is_stale ? _("The models have been edited since this run. Run them again first.") : NULL;
}

const OrrChart *
orr_export_form_get_chart (const OrrExportForm *self)
{
  guint machine = self->answers[ORR_ASK_MACHINE].number;

  if (self->format->takes & ORR_EXPORT_DIAGRAM)
    return self->charts->len > 0 ? self->charts->pdata[self->answers[ORR_ASK_DIAGRAM].number] : NULL;
  return (self->format->takes & ORR_EXPORT_OF) && machine > 0 ? self->charts->pdata[machine - 1] : NULL;
}

static gboolean
has_range (const OrrExportForm *self)
{
  const OrrChart *chart = orr_export_form_get_chart (self);

  if (self->format->takes & ORR_EXPORT_MOMENT)
    return has_time (self) && self->answers[ORR_ASK_SPAN].number == ORR_SPAN_RANGE;
  if (self->format->takes & ORR_EXPORT_DIAGRAM)
    return chart && chart->kind == ORR_CHART_SEQUENCE;
  return (self->format->takes & ORR_EXPORT_FROM) != 0;
}

static gboolean
has_overlays (const OrrExportOptions *view)
{
  return view->shown || view->measured || view->tree || view->culling_camera || view->culling_view;
}

gboolean
orr_export_form_asks (const OrrExportForm *self, OrrAsk ask)
{
  OrrExportTakes takes = self->format->takes;
  gboolean is_range = has_range (self);
  gboolean is_film = is_range && (takes & ORR_EXPORT_FILM);
  gboolean has_moments = (takes & ORR_EXPORT_MOMENT) && has_time (self);
  const gboolean asks[ORR_N_ASKS] = {
    [ORR_ASK_DIAGRAM] = (takes & ORR_EXPORT_DIAGRAM) != 0,
    [ORR_ASK_MACHINE] = (takes & ORR_EXPORT_OF) && !(takes & ORR_EXPORT_DIAGRAM),
    [ORR_ASK_SPAN] = has_moments,
    [ORR_ASK_AT] =
        (has_moments && !is_range) || (self->is_world && self->format->group == ORR_EXPORT_DOCUMENTS),
    [ORR_ASK_FROM] = is_range,
    /* A run that there is already is written whole. */
    [ORR_ASK_UNTIL] = is_range || (takes == ORR_EXPORT_UNTIL && !self->trace->run),
    [ORR_ASK_CAMERA] = (takes & ORR_EXPORT_CAMERA) != 0,
    [ORR_ASK_SIZE] = (takes & ORR_EXPORT_SIZE) != 0,
    [ORR_ASK_PIXELS] = (takes & ORR_EXPORT_SIZE) && self->answers[ORR_ASK_SIZE].number == ORR_OTHER_SIZE,
    [ORR_ASK_FPS] = is_film,
    [ORR_ASK_SPEED] = is_range && (takes & ORR_EXPORT_SPEED),
    [ORR_ASK_TOLERANCE] = is_range && (takes & ORR_EXPORT_TOLERANCE),
    [ORR_ASK_FILTER] = (takes & ORR_EXPORT_FILTER) != 0,
    [ORR_ASK_BOOKKEEPING] = (takes & ORR_EXPORT_FILTER) != 0,
    [ORR_ASK_STAMP] = is_film,
    [ORR_ASK_OVERLAYS] = (takes & ORR_EXPORT_OVERLAYS) && has_overlays (&self->context.view->options),
    [ORR_ASK_DARK] = (takes & ORR_EXPORT_CAMERA) != 0,
  };

  return asks[ask] && !orr_export_form_get_obstacle (self, self->format);
}

const char *const *
orr_export_form_list_choices (const OrrExportForm *self, OrrAsk ask)
{
  return (const char *const *) self->answers[ask].choices->pdata;
}

const char *
orr_export_form_get_text (const OrrExportForm *self, OrrAsk ask)
{
  return self->answers[ask].text;
}

void
orr_export_form_set_text (OrrExportForm *self, OrrAsk ask, const char *text)
{
  put_text (self, ask, text);
  if (orr_asks[ask].is_remembered)
    g_key_file_set_string (self->memory, get_family (self->format), orr_asks[ask].name,
                           self->answers[ask].text);
}

guint
orr_export_form_get_number (const OrrExportForm *self, OrrAsk ask)
{
  return self->answers[ask].number;
}

void
orr_export_form_set_number (OrrExportForm *self, OrrAsk ask, guint number)
{
  self->answers[ask].number = number;
  if (orr_asks[ask].is_remembered)
    g_key_file_set_uint64 (self->memory, get_family (self->format), orr_asks[ask].name, number);
}
