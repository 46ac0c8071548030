#pragma once

#include "formats/cdpp/orr-ma-macros.h"

/* The text of a CD++ model as sections of keys. Names of sections and keys are in lower case. */

typedef struct
{
  const char *file;   /* of the macro, if one gave the key */
  guint line, column; /* where its value starts */
  GString *text;      /* its words, with macros pasted in and single spaces between them; empty for a rule */
} OrrMaEntry;

typedef struct
{
  guint line;
  GHashTable *keys;   /* a name to a GPtrArray of OrrMaEntry, one for each time that it is given */
  GPtrArray *names;   /* of those, in order */
  OrrMaSource *rules; /* with comments and uses of macros; other keys have become comments */
  gsize settled;      /* how much of that comes before its last rule */
} OrrMaSection;

typedef struct
{
  char *path;
  GHashTable *sections;
  OrrMaMacros macros;
  gboolean has_rules; /* anywhere; without any it is a mere outline */
} OrrMaText;

OrrMaText *orr_ma_text_read (const char *path, GPtrArray *problems, GError **error);
void orr_ma_text_free (OrrMaText *self);

/* NULL if @key is not given. @self may be NULL. */
const GPtrArray *orr_ma_section_get_all (const OrrMaSection *self, const char *key);
const OrrMaEntry *orr_ma_section_get (const OrrMaSection *self, const char *key);

/* The words of every entry of @key, each up to a remark, in lower case. */
GStrv orr_ma_section_dup_words (const OrrMaSection *self, const char *key);
/* The first of those, or "". */
char *orr_ma_section_dup_word (const OrrMaSection *self, const char *key);

void orr_ma_entry_report (const OrrMaEntry *self, GPtrArray *problems, OrrSeverity severity,
                          const char *format, ...) G_GNUC_PRINTF (4, 5);
/* Returns FALSE. */
gboolean orr_ma_entry_fail (const OrrMaEntry *self, GError **error, int code, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrMaText, orr_ma_text_free)
