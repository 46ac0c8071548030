#pragma once

#include "model/orr-names-world.h"
#include "sim/orr-contacts.h"
#include "sim/orr-mover.h"
#include "sim/orr-program.h"
#include "sim/orr-routes.h"

/* How many entities may be added in a run. The places of destroyed ones are used again. */
#define ORR_MAX_MADE 2000000u

typedef enum
{
  ORR_ESM_ALIVE = 1 << 0,
  ORR_ESM_SET_UP = 1 << 1,    /* its variables have their first values */
  ORR_ESM_RUNNING = 1 << 2,   /* it has entered its first state */
  ORR_ESM_MOVED = 1 << 3,     /* its parent is in its ties, rather than in the population */
  ORR_ESM_STALE = 1 << 4,     /* it has to choose anew when the step is over */
  ORR_ESM_STEPPED = 1 << 5,   /* it has had its turn in this step */
  ORR_ESM_LETTERS = 1 << 6,   /* it has something to send before all else */
  ORR_ESM_READY = 1 << 7,     /* its choice is due now, and needs no partner */
  ORR_ESM_POSTPONED = 1 << 8, /* its choice waits for the inputs of this step */
  ORR_ESM_WROTE = 1 << 9,     /* it is written in C, and has set a variable since its last row */
} OrrEsmFlags;

/* Those that are cleared when it chooses. */
#define ORR_ESM_CHOOSING (ORR_ESM_STALE | ORR_ESM_STEPPED | ORR_ESM_READY | ORR_ESM_POSTPONED)

/* What a step needs of an entity, in one cache line. */
typedef struct
{
  OrrProgram *program;
  OrrExprValue *variables; /* the rest of its state follows them: see orr_esm_get_keeps() and below */
  OrrTime entered;
  OrrTime timer; /* if one is enough */
  OrrRandom random;
  guint16 phase;
  guint16 choice; /* the arc that it is scheduled for, or ORR_NO_CHOICE if that is not yet known */
  guint32 flags;
} OrrEsm;

/* What is seldom needed of it. In each link, 0 is none. */
typedef struct
{

  guint32 life; /* the recorder's channel, plus 1 */
  guint32 first_letter, last_letter;
  guint32 parent, first_guest, next_guest, previous_guest; /* guests are children that have been moved */
  guint32 made;                                            /* the outermost entity that was made with it */
  guint64 serial;
} OrrTies;

/* The memory that a variable's value points to. */
typedef union
{
  OrrArena arena;
  double parts[3];
} OrrKeep;

typedef struct _OrrOffer OrrOffer;

/* One channel: the senders and the receivers that wait at it, the earliest first. */
typedef struct
{
  OrrOffer *first[2], *last[2];
} OrrGate;

typedef struct
{
  guint32 count;
  gboolean is_partial; /* couplings join it, but not each sender with each receiver */
  gboolean is_unfed;   /* it belongs to an input that nothing is coupled to */
  OrrGate gates[];
} OrrGateRow;

struct _OrrOffer
{
  OrrGate *gate; /* NULL while it is not posted */
  OrrOffer *previous, *next;
  OrrTime since;
  OrrEsm *esm;
  const OrrArc *arc;
};

/* A message that leaves in a later step, or for port ORR_NONE, a model to destroy after those before it. */
typedef struct
{
  OrrExprValue value;
  guint32 port, next;
  OrrArena memory;
} OrrLetter;

typedef struct
{
  OrrEsm *by; /* NULL for one that goes with another */
  OrrExprValue model;
} OrrDoom;

/* A variable that the present transition may have set. */
typedef struct
{
  OrrEsm *esm;
  guint32 slot;
  gboolean differs, must_keep;
  OrrExprValue before;
} OrrWrite;

#define ORR_FIELD_MEMOS 256

/* What a name after a dot stood for. The name is known by its address in a compiled expression. */
typedef struct
{
  const OrrProgram *program;
  const char *name;
  const OrrSymbol *symbol;
} OrrFieldMemo;

