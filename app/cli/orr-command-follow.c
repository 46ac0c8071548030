/* The commands “follow” and “cdpp”, which print a log's progress while it is written. */

#include "base/orr-error.h"
#include "formats/cdpp/orr-cell-table.h"
#include "orr-live-commands.h"
#include "orr-report.h"
#include "project/orr-launch.h"
#include "project/orr-project-bundle.h"
#include "project/orr-project-ma.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

static gboolean prints_cells, keeps_on;
static char *program, *events, *log_path, *stop_time;

/* It gives up at once, and FALSE, when the job is cancelled. */
static gboolean
rest (const OrrFollower *follower, const OrrJob *job)
{
  gint64 deadline = g_get_monotonic_time () + orr_follower_get_pause (follower);

  for (gint64 left; orr_job_check (job, NULL) && (left = deadline - g_get_monotonic_time ()) > 0;)
    g_usleep ((gulong) MIN (left, G_TIME_SPAN_SECOND / 4));
  return orr_job_check (job, NULL);
}

static void
print_json (const OrrReplay *replay, guint run)
{
  printf ("{\"run\":%u,\"dialect\":\"%s\",\"messages\":%" G_GUINT64_FORMAT ",\"skipped\":%" G_GUINT64_FORMAT
          ",\"models\":%" G_GUINT64_FORMAT ",\"end_ms\":%" G_GINT64_FORMAT ",\"finished\":%s}\n",
          run, replay->dialect, replay->counts.messages, replay->counts.skipped,
          orr_trace_count_logged (replay->trace), replay->trace->end / ORR_MILLISECOND,
          replay->partial ? "false" : "true");
}

/* FALSE if nobody reads it. */
static gboolean
print_progress (const OrrArguments *arguments, const OrrFollower *follower, const OrrReplay *replay)
{
  guint run = orr_follower_count_restarts (follower) + 1;

  if (arguments->json)
    print_json (replay, run);
  else
    printf (replay->partial ? _("# run %u at %s: %.0f messages\n")
                            : _("# run %u finished at %s: %.0f messages\n"), run,
                                 orr_time_format (replay->trace->end).text, (double) replay->counts.messages);
  if (prints_cells)
    orr_print (orr_cell_table_write (replay->trace, replay->trace->n_rows));
  if (!replay->partial)
    orr_tell_problems (replay->problems);
  return fflush (stdout) == 0;
}

static OrrFollower *
make_follower (const OrrArguments *arguments, GError **error)
{
  const char *file = orr_resolve_file (arguments, error);
  g_autoptr (OrrProject) project = file ? orr_project_new_watched (file, arguments->job, error) : NULL;
  OrrReplayRequest request;

  if (!project)
    return NULL;
  if (arguments->model)
    orr_project_override_log (project, "model", arguments->model);

  /* A log that is missing is waited for. */
  orr_project_make_request (project, &request, NULL);
  request.alone = !orr_project_get_path (project);
  if (request.log)
    return orr_follower_new (request, error);
  orr_replay_request_clear (&request);
  orr_fail (error, ORR_ERROR_INVALID, file, 0, "%s", _("has no log to follow"));
  return NULL;
}

static int
run_follow (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrFollower) follower = make_follower (arguments, error);

  if (!follower)
    return ORR_EXIT_FAILURE;
  do
    {
      g_autoptr (GError) failure = NULL;
      g_autoptr (OrrReplay) replay =
          orr_follower_poll (follower, ORR_WRITER_UNKNOWN, arguments->job, &failure);

      if (failure && orr_job_check (arguments->job, NULL))
        {
          orr_tell_failure (failure);
          if (!keeps_on)
            return ORR_EXIT_FAILURE;
        }
      if (replay && (!print_progress (arguments, follower, replay) || (!replay->partial && !keeps_on)))
        break;
    }
  while (rest (follower, arguments->job));
  return ORR_EXIT_SUCCESS;
}

