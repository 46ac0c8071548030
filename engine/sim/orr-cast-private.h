#pragma once

#include "sim/orr-cast.h"
#include "sim/orr-sim-private.h"

/* The name of the reading that has what a machine needs, beyond its state, to go on. */
#define ORR_CAST_CLOCKS "clocks"

typedef struct
{
  OrrWho who;
  OrrRole role;
  gboolean has_state; /* a reading has said which it is in */
  gboolean was_touching;
  GArray *timers; /* OrrCastTimer, from its readings until the start; or NULL */
} OrrCastMember;

typedef struct
{
  OrrId transition;
  OrrTime due;
} OrrCastTimer;

typedef struct
{
  guint32 entity;
  char *controller;
  OrrMoveOrder order;
} OrrCastMove;

struct _OrrCast
{
  OrrSim *sim;
  OrrCastHost host;
  OrrNaming naming;
  GArray *members;       /* OrrCastMember, by entity */
  GHashTable *made;      /* OrrWho to entity, for the outermost of those that were made */
  GHashTable *serials;   /* the last of each definition, as OrrWho */
  GArray *moves;         /* OrrCastMove, to be taken up at the start */
  const OrrWho *newborn; /* while one is made because a reading says so */
  OrrTime start;
  gboolean has_started;
  OrrArena scratch;
};

/* orr-cast.c */

/* NULL unless it is alive. */
OrrEsm *orr_cast_find (OrrCast *self, const OrrWho *who);
guint64 *orr_cast_get_serial (OrrCast *self, OrrId definition);
/* For the entities from @first on, which @maker has just made. Returns their serial. */
guint64 orr_cast_admit (OrrCast *self, guint32 maker, guint32 first);
/* FALSE, with a fault, if @target is not for this run to change. */
gboolean orr_turn_may_change (OrrTurn *self, const OrrEsm *target);
/* Whether a contact that @shape is found to have now had been told by an earlier run. */
gboolean orr_cast_is_old_contact (const OrrCast *self, guint32 shape);

/* orr-cast-tell.c. Each does nothing for a passive entity. */

void orr_cast_tell (OrrCast *self, guint32 entity, OrrReading reading);
void orr_cast_tell_value (OrrCast *self, guint32 entity, OrrReadingKind kind, const char *name,
                          OrrExprValue value);
void orr_cast_tell_pair (OrrCast *self, guint32 entity, OrrReadingKind kind, const char *name, guint32 other,
                         OrrExprValue value);
void orr_cast_tell_slot (OrrCast *self, const OrrEsm *esm, guint32 slot);
void orr_cast_tell_step (OrrCast *self, const OrrEsm *esm, const OrrArc *arc);
void orr_cast_tell_clocks (OrrCast *self, OrrEsm *esm);
void orr_cast_tell_life (OrrCast *self, guint32 entity, guint32 parent);
/* "in.go", for a @slot after the variables. */
char *orr_program_dup_port_name (const OrrProgram *self, guint32 slot);

/* The mover's hooks; @sim is an OrrSim. */
gboolean orr_cast_on_adding (guint32 entity, gpointer sim);
void orr_cast_on_written (guint32 entity, const char *name, const OrrSegment *segment, gpointer sim);
void orr_cast_on_ordered (guint32 entity, const char *controller, const OrrMoveOrder *order, gpointer sim);

static inline OrrCastMember *
orr_cast_get_member (const OrrCast *self, guint32 entity)
{
  return &g_array_index (self->members, OrrCastMember, entity);
}

static inline gboolean
orr_cast_is_active (const OrrCast *self, guint32 entity)
{
  return self->has_started && orr_cast_get_member (self, entity)->role.is_active;
}
