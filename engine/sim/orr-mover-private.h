#pragma once

#include "model/orr-chain.h"
#include "sim/orr-course.h"
#include "sim/orr-mover.h"
#include "sim/orr-plugins.h"

#include "base/orr-array.h"
#include "base/orr-error.h"

#include <glib/gi18n-lib.h>

/* Every continuous value is a track, which holds one polynomial until a known time. A chore makes the next
 * polynomials of some tracks, or looks along them for a guard to change. It reads other tracks through a
 * probe, which tells it how far ahead they are known and has it disturbed if one of them is cut short.
 * Nothing here is freed before the run is, so lists of chores need no tidying. */

typedef struct _OrrBody OrrBody;
typedef struct _OrrGroup OrrGroup;
typedef struct _OrrMove OrrMove;

/* The order of work within an instant. */
typedef enum
{
  ORR_TURN_COURSE,
  ORR_TURN_FLOW,
  ORR_TURN_MERGED,
  ORR_TURN_CHAIN,
  ORR_TURN_LATE, /* it read a track that had run out */
  ORR_TURN_GUARD
} OrrTurn;

typedef void (*OrrChoreFunc) (OrrMover *mover, gpointer owner);

typedef struct
{
  OrrChoreFunc run;
  gpointer owner;
  guint32 number;
  guint32 place; /* in the queue, or ORR_NONE */
  OrrTime due;
  OrrTurn turn, usual_turn;
  gboolean is_disturbed; /* something that it read has changed */
  guint64 round;         /* when it last ran, and how often then */
  guint n_runs;
} OrrChore;

/* A place in the queue. It has all that is compared, since with many bodies each look at a chore misses the
 * cache. */
typedef struct
{
  OrrTime due;
  guint64 rank; /* its turn, and then its number */
  OrrChore *chore;
} OrrTicket;

typedef struct
{
  OrrBody *body;
  const char *name; /* NULL for one of a controller's own, which is not recorded */
  OrrSegment segment;
  OrrTime end;          /* when the next is due */
  OrrTime natural_span; /* how long it would have lasted, had nothing cut it short */
  double low, high;
  int pin;         /* 1 or -1 while a flow presses it against that limit */
  guint32 channel; /* or ORR_NONE */
  gboolean is_unwritten;
  gboolean is_pose;        /* a placing or a joint */
  OrrMove *move;           /* that drives it, or NULL */
  OrrGroup *group;         /* that integrates it, or NULL */
  guint index;             /* among that group's values */
  OrrVec shown;            /* of a variable: what the host was last given */
  const GPtrArray *mimics; /* the joints (OrrNode) that follow it, or NULL */
                           /* Once it has followed another run. */
  OrrChore *expiry;
  OrrTime followed_until;
} OrrTrack;

/* Plans. The tracks of a body are its placings, then its joints, then the variables that move. */

#define ORR_FIRST_JOINT 2

typedef struct
{
  const OrrNode *node;
  const OrrNode *state; /* or NULL */
  guint track;
  int axis; /* or -1 */
  const OrrExpr *rate;
  gboolean compares; /* so it may jump */
} OrrFlowPlan;

typedef struct
{
  const OrrNode *node;
  const char *name;
  const OrrNode *replaces; /* or NULL */
  OrrDrives drives;
  OrrLaw law;
  const OrrNode *model; /* that it moves; NULL for the holder */
  const OrrNode *joint;
  guint variable; /* its track */
  gboolean is_in_world, is_level;
  gboolean force_compares;
  OrrVec tip;
  const OrrControllerPlugin *plugin; /* or NULL */
  const OrrExpr *speed, *acceleration, *arc, *mass, *stiffness, *damping, *force,
      *when; /* each may be NULL */
} OrrControllerPlan;

typedef struct
{
  const OrrNode *node;
  OrrJoint joint;
} OrrJointPlan;

typedef struct
{
  double floor;         /* how far above it its models stand */
  GArray *joints;       /* OrrJointPlan */
  GArray *points;       /* OrrVec */
  GPtrArray *variables; /* OrrNode */
  GArray *flows;        /* OrrFlowPlan, those of a state first */
  GArray *controllers;  /* OrrControllerPlan */
  gboolean is_prepared;
} OrrMotionPlan;

