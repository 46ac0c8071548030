#pragma once

#include "model/orr-node.h"
#include "trace/orr-value.h"

/* When a rule or an animation applies: DEVSView's port, direction and value rule, and the state that the
 * model must be in. It holds its own copy of what it needs from its node. */
typedef struct
{
  OrrId node;
  char *port; /* "" for any */
  OrrDirection direction;
  OrrMatch match;
  char *operand_text;
  OrrValue operand;
  double above, below;
  guint element;
  guint32 from;    /* a state's index, or ORR_NONE for any */
  guint32 to;      /* for a rule */
  guint64 n_fired; /* in the rows that have been gone through */
} OrrTrigger;

/* Reads all but the states. */
void orr_trigger_init (OrrTrigger *self, const OrrNode *node);
void orr_trigger_clear (OrrTrigger *self);

/* "Any port" does not cover @bookkeeping. */
gboolean orr_trigger_listens (const OrrTrigger *self, const char *port, OrrDirection direction,
                              gboolean bookkeeping);
gboolean orr_trigger_accepts (const OrrTrigger *self, guint32 state, OrrValue value);
