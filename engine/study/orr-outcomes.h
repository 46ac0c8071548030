#pragma once

#include "study/orr-design.h"

/* What the runs of an experiment have given so far. Any thread may add to it or read it. */
typedef struct _OrrOutcomes OrrOutcomes;

typedef enum
{
  ORR_RESPONSE_RESULT,   /* one of the document's named results */
  ORR_RESPONSE_PROPERTY, /* 1 if the run violated it, or else 0 */
  ORR_RESPONSE_STATISTIC,
  ORR_RESPONSE_TALLY, /* a statistic that is 0 in a run that does not list it, such as the rate on a port that
                       * it never used
                       */
} OrrResponseKind;

/* The statistic that every run has. */
#define ORR_TRANSITIONS "(transitions)"

/* Something that a run measures. */
typedef struct
{
  char *name, *unit;
  OrrResponseKind kind;
} OrrResponse;

/* One run that is over. */
typedef struct
{
  char *ending;            /* as “run” prints it, or "refused" */
  char *failure;           /* why it does not count, or NULL */
  const GArray *responses; /* OrrResponse; runs that measured the same share them */
  double values[];         /* one for each; NaN where there is none */
} OrrReplication;

/* @design is copied. */
OrrOutcomes *orr_outcomes_new (const OrrDesign *design);
void orr_outcomes_free (OrrOutcomes *self);

const OrrDesign *orr_outcomes_get_design (const OrrOutcomes *self);

/* An array that owns its OrrResponses, and a way to add one. */
GArray *orr_responses_new (void);
void orr_responses_add (GArray *responses, const char *name, const char *unit, OrrResponseKind kind);

/* An equal array that lasts as long as @self. */
const GArray *orr_outcomes_share (OrrOutcomes *self, GArray *responses);

/* @responses are shared ones; the rest is copied. A run that is known already stays as it is. */
const OrrReplication *orr_outcomes_add (OrrOutcomes *self, guint run, const char *ending, const char *failure,
                                        const GArray *responses, const double *values);

/* Adds those of @other's runs that @self has a place for. The designs differ at most in their replications.
 */
void orr_outcomes_adopt (OrrOutcomes *self, const OrrOutcomes *other);

/* NULL until it is known. */
const OrrReplication *orr_outcomes_get (const OrrOutcomes *self, guint run);
guint orr_outcomes_count (const OrrOutcomes *self);

/* The kind that it is listed among. */
static inline OrrResponseKind
orr_response_get_group (const OrrResponse *self)
{
  return MIN (self->kind, ORR_RESPONSE_STATISTIC);
}

/* NaN if it has no such value. */
double orr_replication_get_value (const OrrReplication *self, const OrrResponse *response);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrOutcomes, orr_outcomes_free)
