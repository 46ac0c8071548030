#include "formats/cdpp/orr-ma-macros.h"

#include "base/orr-error.h"
#include "base/orr-path.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_NESTED_INCLUDES 64

/* A file that is being read. */
typedef struct _Reading
{
  const char *path;
  const struct _Reading *includer;
  guint depth;
  OrrSpan rest;
  guint line;
} Reading;

static gboolean
starts_with (OrrSpan text, const char *word)
{
  return orr_span_length (text) >= strlen (word) &&
         g_ascii_strncasecmp (text.start, word, strlen (word)) == 0;
}

OrrSpan
orr_ma_strip_line (OrrSpan line)
{
  return orr_span_trim (orr_span_split (&line, '%'));
}

gboolean
orr_ma_take_directive (OrrSpan *text, const char *name, OrrSpan *argument)
{
  OrrSpan rest = *text;

  if (!starts_with (rest, name))
    return FALSE;
  rest = orr_span_trim ((OrrSpan){ rest.start + strlen (name), rest.end });
  if (!orr_span_has_prefix (rest, "("))
    return FALSE;
  rest.start++;
  *argument = orr_span_trim (orr_span_split (&rest, ')'));
  *text = rest;
  return TRUE;
}

gboolean
orr_ma_ends_macro (OrrSpan line)
{
  return starts_with (orr_span_trim (line), "#endmacro");
}

char *
orr_ma_resolve_file (const char *path, const char *written)
{
  g_autofree char *folder = orr_path_dup_folder (path);
  g_autofree char *whole = orr_path_resolve (folder, written);
  g_autofree char *slashed = g_strdelimit (g_strdup (written), "\\", '/');
  g_autofree char *name = g_path_get_basename (slashed);

  for (guint attempt = 0; attempt < 2 && !g_file_test (whole, G_FILE_TEST_IS_REGULAR); attempt++)
    {
      g_autofree char *beside = orr_path_resolve (folder, attempt ? g_strdelimit (name, " ", '\0') : name);

      if (g_file_test (beside, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer (&beside);
    }
  return g_steal_pointer (&whole);
}

static void
define (OrrMaMacros *self, Reading *reading, OrrSpan name, GPtrArray *problems)
{
  OrrMaSource *body = orr_ma_source_new (reading->path);
  guint first_line = reading->line;
  gboolean has_ended = FALSE;

  while (!has_ended && !orr_span_is_empty (reading->rest))
    {
      OrrSpan line = orr_span_split (&reading->rest, '\n');

      reading->line++;
      if (!(has_ended = orr_ma_ends_macro (line)))
        orr_ma_source_append (body, line, reading->line, 1);
      orr_ma_source_end_line (body);
    }
  if (!has_ended)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, reading->path, first_line, "%s",
                      _("this macro has no #EndMacro, so it takes the rest of the file"));
  orr_ma_source_finish (body);
  if (orr_ma_macros_find (self, name))
    orr_ma_source_unref (body);
  else
    g_hash_table_insert (self->bodies, g_ascii_strdown (name.start, (gssize) orr_span_length (name)), body);
}

static gboolean read_file (OrrMaMacros *self, Reading *reading, GPtrArray *problems, GError **error);

static gboolean
include (OrrMaMacros *self, const Reading *includer, OrrSpan name, GPtrArray *problems, GError **error)
{
  g_autofree char *written = orr_span_dup (name);
  g_autofree char *path = orr_ma_resolve_file (includer->path, written);
  g_autofree char *content = NULL;

  for (const Reading *open = includer; open; open = open->includer)
    {
      g_autofree char *whole = g_canonicalize_filename (open->path, NULL);

      if (g_str_equal (whole, path) || includer->depth == MAX_NESTED_INCLUDES)
        return orr_fail (error, ORR_ERROR_INVALID, includer->path, includer->line,
                         _("the includes form a cycle: “%s” ends up including itself"), written);
    }
  if (g_ptr_array_find_with_equal_func (self->files, path, g_str_equal, NULL))
    return TRUE;
  g_ptr_array_add (self->files, g_strdup (path));
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && (content = orr_text_load (path, NULL)))
    return read_file (self, &(Reading){ path, includer, includer->depth + 1, orr_span (content) }, problems,
                      error);
  orr_problems_add (problems, ORR_SEVERITY_WARNING, includer->path, includer->line,
                    _("the included file “%s” is missing"), written);
  self->lacks_file = TRUE;
  return TRUE;
}

static gboolean
read_file (OrrMaMacros *self, Reading *reading, GPtrArray *problems, GError **error)
{
  while (!orr_span_is_empty (reading->rest))
    {
      OrrSpan line = orr_ma_strip_line (orr_span_split (&reading->rest, '\n'));
      OrrSpan name;

      reading->line++;
      if (orr_ma_take_directive (&line, "#beginmacro", &name))
        define (self, reading, name, problems);
      while (orr_ma_take_directive (&line, "#include", &name))
        {
          if (!include (self, reading, name, problems, error))
            return FALSE;
          line = orr_span_trim (line);
        }
    }
  return TRUE;
}

gboolean
orr_ma_macros_read (OrrMaMacros *self, const char *path, const char *content, GPtrArray *problems,
                    GError **error)
{
  self->bodies =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) orr_ma_source_unref);
  self->files = g_ptr_array_new_with_free_func (g_free);
  return read_file (self, &(Reading){ path, .rest = orr_span (content) }, problems, error);
}

void
orr_ma_macros_clear (OrrMaMacros *self)
{
  g_clear_pointer (&self->bodies, g_hash_table_unref);
  g_clear_pointer (&self->files, g_ptr_array_unref);
}

OrrMaSource *
orr_ma_macros_find (const OrrMaMacros *self, OrrSpan name)
{
  g_autofree char *key = g_ascii_strdown (name.start, (gssize) orr_span_length (name));

  return g_hash_table_lookup (self->bodies, key);
}
