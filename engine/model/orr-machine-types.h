#pragma once

#include "model/orr-type.h"

/* The parts of a model’s appearance. Each enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_DIRECTION_ANY,
  ORR_DIRECTION_INPUT,
  ORR_DIRECTION_OUTPUT
} OrrDirection;

typedef enum
{
  ORR_MATCH_ALL,
  ORR_MATCH_EQUALS,
  ORR_MATCH_RANGE
} OrrMatch;

typedef enum
{
  ORR_EFFECT_TEXT,
  ORR_EFFECT_PULSE
} OrrEffect;

extern const OrrType orr_state_type;
extern const OrrType orr_rule_type;
extern const OrrType orr_animation_type;

#define ORR_MACHINE_TYPES &orr_state_type, &orr_rule_type, &orr_animation_type
#define ORR_MACHINE_PARTS "state", "rule", "animation"
