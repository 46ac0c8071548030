#include "base/orr-error.h"
#include "base/orr-text.h"
#include "model/orr-colliders.h"
#include "orr-cli.h"
#include "orr-report.h"
#include "project/orr-collisions.h"
#include "project/orr-project-run.h"

#include <glib/gi18n.h>

static OrrDigits
format_seconds (OrrTime time)
{
  return orr_number_format ((double) time / ORR_SECOND);
}

static void
append_vector (GString *out, const char *key, OrrVec v)
{
  g_string_append_printf (out, ",\"%s\":[%s,%s,%s]", key, orr_number_format_rounded (v.x + 0.0, 10).text,
                          orr_number_format_rounded (v.y + 0.0, 10).text,
                          orr_number_format_rounded (v.z + 0.0, 10).text);
}

static void
append_json (GString *out, const OrrCollision *collision)
{
  g_string_append_printf (out, "{\"kind\":\"%s\",\"models\":[",
                          collision->clearance > 0 ? "near" : "contact");
  orr_text_append_json (out, collision->names[0]);
  orr_text_append_json (g_string_append_c (out, ','), collision->names[1]);
  g_string_append_printf (out, "],\"begin_s\":%s,\"end_s\":%s,\"open\":%s,\"clearance\":%s",
                          format_seconds (collision->begin).text, format_seconds (collision->end).text,
                          collision->is_open ? "true" : "false",
                          orr_number_format (collision->clearance).text);
  append_vector (out, "point", collision->point);
  append_vector (out, "normal", collision->normal);
  g_string_append_c (out, '}');
}

static void
print_json (const OrrCollisions *results)
{
  g_autoptr (GString) list = g_string_new ("[");
  OrrReport report = { g_string_new (NULL), TRUE };

  for (guint i = 0; i < results->found->len; i++)
    append_json (i > 0 ? g_string_append_c (list, ',') : list, orr_collisions_get (results, i));
  orr_report_add_number (&report, "until_s", (double) results->until / ORR_SECOND);
  orr_report_add_raw (&report, "complete", orr_collisions_are_whole (results) ? "true" : "false");
  orr_report_add_number (&report, "shapes", results->n_solids);
  orr_report_add_number (&report, "sampled", results->n_sampled);
  orr_report_add_number (&report, "contacts", orr_collisions_count_contacts (results));
  orr_report_add_raw (&report, "collisions", g_string_append_c (list, ']')->str);
  orr_report_print (&report);
}

static void
print_lines (const OrrCollisions *results)
{
  g_autofree char *summary = orr_collisions_summarize (results), *caveats = orr_collisions_qualify (results);
  g_autofree char *message = g_strconcat (summary, caveats ? ". " : ".", caveats, NULL);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < results->found->len; i++)
    {
      const OrrCollision *collision = orr_collisions_get (results, i);

      g_string_append_printf (out, "%s\t%s\t%s\t%s\t%s\n", orr_time_format (collision->begin).text,
                              collision->is_open ? "-" : orr_time_format (collision->end).text,
                              collision->clearance > 0 ? "near" : "contact", collision->names[0],
                              collision->names[1]);
    }
  orr_print (out);
  orr_tell (message);
}

/* A recording is searched as it is, unless more is asked of it. */
static gboolean
run_as_needed (const OrrArguments *arguments, OrrProject *project, OrrTime until, int *status, GError **error)
{
  if (!orr_document_has_colliders (orr_project_get_document (project)))
    return orr_fail (error, ORR_ERROR_INVALID, arguments->file, 0, "%s",
                     _("no model collides; tick Collides on some, or give --set NAME.collides=true"));
  return (orr_project_has_run (project) && until <= orr_project_get_trace (project)->end &&
          !arguments->events && !arguments->has_seed) ||
         orr_simulate_as_needed (arguments, project, until, status, error);
}

int
orr_run_collisions (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrProject) project = orr_open_telling (arguments, FALSE, error);
  g_autoptr (OrrCollisions) results = NULL;
  int status = ORR_EXIT_SUCCESS;
  OrrTime until;

  if (!project)
    return ORR_EXIT_FAILURE;
  until = arguments->has_range            ? arguments->until
          : orr_project_has_run (project) ? orr_project_get_trace (project)->end
                                          : orr_project_get_horizon (project);
  if (!run_as_needed (arguments, project, until, &status, error) ||
      !(results = orr_collisions_find (project, until, arguments->job, error)))
    return ORR_EXIT_FAILURE;
  if (arguments->json)
    print_json (results);
  else
    print_lines (results);
  if (results->found->len > 0)
    return ORR_EXIT_COLLISIONS;
  return orr_has_told_errors () ? ORR_EXIT_FAILURE : status;
}
