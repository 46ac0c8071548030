#pragma once

#include "visual/orr-script.h"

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

  /* Logs repeat few values, so verdicts that depend on one alone are kept by its code. */
  gboolean has_key;
  guint32 key_slot; /* the watch that has that value, or ORR_NONE for the event */
  guint n_judged, verdict_bits;
  struct _OrrVerdict *verdicts; /* NULL until it has judged a good many */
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

/* By its value rule and its condition, for the event of @moment, whose value has @code in @trace. */
gboolean orr_trigger_judge (OrrTrigger *self, OrrScript *script, const OrrMoment *moment,
                            const OrrTrace *trace, OrrCode code);
