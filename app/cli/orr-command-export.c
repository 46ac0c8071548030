/* The commands that write a file of a scene: render and export. */
#include "orr-command-export.h"
#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-quantity.h"
#include "base/orr-spill-limits.h"
#include "model/orr-chart-types.h"
#include "orr-report.h"
#include "project/orr-collisions.h"
#include "project/orr-export-chart.h"
#include "project/orr-export.h"
#include "project/orr-project-run.h"
#include "scene/orr-follow.h"

#include <glib/gi18n.h>

static char *wanted_chart, *wanted_chart_kind;

/* clang-format off */
const GOptionEntry orr_export_options[] = {
  { "chart", 0, 0, G_OPTION_ARG_STRING, &wanted_chart,
    N_("A chart, as .svg, .pdf, .png or .csv: its title or number, or what to chart, as in “queue.length; server”"), N_("WHAT") },
  { "chart-kind", 0, 0, G_OPTION_ARG_STRING, &wanted_chart_kind, N_("In place of the chart’s own kind"), "time|histogram|breakdown" },
  G_OPTION_ENTRY_NULL,
};
/* clang-format on */

char *
orr_describe_formats (void)
{
  GString *text = g_string_new (_("Formats, by the name of the file to write:"));

  for (const OrrExportFormat *format = orr_export_formats; format->extension; format++)
    g_string_append_printf (text, "\n  %-9s %s", format->extension, _(format->purpose));
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

/* --at and --dark suit every format, so that a script can give them to each in turn. */
static gboolean
check_uses (const OrrArguments *arguments, const OrrExportFormat *format, GError **error)
{
  const OrrExportArguments *typed = &arguments->export;
  const struct
  {
    const char *name;
    gboolean is_given;
    OrrExportTakes needs;
  } flags[] = {
    { "--from", arguments->from > 0, ORR_EXPORT_FROM },
    { "--until", arguments->has_range, ORR_EXPORT_UNTIL },
    { "--camera", arguments->camera != NULL, ORR_EXPORT_CAMERA },
    { "--size", arguments->has_size, wanted_chart ? ORR_EXPORT_SIZE : ORR_EXPORT_CAMERA },
    { "--culling", arguments->culling != 0, ORR_EXPORT_OVERLAYS },
    { "--cull-from", arguments->cull_from != NULL, ORR_EXPORT_OVERLAYS },
    { "--show", arguments->shown || (arguments->tree && !*arguments->tree), ORR_EXPORT_OVERLAYS },
    { "--tree", arguments->tree != NULL, ORR_EXPORT_OVERLAYS },
    { "--measure", arguments->measured != NULL, ORR_EXPORT_OVERLAYS },
    { "--fps", typed->fps != NULL, ORR_EXPORT_FILM },
    { "--speed", typed->speed != NULL, ORR_EXPORT_SPEED },
    { "--no-stamp", typed->unstamped, ORR_EXPORT_FILM },
    { "--tolerance", typed->tolerance != NULL, ORR_EXPORT_TOLERANCE },
    { "--diagram", typed->diagram != NULL, ORR_EXPORT_DIAGRAM },
    { "--of", typed->of != NULL, ORR_EXPORT_OF },
    { "--filter", arguments->filter != NULL, ORR_EXPORT_FILTER },
    { "--bookkeeping", arguments->bookkeeping, ORR_EXPORT_FILTER },
  };
  gboolean is_moment = (format->takes & ORR_EXPORT_MOMENT) && !arguments->has_range;

  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    if (flags[i].is_given && !(format->takes & flags[i].needs))
      {
        g_autofree char *takers = orr_export_list_extensions (flags[i].needs);

        if (wanted_chart)
          return orr_fail_usage (error, _("A chart as %s has no use for %s"), format->extension,
                                           flags[i].name);
        return orr_fail_usage (error, _("%s has no use for %s, which goes with %s"), format->extension,
                                         flags[i].name, takers);
      }
    else if (flags[i].is_given && is_moment && (flags[i].needs & (ORR_EXPORT_FILM | ORR_EXPORT_SPEED)))
      return orr_fail_usage (error, _("%s needs a range: give --from or --until"), flags[i].name);
  return TRUE;
}

/* Leaves *@out alone if @text is NULL. */
static gboolean
read_amount (const char *text, const char *unit, double most, double *out)
{
  OrrAdjustment amount;

  if (!text)
    return TRUE;
  if (!orr_quantity_parse (text, unit, &amount, NULL) || amount.factor != 0)
    return FALSE;
  *out = amount.offset;
  return *out > 0 && *out <= most;
}

static gboolean
read_options (const OrrExportArguments *typed, OrrExportOptions *options, GError **error)
{
  const char *diagrams[] = {
    [ORR_CHART_MACHINE] = "machine", [ORR_CHART_COUPLINGS] = "couplings", [ORR_CHART_SEQUENCE] = "sequence"
  };

  if (!read_amount (typed->fps, NULL, ORR_EXPORT_MAX_FPS, &options->fps))
    return orr_fail_usage (error, _("--fps takes a number above 0 and up to %d"), ORR_EXPORT_MAX_FPS);
  if (!read_amount (typed->speed, NULL, G_MAXDOUBLE, &options->speed))
    return orr_fail_usage (error, "%s", _("--speed takes a number above 0, such as 0.5 or 60"));
  if (!read_amount (typed->tolerance, "m", G_MAXDOUBLE, &options->tolerance))
    return orr_fail_usage (error, "%s", _("--tolerance takes a length above 0, such as 1mm or 0.05"));
  for (guint kind = ORR_CHART_MACHINE; kind < G_N_ELEMENTS (diagrams); kind++)
    if (g_strcmp0 (typed->diagram, diagrams[kind]) == 0)
      options->diagram = (OrrChartKind) kind;
  options->unstamped = typed->unstamped;
  options->of = typed->of;
  return !typed->diagram || options->diagram != ORR_CHART_ANY ||
         orr_fail_usage (error, "%s", _("--diagram takes machine, couplings or sequence"));
}

static gboolean
read_chart_options (const OrrArguments *arguments, OrrExportOptions *options, GError **error)
{
  options->chart = wanted_chart;
  if (wanted_chart && !arguments->has_size)
    options->width = options->height = 0;
  for (int kind = 0; orr_charted_choices[kind].name; kind++)
    if (g_strcmp0 (wanted_chart_kind, orr_charted_choices[kind].name) == 0)
      options->chart_kind = kind + 1;
  return !wanted_chart_kind || (wanted_chart && options->chart_kind > 0) ||
         orr_fail_usage (error, "%s",
                         _("--chart-kind goes with --chart, and takes time, histogram or breakdown"));
}

static OrrExportOptions
make_options (const OrrArguments *arguments, const OrrExportFormat *format)
{
  /* What shows no single moment goes up to --at. */
  gboolean is_up_to = arguments->has_at && !(format->takes & ORR_EXPORT_MOMENT);

  return (OrrExportOptions){
    .width = arguments->width,
    .height = arguments->height,
    .culling = (OrrCulling) arguments->culling,
    .shown = arguments->shown,
    .measured = (const char *const *) arguments->measured,
    .tree = arguments->tree,
    .tree_level = (guint) arguments->level - 1,
    .limited = (format->takes & ORR_EXPORT_UNTIL) && (is_up_to || arguments->has_range),
    .from = arguments->from,
    .until = is_up_to ? arguments->at : arguments->until,
    .filter = arguments->filter,
    .bookkeeping = arguments->bookkeeping,
  };
}

static gboolean
simulate (const OrrArguments *arguments, const OrrExportFormat *format, const OrrExportOptions *options,
          OrrProject *project, int *status, GError **error)
{
  gboolean is_open_ended = !arguments->has_until && !arguments->has_at && format->group != ORR_EXPORT_DATA &&
                           arguments->from != ORR_TIME_END && !orr_project_has_run (project);
  OrrTime horizon = orr_project_get_horizon (project);
  const OrrTrace *trace;

  if (!(format->takes & ORR_EXPORT_UNTIL) ||
      ((format->takes & ORR_EXPORT_DIAGRAM) && !options->limited && options->diagram != ORR_CHART_SEQUENCE))
    return TRUE;
  if ((format->takes & ORR_EXPORT_MOMENT) && !options->limited)
    return orr_simulate_as_needed (arguments, project, arguments->at, status, error);
  if (!orr_project_get_replay (project)->dialect)
    orr_spill_economize ();
  if (!is_open_ended)
    return orr_simulate_as_needed (arguments, project, options->until, status, error);

  /* Nobody wants a film of a run that never ends. */
  if (horizon <= arguments->from)
    horizon = arguments->from + MIN (horizon, ORR_TIME_MAX - arguments->from);
  if (!orr_simulate_as_needed (arguments, project, horizon, status, error))
    return FALSE;
  trace = orr_project_get_trace (project);
  if (trace->run && trace->run->ending.kind == ORR_ENDING_NONE)
    orr_losses_add (options->losses, _("The run goes on, and without --until it is cut short"),
                                        orr_time_format (trace->end).text);
  return TRUE;
}

/* Leaves *@node alone if @name is NULL. */
static gboolean
find_camera (const OrrArguments *arguments, OrrProject *project, const char *name, const OrrNode **node,
             GError **error)
{
  const OrrNode *root = orr_document_get_root (orr_project_get_document (project));

  return !name || (*node = orr_node_find_named_child (root, &orr_camera_type, name)) ||
         orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0, _("has no camera “%s”"), name);
}

