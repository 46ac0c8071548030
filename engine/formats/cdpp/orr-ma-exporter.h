#pragma once

#include "formats/cdpp/orr-ma-writer.h"

/* What the files of the exporter share. */

typedef struct
{
  OrrLosses *losses;
  char *stem;         /* of the files beside the model */
  GString *text;      /* of the model */
  GHashTable *files;  /* the name of one of those to a GString */
  GHashTable *taken;  /* the names of sections */
  GHashTable *macros; /* a name to its body */
} OrrMaExporter;

/* @name as one word in lower case. */
char *orr_ma_dup_word (const char *name);

/* A name like @wish that no section has yet. The exporter owns it. */
const char *orr_ma_claim_name (OrrMaExporter *self, const char *wish);

/* The text of the file "STEM-@part@extension", where @part may be NULL. *@name is borrowed. */
GString *orr_ma_open_file (OrrMaExporter *self, const char *part, const char *extension, const char **name);

/* Ends the section @name with the keys of @space, and adds the sections of its rules. */
void orr_ma_export_space (OrrMaExporter *self, const OrrNode *space, const char *name);
