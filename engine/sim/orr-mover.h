#pragma once

#include "expr/orr-expr.h"
#include "model/orr-joints.h"
#include "trace/orr-recorder.h"

/* All that changes between the steps of a run: flows, joints, controllers, and the guards that wait on them.
 * It has a queue of its own, whose work at an instant comes before any step of that instant. An entity costs
 * nothing here until it moves or is waited on. */
typedef struct _OrrMover OrrMover;

/* What a comparison of two numbers is to take for their difference. */
typedef double (*OrrMoverCompare) (double difference, gboolean is_equality, gpointer data);

/* What a controller or a glide was told to do. */
typedef struct
{
  OrrTime start;
  OrrVec from, rate, goal;
  double seconds; /* NaN to go by the speed */
} OrrMoveOrder;

/* The machines, as the mover sees them. Each hook gets @data. */
typedef struct
{
  const OrrPopulation *population;
  OrrRecorder *recorder;             /* or NULL */
  const struct _OrrPlugins *plugins; /* or NULL */
  const OrrTime *now;
  gpointer data;

  /* A @property of @part, in the scope of the model that holds it. The host keeps the result. NULL, after
   * adding a problem, if it is faulty. */
  const OrrExpr *(*compile) (const OrrNode *part, const char *property, OrrExprType wanted, gpointer data);

  /* The mover tries values that the run may never have, so a fault here goes to @error and ends nothing. It
   * is also called from within an action. @value lasts until the next call. @compare may be NULL. */
  gboolean (*evaluate) (guint32 entity, const OrrExpr *expr, OrrMoverCompare compare, gpointer compare_data,
                        OrrExprValue *value, GError **error, gpointer data);

  /* Where the host keeps a real or vector variable. The parts of a vector are copied, and nothing is
   * recorded. */
  OrrExprValue (*get_variable) (guint32 entity, const OrrNode *variable, gpointer data);
  void (*set_variable) (guint32 entity, const OrrNode *variable, OrrExprValue value, gpointer data);

  /* Its state's node, or NULL. */
  const OrrNode *(*get_state) (guint32 entity, gpointer data);
  /* What it is attached to now. */
  guint32 (*get_parent) (guint32 entity, gpointer data);

  /* A guard that was tested may now give another answer. Only called from orr_mover_advance(). */
  void (*wake) (guint32 entity, gpointer data);
  /* Its position, its rotation or a joint has a new stretch of motion. May be NULL. */
  void (*moved) (guint32 entity, gpointer data);
  /* Ends the run. @cause leaves out the model and the time. @node may be NULL. */
  void (*fail) (guint32 entity, const OrrNode *node, const char *cause, gpointer data);
  /* These are NULL unless the run is shared. @order is NULL when a move ends, and a glide's @controller is
   * "". */
  gboolean (*is_active) (guint32 entity, gpointer data);
  void (*written) (guint32 entity, const char *name, const OrrSegment *segment, gpointer data);
  void (*ordered) (guint32 entity, const char *controller, const OrrMoveOrder *order, gpointer data);
} OrrMoverHost;

/* @host is copied. */
OrrMover *orr_mover_new (const OrrMoverHost *host);
void orr_mover_free (OrrMover *self);

/* Compiles the flows and controllers of @body, a model or a definition, and adds what is wrong with them to
 * @problems. Once for each body, before the run. TRUE if it has any, and its entities then need
 * orr_mover_add(). */
gboolean orr_mover_prepare (OrrMover *self, const OrrNode *body, GPtrArray *problems);

/* Whether a flow or a controller changes @variable. The mover then does all the recording of it. */
gboolean orr_mover_owns (OrrMover *self, const OrrNode *variable);

/* After its variables have their first values, and before its first entry action. */
void orr_mover_add (OrrMover *self, guint32 entity);
/* For any entity that is destroyed. The next to take its number starts as the document has it. */
void orr_mover_remove (OrrMover *self, guint32 entity);

/* Steps */

/* Before an entity's own expressions are run, and before anything is read from or written to it as another
 * model: brings its variables up to date, and notes who depends on it. */
void orr_mover_load (OrrMover *self, guint32 entity);
/* In place of that, before one variable is read that does not flow: who depends on it is then left in peace
 * by steps that do not change it. @variable never moves. */