static gboolean
write_output (const OrrArguments *arguments, const OrrExportFormat *format, OrrExportOptions options,
              OrrExportReport *result, int *status, GError **error)
{
  g_autoptr (OrrProject) project = orr_open_telling (arguments, FALSE, error);
  const OrrNode *viewpoint = project ? orr_follow_find_opening (orr_project_get_document (project)) : NULL;
  const OrrNode *culler = NULL;
  OrrCamera culling_camera;

  if (!project || !find_camera (arguments, project, arguments->camera, &viewpoint, error) ||
      !find_camera (arguments, project, arguments->cull_from, &culler, error) ||
      !simulate (arguments, format, &options, project, status, error))
    return FALSE;
  options.saved_camera = viewpoint ? viewpoint->id : 0;
  if (culler)
    {
      culling_camera = orr_camera_from_frame (orr_project_get_frame (project), culler);
      options.culling_camera = &culling_camera;
    }
  if ((format->takes & ORR_EXPORT_MOMENT) && !options.limited)
    orr_tell_of_frame (project);
  return orr_export (project, arguments->output, &options, arguments->job, result, error);
}

/* To the microseconds that it was measured in. */
static double
round_ms (double ms)
{
  return round (ms * 1000) / 1000;
}

int
orr_run_render (const OrrArguments *arguments, GError **error)
{
  const OrrExportFormat *format = orr_export_find_format (".png");
  OrrExportOptions options = make_options (arguments, format);
  OrrExportReport result = { 0 };
  int status = ORR_EXIT_SUCCESS;
  OrrReport report;

  options.timed = arguments->json;
  if (!orr_path_has_extension (arguments->output, format->extension))
    orr_fail_usage (error, "%s", _("The picture’s name must end in .png"));
  if (*error || !write_output (arguments, format, options, &result, &status, error))
    return ORR_EXIT_FAILURE;
  if (!arguments->json)
    return status;
  report = (OrrReport){ g_string_new (NULL), TRUE };
  orr_report_add_number (&report, "drawn", (double) result.counts.drawn);
  orr_report_add_number (&report, "culled", (double) result.counts.culled);
  orr_report_add_number (&report, "tests", (double) result.counts.tests);
  orr_report_add_number (&report, "calls", result.counts.calls);
  orr_report_add_number (&report, "triangles", (double) result.counts.triangles);
  orr_report_add_number (&report, "uploaded", (double) result.counts.uploaded);
  orr_report_add_number (&report, "frame_ms", round_ms (result.frame_ms));
  orr_report_add_number (&report, "cull_ms", round_ms (result.counts.cull_ms));
  orr_report_add_number (&report, "draw_ms", round_ms (result.counts.draw_ms));
  orr_report_print (&report);
  return status;
}

