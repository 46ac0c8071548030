#pragma once

#include "expr/orr-expr-doubt.h"
#include "sim/orr-scenario.h"
#include "sim/orr-sim-private.h"
#include "study/orr-state-set.h"
#include "study/orr-verify.h"

/* The parts of orr_verify().
 *
 * A process is a model with behaviour or variables, and a local is one of its states with those. A state of
 * the whole is a local for each process. A step is worked out from the compiled expressions only once for the
 * locals that it looks at, and is then a lookup.
 *
 * Every variable starts hidden: its value is a doubt. When the outcome of a step turns on such a doubt, that
 * variable is shown and the search starts again. So counters that only feed results never enter a state. */

/* The causes of doubts. */
typedef enum
{
  ORR_DOUBT_TIME = 1,
  ORR_DOUBT_MOTION,
  ORR_DOUBT_CHANCE,
  ORR_DOUBT_INPUT,
  ORR_DOUBT_OPAQUE, /* a model in C, or a cell space */
  ORR_DOUBT_MADE,
  ORR_DOUBT_ARRIVAL,
  ORR_DOUBT_HIDDEN, /* and from here on, one for each slot of each program */
} OrrDoubtCause;

typedef enum
{
  ORR_MOVE_ALONE,
  ORR_MOVE_SEND,
  ORR_MOVE_RECEIVE,
  ORR_MOVE_LETTERS,
  ORR_MOVE_INPUT, /* from outside, or a contact */
  ORR_MOVE_EMIT,  /* by an opaque process */
  ORR_MOVE_SET_UP,
  ORR_MOVE_START,
  ORR_MOVE_CLAIM, /* no step, but the question whether a condition holds */
} OrrMoveKind;

/* What a process might do in one of its locals. */
typedef struct
{
  guint32 id;
  OrrMoveKind kind;
  guint32 process;
  guint32 place; /* a gate or a port; for a claim, its entity */
  gboolean takes_time;
  gboolean may_never_come; /* as an input need not, nor the end of a delay that can be infinite */
  gboolean is_awaited;     /* an input that only the outside sends, so that waiting for it is no deadlock */
  gboolean is_plain;       /* an offer without a guard, whose gate is known */
  const OrrArc *arc;
  const OrrExpr *condition;
} OrrMove;

/* A move, or a meeting of two. */
typedef struct
{
  const OrrMove *move, *partner;
} OrrMovePair;

typedef enum
{
  ORR_LOCAL_BLANK,
  ORR_LOCAL_SET_UP,
  ORR_LOCAL_RUNNING
} OrrLocalStage;

typedef struct
{
  OrrLocalStage stage;
  guint32 phase;
  guint32 n_bursts; /* how many steps have added to its letters */
  guint n_letters;
  OrrExprValue *slots;
  OrrFixedSend *letters; /* in Parallel DEVS, one for the port ORR_NONE parts those that may arrive apart */

  /* Once it has been in a state that was searched: those that it can do alone, then sends, then receives. */
  OrrMove *moves;
  guint n_alone, end_of_sends, n_moves;
  gboolean may_be_freed; /* by more than a meeting */
} OrrLocal;

typedef struct
{
  guint32 entity;
  const OrrProgram *program;
  guint32 first_cause; /* that of its first slot */
  gboolean is_opaque;
  guint n_senders;    /* of the inputs and meetings that it may have */
  GPtrArray *targets; /* for each output, OrrTarget with processes for models */
  GArray *open_ports; /* guint32: the inputs that the outside can send to */
  guint n_unfed;      /* of those, the first, to which no model is coupled */
  GPtrArray *locals;
  GHashTable *numbers;       /* of those, plus 1, by their bytes */
  guint word, shift, n_bits; /* where a state has its local */
} OrrProcess;

/* One channel. */
typedef struct
{
  GArray *users[2]; /* guint32: the processes that could ever send, and receive, there */
  guint64 stamp;    /* of the state that the next is for */
  guint32 first_receiver;
} OrrProofGate;

typedef struct
{
  const OrrProgram *program;
  guint32 slot;
  gboolean is_shown;
} OrrProofSlot;

