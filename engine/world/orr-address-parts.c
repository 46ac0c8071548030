#include "world/orr-address-parts.h"

OrrAddress *
orr_address_compose (const char *const parts[ORR_N_ADDRESS_PARTS], GError **error)
{
  g_autoptr (GString) url = g_string_new ("postgresql://");
  const char *database = parts[ORR_ADDRESS_DATABASE];
  g_autofree char *name = g_strndup (database, strcspn (database, "?"));
  OrrAddress *self;

  if (*parts[ORR_ADDRESS_LOGIN])
    g_string_append_c (g_string_append_uri_escaped (url, parts[ORR_ADDRESS_LOGIN], NULL, TRUE), '@');
  g_string_append_c (g_string_append_uri_escaped (url, parts[ORR_ADDRESS_HOST], ":[],", TRUE), '/');
  g_string_append_uri_escaped (url, name, NULL, TRUE);
  g_string_append_uri_escaped (url, database + strlen (name), "?&=%/:,", TRUE);
  g_string_append_uri_escaped (g_string_append_c (url, '#'), parts[ORR_ADDRESS_WORLD], NULL, TRUE);
  self = orr_address_parse (url->str, error);
  if (self && *parts[ORR_ADDRESS_PASSWORD])
    {
      g_free (self->password);
      self->password = g_strdup (parts[ORR_ADDRESS_PASSWORD]);
    }
  return self;
}

static char *
unescape (const char *start, const char *end)
{
  char *plain = g_uri_unescape_segment (start, end, NULL);

  if (plain && g_utf8_validate (plain, -1, NULL))
    return plain;
  g_free (plain);
  return g_strndup (start, (gsize) (end - start));
}

GStrv
orr_address_split (const OrrAddress *self)
{
  const char *login = self->location + strlen ("postgresql://");
  const char *parameters = login + strcspn (login, "?");
  const char *at = g_strrstr_len (login, parameters - login, "@");
  const char *host = at ? at + 1 : login;
  const char *slash = host + strcspn (host, "/?");
  g_autofree char *database = unescape (slash + (*slash == '/'), parameters);
  GStrv parts = g_new0 (char *, ORR_N_ADDRESS_PARTS + 1);

  parts[ORR_ADDRESS_HOST] = unescape (host, slash);
  parts[ORR_ADDRESS_DATABASE] = g_strconcat (database, parameters, NULL);
  parts[ORR_ADDRESS_LOGIN] = unescape (login, at ? at : login);
  parts[ORR_ADDRESS_PASSWORD] = g_strdup (self->password ? self->password : "");
  parts[ORR_ADDRESS_WORLD] = g_utf8_make_valid (self->world, -1);
  return parts;
}

gboolean
orr_origin_is_on_server (const char *origin)
{
  return g_ascii_strncasecmp (origin, "postgres:", strlen ("postgres:")) == 0 ||
         g_ascii_strncasecmp (origin, "postgresql:", strlen ("postgresql:")) == 0;
}

static GStrv
split_origin (const char *origin)
{
  g_autoptr (OrrAddress) address = orr_origin_is_on_server (origin) ? orr_address_parse (origin, NULL) : NULL;

  return address ? orr_address_split (address) : NULL;
}

char *
orr_origin_dup_name (const char *origin)
{
  g_auto (GStrv) parts = split_origin (origin);

  return parts ? g_strdup (parts[ORR_ADDRESS_WORLD]) : g_filename_display_basename (origin);
}

char *
orr_origin_dup_server (const char *origin)
{
  g_auto (GStrv) parts = split_origin (origin);

  return parts
             ? g_strdup_printf ("%s/%.*s", parts[ORR_ADDRESS_HOST],
                                (int) strcspn (parts[ORR_ADDRESS_DATABASE], "?"), parts[ORR_ADDRESS_DATABASE])
             : NULL;
}
