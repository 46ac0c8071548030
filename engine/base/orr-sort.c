#include "base/orr-sort.h"

static void
sort_by_byte (const OrrSortKey *from, OrrSortKey *to, guint count, guint shift)
{
  guint starts[257] = { 0 };

  for (guint i = 0; i < count; i++)
    starts[(from[i].key >> shift & 0xff) + 1]++;
  for (guint i = 1; i < 256; i++)
    starts[i] += starts[i - 1];
  for (guint i = 0; i < count; i++)
    to[starts[from[i].key >> shift & 0xff]++] = from[i];
}

void
orr_sort_keys (OrrSortKey *keys, guint count)
{
  g_autofree OrrSortKey *spare = g_new0 (OrrSortKey, count);

  for (guint shift = 0; shift < 32; shift += 16)
    {
      sort_by_byte (keys, spare, count, shift);
      sort_by_byte (spare, keys, count, shift + 8);
    }
}

int
orr_sort_compare_strings (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}
