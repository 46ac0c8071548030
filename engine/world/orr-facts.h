#pragma once

#include "model/orr-type.h"

/* A world is a set of facts: an object, a name and a text. A change is the same, with no text for a fact that
 * ends. Most names are those of a node's properties, which are facts only when they are not at their
 * defaults.
 */

#define ORR_FACT_CLASS "@class"   /* an object exists while it has one */
#define ORR_FACT_PLACE "@place"   /* its parent's id, a space, and its key among its siblings */
#define ORR_FACT_EXTENT "@extent" /* [x0, y0, x1, y1]; it and what it holds can then be loaded by area */
#define ORR_FACT_READING                                                                                     \
  "run:" /* starts what a run says; only the holder of the object's lease may write it */
#define ORR_FACT_EVENT "event:" /* starts what is only told, and kept in history */

#define ORR_EVENT_OWNER ORR_FACT_EVENT "owner" /* leases changed hands; the new holder's name, or nothing */
#define ORR_EVENT_CLASSES ORR_FACT_EVENT "classes" /* a class changed; its name */

typedef struct
{
  OrrId object;
  const char *name;
  const char *value; /* or NULL */
} OrrFact;

/* A list that owns its texts. */
typedef struct
{
  GArray *items; /* OrrFact */
  GStringChunk *strings;
} OrrFacts;

OrrFacts *orr_facts_new (void);
void orr_facts_free (OrrFacts *self);
void orr_facts_add (OrrFacts *self, OrrId object, const char *name, const char *value);

static inline const OrrFact *
orr_facts_get (const OrrFacts *self, guint index)
{
  return &g_array_index (self->items, OrrFact, index);
}

static inline gboolean
orr_fact_is_event (const OrrFact *self)
{
  return g_str_has_prefix (self->name, ORR_FACT_EVENT);
}

static inline gboolean
orr_fact_is_reading (const OrrFact *self)
{
  return g_str_has_prefix (self->name, ORR_FACT_READING);
}

/* Facts by object and name. An entry can hold NULL, to say that a fact has ended. */
typedef struct _OrrFactMap OrrFactMap;

OrrFactMap *orr_fact_map_new (void);
void orr_fact_map_free (OrrFactMap *self);
void orr_fact_map_set (OrrFactMap *self, OrrId object, const char *name, const char *value);
void orr_fact_map_remove (OrrFactMap *self, OrrId object, const char *name);
void orr_fact_map_remove_object (OrrFactMap *self, OrrId object);

/* Sets it, or removes it if it has no value. Events are passed over. */
void orr_fact_map_apply (OrrFactMap *self, const OrrFact *change);

/* NULL if there is no entry. It is valid until the object next changes. */
const OrrFact *orr_fact_map_find (const OrrFactMap *self, OrrId object, const char *name);

/* The value, or NULL. */
const char *orr_fact_map_get (const OrrFactMap *self, OrrId object, const char *name);

/* An object's entries (OrrFact) in the order of their names, or NULL if it has none. */
const GArray *orr_fact_map_list (const OrrFactMap *self, OrrId object);

/* The ids (OrrId) of those that have entries, in no order. */
GArray *orr_fact_map_list_objects (const OrrFactMap *self);
gboolean orr_fact_map_is_empty (const OrrFactMap *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFacts, orr_facts_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFactMap, orr_fact_map_free)
