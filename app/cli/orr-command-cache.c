#include "base/orr-cache.h"
#include "formats/bundle/orr-shelf.h"
#include "orr-cli.h"
#include "orr-report.h"

#include <glib/gi18n.h>

static void
add_size (OrrReport *report, const char *key, guint64 size)
{
  g_autofree char *text = g_format_size (size);

  if (report->json)
    orr_report_add_number (report, key, (double) size);
  else
    orr_report_add_text (report, key, text);
}

static int
print_cache (gboolean json)
{
  g_auto (OrrCacheSettings) settings = orr_cache_get_settings ();
  g_autoptr (GArray) entries = orr_cache_list ();
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  OrrReport report = { g_string_new (NULL), json };

  for (guint i = 0; i < entries->len; i++)
    g_ptr_array_add (paths, g_array_index (entries, OrrCacheEntry, i).path);
  orr_report_add_raw (&report, "on", settings.is_off ? "false" : "true");
  orr_report_add_text (&report, "folder", settings.folder);
  add_size (&report, "limit", settings.limit);
  add_size (&report, "size", orr_cache_measure (entries));
  orr_report_add_paths (&report, "indexes", paths);
  return orr_report_print (&report);
}

int
orr_run_cache (const OrrArguments *arguments, GError **error)
{
  const OrrCacheArguments *asked = &arguments->cache;
  guint64 limit = 0;

  if (asked->on && asked->off)
    {
      orr_fail_usage (error, "%s", _("Give either --on or --off, not both"));
      return ORR_EXIT_USAGE;
    }
  if (asked->limit && !orr_cache_parse_size (asked->limit, &limit))
    {
      orr_fail_usage (error, _("--limit takes a size such as 500M or 20G, not “%s”"), asked->limit);
      return ORR_EXIT_USAGE;
    }
  if (asked->clear || asked->folder)
    orr_shelf_trim (0);
  if ((asked->clear && !orr_cache_trim (0, error)) ||
      (asked->folder && !orr_cache_set_folder (asked->folder, error)) ||
      (asked->limit && !orr_cache_set_limit (limit, error)) ||
      ((asked->on || asked->off) && !orr_cache_set_off (asked->off, error)))
    return ORR_EXIT_FAILURE;
  return print_cache (arguments->json);
}
