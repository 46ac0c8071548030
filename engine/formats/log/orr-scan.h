#pragma once

#include "base/orr-span.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

/* Vectorised searches over a block of text. They read up to 64 bytes past what they are given, which
 * ORR_TEXT_BLOCK_CAPACITY allows. SSE2 is part of every x86-64 processor, so nothing is dispatched. */

#define ORR_SCAN_MAX_SEPARATORS 8

/* A line without its LF, and its first separators. */
typedef struct
{
  OrrSpan text;
  guint n_separators; /* up to ORR_SCAN_MAX_SEPARATORS */
  const char *separators[ORR_SCAN_MAX_SEPARATORS];
} OrrLine;

/* Bit i is set when byte i of the 16 at @bytes is @c. */
static inline guint
orr_scan_match_portable (const char *bytes, char c)
{
  const guint64 low_bits = G_GUINT64_CONSTANT (0x7f7f7f7f7f7f7f7f);
  guint mask = 0;

  for (gsize half = 0; half < 2; half++)
    {
      guint64 word;

      memcpy (&word, bytes + 8 * half, sizeof word);
      word = GUINT64_FROM_LE (word) ^ G_GUINT64_CONSTANT (0x0101010101010101) * (guchar) c;
      word = ~(((word & low_bits) + low_bits) | word | low_bits);
      mask |= (guint) (word * G_GUINT64_CONSTANT (0x0002040810204081) >> 56) << 8 * half;
    }
  return mask;
}

static inline guint
orr_scan_match (const char *bytes, char c)
{
#if defined(__SSE2__)
  return (guint) _mm_movemask_epi8 (
      _mm_cmpeq_epi8 (_mm_loadu_si128 ((const __m128i *) bytes), _mm_set1_epi8 (c)));
#else
  return orr_scan_match_portable (bytes, c);
#endif
}

static inline guint64
orr_scan_match_48 (const char *bytes, char c)
{
  return orr_scan_match (bytes, c) | (guint64) orr_scan_match (bytes + 16, c) << 16 |
         (guint64) orr_scan_match (bytes + 32, c) << 32;
}

/* Takes the next line from @rest, which is not empty. */
static inline void
orr_scan_line (OrrSpan *rest, char separator, OrrLine *line)
{
  guint count = 0;

  line->text.start = rest->start;
  for (const char *p = rest->start;; p += 48)
    {
      guint64 ends = orr_scan_match_48 (p, '\n');
      guint64 separators = orr_scan_match_48 (p, separator);

      if (G_UNLIKELY (rest->end - p < 48))
        ends |= G_GUINT64_CONSTANT (1) << (rest->end - p);
      for (separators &= (ends & -ends) - 1; separators && count < ORR_SCAN_MAX_SEPARATORS;
           separators &= separators - 1)
        line->separators[count++] = p + __builtin_ctzll (separators);
      if (ends)
        {
          line->text.end = p + __builtin_ctzll (ends);
          break;
        }
    }
  line->n_separators = count;
  rest->start = MIN (line->text.end + 1, rest->end);
}

/* The first @c in @text, or its end. */
static inline const char *
orr_scan_first (OrrSpan text, char c)
{
  for (const char *p = text.start; p < text.end; p += 16)
    {
      guint mask = orr_scan_match (p, c);

      if (mask)
        return MIN (p + __builtin_ctz (mask), text.end);
    }
  return text.end;
}

/* The last @c in @text, or NULL. */
static inline const char *
orr_scan_last (OrrSpan text, char c)
{
  gsize length = orr_span_length (text);
  guint64 mask;

  if (G_UNLIKELY (length > 48))
    return memrchr (text.start, c, length);
  mask = orr_scan_match_48 (text.start, c) & ((G_GUINT64_CONSTANT (1) << length) - 1);
  return mask ? text.start + 63 - __builtin_clzll (mask) : NULL;
}

/* Past the spaces that @text starts with. */
static inline const char *
orr_scan_skip_spaces (OrrSpan text)
{
  return MIN (text.start + __builtin_ctz (~orr_scan_match (text.start, ' ')), text.end);
}
