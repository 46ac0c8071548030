#pragma once

#include "model/orr-type.h"

/* What makes a model run. Each enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_CAUSE_TIME, /* its delay has passed */
  ORR_CAUSE_INPUT,
  ORR_CAUSE_CONTACT, /* it, or a shape inside it, begins to touch another */
  ORR_CAUSE_PARTING,
  ORR_CAUSE_NEAR, /* nearer than a clearance */
  ORR_CAUSE_CLEAR,
  ORR_CAUSE_SEND, /* on a channel */
  ORR_CAUSE_RECEIVE
} OrrCause;

static inline gboolean
orr_cause_is_contact (OrrCause cause)
{
  return cause >= ORR_CAUSE_CONTACT && cause <= ORR_CAUSE_CLEAR;
}

/* One that comes from outside the model, and is taken or dropped at once. */
static inline gboolean
orr_cause_is_external (OrrCause cause)
{
  return cause == ORR_CAUSE_INPUT || orr_cause_is_contact (cause);
}

extern const OrrType orr_transition_type;
extern const OrrType orr_flow_type;
extern const OrrType orr_channel_type;
extern const OrrType orr_key_type;

#define ORR_BEHAVIOR_TYPES &orr_transition_type, &orr_flow_type, &orr_channel_type, &orr_key_type,
#define ORR_BEHAVIOR_PARTS "transition", "flow", "channel", "key",
