#pragma once

#include <glib.h>

/* Finds text from a few of its letters. Each word of a query must have its letters in the text, in order; the
 * words may come in any order. Case and accents are ignored. */

/* Characters past these are not looked at. */
#define ORR_FUZZY_QUERY 48
#define ORR_FUZZY_TEXT 128

typedef struct
{
  gunichar letters[ORR_FUZZY_QUERY]; /* folded; spaces part the words */
  guint length;
} OrrFuzzy;

OrrFuzzy orr_fuzzy_make (const char *query);

/* 0 for no match, and more for letters that start words or stand together. @marks, which may be NULL, has
 * ORR_FUZZY_TEXT places, and is set for each character that was matched. */
int orr_fuzzy_score (const OrrFuzzy *self, const char *text, gboolean *marks);
