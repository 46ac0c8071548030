#pragma once

#include "base/orr-span.h"

/* A 64-bit hash that is quick on short text. Node ids are derived from it, so it must not change. */

static inline guint64
orr_hash_mix (guint64 a, guint64 b)
{
  __extension__ unsigned __int128 product =
      (unsigned __int128) (a ^ G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) *
      (b ^ G_GUINT64_CONSTANT (0xd6e8feb86659fd93));

  return (guint64) product ^ (guint64) (product >> 64);
}

static inline guint64
orr_load_64 (const char *bytes)
{
  guint64 word;

  memcpy (&word, bytes, sizeof word);
  return GUINT64_FROM_LE (word);
}

static inline guint64
orr_load_32 (const char *bytes)
{
  guint32 word;

  memcpy (&word, bytes, sizeof word);
  return GUINT32_FROM_LE (word);
}

/* The length is added to @seed, so seeds that count 0, 1, 2 … must go through orr_hash_count() first. */
static inline guint64
orr_hash_span (OrrSpan text, guint64 seed)
{
  gsize length = orr_span_length (text);
  const char *p = text.start;
  guint64 head = 0;
  guint64 tail = 0;

  seed = (seed + length) * G_GUINT64_CONSTANT (0xff51afd7ed558ccd);
  for (; text.end - p > 16; p += 16)
    seed = orr_hash_mix (orr_load_64 (p), orr_load_64 (p + 8) ^ seed);
  if (length >= 8)
    {
      head = orr_load_64 (length >= 16 ? text.end - 16 : p);
      tail = orr_load_64 (text.end - 8);
    }
  else if (length >= 4)
    {
      head = orr_load_32 (p);
      tail = orr_load_32 (text.end - 4);
    }
  else if (length > 0)
    head = (guint64) (guchar) p[0] << 16 | (guint64) (guchar) p[length / 2] << 8 | (guchar) p[length - 1];
  return orr_hash_mix (head, tail ^ seed);
}

static inline guint64
orr_hash_count (guint32 count)
{
  return (guint64) count << 32;
}

static inline guint64
orr_hash_text (const char *text, guint64 seed)
{
  return orr_hash_span (orr_span (text), seed);
}

static inline guint64
orr_hash_bytes (gconstpointer data, gsize size, guint64 seed)
{
  return size ? orr_hash_span ((OrrSpan){ data, (const char *) data + size }, seed) : seed;
}
