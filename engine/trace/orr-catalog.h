#pragma once

#include "trace/orr-trace.h"

/* A model or a cell, as a log names it. */
typedef struct
{
  char *name;  /* the model's, or the prefix of the cell's space; NULL for nobody */
  char *label; /* the name of a cell that has no coordinates */
  guint n_dims;
  guint32 coords[ORR_MAX_DIMS];
  gboolean is_root;
} OrrName;

typedef struct
{
  OrrEventKind kind;
  gboolean bookkeeping;
  OrrName model, peer;
  char *port;
} OrrChannelName;

/* Turns names into the models, cells and channels of a trace that is being built, adding those that are new.
 */
typedef struct
{
  OrrTrace *trace;
  OrrIdMap models, cells, channels;
} OrrCatalog;

void orr_catalog_init (OrrCatalog *self, OrrTrace *trace);
void orr_catalog_clear (OrrCatalog *self);
guint32 orr_catalog_intern_cell (OrrCatalog *self, const OrrName *name);
guint32 orr_catalog_intern_channel (OrrCatalog *self, const OrrChannelName *name);

void orr_name_clear (OrrName *self);
void orr_channel_name_clear (OrrChannelName *self);

static inline gboolean
orr_name_is_cell (const OrrName *self)
{
  return self->n_dims > 0 || self->label;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrName, orr_name_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrChannelName, orr_channel_name_clear)
