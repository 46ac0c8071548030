#include "base/orr-error.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-assign.h"
#include "model/orr-table-types.h"
#include "orr-live-commands.h"
#include "project/orr-history.h"
#include "project/orr-project-bundle.h"
#include "project/orr-project-ma.h"
#include "project/orr-robot.h"
#include "sim/orr-sim.h"

#include <glib/gi18n.h>

#define MAX_TOLD 100

/* The errors that have been told, worded as a GError would have them. */
static GPtrArray *told_errors;

char *
orr_describe_problem (const OrrProblem *problem)
{
  const char *names[] = { _("note"), _("warning"), _("error") };
  g_autofree char *cause = g_strdup_printf ("%s: %s", names[problem->severity], problem->message);

  g_autofree char *line =
      g_strdup_printf ("%s:%" G_GUINT64_FORMAT, problem->file ? problem->file : "", problem->line);

  return problem->file && problem->column ? orr_locate_message (line, problem->column, cause)
                                          : orr_locate_message (problem->file, problem->line, cause);
}

void
orr_tell_problems (const GPtrArray *problems)
{
  guint count = orr_problems_count (problems, ORR_SEVERITY_WARNING);
  g_autofree char *rest = count > MAX_TOLD
      ? g_strdup_printf (_("… and %u more; “orrery-cli check” lists them"), count - MAX_TOLD)
      : NULL;

  for (guint i = 0, told = 0; i < problems->len && told < MAX_TOLD; i++)
    {
      const OrrProblem *problem = problems->pdata[i];
      g_autofree char *message = orr_describe_problem (problem);

      if (problem->severity < ORR_SEVERITY_WARNING)
        continue;
      orr_tell (message);
      told++;
      if (!told_errors)
        told_errors = g_ptr_array_new ();
      if (problem->severity == ORR_SEVERITY_ERROR)
        g_ptr_array_add (told_errors, orr_locate_message (problem->file, problem->line, problem->message));
    }
  if (rest)
    orr_tell (rest);
}

gboolean
orr_has_told_errors (void)
{
  return told_errors && told_errors->len > 0;
}

void
orr_tell_failure (const GError *error)
{
  if (!told_errors || !g_ptr_array_find_with_equal_func (told_errors, error->message, g_str_equal, NULL))
    orr_tell (error->message);
}

/* Makes either the settings that decide what is read, or all the others. */
static gboolean
apply_settings (OrrProject *project, char **settings, gboolean before_reading, GError **error)
{
  OrrDocument *document = orr_project_get_document (project);

  for (; settings && *settings; settings++)
    if (orr_table_takes_assignment (document, *settings) == before_reading &&
        !(before_reading ? orr_table_assign (document, *settings, error)
                         : orr_project_assign (project, *settings, error)))
      return FALSE;
  return TRUE;
}

static gboolean
visit_world (const OrrArguments *arguments, OrrProject *project, GError **error)
{
  OrrTime time = arguments->has_at ? arguments->at : ORR_TIME_END;
  g_autofree char *cause = NULL, *message = NULL;

  if (arguments->settings && arguments->has_range)
    return orr_fail_usage (error, "%s",
                           _("--set can alter one moment of a world, but not a range of its history"));
  if (!orr_history_visit (orr_project_get_history (project), time, time, arguments->job, error))
    return FALSE;
  if (orr_project_get_playhead (project).time <= time)
    return TRUE;
  cause = g_strdup_printf (_("history before %s was dropped, so this is the world as it was then"),
                              orr_time_format (orr_project_get_playhead (project).time).text);
  message = orr_describe_problem (
      &(OrrProblem){ ORR_SEVERITY_WARNING, (char *) orr_project_get_origin (project), .message = cause });
  orr_tell (message);
  return TRUE;
}

OrrProject *
orr_open_quietly (const OrrArguments *arguments, gboolean alone, GError **error)
{
  const char *file = orr_resolve_file (arguments, error);
  g_autoptr (OrrProject) project = file ? orr_project_new_watched (file, arguments->job, error) : NULL;
  g_auto (OrrReplayRequest) request = { 0 };
  g_autoptr (OrrReplay) replay = NULL;

  if (!project)
    return NULL;
  if (arguments->model)
    orr_project_override_log (project, "model", arguments->model);
  if (!apply_settings (project, arguments->settings, TRUE, error) ||
      !orr_project_make_request (project, &request, error))
    return NULL;

  /* A document plays on without its own model, but one that was asked for must be there. */
  if (arguments->model && !g_str_equal (arguments->model, "none") && !request.model)
    request.model = g_strdup (arguments->model);
  request.alone = alone && !orr_project_get_path (project);
  if (!orr_drain_log (&request, arguments->job, error) ||
      !(replay = orr_replay_load (&request, arguments->job, NULL, NULL, error)))
    return NULL;
  orr_project_set_replay (project, replay);
  if (orr_project_get_history (project) && !visit_world (arguments, project, error))
    return NULL;
  if (!apply_settings (project, arguments->settings, FALSE, error))
    return NULL;
  if (arguments->has_seed && !orr_project_get_history (project) &&
      orr_sim_has_behavior (orr_project_get_document (project)))
    orr_assign_seed (orr_project_get_document (project), arguments->seed);
  orr_project_set_dark (project, arguments->dark);
  if (arguments->has_at && !orr_project_get_history (project))
    orr_project_set_playhead (project, orr_trace_locate_time (replay->trace, arguments->at));
  return g_steal_pointer (&project);
}

OrrProject *
orr_open_telling (const OrrArguments *arguments, gboolean alone, GError **error)
{
  OrrProject *project = orr_open_quietly (arguments, alone, error);
  g_autoptr (GPtrArray) problems =
      project && (orr_project_get_path (project) || orr_project_get_robot_counts (project) ||
                  orr_project_get_ma (project))
          ? orr_project_list_problems (project)
          : NULL;

  if (project && !problems)
    orr_tell_problems (orr_project_get_read_problems (project));
  if (project)
    orr_tell_problems (problems ? problems : orr_project_get_replay (project)->problems);
  return project;
}
