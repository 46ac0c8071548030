#pragma once

#include "collide/orr-broad-phase.h"
#include "collide/orr-strike.h"
#include "model/orr-colliders.h"
#include "sim/orr-sim-private.h"

/* A shape has a box in the broad phase, around all that it passes through until a known time. A pair of
 * shapes whose boxes meet is followed up to the earlier of their times. A contact is all that two bodies'
 * pairs have found, and is what machines hear of. */

typedef enum
{
  ORR_LEVEL_TOUCH,
  ORR_LEVEL_NEAR,
  ORR_N_LEVELS
} OrrLevel;

/* A place in the agenda: of a pair, or with ORR_NONE for the second, of a shape whose box runs out. */
typedef struct
{
  OrrTime due;
  guint32 shapes[2];
  GSequenceIter *place; /* NULL while nothing is due */
} OrrAppointment;

typedef struct
{
  OrrAppointment renewal;
  guint32 entity;
  OrrSolid solid; /* in its model's frame */
  OrrTrajectory trajectory;
  OrrTime until;
  double play;         /* how far it may stray from what it rests on, and still touch that */
  double reach;        /* how far it may travel within one box */
  GPtrArray *pairs;    /* OrrShapePair; or NULL */
  GPtrArray *contacts; /* OrrContact, of those that touch and have been told; or NULL */
  guint n_neighbours;
  gboolean is_dirty, was_cut;
  guint32 rows[ORR_CAUSE_SEND], rests, touching; /* the recorder's channels, plus 1 */
} OrrContactShape;

typedef struct
{
  guint64 key;
  OrrLevel level;
  gboolean is_alarm;
  OrrExprValue bodies[2], shapes[2]; /* a sensor is first; the shapes are those that met first */
  OrrVec point, normal;              /* from the first toward the second */
  guint n_pairs;
  gboolean is_quiet; /* it was there before it came to count */
  gboolean is_told, is_changed;
  gboolean is_struck; /* its solids do more than rest on each other */

  /* An alarm that is told apart from its contact is a copy of that, and only in the news. */
  gboolean is_late_alarm;
  guint32 carriers[2]; /* the parents of the bodies when they met */
} OrrContact;

typedef struct
{
  OrrAppointment appointment; /* a sensor is first */
  guint64 key;
  guint32 bodies[2];
  OrrPairing pairing;
  guint64 round;                      /* in which the broad phase last gave it */
  OrrContact *contacts[ORR_N_LEVELS]; /* NULL while they are apart */
  OrrAdvance next[ORR_N_LEVELS];
  OrrAdvance sinking; /* of their cores, while they rest */
  OrrTime since;      /* when it was last reviewed */
} OrrShapePair;

typedef struct
{
  guint32 shape;    /* or ORR_NONE */
  guint32 frame;    /* its place among the frames, plus 1; or 0 */
  guint8 has_frame; /* it stands still, and that is up to date */
  guint8 holds;     /* there is, or has been, a shape in it */
  guint8 is_moved, is_bound;
} OrrContactEntry;

struct _OrrContacts
{
  OrrSim *sim;
  OrrColliders *colliders;
  gboolean stops;
  gboolean may_grip; /* some action attaches */
  GArray *entries;   /* OrrContactEntry, by entity */
  GPtrArray *shapes; /* OrrContactShape */
  GArray *frames;    /* OrrPose: where the models of one that stands still are placed, in the world */
  GHashTable *looks; /* what the shapes of one node share */
  OrrBroadPhase *broad;
  GHashTable *pairs;                  /* by the numbers of their shapes */
  GHashTable *contacts[ORR_N_LEVELS]; /* by those of their bodies */
  GSequence *agenda;
  OrrAppointment *first; /* in that; or NULL */
  guint64 round;

  /* Since the last look. */
  GArray *moved;       /* guint32: entities */
  GHashTable *formers; /* the parents, plus 1, that entities had then */
  GPtrArray *dirty;    /* OrrContactShape */
  GPtrArray *changed;  /* OrrContact */

  GQueue news; /* OrrContact, to be told */
  OrrContactSummary summary;
};

/* @shape is NULL for a model that only holds some. */
typedef void (*OrrContactShapeFunc) (OrrContacts *self, guint32 entity, OrrContactShape *shape,
                                     gpointer data);

/* orr-contacts.c */

/* @entity and the models that are in it now, as far as they have shapes or hold any. */
void orr_contacts_visit (OrrContacts *self, guint32 entity, OrrContactShapeFunc func, gpointer data);
/* ORR_TIME_END takes it out of the agenda. */
void orr_contacts_schedule (OrrContacts *self, OrrAppointment *appointment, OrrTime due);

/* orr-contacts-shapes.c */

/* Fetches the meshes, also of what is yet to be made, so that the options need not last. */
void orr_contacts_prepare_looks (OrrContacts *self, const OrrSimOptions *options);
gboolean orr_contacts_is_bound (OrrContacts *self, guint32 entity);
/* FALSE, with a problem, if its mesh is missing. */
gboolean orr_contacts_make_solid (OrrContacts *self, OrrContactShape *shape, GPtrArray *problems);
/* Takes up its present motion, and gives it a new box. */
void orr_contacts_renew (OrrContacts *self, OrrContactShape *shape);
/* In the world, now or wherever the mover is probing. */
OrrSolid orr_contacts_locate (OrrContacts *self, const OrrContactShape *shape);

/* orr-contacts-pairs.c */

/* Brings the pairs of the dirty shapes up to date. */
void orr_contacts_pair_up (OrrContacts *self);
/* Takes what is due now, and looks ahead. */
void orr_contacts_keep_appointment (OrrContacts *self, OrrShapePair *pair);
void orr_contacts_drop_pair (OrrContacts *self, OrrShapePair *pair);
/* Whether one of its bodies has been taken up by the other since they met. */
gboolean orr_contacts_is_grip (OrrContacts *self, const OrrContact *contact);
/* Turns the contacts that have changed into news. */
void orr_contacts_gather_news (OrrContacts *self);

/* orr-contacts-news.c */

/* Records it, and posts it to those who listen. TRUE if there are any. A contact that has ended is freed. */
gboolean orr_contacts_tell (OrrContacts *self, OrrContact *contact);
/* Has the guards that asked about @entity, or any around it, tried again. */
void orr_contacts_alert (OrrContacts *self, guint32 entity);

static inline OrrContactEntry *
orr_contacts_get_entry (const OrrContacts *self, guint32 entity)
{
  return &g_array_index (self->entries, OrrContactEntry, entity);
}

/* NULL if it has none. */
static inline OrrContactShape *
orr_contacts_find_shape (const OrrContacts *self, guint32 entity)
{
  guint32 shape = orr_contacts_get_entry (self, entity)->shape;

  return shape != ORR_NONE ? self->shapes->pdata[shape] : NULL;
}

static inline void
orr_contacts_append (GPtrArray **list, gpointer item)
{
  if (!*list)
    *list = g_ptr_array_new ();
  g_ptr_array_add (*list, item);
}
