#pragma once

#include "model/orr-population.h"
#include "trace/orr-run.h"

/* Who is on the stage, where that is not simply the document's models: its entities, the spares, and then the
 * models that a run has made. A spare stands in for a node that has no entity of its own, as a definition has
 * none, so that every model of the document can be shown and edited.
 *
 * It is always of the document as it is now. The trace may be of an earlier edit, and is matched by key. */

typedef struct
{
  OrrId key;
  const OrrNode *node, *body;      /* as in OrrEntity */
  guint32 model;                   /* in the run, or ORR_NONE */
  guint32 index, count;            /* as in OrrEntity */
  const OrrPopulation *population; /* NULL if it has no entity, and so no parameters */
  guint32 entity;

  /* Each of these is a member, or ORR_NONE. Parents come before what they hold. */
  guint32 parent, first_child, last_child, next;
  guint32 spare; /* the spare that it is, or is a part of */
  guint32 made;  /* likewise, the model that a run made */
} OrrMember;

typedef struct
{
  GArray *members;
  guint32 first, last; /* of those without a parent */
  guint32 n_authored;  /* the members that no run made */

  OrrPopulation *population; /* of all but the spares */
  GPtrArray *problems;       /* in making that */

  /* The rest is private. */
  OrrPopulation *spares;
  OrrIdMap keys, homes, performers;
  GArray *models; /* guint32: for each model of the run, its member or ORR_NONE */
} OrrRoster;

/* Whether @change can alter who is on the roster, or without one, whether one is needed. */
gboolean orr_roster_is_upset_by (const OrrRoster *self, const OrrChange *change);

/* NULL if each model of the document simply stands for itself, and @trace is no run. */
OrrRoster *orr_roster_new (const OrrDocument *document, const OrrTrace *trace);
void orr_roster_free (OrrRoster *self);

/* Appends the models that the run has made since. */
void orr_roster_extend (OrrRoster *self, const OrrTrace *trace);

/* These three give ORR_NONE if there is no such member. */
guint32 orr_roster_find_key (const OrrRoster *self, OrrId key);
/* The one that stands where the document has the model @node: the first of its replicas, or a spare. */
guint32 orr_roster_find_home (const OrrRoster *self, OrrId node);
/* The first that is made from the model @node and is no spare, or else its home. */
guint32 orr_roster_find_performer (const OrrRoster *self, OrrId node);

/* The member after @member in tree order, or the first for ORR_NONE, among @root and what it holds, or among
 * all for ORR_NONE. */
guint32 orr_roster_walk (const OrrRoster *self, guint32 member, guint32 root);

/* For a model that stands for itself. */
OrrMember orr_member_from_node (const OrrNode *node, guint32 model);
/* Within its parent, before any joints. */
OrrVec orr_member_get_position (const OrrMember *self);
/* "line[2]" */
char *orr_member_dup_name (const OrrMember *self);

static inline OrrMember *
orr_roster_get (const OrrRoster *self, guint32 member)
{
  return &g_array_index (self->members, OrrMember, member);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRoster, orr_roster_free)
