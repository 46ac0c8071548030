#include "formats/cdpp/orr-ma-text.h"

#include "base/orr-error.h"
#include "base/orr-number.h"
#include "base/orr-path.h"
#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_PASTED (64 << 20)

typedef struct
{
  const char *path;
  GPtrArray *problems;
  GHashTable *macros;   /* a name to a GString */
  GHashTable *included; /* paths */
  GHashTable *sections;
  OrrMaSection *section;
  OrrMaEntry *entry;
  gsize pasted;
} Reader;

static void
string_free (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
entry_free (gpointer data)
{
  string_free (((OrrMaEntry *) data)->text);
  g_free (data);
}

static void
section_free (gpointer data)
{
  g_hash_table_unref (((OrrMaSection *) data)->keys);
  g_free (data);
}

static char *
dup_folded (OrrSpan text)
{
  return g_ascii_strdown (text.start, (gssize) orr_span_length (text));
}

static OrrSpan
take_line (OrrSpan *text)
{
  OrrSpan line = orr_span_split (text, '\n');

  return orr_span_trim (orr_span_split (&line, '%'));
}

/* If @text starts with "#name(argument)", takes that off and gives the argument. */
static gboolean
take_directive (OrrSpan *text, const char *name, OrrSpan *argument)
{
  OrrSpan rest = *text;

  if (orr_span_length (rest) <= strlen (name) || g_ascii_strncasecmp (rest.start, name, strlen (name)) != 0)
    return FALSE;
  rest = orr_span_trim ((OrrSpan){ rest.start + strlen (name), rest.end });
  if (!orr_span_has_prefix (rest, "("))
    return FALSE;
  rest.start++;
  *argument = orr_span_trim (orr_span_split (&rest, ')'));
  *text = rest;
  return TRUE;
}

/* Takes the body of macro @name off @text. The first definition wins. */
static guint
define_macro (Reader *self, OrrSpan name, OrrSpan *text)
{
  g_autofree char *key = dup_folded (name);
  g_autoptr (GString) body = g_string_new (NULL);
  guint n_lines = 0;

  while (!orr_span_is_empty (*text))
    {
      OrrSpan line = take_line (text);

      n_lines++;
      if (orr_span_length (line) >= strlen ("#endmacro") &&
          g_ascii_strncasecmp (line.start, "#endmacro", strlen ("#endmacro")) == 0)
        break;
      g_string_append_c (g_string_append_len (body, line.start, (gssize) orr_span_length (line)), ' ');
    }
  if (!g_hash_table_contains (self->macros, key))
    g_hash_table_insert (self->macros, g_steal_pointer (&key), g_steal_pointer (&body));
  return n_lines;
}

static void
include (Reader *self, OrrSpan name, guint line_number)
{
  g_autofree char *folder = orr_path_dup_folder (self->path);
  g_autofree char *written = orr_span_dup (name);
  char *path = orr_path_resolve (folder, written);
  g_autofree char *content = NULL;

  if (!g_hash_table_add (self->included, path))
    return;
  if (!(content = orr_text_load (path, NULL)))
    {
      orr_problems_add (self->problems, ORR_SEVERITY_NOTE, self->path, line_number,
                        _("the included file “%s” is missing"), written);
      return;
    }
  for (OrrSpan text = orr_span (content); !orr_span_is_empty (text);)
    {
      OrrSpan line = take_line (&text);

      if (take_directive (&line, "#beginmacro", &name))
        define_macro (self, name, &text);
    }
}

static void
open_section (Reader *self, OrrSpan name, guint line)
{
  g_autofree char *key = dup_folded (name);

  self->entry = NULL;
  if ((self->section = g_hash_table_lookup (self->sections, key)))
    return;
  self->section = g_new (OrrMaSection, 1);
  *self->section = (OrrMaSection){ line, g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                                (GDestroyNotify) g_ptr_array_unref) };
  g_hash_table_insert (self->sections, g_steal_pointer (&key), self->section);
}

static void
open_key (Reader *self, OrrSpan name, guint line)
{
  g_autofree char *key = dup_folded (name);
  GPtrArray *entries = g_hash_table_lookup (self->section->keys, key);

  if (!entries)
    g_hash_table_insert (self->section->keys, g_steal_pointer (&key),
                         entries = g_ptr_array_new_with_free_func (entry_free));
  self->entry = g_new (OrrMaEntry, 1);
  *self->entry = (OrrMaEntry){ line, g_string_new (NULL) };
  g_ptr_array_add (entries, self->entry);
}

/* "[name]" opens a section, and "[1,2]" or "[$x]" is a tuple. */
static gboolean
take_section (OrrSpan *text, OrrSpan *name)
{
  const char *close = *text->start == '[' ? orr_span_find (*text, ']') : text->end;
  double number;

  if (close == text->end)
    return FALSE;
  *name = orr_span_trim ((OrrSpan){ text->start + 1, close });
  for (const char *p = name->start; p < name->end; p++)
    if (strchr (",$()?", *p))
      return FALSE;
  if (orr_span_is_empty (*name) || orr_number_parse (*name, &number))
    return FALSE;
  text->start = close + 1;
  return TRUE;
}

