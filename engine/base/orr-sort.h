#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  guint32 key;
  guint32 index; /* of what it stands for */
} OrrSortKey;

/* Ascending and stable, in linear time. */
void orr_sort_keys (OrrSortKey *keys, guint count);

/* For sorting an array of strings by their bytes. */
int orr_sort_compare_strings (gconstpointer a, gconstpointer b);

/* A key that sorts as @number does. */
static inline guint32
orr_sort_key_from_float (float number)
{
  guint32 bits;

  memcpy (&bits, &number, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1u << 31;
}
