#include "base/orr-sentence.h"

#include <glib/gi18n-lib.h>

/* Whether @cause lacks a subject, as in "is empty". */
static gboolean
starts_with_verb (const char *cause)
{
  /* Translators: the words that a cause begins with when the file is its subject, as in “is empty”. */
  g_auto (GStrv) verbs =
      g_strsplit (_("is was has holds needs does cannot could ends starts names uses"), " ", -1);
  g_autofree char *first = g_strndup (cause, strcspn (cause, " "));

  return g_strv_contains ((const char *const *) verbs, first);
}

static char *
punctuate (const char *text)
{
  GString *out = g_string_new (NULL);

  if (*text)
    {
      g_string_append_unichar (out, g_unichar_totitle (g_utf8_get_char (text)));
      g_string_append (out, g_utf8_next_char (text));
      if (!strchr (".?!", out->str[out->len - 1]))
        g_string_append_c (out, '.');
    }
  return g_string_free (out, FALSE);
}

char *
orr_sentence_from_message (const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  g_auto (GStrv) parts = g_regex_split_simple ("^(/.*?|postgresql://\\S*)(?::(\\d+))?: (?=.)", valid, 0, 0);
  g_autofree char *name = NULL;
  g_autofree char *statement = NULL;
  g_autofree char *sentence = NULL;
  guint count = g_strv_length (parts);
  const char *cause;

  /* Nothing before the file, the file, the line if there is one, and the cause. */
  if (count < 3)
    return punctuate (valid);
  cause = parts[count - 1];
  name = g_path_get_basename (parts[1]);
  statement = starts_with_verb (cause) ? g_strdup_printf (_("“%s” %s"), name, cause) : g_strdup (cause);
  sentence = punctuate (statement);
  if (count > 3 && *parts[2])
    return g_strdup_printf (_("%s\n\n%s, line %s"), sentence, parts[1], parts[2]);
  return g_strdup_printf ("%s\n\n%s", sentence, parts[1]);
}
