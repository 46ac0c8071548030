/* The commands that read and shorten a world's history. */

#include "base/orr-text.h"
#include "orr-report.h"
#include "orr-world-commands.h"
#include "world/orr-changelog.h"

#include <glib/gi18n.h>
#include <stdio.h>

static char *from, *until, *of, *every;
static gboolean edits_only, drops;

typedef struct
{
  gboolean json;
  guint64 count;
  OrrJob *job;
} Listing;

/* Leaves *@out alone if @text is NULL. */
static gboolean
read_time (const char *option, const char *text, OrrTime *out, GError **error)
{
  g_autoptr (GError) cause = NULL;

  return !text || orr_time_parse (text, out, &cause) ||
         orr_fail_usage (error, "--%s: %s", option, cause->message);
}

static OrrStore *
open_store (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrAddress) address = orr_address_parse (arguments->file, error);

  return address ? orr_store_open (address, arguments->job, error) : NULL;
}

static void
append_member (GString *line, const char *key, const char *text)
{
  g_string_append_printf (line, ", \"%s\": ", key);
  if (text)
    orr_text_append_json (line, text);
  else
    g_string_append (line, "null");
}

static void
append_json (GString *line, const OrrLogEntry *entry, GDateTime *date, const char *what)
{
  g_autofree char *wall = g_date_time_format_iso8601 (date);
  g_autofree char *object = g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) entry->change.object);
  OrrTime ms = entry->revision->time / ORR_MILLISECOND;

  g_string_append_printf (line, "{\"revision\": %" G_GINT64_FORMAT ", \"time_ms\": %" G_GINT64_FORMAT,
                          entry->revision->number, ms);
  append_member (line, "time", orr_time_format (entry->revision->time).text);
  append_member (line, "wall", wall);
  append_member (line, "who", entry->revision->who);
  append_member (line, "label", entry->revision->label);
  append_member (line, "object", object);
  append_member (line, "path", entry->path);
  append_member (line, "name", entry->change.name);
  append_member (line, "old", entry->before);
  append_member (line, "new", entry->change.value);
  append_member (line, "what", what);
  g_string_append_c (line, '}');
}

static void
append_text (GString *line, const OrrLogEntry *entry, GDateTime *date, const char *what)
{
  g_autofree char *wall = g_date_time_format (date, "%F %T");
  OrrTime time = entry->revision->time;

  g_string_append_printf (line, "%" G_GINT64_FORMAT "  %s  %s  %s  %s  %s", entry->revision->number,
                          orr_time_format (time - time % ORR_MILLISECOND).text, wall, entry->revision->who,
                          *entry->path ? entry->path : "/", what);

  /* Names are other people's text, and this may be a terminal. */
  for (gsize i = 0; i < line->len; i++)
    if (g_ascii_iscntrl (line->str[i]))
      line->str[i] = ' ';
  g_string_append_c (line, '\n');
}

static void
print_entry (const OrrLogEntry *entry, gpointer data)
{
  Listing *listing = data;
  g_autoptr (GDateTime) date = orr_revision_get_date (entry->revision);
  g_autofree char *what = orr_log_entry_describe (entry);
  GString *line = g_string_new (!listing->json ? "" : listing->count > 0 ? ",\n" : "[\n");

  (listing->json ? append_json : append_text) (line, entry, date, what);
  orr_print (line);
  listing->count++;
  if (ferror (stdout))
    orr_job_cancel (listing->job);
}

static int
run_history (const OrrArguments *arguments, GError **error)
{
  OrrLogFilter filter = { 0, ORR_TIME_END, of, edits_only };
  Listing listing = { arguments->json, 0, arguments->job };
  g_autoptr (OrrStore) store = NULL;

  if (!read_time ("from", from, &filter.from, error) || !read_time ("until", until, &filter.until, error) ||
      (filter.from > filter.until && !orr_fail_usage (error, "%s", _("--from is later than --until"))) ||
       !(store = open_store (arguments, error)) ||
       !orr_changelog_walk (store, &filter, print_entry, &listing, arguments->job, error))
    return ORR_EXIT_FAILURE;
  return orr_print (g_string_new (!listing.json ? "" : listing.count > 0 ? "\n]\n" : "[]\n"));
}

static int
run_thin (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrStore) store = NULL;
  OrrTime end = 0, interval = 0;

  if (!until || !every == !drops)
    orr_fail_usage (error, "%s", _("“world thin” takes --until, and either --every or --drop"));
  if (*error || !read_time ("until", until, &end, error) || !read_time ("every", every, &interval, error))
    return ORR_EXIT_USAGE;
  if (every && (interval <= 0 || interval == ORR_TIME_END))
    orr_fail_usage (error, "%s", _("--every takes a length of time above 0, such as 10s"));
  return !*error && (store = open_store (arguments, error)) &&
                 orr_store_thin (store, end, interval, arguments->job, error)
             ? ORR_EXIT_SUCCESS
             : ORR_EXIT_FAILURE;
}

/* clang-format off */
static const GOptionEntry history_options[] = {
  { "from", 0, 0, G_OPTION_ARG_FILENAME, &from, N_("Only changes from this time of the world’s clock"), "T" },
  { "until", 0, 0, G_OPTION_ARG_FILENAME, &until, N_("Only changes up to this time"), "T" },
  { "of", 0, 0, G_OPTION_ARG_FILENAME, &of, N_("Only changes to this object and what it holds"), N_("PATH") },
  { "edits", 0, 0, G_OPTION_ARG_NONE, &edits_only, N_("Leave out what simulated models did"), NULL },
  G_OPTION_ENTRY_NULL,
};

static const GOptionEntry thin_options[] = {
  { "until", 0, 0, G_OPTION_ARG_FILENAME, &until, N_("Leave history after this time as it is"), "T" },
  { "every", 0, 0, G_OPTION_ARG_FILENAME, &every,
    N_("Keep every edit, and the last of what models did in each such interval"), N_("LENGTH") },
  { "drop", 0, 0, G_OPTION_ARG_NONE, &drops, N_("Keep only how the world stood at that time"), NULL },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_world_history_command = {
  "world history", N_("List who changed what in a world, and when"),
  ORR_TAKES_WORLD | ORR_TAKES_JSON, run_history, history_options
};

const OrrCommand orr_world_thin_command = {
  "world thin", N_("Thin or drop a world’s old history, for good"),
  ORR_TAKES_WORLD, run_thin, thin_options
};
/* clang-format on */
