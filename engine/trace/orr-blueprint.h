#pragma once

#include "trace/orr-trace.h"

/* What a model's source says and its log does not: the whole hierarchy, the couplings, and the size and first
 * values of each cell space. Names are in lower case. */

typedef struct
{
  char *name;
  char *parent; /* NULL for the top */
  guint n_dims; /* 0 unless it is a cell space */
  guint32 dims[ORR_MAX_DIMS];
  GArray *initial; /* an OrrValue for each cell, the last coordinate changing fastest */
  GStrv ports;     /* on which cells start with that value */
} OrrComponent;

/* A coupling declared by the coupled model @scope. Either end is @scope itself or a child of it. */
typedef struct
{
  char *scope;
  char *from_model, *from_port;
  char *to_model, *to_port;
} OrrLink;

typedef struct
{
  GArray *components; /* OrrComponent, parents first */
  GArray *links;      /* OrrLink */
  GPtrArray *texts;   /* GBytes that the initial values point into */
} OrrBlueprint;

OrrBlueprint *orr_blueprint_new (void);
void orr_blueprint_free (OrrBlueprint *self);

/* How well @self describes @trace, from 0 to 1: the share of models that they have in common, less if the
 * cell spaces differ in size. A space whose logged cells do not fit makes it 0. */
double orr_blueprint_measure_fit (const OrrBlueprint *self, const OrrTrace *trace);

/* A copy of @trace with the missing models and cells added, and with initial values. */
OrrTrace *orr_blueprint_apply (const OrrBlueprint *self, const OrrTrace *trace);

/* Maps the names of @trace's models, as they are and in lower case, to their index plus one. */
GHashTable *orr_blueprint_index_names (const OrrTrace *trace);

/* ORR_NONE when @name is not in such an index. */
static inline guint32
orr_blueprint_find_name (GHashTable *index, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (index, name)) - 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBlueprint, orr_blueprint_free)