/* An entity that moves, or that something waits on. */
struct _OrrBody
{
  guint32 entity;
  const OrrMotionPlan *plan;
  gboolean is_running;  /* its variables and flows are in use */
  gboolean is_passive;  /* another run moves it */
  OrrTrack **tracks;    /* each is made when it is first needed, as is all below */
  GPtrArray *readers;   /* OrrChore, which depend on its steps */
  GArray *peeks;        /* its variables that others depend on, apart from the rest of it */
  GPtrArray *followers; /* OrrChore, which depend on its tracks */
  OrrGroup *group;      /* that it is in now */
  OrrGroup *own_group;
  OrrMove **moves; /* for each controller, and last for gliding */
  struct _OrrVigil *vigil;
};

/* The mass, spring and damper of a dynamic move. */
typedef struct
{
  double mass, stiffness, damping;
  double force_scale; /* from a torque's radians to degrees */
  double near;        /* how close to rest it has arrived */
  OrrTrack anchor, rate;
} OrrSpring;

/* The joints that a move solves for. */
typedef struct
{
  OrrChore chore;
  GPtrArray *bodies; /* from the holder to the last model */
  GPtrArray *joints; /* OrrTrack */
  OrrTrack tip;
  OrrQuat facing;
  OrrTime span;         /* to try next */
  gboolean is_surveyed; /* the way of this move has been looked at */

  /* Where the tip cannot keep to its way, each joint goes from one value to another as the law advances. */
  gboolean swings;
  gboolean is_posed; /* it swings to a taught pose, and the tip's track holds the share of the way */
  double swing_from[ORR_CHAIN_MAX_JOINTS], swing_to[ORR_CHAIN_MAX_JOINTS];
} OrrLimb;

/* The state of a controller, or of a glide. */
struct _OrrMove
{
  OrrChore chore;
  OrrBody *holder;
  const OrrControllerPlan *plan; /* NULL for a glide */
  OrrTrack *lead;                /* what its law moves */
  gboolean is_active;            /* it holds its tracks, which a spring or a limb does after arriving too */
  gboolean is_under_way;
  OrrTime start;
  OrreryMove order;
  OrrCourse *course;
  guint piece;       /* the next to play */
  OrrSpring *spring; /* or NULL */
  OrrLimb *limb;     /* or NULL */
};

typedef struct
{
  OrrChore *chore;
  OrrTime time;
  double offset;   /* seconds after that */
  OrrGroup *group; /* whose tracks have the @trial values; or NULL */
  const double *trial;

  /* What was read. */
  OrrTime horizon;
  gboolean moves, flows, is_stale;
  OrrGroup *foreign; /* another group */
} OrrProbe;

struct _OrrMover
{
  OrrMoverHost host;
  double tolerance;
  GHashTable *plans;    /* by body node */
  GHashTable *mimics;   /* by the joint that they follow */
  GPtrArray *bodies;    /* by entity; most are NULL */
  GPtrArray *unwritten; /* OrrTrack */
  GArray *queue;        /* OrrTicket, as a heap */
  guint32 n_chores;
  OrrChore *running;
  OrrProbe *probe; /* NULL in a step */
  guint64 round;
  OrrTime round_time;
  gboolean has_failed;

  /* A crossing falls between two nanoseconds. Its steps take place at the later, but see and restart flows as
   * they were this many seconds before. */
  double lag;
  OrrTime lag_time;
};

static inline OrrTime
orr_mover_now (const OrrMover *self)
{
  return *self->host.now;
}

/* The queue must have one. */
static inline const OrrTicket *
orr_mover_get_first (const OrrMover *self)
{
  return (const OrrTicket *) self->queue->data;
}

static inline double
orr_mover_get_lag (const OrrMover *self)
{
  return self->lag_time == orr_mover_now (self) ? self->lag : 0;
}

static inline double
orr_to_seconds (OrrTime length)
{
  return (double) length / ORR_SECOND;
}

