#include "orr-report.h"
#include "orr-world-commands.h"
#include "project/orr-project-world.h"

#include <glib/gi18n.h>

static char *source, *name;

static int
run (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrAddress) address = orr_address_parse (arguments->file, error);
  g_autoptr (OrrProject) project = NULL;
  OrrArguments opening = *arguments;
  OrrReport report;

  if (!address)
    return ORR_EXIT_FAILURE;
  opening.file = source;
  project = source ? orr_open_telling (&opening, FALSE, error) : orr_project_new_empty ();
  if (!project || !orr_project_share (project, address, name, arguments->job, error))
    return ORR_EXIT_FAILURE;
  report = (OrrReport){ g_string_new (NULL), arguments->json };
  orr_report_add_text (&report, "world", address->shown);
  orr_report_add_number (&report, "objects", orr_document_count_nodes (orr_project_get_document (project)));
  return orr_report_print (&report);
}

/* clang-format off */
static const GOptionEntry options[] = {
  { "from", 0, 0, G_OPTION_ARG_FILENAME, &source, N_("What the world starts as; by default it is empty"), N_("FILE") },
  { "name", 0, 0, G_OPTION_ARG_FILENAME, &name, N_("Who history says made it; by default you"), N_("NAME") },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_world_create_command = {
  "world create", N_("Make a shared world, in a .world file or on a PostgreSQL server"),
  ORR_TAKES_WORLD | ORR_TAKES_FILE | ORR_TAKES_JSON, run, options
};
/* clang-format on */