/* A property, of one of the entities that have it. */
typedef struct
{
  OrrFinding *finding;
  OrrMove move;
  gboolean is_open;
  guint32 state;          /* that settles it, or ORR_NONE */
  guint32 doubt;          /* that kept it from being told in some state, or 0 */
  char *fault;            /* likewise */
  gboolean rests_on_hope; /* in some state, only what need never happen keeps it from failing */
} OrrProofClaim;

/* The first word of what a step comes to. The number of its outcomes follows. Each of those is a count, and
 * that many pairs of a process and its new local. */
typedef enum
{
  ORR_UPSHOT_FAULT = 1 << 0,
  ORR_UPSHOT_TRUE = 1 << 1,  /* in some way the claim holds, or the step is possible */
  ORR_UPSHOT_FALSE = 1 << 2, /* in some way it does not, or the model is held up for good */
} OrrUpshotFlags;

typedef enum
{
  ORR_OFFER_NO,
  ORR_OFFER_PERHAPS,
  ORR_OFFER_YES
} OrrOffering;

typedef struct _OrrTrial OrrTrial;

typedef struct
{
  OrrSim *sim; /* prepared, and never started */
  OrrProcess *processes;
  guint32 *process_of;   /* each entity, or ORR_NONE */
  GArray *slots;         /* OrrProofSlot, by cause from ORR_DOUBT_HIDDEN */
  GArray *gates;         /* OrrProofGate */
  GHashTable *rows;      /* each OrrGateRow's first gate */
  GArray *claims;        /* OrrProofClaim */
  GHashTable *boundless; /* names of variables that may be infinite; NULL if nothing names infinity */
  guint32 n_processes;
  gboolean parents_change;
  gboolean has_fan_out; /* some process sends to two others */

  gboolean must_restart;
  char *obstacle; /* why nothing more can be told */
  gboolean is_at_bound;
  char *fault;     /* the first that a step has met */
  guint32 guessed; /* a bit for each cause below the hidden ones that has decided a step */
  const char *gap; /* translated: how a run might do what the search does not, so that nothing is proved */
  gboolean may_stand_still;
  gboolean has_hurried;

  /* These last for one search. */
  OrrArena memory;
  guint64 key_size; /* about what the tables of locals take */
  guint32 n_moves;
  OrrIdMap memo;
  GArray *forks;   /* guint32: the process that each looks at */
  GArray *upshots; /* guint32 */
  OrrStateSet states;
  guint32 n_near_states; /* the first, which were reached by a shortest way; ORR_NONE for all */
  guint64 n_steps;

  /* The state at hand. */
  guint32 *present;  /* the number of each process's local */
  OrrLocal **locals; /* and that local */
  guint64 stamp;
  GArray *pairs; /* OrrMovePair: the first so many may be possible in it */
  guint n_pairs;
  GArray *receivers; /* OrrProofReceiver */
  guint8 *goes_on;   /* for each process */
  gboolean has_hope; /* some of that need never happen */

  OrrTrial *trial;
} OrrProof;

/* orr-proof.c */

