#include "orr-command-cell.h"
#include "orr-command-compare.h"
#include "orr-command-library.h"
#include "orr-command-stats.h"
#include "orr-command-verify.h"
#include "orr-command-why.h"
#include "orr-live-commands.h"
#include "orr-locale.h"
#include "orr-secrets.h"
#include "orr-study-commands.h"
#include "orr-world-commands.h"
#include "world/orr-address.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

static const OrrCommand *const other_commands[] = {
  &orr_stats_command,       &orr_fork_command,          &orr_compare_command,    &orr_sweep_command,
  &orr_library_command,     &orr_follow_command,        &orr_cdpp_command,       &orr_world_create_command,
  &orr_world_join_command,  &orr_world_history_command, &orr_world_thin_command, &orr_world_who_command,
  &orr_world_admit_command,
};

static GPtrArray *
list_commands (void)
{
  GPtrArray *commands = g_ptr_array_new ();

  for (const OrrCommand *command = orr_commands; command->name; command++)
    g_ptr_array_add (commands, (gpointer) command);
  g_ptr_array_insert (commands, 2, (gpointer) &orr_cell_command); /* after "cells" */
  g_ptr_array_add (commands, (gpointer) &orr_why_command);
  g_ptr_array_add (commands, (gpointer) &orr_verify_command);

  for (guint i = 0; i < G_N_ELEMENTS (other_commands); i++)
    g_ptr_array_add (commands, (gpointer) other_commands[i]);
  return commands;
}

static void
print_help (FILE *to, const GPtrArray *commands, const char *prefix)
{
  fprintf (to, "%s\n\n", _("Usage: orrery-cli COMMAND FILE [OPTION…]"));
  for (guint i = 0; i < commands->len; i++)
    {
      const OrrCommand *command = commands->pdata[i];

      if (g_str_has_prefix (command->name, prefix))
        fprintf (to, "  %-14s %s\n", command->name, _(command->summary));
    }
  fprintf (
      to, "\n%s\n",
      _("FILE is a document, a CD++ or Cadmium log, a .ma model, a world’s address, or anything else that Orrery imports. A log may be a pipe, or “-” for standard input. “orrery-cli COMMAND --help” lists a command’s options."));
}

static int
run (int argc, char **argv, GError **error)
{
  g_autoptr (GPtrArray) commands = list_commands ();
  g_auto (OrrArguments) arguments = { 0 };
  int n_words = argc > 1 && g_str_equal (argv[1], "world") ? 2 : 1;
  const char *prefix = n_words == 2 ? "world " : "";
  g_autofree char *name = NULL;

  if (argc <= n_words)
    {
      print_help (stderr, commands, prefix);
      return ORR_EXIT_USAGE;
    }
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[n_words]))
    {
      print_help (stdout, commands, prefix);
      return ORR_EXIT_SUCCESS;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      puts ("orrery-cli " ORR_VERSION);
      return ORR_EXIT_SUCCESS;
    }
  name = g_strconcat (prefix, argv[n_words], NULL);
  for (guint i = 0; i < commands->len; i++)
    if (g_str_equal (((const OrrCommand *) commands->pdata[i])->name, name))
      return orr_arguments_parse (&arguments, commands->pdata[i], argc - n_words, argv + n_words, error)
                 ? orr_run_watched (commands->pdata[i], &arguments, error)
                 : ORR_EXIT_USAGE;

  /* An address in the place of a command may hold a password. */
  if (orr_address_is_world (argv[n_words]))
    orr_fail_usage (error, "%s", _("A command comes before the address; “orrery-cli --help” lists them"));
  else
    orr_fail_usage (error, _("There is no command “%s”; “orrery-cli --help” lists them"), name);
  return ORR_EXIT_USAGE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  int status;

  orr_locale_init ();
  g_set_prgname ("orrery-cli");
  orr_secrets_gather (argv);
  status = run (argc, argv, &error);
  if (error)
    {
      orr_tell_failure (error);
      return error->domain == G_OPTION_ERROR ? ORR_EXIT_USAGE : ORR_EXIT_FAILURE;
    }
  if (fflush (stdout) == 0 && !ferror (stdout))
    return status;
  fprintf (stderr, _("The results could not be written: %s\n"), g_strerror (errno));
  return ORR_EXIT_FAILURE;
}
