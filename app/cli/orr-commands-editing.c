#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-text.h"
#include "formats/bundle/orr-bundle.h"
#include "orr-cli.h"
#include "orr-script.h"
#include "project/orr-journal.h"
#include "project/orr-project-saving.h"
#include "project/orr-project-world.h"
#include "world/orr-delivery.h"

#include <glib/gi18n.h>
#include <stdio.h>

static gboolean
check_output (const char *path, GError **error)
{
  return orr_path_has_extension (path, ".orrery") || orr_path_has_extension (path, ORR_BUNDLE_EXTENSION) ||
         orr_fail_usage (error, "%s", _("The name of the file to write must end in .orrery or .orrpack"));
}

/* Leaving in good order takes it off the others' lists at once. */
static gboolean
send_to_world (OrrProject *project, const OrrJob *job, GError **error)
{
  gboolean is_taken = orr_replica_deliver (orr_project_get_replica (project), job, error);

  if (!orr_replica_has_unsent (orr_project_get_replica (project)))
    orr_project_leave_world (project, G_TIME_SPAN_SECOND);
  return is_taken;
}

/* Nothing is written unless every edit succeeds. A world then gets them as one revision. */
static int
edit_and_save (OrrProject *project, const OrrArguments *arguments, const char *path, GError **error)
{
  g_auto (OrrEditScript) script = { project, arguments->job };
  gboolean is_live = !arguments->output && orr_project_get_replica (project);
  g_autofree char *file = arguments->script ? orr_text_load (arguments->script, error) : g_strdup ("");
  g_autofree char *given = arguments->edits ? g_strjoinv ("\n", arguments->edits) : g_strdup ("");

  if (!g_utf8_validate (given, -1, NULL))
    return !orr_fail_usage (error, "%s", _("--do takes text in UTF-8"));
  return file && orr_script_run (&script, file, arguments->script, error) &&
                 orr_script_run (&script, given, "--do", error) &&
                 (is_live ? send_to_world (project, arguments->job, error)
                          : orr_project_save (project, path, error))
             ? ORR_EXIT_SUCCESS
             : ORR_EXIT_FAILURE;
}

int
orr_run_new (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = orr_project_new_empty ();

  return check_output (arguments->output, error)
             ? edit_and_save (project, arguments, arguments->output, error)
             : ORR_EXIT_USAGE;
}

int
orr_run_edit (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = NULL;

  if (arguments->output && !check_output (arguments->output, error))
    return ORR_EXIT_USAGE;
  if (!(project = orr_open_quietly (arguments, FALSE, error)))
    return ORR_EXIT_FAILURE;
  if (!arguments->output && !orr_project_get_path (project) && !orr_project_get_replica (project))
    return !orr_fail_usage (error, "%s", _("A log cannot be edited in place: give -o"));
  return edit_and_save (project, arguments, arguments->output ? arguments->output : arguments->file, error);
}

static void
print_journals (void)
{
  g_autofree char *folder = orr_journal_dup_folder ();
  g_autoptr (GPtrArray) journals = orr_journal_list (folder);

  for (guint i = 0; i < journals->len; i++)
    {
      const OrrLeftJournal *journal = journals->pdata[i];
      g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (journal->time);
      g_autofree char *date = g_date_time_format (time, "%F %T");

      printf ("%s\t%s\t%s\n", journal->path, date,
              journal->head.home != ORR_HOME_NONE ? journal->head.origin : "");
    }
}

static void
print_losses (const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    {
      const OrrProblem *problem = problems->pdata[i];
      g_autofree char *text = orr_locate_message (problem->file, problem->line, problem->message);

      fprintf (stderr, "%s\n", text);
    }
}

int
orr_run_recover (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = NULL;

  if (!arguments->file && !arguments->output)
    {
      print_journals ();
      return ORR_EXIT_SUCCESS;
    }
  if (!arguments->file || !arguments->output)
    return !orr_fail_usage (error, "%s", _("To recover a journal, name it and give -o"));
  if (!check_output (arguments->output, error) || !(project = orr_project_recover (arguments->file, error)))
    return ORR_EXIT_FAILURE;
  print_losses (orr_project_get_read_problems (project));
  return orr_project_save (project, arguments->output, error) ? ORR_EXIT_SUCCESS : ORR_EXIT_FAILURE;
}
