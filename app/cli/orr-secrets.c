#include "orr-secrets.h"

/* Each with the signs around it, so that a short password does not match ordinary words. */
static GPtrArray *secrets;

static void
gather (const char *argument, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, argument, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_ptr_array_add (secrets, g_match_info_fetch (match, 1));
}

void
orr_secrets_gather (char **arguments)
{
  for (secrets = g_ptr_array_new (); *arguments; arguments++)
    if (strstr (*arguments, ":/") || strchr (*arguments, '='))
      {
        gather (*arguments, "\\w:/+[^:/]*(:.+@)");
        gather (*arguments, "password(=[^&# ]+)");
      }
}

char *
orr_secrets_hide (const char *message)
{
  GString *text = g_string_new (message);

  for (guint i = 0; secrets && i < secrets->len; i++)
    g_string_replace (text, secrets->pdata[i], *(const char *) secrets->pdata[i] == ':' ? "@" : "=…", 0);
  return g_string_free (text, FALSE);
}
