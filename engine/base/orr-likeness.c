#include "base/orr-likeness.h"

/* Longer names are not looked at. */
#define MAX_COMPARED 40

/* How many letters have to be added, dropped, changed or swapped, whatever their case. */
static guint
measure_distance (const char *a, const char *b)
{
  guint8 table[MAX_COMPARED + 1][MAX_COMPARED + 1];
  gsize a_length = strlen (a), b_length = strlen (b);

  if (MAX (a_length, b_length) > MAX_COMPARED)
    return G_MAXUINT;
  for (guint i = 0; i <= a_length; i++)
    for (guint j = 0; j <= b_length; j++)
      {
        guint least = i + j;

        if (i > 0 && j > 0)
          least = MIN (MIN (table[i - 1][j], table[i][j - 1]) + 1,
                       table[i - 1][j - 1] + (g_ascii_tolower (a[i - 1]) != g_ascii_tolower (b[j - 1])));
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          least = MIN (least, table[i - 2][j - 2] + 1u);
        table[i][j] = (guint8) least;
      }
  return table[a_length][b_length];
}

OrrLikeness
orr_likeness_make (const char *typed)
{
  return (OrrLikeness){ typed, 1 + MIN ((guint) strlen (typed) / 3, 2) };
}

gboolean
orr_likeness_consider (OrrLikeness *self, const char *name)
{
  guint distance = measure_distance (self->typed, name);

  if (distance >= self->distance)
    return FALSE;
  self->distance = distance;
  self->nearest = name;
  return TRUE;
}
