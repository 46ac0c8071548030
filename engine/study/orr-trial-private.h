#pragma once

#include "study/orr-proof.h"

/* A trial takes one step on drafts of the locals, again and again, until each way through its choices has
 * been gone. */

typedef struct
{
  guint32 cause; /* of the doubt that is guessed at; 0 for a random choice */
  guint taken, count;
} OrrTrialChoice;

typedef struct
{
  OrrLocal local;
  guint32 process;
  guint letter_room;
  gboolean has_burst; /* this step has added to its letters */
  gboolean has_left;  /* its state, by its own step, and the letters so far go before those of the entry */
} OrrDraft;

typedef struct
{
  OrrTarget target;
  OrrExprValue value;
} OrrTrialMessage;

struct _OrrTrial
{
  OrrProof *proof;
  OrrMovePair pair;
  GArray *seen;        /* guint32: the processes that any way has looked at */
  guint8 *is_seen;     /* for each process */
  GArray *choices;     /* OrrTrialChoice. A way goes as these say, and then adds to them. */
  GArray *results;     /* guint32 for each way */
  GPtrArray *outcomes; /* GBytes with the pairs of an upshot's outcome; each once */
  GHashTable *numbers; /* of those */
  guint32 doubt;       /* the latest that has made a difference */
  char *message;       /* of the latest fault */

  /* Of the way that is being gone. */
  guint n_chosen;
  OrrArena memory;
  OrrDraft **drafts;  /* for each process, or NULL */
  GPtrArray *touched; /* those */
  GArray *mail;       /* OrrTrialMessage */
  char *fault;
  guint32 receiver;      /* the process that is taking a message from another, or ORR_NONE */
  gboolean waits;        /* if the step is not possible, then only since something else comes first */
  OrrScenario *scenario; /* that its deeds go into, or NULL */

  /* While a step is retraced. */
  const guint32 *wanted;
  GArray *best; /* the choices that lead there with the fewest guesses, or NULL */
};

/* A model while its expressions run. */
typedef struct
{
  OrrExprContext context;
  OrrTrial *trial;
  guint32 entity;
  OrrDraft *draft; /* NULL unless it is a process */
  OrrExprValue value;
  guint32 port;
  gboolean sends_now;
  gboolean only_shows; /* some runs skip this code, so it must set nothing that is followed */
} OrrTrialTurn;

/* orr-trial.c */

guint orr_trial_choose (OrrTrial *self, guint32 cause, guint count);

/* orr-trial-names.c */

/* Its draft, whose variables have their first values. */
OrrDraft *orr_trial_draft (OrrTrial *self, guint32 process);
void orr_trial_turn_init (OrrTrialTurn *self, OrrTrial *trial, guint32 entity);
OrrExprValue orr_trial_turn_run (OrrTrialTurn *self, const OrrExpr *expr);
/* It guesses if it must. */
gboolean orr_trial_turn_test (OrrTrialTurn *self, const OrrExpr *condition);
void orr_trial_turn_send (OrrTrialTurn *self, guint32 port, OrrExprValue value);

/* orr-trial-steps.c */

/* Takes the trial's pair. FALSE if that is not possible, or for a claim if it does not hold. */
gboolean orr_trial_step (OrrTrial *self);
/* Whether the guard of @move holds, and it is at that gate. */
gboolean orr_trial_offers (OrrTrial *self, const OrrMove *move);
/* Adds a setting for each shown variable of @local that is known. */
void orr_scenario_add_settings (OrrScenario *scenario, const OrrProof *proof, guint32 process,
                                const OrrLocal *local);
