#pragma once

#include <glib.h>
#include <string.h>

/* Borrowed text that need not end in a NUL. */
typedef struct
{
  const char *start;
  const char *end;
} OrrSpan;

static inline OrrSpan
orr_span (const char *text)
{
  return (OrrSpan){ text, text + strlen (text) };
}

static inline gsize
orr_span_length (OrrSpan span)
{
  return (gsize) (span.end - span.start);
}

static inline gboolean
orr_span_is_empty (OrrSpan span)
{
  return span.start == span.end;
}

/* White space and control bytes, which covers CR and the DOS end-of-file mark. */
static inline gboolean
orr_is_blank (char c)
{
  return (guchar) c <= ' ';
}

static inline gboolean
orr_is_digit (char c)
{
  return (guchar) (c - '0') < 10;
}

static inline OrrSpan
orr_span_trim (OrrSpan span)
{
  while (span.start < span.end && orr_is_blank (span.start[0]))
    span.start++;
  while (span.start < span.end && orr_is_blank (span.end[-1]))
    span.end--;
  return span;
}

static inline gboolean
orr_span_equal (OrrSpan a, OrrSpan b)
{
  return orr_span_length (a) == orr_span_length (b) &&
         (orr_span_is_empty (a) || memcmp (a.start, b.start, orr_span_length (a)) == 0);
}

static inline gboolean
orr_span_is (OrrSpan span, const char *text)
{
  return orr_span_equal (span, orr_span (text));
}

/* The same, whatever the case of ASCII letters. */
static inline gboolean
orr_span_is_caseless (OrrSpan span, const char *text)
{
  return orr_span_length (span) == strlen (text) &&
         g_ascii_strncasecmp (span.start, text, orr_span_length (span)) == 0;
}

static inline gboolean
orr_span_has_prefix (OrrSpan span, const char *prefix)
{
  return orr_span_length (span) >= strlen (prefix) && memcmp (span.start, prefix, strlen (prefix)) == 0;
}

/* The first @c, or the end. */
static inline const char *
orr_span_find (OrrSpan span, char c)
{
  const char *found = memchr (span.start, c, orr_span_length (span));

  return found ? found : span.end;
}

/* Removes from @rest, and returns, what comes before the next @separator. */
static inline OrrSpan
orr_span_split (OrrSpan *rest, char separator)
{
  OrrSpan head = { rest->start, orr_span_find (*rest, separator) };

  rest->start = head.end < rest->end ? head.end + 1 : rest->end;
  return head;
}

static inline char *
orr_span_dup (OrrSpan span)
{
  return g_strndup (span.start, orr_span_length (span));
}
