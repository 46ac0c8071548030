#include "model/orr-order.h"

#include <string.h>

/* A key is the hexadecimal digits of a fraction, and never ends in 0. */

#define DIGITS "0123456789abcdef"
#define HEAD_DIGITS 8

/* Counts up in the first digits, so that appending does not lengthen keys. */
static char *
count_up (const char *before)
{
  guint64 head = 0;
  char *key;

  for (guint i = 0; i < HEAD_DIGITS; i++)
    head = head * 16 + (*before ? (guint) g_ascii_xdigit_value (*before++) : 0);
  if (head++ == G_MAXUINT32)
    return NULL;
  key = g_strnfill (HEAD_DIGITS + 1, '8');
  for (guint i = HEAD_DIGITS; i-- > 0; head /= 16)
    key[i] = DIGITS[head % 16];
  return key;
}

static char *
bisect (const char *before, const char *after)
{
  GString *key = g_string_new (NULL);

  for (;;)
    {
      g_autofree char *rest = *before && !after ? count_up (before) : NULL;
      int low = *before ? g_ascii_xdigit_value (*before++) : 0;
      int high = after && *after ? g_ascii_xdigit_value (*after++) : 16;

      if (rest)
        return g_string_free (g_string_append (key, rest), FALSE);
      g_string_append_c (key, DIGITS[(low + high) / 2]);
      if (high - low > 1)
        return g_string_free (key, FALSE);
      if (high != low)
        after = NULL;
    }
}

char *
orr_order_between (const char *before, const char *after)
{
  char *appended = before && !after ? count_up (before) : NULL;

  return appended ? appended : bisect (before ? before : "", after);
}
