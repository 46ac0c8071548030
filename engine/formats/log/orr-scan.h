#pragma once

#include "base/orr-hash.h"
#include "base/orr-number.h"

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

/* Bit i is set when byte i of the 16 at @a is that of @b. */
static inline guint
orr_scan_compare (const char *a, const char *b)
{
#if defined(__SSE2__)
  return (guint) _mm_movemask_epi8 (
      _mm_cmpeq_epi8 (_mm_loadu_si128 ((const __m128i *) a), _mm_loadu_si128 ((const __m128i *) b)));
#else
  guint64 difference[2] = { GUINT64_TO_LE (orr_load_64 (a) ^ orr_load_64 (b)),
                            GUINT64_TO_LE (orr_load_64 (a + 8) ^ orr_load_64 (b + 8)) };

  return orr_scan_match_portable ((const char *) difference, 0);
#endif
}

/* The first LF in @text, or its end. */
static inline const char *
orr_scan_line_end (OrrSpan text)
{
  for (const char *p = text.start; p < text.end; p += 64)
    {
      guint64 ends = orr_scan_match_48 (p, '\n') | (guint64) orr_scan_match (p + 48, '\n') << 48;

      if (ends)
        return MIN (p + __builtin_ctzll (ends), text.end);
    }
  return text.end;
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
  for (const char *p = text.start;; p += 16)
    {
      guint mask = orr_scan_match (p, c);

      if (G_LIKELY (mask))
        return MIN (p + __builtin_ctz (mask), text.end);
      if (p + 16 >= text.end)
        return text.end;
    }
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

#define ORR_SCAN_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

/* The number that the eight digit values in @word spell, the lowest byte first. */
static inline guint32
orr_scan_join_digits (guint64 word)
{
  word = (word * 10 + (word >> 8)) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  word = (word * 100 + (word >> 16)) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  return (guint32) (word * 10000 + (word >> 32));
}

/* The values of @count digits, from 0 to 8, in the highest bytes of a word. */
static inline guint64
orr_scan_load_digits (const char *digits, gsize count)
{
  return (orr_load_64 (digits) ^ ORR_SCAN_EACH_BYTE ('0')) << (32 - 4 * count) << (32 - 4 * count);
}

static inline gboolean
orr_scan_are_digits (guint64 word)
{
  return (((word + ORR_SCAN_EACH_BYTE (0x76)) | word) & ORR_SCAN_EACH_BYTE (0x80)) == 0;
}

/* As orr_count_parse(), for up to eight digits. */
static inline gboolean
orr_scan_count (OrrSpan text, guint32 *out)
{
  guint64 word;

  if (orr_span_length (text) - 1 >= 8)
    return FALSE;
  word = orr_scan_load_digits (text.start, orr_span_length (text));
  *out = orr_scan_join_digits (word);
  return orr_scan_are_digits (word);
}

/* As orr_decimal_parse(), for one to seven digits before the point and up to eight after it. The lengths of a
 * log's values cannot be foreseen, so this has no loop over them. */
static inline gboolean
orr_scan_decimal (OrrSpan text, OrrDecimal *out)
{
  gboolean negative = *text.start == '-';
  const char *first = text.start + negative;
  const char *point = MIN (first + __builtin_ctz (orr_scan_match (first, '.') | 1u << 16), text.end);
  gsize n_whole = (gsize) (point - first);
  gsize n_written = (gsize) (text.end - point) - (point < text.end);
  guint64 whole, fraction;
  int n_zeros;

  if (n_whole - 1 >= 7 || n_written > 8)
    return FALSE;
  whole = orr_scan_load_digits (first, n_whole);
  fraction = orr_scan_load_digits (point + 1, n_written);
  n_zeros = __builtin_clzll (fraction | 1) / 8;
  out->decimals = ((int) n_written - n_zeros) & -(fraction != 0);
  out->mantissa = orr_scan_join_digits (whole) * orr_power_of_ten (out->decimals) +
                  orr_scan_join_digits (fraction << 8 * n_zeros);
  out->mantissa = negative ? -out->mantissa : out->mantissa;
  return orr_scan_are_digits (whole) && orr_scan_are_digits (fraction);
}