static void
tell_note (const OrrArguments *arguments, char *text)
{
  g_autofree char *message =
      orr_describe_problem (&(OrrProblem){ ORR_SEVERITY_NOTE, arguments->output, .message = text });

  orr_tell (message);
}

static void
report_export (const OrrArguments *arguments, const OrrExportFormat *format, const OrrLosses *losses,
               const OrrExportReport *result)
{
  g_auto (GStrv) lines = orr_losses_describe (losses);
  g_autoptr (GPtrArray) list = g_ptr_array_new ();
  g_autofree char *name = g_filename_display_name (arguments->output);
  g_autofree char *keys = orr_export_report_describe (result);
  OrrReport report;

  if (keys && !arguments->json)
    tell_note (arguments, keys);
  for (guint i = 0; lines[i]; i++)
    {
      tell_note (arguments, lines[i]);
      g_ptr_array_add (list, lines[i]);
    }
  if (!arguments->json)
    return;
  report = (OrrReport){ g_string_new (NULL), TRUE };
  orr_report_add_text (&report, "file", name);
  orr_report_add_text (&report, "format", format->extension + 1);
  if (result->n_frames > 0)
    {
      orr_report_add_number (&report, "frames", (double) result->n_frames);
      orr_report_add_number (&report, "fps", result->fps);
      orr_report_add_number (&report, "speed", result->speed);
    }
  if (result->n_keys > 0)
    {
      orr_report_add_number (&report, "keyframes", (double) result->n_keys);
      orr_report_add_number (&report, "tolerance", result->tolerance);
      orr_report_add_number (&report, "duration", result->duration);
    }
  orr_report_add_paths (&report, "losses", list);
  orr_report_print (&report);
}

int
orr_run_export (const OrrArguments *arguments, GError **error)
{
  const OrrExportFormat *format = wanted_chart ? orr_export_find_chart_format (arguments->output, NULL)
                                               : orr_export_find_format (arguments->output);
  g_autofree char *extensions =
      wanted_chart ? g_strdup (".svg, .pdf, .png, .csv") : orr_export_list_extensions (0);
  g_autoptr (OrrLosses) losses = orr_losses_new ();
  OrrExportReport result = { 0 };
  OrrExportOptions options;
  int status = ORR_EXIT_SUCCESS;

  if (!format)
    {
      orr_fail_usage (error, _("The name of the file to write must end in one of %s"), extensions);
      return ORR_EXIT_USAGE;
    }
  options = make_options (arguments, format);
  options.losses = losses;
  if (!check_uses (arguments, format, error) || !read_options (&arguments->export, &options, error) ||
      !read_chart_options (arguments, &options, error) ||
      !write_output (arguments, format, options, &result, &status, error))
    return ORR_EXIT_FAILURE;
  report_export (arguments, format, losses, &result);
  return status;
}
