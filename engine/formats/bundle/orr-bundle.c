#include "formats/bundle/orr-bundle-private.h"

#include "base/orr-error.h"
#include "base/orr-path.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MAX_ENTRIES 20000
#define MAX_NAME_LENGTH 1024
#define MAX_SIZE G_GUINT64_CONSTANT (100000000000)

/* Logs shrink about twentyfold, and a bomb a thousandfold. What is small does no harm either way. */
#define MAX_RATIO 200
#define HARMLESS_SIZE 256000000

/* Where the first entry of a zip file has its name. */
#define NAME_OFFSET 30

gboolean
orr_bundle_check_limits (const char *path, guint64 n_entries, guint64 size, guint64 packed_size,
                         GError **error)
{
  guint64 limit = CLAMP (packed_size * MAX_RATIO, HARMLESS_SIZE, MAX_SIZE);
  g_autofree char *text = size > limit ? g_format_size (limit) : NULL;

  if (n_entries > MAX_ENTRIES)
    return orr_fail (error, ORR_ERROR_LIMIT, path, 0, _("a bundle can hold at most %d files"), MAX_ENTRIES);
  return size <= limit ||
         orr_fail (error, ORR_ERROR_LIMIT, path, 0,
                   _("would unpack to more than %s, the limit for a bundle of its size"), text);
}

gboolean
orr_bundle_allows_name (const char *name)
{
  /* Another system would take backslashes and drives for what they look like. */
  return g_utf8_validate (name, -1, NULL) && *name && strlen (name) <= MAX_NAME_LENGTH &&
         !g_regex_match_simple ("^([A-Za-z]:)?[/\\\\]|(^|[/\\\\])\\.\\.([/\\\\]|$)", name,
                                G_REGEX_DOLLAR_ENDONLY, 0);
}

static gboolean
starts_with_manifest (const char *path)
{
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  char start[NAME_OFFSET + sizeof ORR_BUNDLE_MANIFEST - 1];
  gboolean is_read = file && fread (start, sizeof start, 1, file) == 1;

  if (file)
    (void) fclose (file);
  return is_read && memcmp (start, "PK", 2) == 0 &&
         memcmp (start + NAME_OFFSET, ORR_BUNDLE_MANIFEST, sizeof start - NAME_OFFSET) == 0;
}

gboolean
orr_bundle_sniff (const char *path)
{
  return orr_path_has_extension (path, ORR_BUNDLE_EXTENSION) || starts_with_manifest (path);
}

OrrUtf8Scope
orr_utf8_scope_enter (void)
{
  locale_t base = duplocale (uselocale ((locale_t) 0));
  locale_t utf8 = base ? newlocale (LC_CTYPE_MASK, "C.UTF-8", base) : base;

  if (base && !utf8)
    freelocale (base);
  return utf8 ? uselocale (utf8) : utf8;
}

void
orr_utf8_scope_leave (OrrUtf8Scope outer)
{
  freelocale (uselocale (outer));
}
