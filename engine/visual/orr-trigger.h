#pragma once

#include "visual/orr-script.h"
#include "visual/orr-verdicts.h"

/* When a rule or an animation applies: DEVSView's port, direction and value rule, and the state that the
 * model must be in. It holds its own copy of what it needs from its node. */
typedef struct
{
  OrrId node;
  char *port; /* NULL for any */
  OrrDirection direction;
  OrrMatch match;
  char *operand_text;
  OrrValue operand;
  double above, below;
  guint element;
  guint32 from;             /* a state's index, or ORR_NONE for any */
  guint32 to;               /* for a rule */
  const OrrExpr *condition; /* NULL for none */
  const OrrExpr *effect;    /* a rule's action or an animation's text; NULL for none */
  guint64 n_fired;          /* in the rows that have been gone through */

  gboolean has_key; /* its verdict depends on one value alone, and so can be kept */
  guint32 key_slot; /* the watch that has that value, or ORR_NONE for the event */
  OrrVerdicts verdicts;
} OrrTrigger;

/* Reads all but the states and the expressions. */
void orr_trigger_init (OrrTrigger *self, const OrrNode *node);
void orr_trigger_clear (OrrTrigger *self);
void orr_trigger_set_condition (OrrTrigger *self, const OrrExpr *condition);

/* "Any port" does not cover @bookkeeping. */
gboolean orr_trigger_listens (const OrrTrigger *self, const char *port, OrrDirection direction,
                              gboolean bookkeeping);

/* By its state and its value rule, but not by its condition. */
gboolean orr_trigger_accepts (const OrrTrigger *self, guint32 state, OrrValue value);

/* As orr_trigger_judge(), and keeps the verdict under @key unless that is ORR_NONE. */
gboolean orr_trigger_judge_anew (OrrTrigger *self, OrrScript *script, const OrrOccasion *occasion,
                                 const OrrTrace *trace, OrrCode key);

/* By its value rule and its condition, for the event of @occasion. */
static inline gboolean
orr_trigger_judge (OrrTrigger *self, OrrScript *script, const OrrOccasion *occasion, const OrrTrace *trace)
{
  OrrCode key = !self->has_key               ? ORR_NONE
                : self->key_slot != ORR_NONE ? orr_script_get (script, occasion, self->key_slot)
                                             : occasion->code;
  OrrRuleVerdict verdict = key != ORR_NONE ? orr_verdicts_find (&self->verdicts, key) : ORR_VERDICT_UNKNOWN;

  return verdict != ORR_VERDICT_UNKNOWN ? verdict == ORR_VERDICT_HOLDS
                                        : orr_trigger_judge_anew (self, script, occasion, trace, key);
}
