#pragma once

#include "sim/orr-sim.h"

/* Answers a document's properties by going through every order in which its machines can take their steps.
 * docs/verify.md says what is left out of account. */

#define ORR_VERIFY_USUAL_STATES 15000000
#define ORR_VERIFY_USUAL_MEMORY (G_GUINT64_CONSTANT (1) << 30)

typedef enum
{
  ORR_ANSWER_HOLDS,
  ORR_ANSWER_FAILS,
  ORR_ANSWER_UNKNOWN
} OrrAnswer;

typedef struct
{
  OrrId node; /* 0 for the question of deadlock that a document without properties is asked */
  char *name;
  OrrClaimKind kind;
  OrrAnswer answer;
  char *reason; /* translated; or NULL if there is nothing to add */

  /* A shortest way to where it fails, or to what was to be reached. */
  OrrTrace *trace;  /* or NULL */
  GPtrArray *story; /* a line for each step; or NULL */
  guint n_steps;
  guint32 entity; /* that it is about */
} OrrFinding;

typedef struct
{
  GArray *findings; /* OrrFinding, in the order of the document */
  guint64 n_states, n_steps;
  gboolean is_exhaustive; /* every state was seen. The search stops once all is answered. */
  GPtrArray *notes;       /* translated sentences: what was kept, what was guessed, and what else was met */
} OrrVerification;

typedef struct
{
  OrrSimOptions sim;  /* for its meshes and plugins */
  guint64 max_states; /* 0 for the usual */
  guint64 max_memory; /* in bytes; likewise */
  OrrId only;         /* the one property to answer, or 0 */
} OrrVerifyOptions;

/* NULL if the document cannot be run or a property is faulty, which @problems then says; or if it is
 * cancelled. */
OrrVerification *orr_verify (const OrrDocument *document, const OrrVerifyOptions *options, OrrJob *job,
                             GPtrArray *problems);
void orr_verification_free (OrrVerification *self);

/* A sentence on how many states were searched, and whether that was all. */
char *orr_verification_summarize (const OrrVerification *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrVerification, orr_verification_free)