#define ORR_PARAMETER_MEMOS 256

typedef struct
{
  OrrId parameter;
  guint32 entity;
  OrrExprValue value;
} OrrParameterMemo;

typedef enum
{
  ORR_SEND_NOW,
  ORR_SEND_LATER,
  ORR_SEND_NOT
} OrrSending;

/* An entity while its expressions run. */
typedef struct
{
  OrrExprContext context;
  OrrSim *sim;
  OrrEsm *esm;
  OrrExprValue value; /* what has arrived */
  guint32 port;       /* where, or ORR_NONE */
  OrrSending sending;
  gboolean is_rehearsal;             /* what it sets will be put back */
  const struct _OrrFormula *formula; /* the one that is being worked out */
} OrrTurn;

struct _OrrSim
{
  OrrEsm *esms; /* neither these nor the ties ever move */
  OrrTies *ties;
  OrrKernel *kernel;
  OrrRecorder *recorder;       /* or NULL */
  struct _OrrCast *cast;       /* NULL unless the run is shared; it then has a recorder too */
  struct _OrrInquest *inquest; /* NULL unless causes are being noted; likewise */
  struct _OrrMonitor *monitor; /* NULL for a document without properties */
  struct _OrrBooks *books;     /* NULL unless it keeps statistics */
  OrrTime now;
  gboolean is_moving;   /* anything needs the mover */
  gboolean is_watching; /* the kernel is looking for a cycle */
  gboolean is_observed; /* either, or there is a recorder, a monitor or books */
  gboolean has_chores;  /* the present transition has left something for orr_esm_conclude() */
  gboolean must_tidy;   /* the present step has left something to do when it is over */
  gint64 miscount;      /* what the kernel's count of transitions lacks */
  guint64 toil;         /* what its count of effort lacks, since the work last began: that of cells */
  guint64 patience;
  GPtrArray *warnings;   /* messages */
  char *cause;           /* of a fault in an expression, until it is reported */
  const OrrEsm *speaker; /* the model in C that is giving its output */
  OrrEnding ending;

  OrrArena scratch; /* for one transition */
  OrrArena post;    /* for one step */
  OrrArena trial;   /* for one evaluation by the mover */
  OrrArena memory;  /* for the run */

  GArray *writes;  /* OrrWrite */
  GArray *stale;   /* guint32 */
  GArray *letters; /* OrrLetter */
  guint32 spare_letter;
  guint n_trials;        /* evaluations by the mover that are under way */
  guint32 *first_tracks; /* each entity's first channel of the recorder */
  GArray *trail;         /* OrrCulprit: the transitions that were taken while watching */
  OrrIdMap trodden;      /* places in that */
  GPtrArray *stirred;    /* OrrGate: someone has left, and others wait on both sides */

  GArray *born;    /* guint32: made by the present transition, and not yet started */
  GArray *doomed;  /* OrrDoom: what it destroys */
  GArray *vacated; /* guint32: the made entities that this step has destroyed */
  guint depth;     /* of first values that wait on other first values */

  /* Tables by a pair of an entity and a node; see orr_sim_recall(). */
  OrrIdMap pairs;
  GPtrArray *remembered;
  OrrFieldMemo fields[ORR_FIELD_MEMOS];
  OrrParameterMemo parameters[ORR_PARAMETER_MEMOS];
  GPtrArray *pools; /* the free places of each definition */

  const OrrDocument *document;
  const struct _OrrPlugins *plugins;
  OrrPopulation *population;
  OrrRoutes *routes;
  OrrMover *mover;
  OrrContacts *contacts; /* or NULL */
  GHashTable *programs;  /* by body */
  OrrNamesWorld *names;
  GPtrArray *exprs;
  GPtrArray *problems; /* borrowed, until the run starts */
  guint32 capacity;
  gboolean asks_contacts; /* some expression does */
  gboolean asks_places;   /* some expression asks where a model is, so what transitions show matters */
  gboolean is_entangled;  /* it is moving, or models read or change one another without messages */
  gboolean has_joints, has_shows, shows, has_partial_rows;
  guint64 seed;
  gboolean is_parallel, inputs_first, has_channels, keeps_ports, measures;
  guint n_looks;
  guint64 n_gates, unlooked_steps; /* since a deadlock was last looked for */
  OrrTime until;                   /* the document's */
  OrrRow last_row;                 /* where catching up stops */

