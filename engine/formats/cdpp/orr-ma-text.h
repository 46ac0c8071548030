#pragma once

#include "base/orr-problems.h"

/* The text of a CD++ model, with comments dropped and macros pasted in, as sections of keys. */

typedef struct
{
  guint line;
  GString *text; /* its words, with single spaces between them */
} OrrMaEntry;

typedef struct
{
  guint line;
  GHashTable *keys; /* a name to a GPtrArray of OrrMaEntry, one for each time that it is given */
} OrrMaSection;

/* Maps section names to OrrMaSection. Names of sections and keys are in lower case. */
GHashTable *orr_ma_text_read (const char *path, GPtrArray *problems, GError **error);

/* Adds the path of each file that it includes to @paths. */
void orr_ma_text_list_includes (const char *path, GPtrArray *paths);

/* NULL if @key is not given. */
const GPtrArray *orr_ma_section_get_all (const OrrMaSection *self, const char *key);
const OrrMaEntry *orr_ma_section_get (const OrrMaSection *self, const char *key);

/* The words of every entry of @key, in lower case. */
GStrv orr_ma_section_dup_words (const OrrMaSection *self, const char *key);
