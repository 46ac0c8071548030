#include "orr-cli.h"
#include "orr-report.h"
#include "project/orr-inspect.h"
#include "project/orr-measure.h"
#include "scene/orr-stance.h"

static void
add_end (OrrReport *report, const char *shape_key, const char *point_key, const OrrFrame *frame,
         const OrrGap *gap, guint side)
{
  g_autofree char *path = orr_frame_dup_path (frame, gap->actors[side]);
  g_autoptr (GString) point = g_string_new (NULL);

  orr_inspect_append_json_point (point, gap->points[side]);
  orr_report_add_text (report, shape_key, path);
  orr_report_add_raw (report, point_key, point->str);
}

int
orr_run_measure (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = orr_open_telling (arguments, FALSE, error);
  OrrReport report;
  OrrGap gap;
  int status;

  if (!project || !orr_simulate_as_needed (arguments, project, arguments->at, &status, error) ||
      !orr_project_measure (project, arguments->measured[0], arguments->measured[1], &gap, error))
    return ORR_EXIT_FAILURE;
  report = (OrrReport){ g_string_new (NULL), arguments->json };
  orr_report_add_text (&report, "time", orr_time_format (orr_project_get_playhead (project).time).text);
  orr_report_add_raw (&report, "distance", orr_number_format_rounded (gap.distance, 9).text);
  add_end (&report, "from", "from_point", orr_project_get_frame (project), &gap, 0);
  add_end (&report, "to", "to_point", orr_project_get_frame (project), &gap, 1);
  orr_report_print (&report);
  return status;
}
