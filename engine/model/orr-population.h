#pragma once

#include "base/orr-id-map.h"
#include "expr/orr-expr-scope.h"
#include "geometry/orr-vec.h"
#include "model/orr-document.h"

/* The models that a document stands for: instances filled in, replicas counted out, definitions left out, and
 * parameters worked out. It borrows the document's nodes, and is out of date after any edit. */

#define ORR_MAX_ENTITIES 20000000u

typedef struct
{
  OrrId key;           /* the same in every population; for a model outside instances and replicas, its id */
  const OrrNode *node; /* gives its name, place and priority; for entity 0, the root */
  const OrrNode *body; /* gives its look, parts and models: its definition, or else the node */
  guint32 parent; /* ORR_NONE for entity 0; for one that was made in a run, the holder of its definition */
  guint32 end;    /* what it holds are the entities after it and before this one, parents first */
  guint32 index;  /* among its replicas; 0 for a single model */
  guint32 count;  /* of those replicas; 0 for a single model */
  guint32 parameters; /* where the values of its body's parameters start */
} OrrEntity;

typedef struct
{
  const OrrDocument *document;
  GArray *entities;   /* OrrEntity */
  GArray *values;     /* OrrExprValue */
  guint32 n_authored; /* later entities were added by orr_population_add() */

  /* The rest is private. */
  OrrArena memory;
  GHashTable *plans;
} OrrPopulation;

/* Whether any model is a definition, an instance or replicated, or there are parameters. */
gboolean orr_population_is_needed (const OrrDocument *document);

/* Never NULL. What is wrong is left out or undefined, and is added to @problems as an error: a definition
 * that holds itself, a bad count, too many models, a faulty parameter or an unmet requirement. */
OrrPopulation *orr_population_new (const OrrDocument *document, GPtrArray *problems);
void orr_population_free (OrrPopulation *self);

/* Appends an instance of @definition and all that it holds, and returns its index. The entity @near, or one
 * around it, holds the definition. ORR_NONE, with a problem, if it cannot be made. */
guint32 orr_population_add (OrrPopulation *self, const OrrNode *definition, guint32 near,
                            GPtrArray *problems);

/* @entity, or the nearest around it, that is made from @holder. ORR_NONE if there is none. */
guint32 orr_population_find_holder (const OrrPopulation *self, guint32 entity, const OrrNode *holder);
/* The first entity that is made from @model, which is @entity or somewhere inside it; or ORR_NONE. Its
 * replicas follow it, each at the end of the one before. */
guint32 orr_population_find_inside (const OrrPopulation *self, guint32 entity, const OrrNode *model);
/* By a path such as "line[2]/pusher", or any end of one that is unique. */
guint32 orr_population_find (const OrrPopulation *self, const char *path, GError **error);

/* The value for @entity of a symbol that orr_parameters_add_to_scope() added: a parameter, "index" or
 * "count". */
OrrExprValue orr_population_read (const OrrPopulation *self, guint32 entity, const OrrSymbol *symbol);

/* Where it stands within its parent, in the document; joints are left out. */
OrrVec orr_entity_get_position (const OrrEntity *self);
/* "line[2]" */
void orr_entity_append_name (const OrrEntity *self, GString *out);
char *orr_population_dup_path (const OrrPopulation *self, guint32 entity);

static inline const OrrEntity *
orr_population_get (const OrrPopulation *self, guint32 entity)
{
  return &g_array_index (self->entities, OrrEntity, entity);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPopulation, orr_population_free)
