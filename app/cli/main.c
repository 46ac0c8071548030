#include "orr-cli.h"
#include "orr-locale.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

static void
print_help (FILE *to)
{
  fprintf (to, "%s\n\n", _("Usage: orrery-cli COMMAND FILE [OPTION…]"));
  for (const OrrCommand *command = orr_commands; command->name; command++)
    fprintf (to, "  %-10s %s\n", command->name, _(command->summary));
  fprintf (
      to, "\n%s\n",
      _("FILE is a document, a CD++ or Cadmium log, or a .ma model. “orrery-cli COMMAND --help” lists a command’s options."));
}

static int
run (int argc, char **argv, GError **error)
{
  g_auto (OrrArguments) arguments = { 0 };

  if (argc < 2)
    {
      print_help (stderr);
      return ORR_EXIT_USAGE;
    }
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, argv[1]))
    {
      print_help (stdout);
      return ORR_EXIT_SUCCESS;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      puts ("orrery-cli " ORR_VERSION);
      return ORR_EXIT_SUCCESS;
    }
  for (const OrrCommand *command = orr_commands; command->name; command++)
    if (g_str_equal (command->name, argv[1]))
      return orr_arguments_parse (&arguments, command, argc - 1, argv + 1, error)
                 ? orr_run_watched (command, &arguments, error)
                 : ORR_EXIT_USAGE;
  orr_fail_usage (error, _("There is no command “%s”; “orrery-cli --help” lists them"), argv[1]);
  return ORR_EXIT_USAGE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  int status;

  orr_locale_init ();
  g_set_prgname ("orrery-cli");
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