/* "name :" opens a key, unlike "name :=", the colons of a time and the drive of a path. */
static gboolean
take_key (OrrSpan *text, OrrSpan *name)
{
  OrrSpan rest = *text;

  if (!g_ascii_isalpha (*rest.start))
    return FALSE;
  while (rest.start < rest.end && (g_ascii_isalnum (*rest.start) || *rest.start == '_' || *rest.start == '-'))
    rest.start++;
  *name = (OrrSpan){ text->start, rest.start };
  rest = orr_span_trim (rest);
  if (!orr_span_has_prefix (rest, ":") || orr_span_has_prefix (rest, ":=") ||
      (orr_span_length (*name) == 1 &&
       (orr_span_has_prefix (rest, ":\\") || orr_span_has_prefix (rest, ":/"))))
    return FALSE;
  text->start = rest.start + 1;
  return TRUE;
}

static void
read_words (Reader *self, OrrSpan text, guint line, gboolean in_macro)
{
  while (!orr_span_is_empty (text = orr_span_trim (text)))
    {
      OrrSpan word = { text.start, text.start };

      if (take_directive (&text, "#macro", &word))
        {
          g_autofree char *name = dup_folded (word);
          const GString *body = in_macro ? NULL : g_hash_table_lookup (self->macros, name);

          if (body && (self->pasted += body->len) <= MAX_PASTED)
            read_words (self, orr_span (body->str), line, TRUE);
        }
      else if (take_section (&text, &word))
        open_section (self, word, line);
      else if (self->section && take_key (&text, &word))
        open_key (self, word, line);
      else
        {
          for (word.start = word.end = text.start; word.end < text.end && !orr_is_blank (*word.end);)
            word.end++;
          text.start = word.end;
          if (self->entry && self->entry->text->len > 0)
            g_string_append_c (self->entry->text, ' ');
          if (self->entry)
            g_string_append_len (self->entry->text, word.start, (gssize) orr_span_length (word));
        }
    }
}

GHashTable *
orr_ma_text_read (const char *path, GPtrArray *problems, GError **error)
{
  g_autofree char *content = orr_text_load (path, error);
  g_autoptr (GHashTable) macros = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, string_free);
  g_autoptr (GHashTable) included = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) sections = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, section_free);
  Reader reader = {
    .path = path, .problems = problems, .macros = macros, .included = included, .sections = sections
  };
  guint number = 0;

  if (!content)
    return NULL;
  for (OrrSpan text = orr_span (content); !orr_span_is_empty (text);)
    {
      OrrSpan line = take_line (&text);
      OrrSpan name;

      number++;
      if (take_directive (&line, "#include", &name))
        include (&reader, name, number);
      else if (take_directive (&line, "#beginmacro", &name))
        number += define_macro (&reader, name, &text);
      else
        read_words (&reader, line, number, FALSE);
    }
  if (reader.pasted <= MAX_PASTED)
    return g_steal_pointer (&sections);
  orr_fail (error, ORR_ERROR_LIMIT, path, 0, "%s", _("its macros expand past the limit of 64 MB"));
  return NULL;
}

void
orr_ma_text_list_includes (const char *path, GPtrArray *paths)
{
  g_autofree char *content = orr_text_load (path, NULL);
  g_autofree char *folder = orr_path_dup_folder (path);

  for (OrrSpan text = orr_span (content ? content : ""); !orr_span_is_empty (text);)
    {
      OrrSpan line = take_line (&text);
      OrrSpan name;
      g_autofree char *written = take_directive (&line, "#include", &name) ? orr_span_dup (name) : NULL;

      if (written)
        g_ptr_array_add (paths, orr_path_resolve (folder, written));
    }
}

const GPtrArray *
orr_ma_section_get_all (const OrrMaSection *self, const char *key)
{
  return g_hash_table_lookup (self->keys, key);
}

const OrrMaEntry *
orr_ma_section_get (const OrrMaSection *self, const char *key)
{
  const GPtrArray *entries = orr_ma_section_get_all (self, key);

  return entries ? entries->pdata[0] : NULL;
}

GStrv
orr_ma_section_dup_words (const OrrMaSection *self, const char *key)
{
  const GPtrArray *entries = orr_ma_section_get_all (self, key);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  for (guint i = 0; entries && i < entries->len; i++)
    for (OrrSpan rest = orr_span (((const OrrMaEntry *) entries->pdata[i])->text->str);
         !orr_span_is_empty (rest);)
      {
        g_autofree char *word = dup_folded (orr_span_split (&rest, ' '));

        g_strv_builder_add (words, word);
      }
  return g_strv_builder_end (words);
}