  GArray *inputs; /* OrrPlannedInput, in order */
  guint next_input;
  OrrIdMap keys; /* of the first @n_keyed entities */
  guint32 n_keyed;
  const struct _OrrPlannedInput *by_hand; /* while its step is taken */
  gboolean is_judged;                     /* nothing is due, and the reason has been found */
};

typedef struct _OrrPlannedInput
{
  OrrTime time;
  guint32 after;
  OrrId entity, transition;
  const char *port;
  OrrExprValue value;
} OrrPlannedInput;

/* orr-sim.c */

/* As orr_sim_new(), but no model has been set up. @cast may be NULL. */
OrrSim *orr_sim_prepare (const OrrDocument *document, const OrrSimOptions *options, struct _OrrCast *cast,
                         GPtrArray *problems);
/* Zeroed memory that lasts for the run. */
gpointer orr_sim_take (OrrSim *self, gsize size);
/* What was worked out once for @entity and a @key, such as a node's id; or NULL. */
gpointer orr_sim_recall (const OrrSim *self, guint32 entity, guint64 key);
void orr_sim_remember (OrrSim *self, guint32 entity, guint64 key, gpointer data);

/* orr-sim-run.c */

/* The kernel's hooks. */
void orr_sim_on_advanced (gpointer data, OrrTime time);
void orr_sim_on_stepped (gpointer data);
/* Schedules the stale entities, and gives back what the step used. */
void orr_sim_tidy (OrrSim *self);

/* orr-sim-inputs.c */

/* The entity with that key, or NULL unless it is alive. */
OrrEsm *orr_sim_find_key (OrrSim *self, OrrId key);
gboolean orr_input_read_value (const char *source, OrrArena *memory, OrrExprValue *value, GError **error);
gboolean orr_sim_plan_input (OrrSim *self, const OrrInput *input, GError **error);
/* Takes the step of the next input, whose time has come. */
OrrKernelStatus orr_sim_apply_input (OrrSim *self);

/* orr-sim-options.c */

/* The arc of the present state for that transition, if nothing but its delay or the lack of an input keeps it
 * from being taken. */
const OrrArc *orr_esm_find_by_hand (OrrSim *sim, OrrEsm *self, OrrId transition, OrrExprValue value);

/* orr-sim-endings.c */

