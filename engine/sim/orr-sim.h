#pragma once

#include "base/orr-job.h"
#include "geometry/orr-mesh.h"
#include "model/orr-recipe.h"
#include "trace/orr-recorder.h"

/* One run of a document. It is a function of the document and the inputs alone, and belongs to one thread at
 * a time. */
typedef struct _OrrSim OrrSim;

typedef enum
{
  ORR_RECORD_NOTHING,
  ORR_RECORD_COUNT, /* of rows alone, to find a playhead again */
  ORR_RECORD_ALL
} OrrRecordMode;

/* Something from outside the model: a value on an input, or a transition that was taken by hand. */
typedef struct
{
  OrrTime time;
  guint32 after;    /* how many steps of that instant come before it; ORR_NONE for all */
  OrrId entity;     /* its key */
  char *port;       /* or NULL */
  char *value;      /* an expression of constants */
  OrrId transition; /* or 0 */
} OrrInput;

typedef struct
{
  OrrRecordMode record;
  const GArray *inputs;              /* OrrInput, in order; or NULL. They are copied. */
  const struct _OrrPlugins *plugins; /* atomic models and controllers written in C, or NULL */
  gboolean keeps_ports; /* for orr_sim_evaluate(), also where no expression of the model reads them */
  /* Gives a new reference to the mesh of a shape that collides. It is called only within orr_sim_new().
   * Without it, such a shape refuses the run. */
  OrrMesh *(*get_mesh) (const OrrRecipe *recipe, gpointer data, GError **error);
  gpointer mesh_data;
} OrrSimOptions;

/* What solids have done so far. Sensors are left out. */
typedef struct
{
  guint64 n_contacts;
  guint64 n_near; /* how often a pair has come within a clearance */
  struct
  {
    OrrTime time;
    char *paths[2];       /* of the shapes */
    OrrVec point, normal; /* the normal points toward the first */
  } first;                /* once there has been a contact */
} OrrContactSummary;

typedef enum
{
  ORR_VERDICT_ENABLED,
  ORR_VERDICT_OTHER_STATE,
  ORR_VERDICT_WAITING, /* for its delay */
  ORR_VERDICT_GUARD,
  ORR_VERDICT_NO_INPUT,
  ORR_VERDICT_NO_PARTNER,
} OrrVerdict;

/* Whether a transition can be taken now. */
typedef struct
{
  guint32 entity;
  OrrId transition;
  OrrVerdict verdict;
  OrrTime due;     /* while waiting */
  guint32 partner; /* the entity at the other end of its channel, or ORR_NONE */
} OrrOption;

typedef struct
{
  OrrTime time;
  guint32 entity;
  OrrId node; /* the transition that is due, or the controller that arrives; or 0 */
} OrrPending;

/* Whether anything in @document would run. */
gboolean orr_sim_has_behavior (const OrrDocument *document);

/* @document is borrowed, and must not change. NULL if it cannot be run; @problems then says why. The models
 * have entered their first states. */
OrrSim *orr_sim_new (const OrrDocument *document, const OrrSimOptions *options, GPtrArray *problems);
void orr_sim_free (OrrSim *self);

/* Takes every step up to and at @until, and lets the time come to that; ORR_TIME_END goes on to an ending. It
 * stops early at an ending, or after about @max_steps. TRUE if it got there or ended. */
gboolean orr_sim_run (OrrSim *self, OrrTime until, guint64 max_steps);
/* Takes the next step that has a transition in it. FALSE if there is none, or motion has gone on for long
 * without one. */
gboolean orr_sim_step (OrrSim *self);
/* Runs on until @playhead, in the recording of an identical run, is reached. FALSE if cancelled. */
gboolean orr_sim_catch_up (OrrSim *self, OrrPlayhead playhead, OrrJob *job);

/* Ends the run if models wait for one another on channels. A run looks by itself only now and then, so this
 * is for whoever will take it no further. */
void orr_sim_check_deadlock (OrrSim *self);

/* @input is copied. It must not lie in the past. */
gboolean orr_sim_add_input (OrrSim *self, const OrrInput *input, GError **error);

OrrTime orr_sim_get_time (const OrrSim *self);
/* How many steps have been taken at this instant: the "after" of an input that is to come next. */
guint32 orr_sim_count_instant (const OrrSim *self);
/* Internal and external; a confluent one counts as both, and a meeting as two. Of a cell space, those of its
 * cells count. */
guint64 orr_sim_count_transitions (const OrrSim *self);
const OrrEnding *orr_sim_get_ending (const OrrSim *self);
/* Messages about what has gone wrong without ending the run; at most one for each cell space. */
const GPtrArray *orr_sim_list_warnings (const OrrSim *self);
/* NULL for a document in which nothing collides. */
const OrrContactSummary *orr_sim_get_contacts (const OrrSim *self);
const OrrPopulation *orr_sim_get_population (const OrrSim *self);

/* With ORR_RECORD_ALL. */
OrrTrace *orr_sim_snapshot (OrrSim *self);

/* The value now of @source, an expression in the scope of @entity. It changes nothing. */
gboolean orr_sim_evaluate (OrrSim *self, guint32 entity, const char *source, OrrArena *arena,
                           OrrExprValue *value, GError **error);

/* @value with each model in it as its name, for showing. */
OrrExprValue orr_sim_name_models (OrrSim *self, OrrExprValue value, OrrArena *arena);
/* As orr_population_find(), but also a model that was made in the run and exists now, such as "part#17/lid".
 */
guint32 orr_sim_find_model (const OrrSim *self, const char *path, GError **error);

/* Every transition of @entity (OrrOption); for ORR_NONE, those that are enabled anywhere, in the order in
 * which they would be taken. */
GArray *orr_sim_list_options (OrrSim *self, guint32 entity);
/* The first @max events (OrrPending), in the order in which they will happen. */
GArray *orr_sim_list_pending (OrrSim *self, guint max);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSim, orr_sim_free)
