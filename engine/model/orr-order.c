#include "model/orr-order.h"

#include <string.h>

/* A key is the hexadecimal digits of a fraction, and never ends in 0. */

#define HEAD_DIGITS 8

/* Counts up in the first digits, so that appending does not lengthen keys. */
static char *
count_up (const char *before)
{
  guint64 head = 0;

  for (gsize i = 0, length = strlen (before); i < HEAD_DIGITS; i++)
    head = head * 16 + (i < length ? (guint) g_ascii_xdigit_value (before[i]) : 0);
  return head < G_MAXUINT32 ? g_strdup_printf ("%08x8", (guint) head + 1) : NULL;
}

char *
orr_order_between (const char *before, const char *after)
{
  char *appended = before && !after ? count_up (before) : NULL;
  GString *key;

  if (appended)
    return appended;
  key = g_string_new (NULL);
  for (before = before ? before : "";;)
    {
      int low = *before ? g_ascii_xdigit_value (*before++) : 0;
      int high = after && *after ? g_ascii_xdigit_value (*after++) : 16;

      g_string_append_c (key, "0123456789abcdef"[(low + high) / 2]);
      if (high - low > 1)
        return g_string_free (key, FALSE);
      if (high != low)
        after = NULL;
    }
}
