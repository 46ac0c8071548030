#include "trace/orr-log-words.h"

#include <float.h>

void
orr_log_append_word (GString *out, OrrSpan text, gboolean in_lower_case)
{
  gsize start = out->len;
  gboolean has_gap = FALSE;

  for (const char *p = text.start; p < text.end; p++)
    {
      gboolean is_kept = g_ascii_isalnum (*p) || *p == '_' || (guchar) *p >= 0x80;

      if (is_kept && has_gap && out->len > start)
        g_string_append_c (out, '_');
      if (is_kept)
        g_string_append_c (out, in_lower_case ? g_ascii_tolower (*p) : *p);
      has_gap = !is_kept;
    }
  if (out->len == start)
    g_string_append_c (out, '_');
}

GStrv
orr_log_make_names (const OrrTrace *trace)
{
  guint count = trace->models->len;
  g_auto (GStrv) words = g_new0 (char *, count + 1);
  g_autoptr (GHashTable) uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  GStrv names = g_new0 (char *, count + 1);

  for (guint32 i = 1; i < count; i++)
    {
      GString *word = g_string_new (NULL);

      orr_log_append_word (word, orr_span (orr_trace_get_model (trace, i)->name), TRUE);
      words[i] = g_string_free (word, FALSE);
      g_hash_table_insert (uses, g_strdup (words[i]),
                           GINT_TO_POINTER (g_hash_table_contains (uses, words[i])));
    }
  words[0] = g_strdup (g_hash_table_contains (uses, "top") ? "scene" : "top");
  for (guint32 i = 0; i < count; i++)
    {
      guint32 parent = orr_trace_get_model (trace, i)->parent;
      GString *word = g_string_new_len (words[i], -1);

      if (parent != 0 && parent < i && g_hash_table_lookup (uses, words[i]))
        g_string_printf (word, "%s_%s", words[parent], words[i]);
      while (g_hash_table_contains (taken, word->str) || g_str_equal (word->str, "root"))
        g_string_append_printf (word, "_%u", i + 1);
      g_free (words[i]);
      g_hash_table_add (taken, words[i] = g_string_free (word, FALSE));
      names[i] = g_strdup_printf ("%s(%02u)", words[i], i + 1);
    }
  return names;
}

void
orr_log_append_value (GString *out, OrrExprValue value, int width, gboolean is_whole)
{
  char digits[DBL_MAX_10_EXP + 16];
  guint count = value.kind == ORR_EXPR_VECTOR ? 3 : value.length;

  switch (value.kind)
    {
    case ORR_EXPR_UNDEFINED:
      g_string_append_printf (out, "%*s", width, "?");
      break;
    case ORR_EXPR_STRING:
      orr_log_append_word (out, orr_expr_get_text (value), FALSE);
      break;
    case ORR_EXPR_VECTOR:
    case ORR_EXPR_ARRAY:
    case ORR_EXPR_RECORD:
      g_string_append_c (out, '[');
      for (guint i = 0; i < count; i++)
        orr_log_append_value (g_string_append (out, i ? ", " : ""),
                              value.kind == ORR_EXPR_VECTOR  ? orr_expr_real (value.parts[i])
                              : value.kind == ORR_EXPR_ARRAY ? value.items[i]
                                                             : value.fields[i].value,
                              0, is_whole);
      g_string_append_c (out, ']');
      break;
    default:
      g_ascii_formatd (digits, sizeof digits, "%.5f",
                       value.kind == ORR_EXPR_REAL ? value.real : (double) value.integer);
      if (is_whole && value.kind == ORR_EXPR_REAL && g_ascii_strtod (digits, NULL) != value.real)
        g_strlcpy (digits, orr_number_format (value.real).text, sizeof digits);
      g_string_append_printf (out, "%*s", width, digits);
    }
}
