#include "world/orr-address.h"

#include "base/orr-error.h"

#include <glib/gi18n-lib.h>

#define USUAL_WORLD "orrery"

/* PostgreSQL would cut a longer name short. */
#define MAX_WORLD_BYTES 63

static gboolean
is_server_url (const char *text)
{
  return g_ascii_strncasecmp (text, "postgresql:", strlen ("postgresql:")) == 0 ||
         g_ascii_strncasecmp (text, "postgres:", strlen ("postgres:")) == 0;
}

gboolean
orr_address_is_world (const char *text)
{
  const char *extension = strrchr (text, '.');

  return is_server_url (text) || (extension && g_ascii_strcasecmp (extension, ".world") == 0);
}

static char *
unescape (const char *start, const char *end)
{
  char *plain = g_uri_unescape_segment (start, end, NULL);

  return plain ? plain : g_strndup (start, (gsize) (end - start));
}

/* People paste passwords without escaping them, so the login ends at the last "@" that is not in a parameter.
 */
static const char *
find_end_of_login (const char *text)
{
  const char *end = NULL;

  for (const char *p = text; *p; p++)
    if (*p == '@')
      end = p;
    else if (*p == '?' && p[1 + strspn (p + 1, "abcdefghijklmnopqrstuvwxyz_")] == '=')
      break;
  return end;
}

/* Appends the login of @text without its password, and returns what follows. */
static const char *
take_login (OrrAddress *self, const char *text, GString *url)
{
  const char *end = find_end_of_login (text);
  const char *colon = end ? memchr (text, ':', (gsize) (end - text)) : NULL;

  if (!end)
    return text;
  if (colon)
    self->password = unescape (colon + 1, end);
  g_string_append_c (g_string_append_len (url, text, (colon ? colon : end) - text), '@');
  return end + 1;
}

static void
take_parameters (OrrAddress *self, const char *text, GString *url)
{
  g_auto (GStrv) parameters = g_strsplit (text, "&", -1);
  char separator = '?';

  for (char **p = parameters; *p; p++)
    {
      const char *sign = *p + strcspn (*p, "=");
      g_autofree char *key = unescape (*p, sign);

      if (*sign && g_ascii_strcasecmp (key, "password") == 0)
        {
          g_free (self->password);
          self->password = unescape (sign + 1, strchr (sign, '\0'));
        }
      else if (g_ascii_strcasecmp (key, "sslpassword") != 0)
        {
          g_string_append (g_string_append_c (url, separator), *p);
          separator = '&';
        }
    }
}

static gboolean
parse_url (OrrAddress *self, const char *text, GError **error)
{
  const char *rest = strchr (text, ':') + 1;
  g_autoptr (GString) url = g_string_new ("postgresql://");
  g_autofree char *server = NULL;
  g_autofree char *escaped = NULL;
  char *world, *parameters;

  if (!g_str_has_prefix (rest, "//") || !g_utf8_validate (text, -1, NULL))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                     _("the address of a server must look like postgresql://user@host/database"));
  server = g_strdup (take_login (self, rest + 2, url));
  if ((world = strchr (server, '#')))
    *world++ = '\0';
  if ((parameters = strchr (server, '?')))
    *parameters++ = '\0';
  g_string_append (url, server);
  take_parameters (self, parameters ? parameters : "", url);

  self->is_server = TRUE;
  self->location = g_strdup (url->str);
  self->world = world && *world ? unescape (world, strchr (world, '\0')) : g_strdup (USUAL_WORLD);
  escaped = g_uri_escape_string (self->world, NULL, TRUE);
  self->shown = g_str_equal (self->world, USUAL_WORLD) ? g_strdup (url->str)
                                                       : g_strconcat (url->str, "#", escaped, NULL);
  return strlen (self->world) <= MAX_WORLD_BYTES ||
         orr_fail (error, ORR_ERROR_LIMIT, self->location, 0,
                   _("the name of a world can have %d bytes at most"), MAX_WORLD_BYTES);
}

OrrAddress *
orr_address_parse (const char *text, GError **error)
{
  g_autoptr (OrrAddress) self = g_new0 (OrrAddress, 1);
  g_autofree char *trimmed = g_strstrip (g_strdup (text));

  if (is_server_url (trimmed))
    return parse_url (self, trimmed, error) ? g_steal_pointer (&self) : NULL;
  if (!orr_address_is_world (text) || strstr (text, "://"))
    {
      orr_fail (
          error, ORR_ERROR_INVALID, NULL, 0, "%s",
          _("a world is a file that ends in .world, or an address like postgresql://user@host/database"));
      return NULL;
    }
  self->location = g_canonicalize_filename (text, NULL);
  self->shown = g_strdup (self->location);
  return g_steal_pointer (&self);
}

OrrAddress *
orr_address_copy (const OrrAddress *self)
{
  OrrAddress copy = { self->is_server, g_strdup (self->shown), g_strdup (self->location),
                      g_strdup (self->world), g_strdup (self->password) };

  return g_memdup2 (&copy, sizeof copy);
}

void
orr_address_free (OrrAddress *self)
{
  g_free (self->shown);
  g_free (self->location);
  g_free (self->world);
  g_free (self->password);
  g_free (self);
}
