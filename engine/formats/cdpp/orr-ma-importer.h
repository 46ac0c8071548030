#pragma once

#include "formats/cdpp/orr-ma-import.h"

/* What the files of the importer share. */

typedef struct
{
  OrrDocument *document;
  const OrrMaOutline *outline;
  OrrMaOrigin *origin;
  GPtrArray *problems;
  GHashTable *models; /* the name of a component to its node */
} OrrMaImporter;

static inline const OrrNode *
orr_ma_get_model (const OrrMaImporter *self, const OrrMaComponent *component)
{
  return g_hash_table_lookup (self->models, component->name);
}

/* The id of a part comes from its holder, its type and a @key that tells it from its like. */
OrrId orr_ma_derive_id (const OrrNode *holder, const OrrType *type, const char *key);

/* Adds that part, with pairs of a property and its text up to a NULL. NULL if it is there already. */
const OrrNode *orr_ma_add (const OrrMaImporter *self, const OrrNode *holder, const OrrType *type,
                           const char *key, guint line, ...) G_GNUC_NULL_TERMINATED;
void orr_ma_add_port (const OrrMaImporter *self, const OrrNode *model, const char *name, gboolean is_input,
                      guint line);

/* @links are the OrrMaLinks that it is an end of. */
void orr_ma_import_atomic (const OrrMaImporter *self, const OrrMaComponent *atomic, const GPtrArray *links);
void orr_ma_import_space (const OrrMaImporter *self, const OrrMaComponent *space);

/* Joins the cell at @end to the port of its space that is called @port. */
void orr_ma_link_cell (const OrrMaImporter *self, const OrrMaEnd *end, const char *port, gboolean is_input,
                       guint line);
/* After all links. */
void orr_ma_import_port_rules (const OrrMaImporter *self, const OrrMaComponent *space);

/* The events and the stop time that the files beside the model give it. */
void orr_ma_import_run (const OrrMaImporter *self);
