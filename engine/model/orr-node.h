#pragma once

#include "base/orr-slab.h"
#include "model/orr-types.h"

/* How many ancestors a node may have. */
#define ORR_MAX_DEPTH 500

/* A node of a document. Read it freely; change it only through its document. */
typedef struct _OrrNode OrrNode;

struct _OrrNode
{
  OrrId id;
  const OrrType *type;
  OrrNode *parent;
  char *key;                /* siblings are sorted by it; see orr-order.h */
  GPtrArray *children;      /* NULL until it has one */
  GPtrArray *parameters;    /* those of its children, in order, so that no scope has to search; or NULL */
  guint line;               /* in the file that it was read from, or 0 */
  _Atomic guint last_index; /* among its siblings when that was last asked for */
  gboolean is_in_slab;
  OrrDatum values[]; /* one for each property of its type */
};

/* A node with default values, in no document. */
OrrNode *orr_node_new (const OrrType *type, OrrId id);

OrrNode *orr_node_new_in (OrrSlab *slab, const OrrType *type, OrrId id);

/* The same values, in no document and without children. */
OrrNode *orr_node_copy (const OrrNode *self);

/* Frees its children too. */
void orr_node_free (OrrNode *self);

/* For a node that is in no document yet. The value is copied. */
void orr_node_init (OrrNode *self, const char *name, OrrDatum value);

/* Its type must have the property. */
const OrrDatum *orr_node_get (const OrrNode *self, const char *name);

/* Whether @property matters, given the node's choices. */
gboolean orr_node_uses (const OrrNode *self, const OrrProperty *property);

/* NULL if there is none. */
const OrrNode *orr_node_find_child (const OrrNode *self, const OrrType *type);
const OrrNode *orr_node_find_named_child (const OrrNode *self, const OrrType *type, const char *name);
guint orr_node_get_index (const OrrNode *self);

/* How many ancestors it has. */
guint orr_node_get_depth (const OrrNode *self);

/* Negative if @a comes before @b in a walk of their document, and so on. */
int orr_node_compare (const OrrNode *a, const OrrNode *b);

/* The same, for sorting an array of them. */
int orr_node_compare_pointers (gconstpointer a, gconstpointer b);

/* The node after @self in a walk of @root that visits parents first, or NULL. */
const OrrNode *orr_node_walk (const OrrNode *self, const OrrNode *root);

/* The names of its ancestors and its own, with slashes between them. */
char *orr_node_dup_path (const OrrNode *self);

/* For a model, the name that its log knows it by. */
const char *orr_node_get_logged_name (const OrrNode *self);

static inline guint
orr_node_count_children (const OrrNode *self)
{
  return self->children ? self->children->len : 0;
}

static inline const OrrNode *
orr_node_get_child (const OrrNode *self, guint index)
{
  return self->children->pdata[index];
}

static inline gboolean
orr_node_is_model (const OrrNode *self)
{
  return orr_type_is_model (self->type);
}

/* The model that it is or is a part of, or NULL. @self may be NULL. */
static inline const OrrNode *
orr_node_get_model (const OrrNode *self)
{
  while (self && !orr_node_is_model (self))
    self = self->parent;
  return self;
}

/* Whether it is @ancestor, or somewhere inside that. */
static inline gboolean
orr_node_is_within (const OrrNode *self, const OrrNode *ancestor)
{
  while (self && self != ancestor)
    self = self->parent;
  return self != NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrNode, orr_node_free)