/* Takes @message and @culprits, which may be NULL. Only the first fault counts. */
void orr_sim_end (OrrSim *self, OrrEndingKind kind, char *message, GArray *culprits);
void orr_sim_clear_ending (OrrSim *self);
/* Ends the run with a fault of @node, which may be NULL. */
void orr_sim_fail (OrrSim *self, const OrrEsm *esm, const OrrNode *node, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
/* The same, with the cause that an expression left. Returns FALSE. */
gboolean orr_sim_report (OrrSim *self, const OrrEsm *esm, const OrrNode *node);
void orr_sim_note_trail (OrrSim *self, const OrrEsm *esm, const OrrArc *arc);
void orr_sim_end_loop (OrrSim *self, OrrKernelStatus status);
/* orr-sim-paths.c */

/* "line[2]/part#17" */
char *orr_sim_dup_path (const OrrSim *self, guint32 entity);
void orr_sim_append_model (const OrrSim *self, OrrExprValue model, GString *out);
void orr_sim_append_name (const OrrSim *self, guint32 entity, GString *out);

/* orr-deadlock.c */

typedef enum
{
  ORR_LOOK_QUIET,    /* nothing is due */
  ORR_LOOK_AT_END,   /* others would go on, so only models count that nothing else can move */
  ORR_LOOK_MEANWHILE /* of those, only such as wait for one another */
} OrrDeadlockLook;

/* Ends the run if models wait on channels in vain. */
gboolean orr_sim_find_deadlock (OrrSim *self, OrrDeadlockLook look);

/* Whether more than a meeting or a delay could move a model in that state. */
gboolean orr_phase_may_be_freed (const OrrSim *sim, const OrrPhase *phase);

/* "“left” waits to send on c[1]" */
void orr_sim_append_wait (const OrrSim *self, guint32 entity, const OrrArc *arc, guint32 gate, GString *out);

/* orr-sim-motion.c */

OrrMover *orr_sim_make_mover (OrrSim *self);

/* orr-esm.c */

extern const OrrDynamics orr_esm_dynamics;

/* orr-esm-choice.c */

/* Whether the guard of an arc that is no input holds. FALSE after a fault. */
gboolean orr_turn_test (OrrTurn *self, const OrrArc *arc);
/* Finds what it does next, posting its offers on the way, and returns when that is due. */
OrrTime orr_esm_choose (OrrSim *sim, OrrEsm *self);
/* Has it choose anew when the step is over. */
void orr_esm_wake (OrrSim *sim, OrrEsm *self);
/* orr-esm-actions.c */

/* Enters its first state. */
void orr_esm_start (OrrSim *sim, OrrEsm *self);
/* FALSE after a fault. */
gboolean orr_turn_start_timer (OrrTurn *self, const OrrArc *arc);
/* Ends the run over a delay that cannot be. Returns FALSE. */
gboolean orr_esm_refuse_delay (OrrSim *sim, OrrEsm *self, const OrrArc *arc, double seconds);
/* Runs what comes before the entry for the sake of what it sends, and puts the model back as it was. */
void orr_esm_rehearse (OrrSim *sim, OrrEsm *self, const OrrArc *arc);
/* Exit, action and entry. FALSE after a fault. */
gboolean orr_turn_perform (OrrTurn *self, const OrrArc *arc);
/* After the actions of a transition: keeps and records what they changed, and destroys what they asked to. */
void orr_esm_conclude (OrrSim *sim, OrrEsm *self);
/* Then this writes the row of the step. @arc is NULL for the start. */
void orr_esm_record_step (OrrSim *sim, OrrEsm *self, const OrrArc *arc);

/* orr-esm-values.c */

/* Gives a new entity its memory, and its channels in the recorder. */
void orr_esm_equip (OrrSim *sim, OrrEsm *self);
void orr_esm_clear (OrrEsm *self);
/* Gives its variables their first values, unless they have them. */
void orr_esm_set_up (OrrSim *sim, OrrEsm *self);
/* Sets a variable to a copy of @value, which must not point into that variable. Nothing is recorded. */
void orr_esm_keep (OrrEsm *self, guint32 place, OrrExprValue value);
OrrExprValue orr_sim_keep_for_step (OrrSim *self, OrrExprValue value);
/* Before a variable is set. */
void orr_esm_note_write (OrrSim *sim, OrrEsm *self, guint32 slot);
/* @value has the variable's type, and lasts until orr_esm_conclude(). */
void orr_esm_set (OrrSim *sim, OrrEsm *self, guint32 slot, OrrExprValue value);
/* After it was set. */
void orr_esm_measure (OrrSim *sim, const OrrEsm *self, guint32 slot);
void orr_sim_commit_writes (OrrSim *self);
/* Sends and records. The model must be giving its output. */
void orr_esm_emit (OrrSim *sim, OrrEsm *self, guint32 port, OrrExprValue value);
void orr_turn_send (OrrTurn *self, guint32 port, OrrExprValue value);
void orr_esm_add_letter (OrrSim *sim, OrrEsm *self, guint32 port, OrrExprValue value);
/* Sends them, or throws them away. */
void orr_esm_empty_letters (OrrSim *sim, OrrEsm *self, gboolean sends);

/* orr-esm-names.c */

extern const OrrExprHost orr_turn_host;
OrrExprValue orr_turn_read (const OrrSymbol *symbol, gpointer data);
OrrExprValue orr_turn_read_item (const OrrSymbol *symbol, guint index, gpointer data);
/* The entity that @model stands for; NULL, with a fault, if it is gone. */
OrrEsm *orr_turn_find (OrrTurn *self, OrrExprValue model);
/* Runs an expression of @arc that may be tried any number of times: what it draws depends only on the steps
 * that the model has taken. */
OrrExprValue orr_turn_try (OrrTurn *self, const OrrArc *arc, const OrrExpr *expr);

OrrRandom orr_esm_fork_random (const OrrEsm *self, const OrrArc *arc, const OrrExpr *expr);

/* orr-esm-formulas.c */

/* A parameter as @entity sees it. A formula is worked out. */
OrrExprValue orr_turn_read_parameter (OrrTurn *self, guint32 entity, const OrrSymbol *symbol);

/* orr-channels.c */

/* Finds the channels that a new entity uses. */
gboolean orr_esm_join_channels (OrrSim *sim, OrrEsm *self, GPtrArray *problems);
/* Wakes one of the next pair wherever someone has left a queue. */
void orr_sim_stir_channels (OrrSim *self);
/* The channel that @arc names now; NULL, with a fault in the context, if there is none. */
OrrGate *orr_turn_find_gate (OrrTurn *self, const OrrArc *arc);
/* Keeps its place if it is there already. */
void orr_offer_post (OrrSim *sim, OrrOffer *self, OrrGate *gate);
void orr_offer_withdraw (OrrSim *sim, OrrOffer *self);
/* The offer that has waited longest at @gate of those that would meet @arc of @esm, or NULL. */
OrrOffer *orr_gate_find_partner (OrrSim *sim, const OrrGate *gate, OrrEsm *esm, const OrrArc *arc);
/* Whether two arcs on one channel would meet. A fault counts as meeting, where it is then reported. */
gboolean orr_arcs_agree (OrrSim *sim, OrrEsm *one, const OrrArc *arc, OrrEsm *other, const OrrArc *other_arc);
/* It has a partner, and nobody has waited longer for that one. */
gboolean orr_offer_is_next (OrrSim *sim, OrrOffer *self);
/* Takes @arc together with the arc of @partner. */
void orr_esm_meet (OrrSim *sim, OrrEsm *self, const OrrArc *arc, OrrOffer *partner);

/* orr-lives.c */

/* Makes ready the entities from @first on, which the population has just gained. */
gboolean orr_sim_admit (OrrSim *self, guint32 first, GPtrArray *problems);
OrrExprValue orr_turn_create (OrrTurn *self, const OrrNode *definition, const OrrEsm *parent);
void orr_turn_destroy (OrrTurn *self, const OrrEsm *target);
void orr_turn_attach (OrrTurn *self, OrrEsm *target, const OrrEsm *parent);
/* The same, but its position and rotation stay as they are. */
void orr_turn_reparent (OrrTurn *self, OrrEsm *target, const OrrEsm *parent);
void orr_sim_bury_doomed (OrrSim *self);
void orr_sim_start_born (OrrSim *self);
void orr_sim_reuse_vacated (OrrSim *self);

static inline guint32
orr_esm_get_entity (const OrrSim *sim, const OrrEsm *self)
{
  return (guint32) (self - sim->esms);
}

static inline OrrTies *
orr_esm_get_ties (const OrrSim *sim, const OrrEsm *self)
{
  return &sim->ties[self - sim->esms];
}

static inline const OrrPhase *
orr_esm_get_phase (const OrrEsm *self)
{
  return &self->program->phases[self->phase];
}

static inline OrrKeep *
orr_esm_get_keeps (const OrrEsm *self)
{
  return (OrrKeep *) (self->variables + self->program->n_slots);
}

static inline OrrOffer *
orr_esm_get_offers (const OrrEsm *self)
{
  return (OrrOffer *) (orr_esm_get_keeps (self) + self->program->n_keeps);
}

static inline OrrGateRow **
orr_esm_get_rows (const OrrEsm *self)
{
  return (OrrGateRow **) (orr_esm_get_offers (self) + self->program->n_offers);
}

static inline OrrTime *
orr_esm_get_timers (OrrEsm *self)
{
  return self->program->n_timers > 1 ? (OrrTime *) (orr_esm_get_rows (self) + self->program->channels->len)
                                     : &self->timer;
}

/* When the delay of @arc ends. It is past ORR_TIME_MAX if that is too late to tell, or never. */
static inline OrrTime
orr_esm_get_due (OrrEsm *self, const OrrArc *arc)
{
  return arc->timer != ORR_NONE ? orr_esm_get_timers (self)[arc->timer]
                                : self->entered + MIN (arc->delay, ORR_TIME_MAX + 1 - self->entered);
}

/* The recorder's channel at that place in its list. */
static inline guint32
orr_esm_get_track (const OrrSim *sim, const OrrEsm *self, guint32 place)
{
  return sim->first_tracks[self - sim->esms] + self->program->tracks[place];
}

/* The one for the meetings of @arc, which sends. */
static inline guint32
orr_esm_get_meeting_track (const OrrSim *sim, const OrrEsm *self, const OrrArc *arc)
{
  return orr_esm_get_track (sim, self,
                            1 + self->program->outputs->len + self->program->n_variables + arc->port);
}

/* Of an input or a contact. */
static inline gboolean
orr_arc_hears (const OrrArc *self, guint32 port)
{
  return self->port == port || (self->port == ORR_NONE && port < ORR_FIRST_CONTACT_PORT);
}

static inline gboolean
orr_arc_has_delay (const OrrArc *self)
{
  return self->after || self->delay > 0;
}

/* Whether it names the same channel all through the run. */
static inline gboolean
orr_arc_has_fixed_index (const OrrArc *self)
{
  return !self->index ||
         (self->index->traits == 0 &&
          !(self->index->roles & ~(ORR_ROLE (PARAMETER) | ORR_ROLE (INDEX) | ORR_ROLE (COUNT))));
}

static inline guint32
orr_sim_get_parent (const OrrSim *self, guint32 entity)
{
  return self->esms[entity].flags & ORR_ESM_MOVED ? self->ties[entity].parent
                                                  : orr_population_get (self->population, entity)->parent;
}

/* @entity may be ORR_NONE. */
static inline gboolean
orr_sim_is_within (const OrrSim *self, guint32 entity, guint32 ancestor)
{
  while (entity != ancestor && entity != ORR_NONE)
    entity = orr_sim_get_parent (self, entity);
  return entity == ancestor;
}

static inline OrrExprValue
orr_sim_get_model (const OrrSim *self, guint32 entity)
{
  return orr_expr_model (entity, entity < self->population->n_authored ? 0 : self->ties[entity].serial);
}

static inline gboolean
orr_sim_has_model (const OrrSim *self, OrrExprValue model)
{
  return model.kind == ORR_EXPR_MODEL && (self->esms[model.length].flags & ORR_ESM_ALIVE) &&
         orr_sim_get_model (self, model.length).integer == model.integer;
}

static inline gboolean
orr_sim_has_failed (const OrrSim *self)
{
  return self->ending.kind == ORR_ENDING_FAULT;
}

static inline void
orr_turn_init (OrrTurn *self, OrrSim *sim, OrrEsm *esm)
{
  *self = (OrrTurn){ { &sim->scratch, esm->variables, orr_turn_read, self, orr_turn_read_item, &orr_turn_host,
                       &esm->random, &sim->cause },
                     sim,
                     esm,
                     .port = ORR_NONE,
                     .sending = ORR_SEND_LATER };
}

/* Brings its continuous variables up to date. */
static inline void
orr_esm_load (OrrSim *sim, const OrrEsm *self)
{
  if (sim->is_moving)
    orr_mover_load (sim->mover, orr_esm_get_entity (sim, self));
}