static OrrLaunch *
make_launch (const OrrArguments *arguments, GError **error)
{
  g_autofree char *remembered = program ? NULL : orr_launch_recall_program ();
  OrrLaunchOrder order = { program ? program : remembered, NULL, ORR_TIME_END, events, log_path };
  g_autoptr (OrrLosses) losses = orr_losses_new ();
  g_autoptr (OrrProject) project = NULL;
  g_autoptr (GError) cause = NULL;
  g_auto (GStrv) lines = NULL;
  OrrLaunch *launch;

  if (!order.program)
    orr_fail_usage (error, "%s", _("“cdpp” needs the program to start: give --program"));
  else if (stop_time && !orr_time_parse (stop_time, &order.until, &cause))
    orr_fail_usage (error, "--until: %s", cause->message);
  else
    project = orr_open_quietly (arguments, TRUE, error);
  if (!project)
    return NULL;
  order.model = orr_launch_get_model_file (project);
  if (order.model && !events && orr_project_get_ma (project))
    order.events = orr_project_get_ma (project)->events;
  launch = orr_launch_new (project, &order, losses, error);
  for (char **line = lines = orr_losses_describe (losses); *line; line++)
    orr_tell (*line);
  return launch;
}

static void
pass_on_output (OrrLaunch *launch)
{
  g_autofree char *output = orr_launch_take_output (launch);

  fputs (output, stderr);
}

/* An interrupt stops the program, and what it has logged by then is still read. */
static gboolean
follow_launch (const OrrArguments *arguments, OrrLaunch *launch, OrrFollower *follower)
{
  gboolean is_sound = TRUE;

  for (gboolean runs = TRUE; runs;)
    {
      g_autoptr (GError) failure = NULL;
      g_autoptr (OrrReplay) replay = NULL;

      runs = orr_launch_poll (launch);
      pass_on_output (launch);
      replay = orr_follower_poll (follower, runs ? ORR_WRITER_AT_WORK : ORR_WRITER_DONE, NULL, &failure);
      if (failure && (runs || (orr_job_check (arguments->job, NULL) && !orr_launch_has_failed (launch))))
        {
          orr_tell_failure (failure);
          is_sound = FALSE;
        }
      if ((replay && !print_progress (arguments, follower, replay)) ||
          (runs && !rest (follower, arguments->job)))
        {
          orr_launch_stop (launch);
          g_usleep (20 * G_TIME_SPAN_MILLISECOND);
        }
    }
  return is_sound;
}

static int
run_cdpp (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrLaunch) launch = make_launch (arguments, error);
  g_autoptr (OrrFollower) follower = launch ? orr_launch_start (launch, error) : NULL;
  g_autofree char *ending = NULL;
  gboolean is_sound;

  if (!follower)
    return ORR_EXIT_FAILURE;
  signal (SIGPIPE, SIG_IGN);
  is_sound = follow_launch (arguments, launch, follower);
  orr_tell (ending = orr_launch_describe_end (launch));
  return is_sound && !orr_launch_has_failed (launch) ? ORR_EXIT_SUCCESS : ORR_EXIT_FAILURE;
}

/* clang-format off */
#define CELLS_OPTION \
  { "cells", 0, 0, G_OPTION_ARG_NONE, &prints_cells, N_("Print the table of cells after each line of progress"), NULL }

static const GOptionEntry follow_options[] = {
  CELLS_OPTION,
  { "keep-on", 0, 0, G_OPTION_ARG_NONE, &keeps_on, N_("Wait for further runs, until Ctrl+C"), NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry cdpp_options[] = {
  { "program", 0, 0, G_OPTION_ARG_FILENAME, &program,
    N_("The CD++ executable; by default the one last chosen in the window"), N_("FILE") },
  { "until", 0, 0, G_OPTION_ARG_FILENAME, &stop_time, N_("The stop time; by default none"), "T" },
  { "events", 0, 0, G_OPTION_ARG_FILENAME, &events, N_("Inputs for the run"), "X.ev" },
  { "log", 0, 0, G_OPTION_ARG_FILENAME, &log_path, N_("Keep the log here"), N_("FILE") },
  CELLS_OPTION,
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_follow_command = {
  "follow", N_("Print the progress of a log or a pipe while a simulator writes it"),
  ORR_TAKES_FILE | ORR_TAKES_JSON, run_follow, follow_options
};

const OrrCommand orr_cdpp_command = {
  "cdpp", N_("Start your own CD++ on a model, and follow its log"),
  ORR_TAKES_FILE | ORR_TAKES_JSON, run_cdpp, cdpp_options
};
/* clang-format on */