void orr_mover_peek (OrrMover *self, guint32 entity, const OrrExprValue *variable);
/* After it took a step, one of its variables was set, or it was attached elsewhere. */
void orr_mover_touch (OrrMover *self, guint32 entity);
/* After something else that expressions can ask of it has changed. */
void orr_mover_alert (OrrMover *self, guint32 entity);
/* After the actions of a step, with the new states in place, and before the row of the step. */
void orr_mover_settle (OrrMover *self);

/* Whether @guard holds. The entity is woken when that changes, until orr_mover_forget(). It is for guards
 * that read more than the entity's discrete variables. A fault ends the run, and gives FALSE. */
gboolean orr_mover_test (OrrMover *self, guint32 entity, const OrrExpr *guard, const OrrNode *transition);
/* Before its guards are tested anew. */
void orr_mover_forget (OrrMover *self, guint32 entity);
/* When the transition of @guard is taken. TRUE if flows have long been crossing it again within nanoseconds,
 * as in a Zeno run. */
gboolean orr_mover_spend (OrrMover *self, guint32 entity, const OrrExpr *guard);

/* When it next has work, which may be now; ORR_TIME_END for never. */
OrrTime orr_mover_get_next (const OrrMover *self);
/* Does a small piece of that work. The time, also the recorder's, must have come to it. */
void orr_mover_advance (OrrMover *self);

/* Appends the controllers that will arrive, and the guards that are known to come true (OrrPending). */
void orr_mover_list_pending (const OrrMover *self, GArray *pending);

/* Names */

/* The seconds since @from: "time" and "since" must be read through this. */
double orr_mover_read_clock (OrrMover *self, OrrTime from);

typedef enum
{
  ORR_PLACING_POSITION,
  ORR_PLACING_ROTATION
} OrrPlacing;

/* Writing stops whatever move or glide drives the value; place() writes the position. */
OrrVec orr_mover_read_placing (OrrMover *self, guint32 entity, OrrPlacing placing);
void orr_mover_write_placing (OrrMover *self, guint32 entity, OrrPlacing placing, OrrVec value);
/* @joint is a child of the entity's body. It stops at its limits. */
double orr_mover_read_joint (OrrMover *self, guint32 entity, const OrrNode *joint);
void orr_mover_write_joint (OrrMover *self, guint32 entity, const OrrNode *joint, double value);

/* Functions. An error is a cause without the model and the time. */

/* @controller is a child of the entity's body. @seconds is NaN when it is not given. */
gboolean orr_mover_move (OrrMover *self, guint32 entity, const OrrNode *controller, OrrExprValue goal,
                         double seconds, GError **error);
gboolean orr_mover_has_arrived (OrrMover *self, guint32 entity, const OrrNode *controller);
gboolean orr_mover_glide (OrrMover *self, guint32 entity, OrrVec to, double seconds, GError **error);
/* In the world. where() is its position. */
OrrPose orr_mover_locate (OrrMover *self, guint32 entity);
/* The frame that its children stand in, for where() of a point and local(). */
OrrPose orr_mover_locate_inside (OrrMover *self, guint32 entity);
/* How far above it its models stand. */
double orr_mover_get_floor (OrrMover *self, guint32 entity);

/* @placing counts only where @joint is NULL. */
typedef void (*OrrStrideFunc) (OrrPlacing placing, const OrrJoint *joint, const OrrSegment *segment,
                               gpointer data);

/* Gives the present motion of its position, its rotation and each joint, and returns when the first of those
 * that move runs out. While a guard is being followed, each stands still where it is then. */
OrrTime orr_mover_visit_pose (OrrMover *self, guint32 entity, OrrStrideFunc func, gpointer data);
/* Whether a chain drives one of its joints, which then only come close to where they should be. */
gboolean orr_mover_is_solved (const OrrMover *self, guint32 entity);
/* Before the host gives @entity its new @parent: sets its position and rotation so that it does not jump. */
void orr_mover_attach (OrrMover *self, guint32 entity, guint32 parent);

/* Shared runs. An entity that was not active when it was added has no flows and makes no moves. */

/* Has a placing, a joint or a variable keep to @segment, which may have begun earlier, and then hold still.
 */
void orr_mover_follow (OrrMover *self, guint32 entity, const char *name, const OrrSegment *segment);
/* For taking it over, in this order: an edit that has placed it, each move under way, and the rest. */
void orr_mover_place_anew (OrrMover *self, guint32 entity, OrrPlacing placing, OrrVec value);
void orr_mover_resume (OrrMover *self, guint32 entity, const char *controller, OrrMoveOrder given);
void orr_mover_activate (OrrMover *self, guint32 entity);
