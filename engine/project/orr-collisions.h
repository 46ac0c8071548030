#pragma once

#include "base/orr-job.h"
#include "project/orr-project.h"
#include "trace/orr-run.h"

/* Find Collisions: every stretch of a trace in which two models touch, or are closer than their clearance. It
 * goes by the document as it is now, whether or not a run looked for contacts. */

/* A search stops when it has found this many. */
#define ORR_MAX_COLLISIONS 10000

typedef struct
{
  OrrTime begin, end;
  OrrTime shown;    /* from when the scene shows it, which may be a moment after the first touch */
  double clearance; /* that is broken, in metres; 0 for a contact */
  gboolean is_open; /* it was still so where the search ended */

  /* These are as they were at the beginning. */
  OrrId keys[2];        /* of the actors whose shapes meet */
  const char *names[2]; /* the paths of the bodies that those belong to */
  OrrVec point;
  OrrVec normal; /* a unit vector, from the first to the second */
} OrrCollision;

typedef struct
{
  GArray *found;        /* OrrCollision, in order of beginning */
  OrrTime until;        /* how far it looked */
  OrrEndingKind ending; /* of the trace there; none if it goes on */
  guint n_solids;       /* the shapes that collide */
  guint
      n_sampled; /* the models that bindings move between events, which were looked at every @step or less */
  OrrTime step;
  gboolean is_cut; /* by ORR_MAX_COLLISIONS */
  GStringChunk *texts;
} OrrCollisions;

/* How far a search goes unless it is told: to the end of a log or a recording, or to the document's Until. A
 * run that has no end is searched for a minute of playing, or as far as it has gone. */
OrrTime orr_project_get_horizon (const OrrProject *self);

/* Searches the trace that @project has, up to @until or its end. NULL if @job is cancelled. */
OrrCollisions *orr_collisions_find (OrrProject *project, OrrTime until, OrrJob *job, GError **error);
void orr_collisions_free (OrrCollisions *self);

/* Ticks every outermost model that is no platform, in one step of undo. FALSE if they all were. */
gboolean orr_collisions_tick_all (OrrDocument *document);

guint orr_collisions_count_contacts (const OrrCollisions *self);
/* "3 collisions in 10 s" */
char *orr_collisions_summarize (const OrrCollisions *self);
/* Sentences on what it may have missed, or NULL. */
char *orr_collisions_qualify (const OrrCollisions *self);

/* "robot/arm touches fence", and the same without paths and figures. */
char *orr_collision_describe (const OrrCollision *self);
char *orr_collision_describe_briefly (const OrrCollision *self);
/* "for 250 ms" */
char *orr_collision_describe_length (const OrrCollision *self);

static inline const OrrCollision *
orr_collisions_get (const OrrCollisions *self, guint index)
{
  return &g_array_index (self->found, OrrCollision, index);
}

/* Whether it looked at all that there is. */
static inline gboolean
orr_collisions_are_whole (const OrrCollisions *self)
{
  return !self->is_cut && (self->ending == ORR_ENDING_UNTIL || self->ending == ORR_ENDING_QUIET);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCollisions, orr_collisions_free)
