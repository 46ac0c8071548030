#pragma once

#include "base/orr-ledger.h"
#include "trace/orr-clock.h"

/* A model without visual states of its own has these two, which follow its "done" messages. */
enum
{
  ORR_STATE_PASSIVE,
  ORR_STATE_ACTIVE
};

/* At a row, a cell entered a state, took a rule or set off an animation. An ordinary model is its own cell 0.
 */
typedef struct
{
  OrrRow row;
  guint32 cell;
  guint32 index; /* of the state, the rule or the animation */
} OrrHappening;

/* What takes a pass over every row of a log and depends on no document. It is stored with the log's index. */
typedef struct _OrrDigest
{
  OrrGapWeights weights[ORR_N_PACES];
  /* For each model, an OrrLedger of OrrHappening: when it turned active or passive. NULL for one that never
   * does, or that holds others. */
  GPtrArray *activity;
} OrrDigest;

OrrDigest *orr_digest_new_empty (void);
/* Its ledgers go to the spill of @trace, which must outlive it. NULL if @job is cancelled. */
OrrDigest *orr_digest_new (const OrrTrace *trace, const OrrJob *job, GError **error);
OrrDigest *orr_digest_ref (OrrDigest *self);
void orr_digest_unref (OrrDigest *self);

static inline guint32
orr_code_get_activity (OrrCode done)
{
  return done == ORR_CODE_UNDEFINED ? ORR_STATE_PASSIVE : ORR_STATE_ACTIVE;
}

/* How many of @happenings come before @row. */
static inline guint
orr_happenings_count (const OrrLedger *happenings, OrrRow row)
{
  return orr_ledger_count_below (happenings, row);
}

static inline const OrrHappening *
orr_happenings_get (const OrrLedger *happenings, guint index)
{
  return orr_ledger_get (happenings, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDigest, orr_digest_unref)