OrrProof *orr_proof_new (const OrrDocument *document, const OrrSimOptions *options, GPtrArray *problems);
void orr_proof_free (OrrProof *self);
/* Drops all that depends on what is hidden. */
void orr_proof_forget (OrrProof *self);
void orr_proof_give_up (OrrProof *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Does nothing unless @cause is a hidden variable. */
void orr_proof_show (OrrProof *self, guint32 cause);
/* What stands for that slot in every local; undefined unless it is hidden or cannot be known. */
OrrExprValue orr_proof_get_stand_in (const OrrProof *self, const OrrProcess *process, guint32 slot);
/* The first of the gates that @arc of @process chooses from. */
guint32 orr_proof_find_row (const OrrProof *self, const OrrProcess *process, const OrrArc *arc,
                            guint32 *count);

/* orr-proof-infinity.c */

void orr_proof_trace_infinity (OrrProof *self);
gboolean orr_proof_may_wait_for_ever (const OrrProof *self, const OrrProcess *process, const OrrArc *arc);

/* orr-proof-locals.c */

/* The number of the local like @draft, which is copied if it is new. */
guint32 orr_proof_intern (OrrProof *self, guint32 process, const OrrLocal *draft);
/* Makes "present" the state at hand, and lists its pairs. Returns whether any process has letters. */
gboolean orr_proof_list_pairs (OrrProof *self);

/* orr-trial.c */

OrrTrial *orr_trial_new (OrrProof *proof);
void orr_trial_free (OrrTrial *self);

/* Appends to the upshots what @pair comes to in the state at hand, and returns the processes (guint32) that
 * it has looked at besides its own. */
const GArray *orr_trial_explore (OrrTrial *self, OrrMovePair pair);
/* The same, but it adds the step to @scenario if an outcome is @wanted, which has a local for each process.
 * The causes that it had to guess at go into @guessed. */
gboolean orr_trial_retrace (OrrTrial *self, OrrMovePair pair, const guint32 *wanted, OrrScenario *scenario,
                            guint32 *guessed);
/* Which gate of its row @arc of @process names, if the present local alone says; or ORR_NONE. */
guint32 orr_trial_find_gate (OrrTrial *self, guint32 process, const OrrArc *arc);
/* Whether its guard may hold while it names that gate. */
OrrOffering orr_trial_is_offered (OrrTrial *self, const OrrMove *move);
/* Of the claim that was last explored: why it could not be told. */
guint32 orr_trial_get_doubt (const OrrTrial *self);
const char *orr_trial_get_fault (const OrrTrial *self);

/* orr-proof-memo.c */

/* What @pair comes to in the state at hand. It lasts until the next call. */
const guint32 *orr_proof_recall (OrrProof *self, OrrMovePair pair);
void orr_proof_clear_memo (OrrProof *self);

/* orr-proof-search.c */

/* Goes on until all is answered or there is an obstacle. TRUE if it has seen every state. */
gboolean orr_proof_search (OrrProof *self, const OrrVerifyOptions *options, OrrJob *job);
void orr_proof_unpack (const OrrProof *self, guint32 state, guint32 *locals);
/* Makes @state the one at hand, and judges who can go on there. It returns whether anything can. */
gboolean orr_proof_survey (OrrProof *self, guint32 state);

/* orr-proof-dive.c */

/* Visits a few states beyond @from, going first where the fewest steps are possible, since a deadlock among
 * many models lies too deep for a search by breadth. @visit returns whether to go on. */
void orr_proof_dive (OrrProof *self, guint32 from, gboolean (*visit) (gpointer data, guint32 state),
                     gpointer data);

/* orr-proof-deadlock.c */

/* After "goes_on" has been set for those that can step. Adds the moves (OrrMove) that wait in vain to @stuck,
 * which may be NULL. */
gboolean orr_proof_find_deadlock (OrrProof *self, gboolean is_lively, GPtrArray *stuck);
/* Whether the state at hand is a deadlock, or a stop, if nothing happens that need not. */
gboolean orr_proof_may_deadlock (OrrProof *self);
gboolean orr_proof_may_stop (OrrProof *self);

/* orr-proof-witness.c */

/* Gives the claim's finding its trace and its reason. */
void orr_proof_bear_witness (OrrProof *self, const OrrProofClaim *claim, const OrrSimOptions *options);
/* "the time; a random number", for a bit for each cause. */
char *orr_proof_describe_doubts (guint32 causes);

typedef struct
{
  const OrrMove *move;
  guint32 next;
} OrrProofReceiver;

static inline OrrProofGate *
orr_proof_get_gate (const OrrProof *self, guint32 gate)
{
  return &g_array_index (self->gates, OrrProofGate, gate);
}

/* Whether its models do go on, one way or another, given the @upshot of @pair. */
static inline gboolean
orr_move_pair_is_sure (OrrMovePair pair, const guint32 *upshot)
{
  return upshot[0] && !(upshot[0] & ORR_UPSHOT_FALSE) && !pair.move->may_never_come &&
         !(pair.partner && pair.partner->may_never_come);
}

static inline gboolean
orr_proof_is_halted (const OrrProof *self)
{
  return self->must_restart || self->obstacle;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrProof, orr_proof_free)