static inline void
orr_vec_store_parts (OrrVec value, double *parts, guint n_parts)
{
  memcpy (parts, (double[]){ value.x, value.y, value.z }, n_parts * sizeof *parts);
}

static inline OrrVec
orr_vec_load_parts (const double *parts, guint n_parts)
{
  return n_parts == 3 ? orr_vec_load (parts) : (OrrVec){ parts[0] };
}

/* orr-mover.c */
void orr_mover_fail (OrrMover *self, const OrrBody *body, const OrrNode *node, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
/* NULL if it has none yet. */
OrrBody *orr_mover_find_body (const OrrMover *self, guint32 entity);
OrrBody *orr_mover_get_body (OrrMover *self, guint32 entity);
gboolean orr_mover_evaluate (OrrMover *self, OrrBody *body, const OrrExpr *expr, OrrExprValue *value,
                             GError **error);
/* A number or a vector, as @n_parts says. @what names it in an error. */
gboolean orr_mover_evaluate_parts (OrrMover *self, OrrBody *body, const OrrExpr *expr, guint n_parts,
                                   const char *what, OrrVec *value, GError **error);
gboolean orr_mover_convert (OrrExprValue value, guint n_parts, const char *what, OrrVec *parts,
                            GError **error);

/* orr-mover-chores.c */
void orr_chore_init (OrrMover *self, OrrChore *chore, OrrTurn turn, OrrChoreFunc run, gpointer owner);
/* ORR_TIME_END takes it out of the queue. */
void orr_chore_schedule (OrrMover *self, OrrChore *chore, OrrTime due);
void orr_chore_postpone (OrrMover *self, OrrChore *chore, OrrTurn turn);
void orr_chore_disturb (OrrMover *self, OrrChore *chore);
/* Adds the chore that is probing, if any, to @list. */
void orr_chores_note (OrrMover *self, GPtrArray **list);
/* Disturbs those who have read a variable of @body that has changed, or with @all, any. */
void orr_body_disturb_peekers (OrrMover *self, OrrBody *body, gboolean all);
void orr_chores_disturb (OrrMover *self, GPtrArray *list);
void orr_chores_run_first (OrrMover *self);
OrrProbe orr_probe_make (const OrrMover *self, OrrChore *chore);
/* Postpones its chore, once, if it read a track that is yet to be renewed. */
gboolean orr_probe_gives_way (OrrMover *self, const OrrProbe *probe);

/* orr-mover-plans.c */
OrrMotionPlan *orr_mover_get_plan (OrrMover *self, const OrrNode *body);
void orr_motion_plan_free (OrrMotionPlan *self);
guint orr_motion_plan_count_tracks (const OrrMotionPlan *self);
/* Its track. */
guint orr_motion_plan_find_joint (const OrrMotionPlan *self, const OrrNode *joint);

/* orr-mover-tracks.c */
void orr_track_init (OrrTrack *track, OrrBody *body, guint n_parts);
/* Of a placing or a joint. */
OrrVec orr_mover_get_authored (const OrrMover *self, guint32 entity, const OrrMotionPlan *plan, guint track);
OrrTrack *orr_body_get_track (OrrMover *self, OrrBody *body, guint index);
/* At the probe, or else now. */
OrrVec orr_track_read (OrrMover *self, OrrTrack *track);
OrrVec orr_track_read_rate (const OrrMover *self, const OrrTrack *track);
/* @terms, for each part, start now. */
void orr_track_set (OrrMover *self, OrrTrack *track, double terms[3][ORR_SEGMENT_TERMS], OrrTime end);
void orr_track_hold (OrrMover *self, OrrTrack *track, OrrVec value, OrrTime end);
/* Holds it where it is, and takes it from whatever drives it. */
void orr_track_release (OrrMover *self, OrrTrack *track);
void orr_track_mark_unwritten (OrrMover *self, OrrTrack *track);
void orr_tracks_flush (OrrMover *self);
void orr_body_start_variables (OrrMover *self, OrrBody *body);
/* Takes over what actions have assigned. */
void orr_body_take_variables (OrrMover *self, OrrBody *body);
void orr_body_show_variables (OrrMover *self, OrrBody *body);
void orr_body_reset_tracks (OrrMover *self, OrrBody *body);
/* orr-mover-poses.c */
/* Within its parent, and in the world; both before its joints. */
OrrPose orr_body_get_placing (OrrMover *self, OrrBody *body);
OrrPose orr_body_locate_base (OrrMover *self, OrrBody *body);
OrrPose orr_body_get_floor (const OrrBody *body);

/* orr-mover-mimics.c */
GHashTable *orr_mimics_list (const OrrDocument *document);
void orr_track_lead_mimics (OrrMover *self, const OrrTrack *track);

/* orr-mover-group.c */
void orr_body_restart_flows (OrrMover *self, OrrBody *body);
void orr_group_restart (OrrMover *self, OrrGroup *group);
void orr_group_free (OrrGroup *group);

/* orr-mover-search.c */
/* The first time, up to @end, at which a comparison in @expr may come out differently. */
OrrTime orr_mover_find_switch (OrrMover *self, OrrBody *body, const OrrExpr *expr, OrrTime end);

/* orr-mover-guards.c */
void orr_vigil_reset (OrrMover *self, struct _OrrVigil *vigil);
void orr_vigil_list_pending (const struct _OrrVigil *vigil, GArray *pending);
void orr_vigil_free (struct _OrrVigil *vigil);

/* orr-mover-moves.c */
/* Sets off the springs that have a force on them. */
void orr_body_start_moves (OrrMover *self, OrrBody *body);
/* @index is past the controllers for a glide. */
OrrMove *orr_body_get_move (OrrMover *self, OrrBody *body, guint index, GError **error);
/* From where it is, and to there. */
OrrCourseOrder orr_move_make_order (OrrMover *self, OrrMove *move, double seconds);
/* Its course is planned for @order, and it holds nothing. @present has its place and rate now. */
void orr_move_set_off (OrrMover *self, OrrMove *move, const OrrCourseOrder *order, OrrTime start,
                       const OrrCourseOrder *present);
void orr_move_stop (OrrMover *self, OrrMove *move);
/* Its course has been played to the end. */
gboolean orr_move_is_played (const OrrMove *move);
/* ORR_TIME_END while that is not known. */
OrrTime orr_move_get_arrival (const OrrMove *move);
void orr_move_free (OrrMove *move);

/* orr-mover-laws.c */
gboolean orr_mover_check_seconds (const OrrMover *self, double seconds, GError **error);
/* Makes its course. */
gboolean orr_move_plan (OrrMover *self, OrrMove *move, OrrCourseOrder order, GError **error);

/* orr-mover-springs.c */
OrrSpring *orr_spring_new (OrrMove *move);
/* The move's order is filled in. */
gboolean orr_spring_tune (OrrMover *self, OrrMove *move, GError **error);
gboolean orr_spring_accelerate (OrrMover *self, OrrMove *move, OrrVec place, OrrVec rate,
                                OrrVec *acceleration, GError **error);
/* Whether it has all but stopped; @place then becomes where it would end. */
gboolean orr_spring_is_spent (const OrrMover *self, const OrrMove *move, OrrVec *place, OrrVec rate,
                              OrrVec acceleration);
/* Looks for its arrival in the new segments of its tracks. */
void orr_spring_foresee (OrrMover *self, OrrMove *move);

/* orr-mover-limbs.c */
OrrLimb *orr_limb_new (OrrMover *self, OrrMove *move, OrrBody *last, GError **error);
void orr_limb_free (OrrLimb *limb);
/* Where its tip is, and how fast that moves, in the frame of its goals. */
OrrVec orr_limb_find_tip (OrrMover *self, OrrMove *move, OrrVec *rate);
void orr_limb_set_off (OrrMover *self, OrrLimb *limb);
/* Its chain in its holder's frame, and where the joints are. */
void orr_limb_read (OrrMover *self, const OrrMove *move, OrrChain *chain, double *values);

/* @goal is a record. @seconds is NaN to go by the joints' speeds. */
gboolean orr_move_to_pose (OrrMover *self, OrrMove *move, OrrExprValue goal, double seconds, GError **error);
