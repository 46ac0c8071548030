#include "model/orr-extras.h"

#include "model/orr-xml.h"

typedef struct
{
  OrrSpan key, value;
} Extra;

static gboolean
suits_name (gunichar c)
{
  if (c < 0x80)
    return g_ascii_isalnum (c) || c == '-' || c == '.' || c == '_';
  return c >= 0xc0 && (c < 0x2000 || (c > 0x3000 && c < 0xd800)) && g_unichar_isalpha (c);
}

char *
orr_extras_make_key (const char *name, gboolean is_taken)
{
  gboolean starts_well = g_ascii_isalpha (*name) && g_ascii_strncasecmp (name, "xml", 3) != 0;
  GString *key = g_string_new (starts_well && !is_taken ? "" : "_");

  for (const char *p = name; *p; p = g_utf8_next_char (p))
    if (suits_name (g_utf8_get_char (p)) && !g_str_has_prefix (p, "_x"))
      g_string_append_unichar (key, g_utf8_get_char (p));
    else
      g_string_append_printf (key, "_x%04X_", g_utf8_get_char (p));
  return g_string_free (key, FALSE);
}

static gboolean
take_next (const char **rest, Extra *out)
{
  const char *equals = **rest ? strstr (*rest + 1, "=\"") : NULL;
  const char *end = equals ? strchr (equals + 2, '"') : NULL;

  if (!end)
    return FALSE;
  *out = (Extra){ { *rest + 1, equals }, { equals + 2, end } };
  *rest = end + 1;
  return TRUE;
}

static gboolean
find (const char *extras, const char *key, Extra *out)
{
  while (take_next (&extras, out))
    if (orr_span_is (out->key, key))
      return TRUE;
  return FALSE;
}

/* The inverse of orr_xml_append_text(). */
static char *
unescape (OrrSpan text)
{
  static const char *const entities[][2] = { { "&amp;", "&" },   { "&lt;", "<" },  { "&gt;", ">" },
                                             { "&quot;", "\"" }, { "&#9;", "\t" }, { "&#10;", "\n" },
                                             { "&#13;", "\r" } };
  GString *out = g_string_sized_new (orr_span_length (text));

  while (text.start < text.end)
    {
      guint i = *text.start == '&' ? 0 : G_N_ELEMENTS (entities);

      while (i < G_N_ELEMENTS (entities) && !orr_span_has_prefix (text, entities[i][0]))
        i++;
      g_string_append_c (out, i < G_N_ELEMENTS (entities) ? *entities[i][1] : *text.start);
      text.start += i < G_N_ELEMENTS (entities) ? strlen (entities[i][0]) : 1;
    }
  return g_string_free (out, FALSE);
}

char *
orr_extras_dup (const char *extras, const char *key)
{
  Extra extra;

  return find (extras, key, &extra) ? unescape (extra.value) : NULL;
}

void
orr_extras_set (GString *extras, const char *key, const char *value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gssize start = (gssize) extras->len;
  Extra old;

  if (value)
    orr_xml_append_attribute (text, key, value);
  if (find (extras->str, key, &old))
    {
      start = old.key.start - 1 - extras->str;
      g_string_erase (extras, start, old.value.end + 2 - old.key.start);
    }
  g_string_insert (extras, start, text->str);
}

static void
revert_those_of (const char *listed, GString *now, const char *before, const char *after)
{
  for (Extra extra; take_next (&listed, &extra);)
    {
      g_autofree char *key = g_strndup (extra.key.start, orr_span_length (extra.key));
      g_autofree char *old = orr_extras_dup (before, key);
      g_autofree char *new = orr_extras_dup (after, key);
      g_autofree char *present = orr_extras_dup (now->str, key);

      if (g_strcmp0 (present, new) == 0)
        orr_extras_set (now, key, old);
    }
}

char *
orr_extras_revert (const char *now, const char *before, const char *after)
{
  GString *reverted;

  if (g_str_equal (now, after))
    return g_strdup (before);
  reverted = g_string_new (now);
  revert_those_of (before, reverted, before, after);
  revert_those_of (after, reverted, before, after);
  return g_string_free (reverted, FALSE);
}
