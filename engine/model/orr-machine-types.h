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
  ORR_MATCH_RANGE,
  ORR_MATCH_EXPRESSION
} OrrMatch;

typedef enum
{
  ORR_EFFECT_TEXT,
  ORR_EFFECT_PULSE
} OrrEffect;

typedef enum
{
  ORR_VARIABLE_INTEGER,
  ORR_VARIABLE_REAL,
  ORR_VARIABLE_BOOLEAN,
  ORR_VARIABLE_ENUMERATION,
  ORR_VARIABLE_TEXT,
  ORR_VARIABLE_VECTOR,
  ORR_VARIABLE_ARRAY,
  ORR_VARIABLE_COLOR,
  ORR_VARIABLE_RECORD,
  ORR_VARIABLE_MODEL
} OrrVariableType;

typedef enum
{
  ORR_BOUND_COLOR,
  ORR_BOUND_SIZE,
  ORR_BOUND_WIDTH,
  ORR_BOUND_DEPTH,
  ORR_BOUND_HEIGHT,
  ORR_BOUND_POSITION,
  ORR_BOUND_X,
  ORR_BOUND_Y,
  ORR_BOUND_Z,
  ORR_BOUND_ROTATION,
  ORR_BOUND_HEADING,
  ORR_BOUND_VISIBLE
} OrrBoundProperty;

extern const OrrType orr_variable_type;
extern const OrrType orr_binding_type;
extern const OrrType orr_state_type;
extern const OrrType orr_rule_type;
extern const OrrType orr_animation_type;

#define ORR_MACHINE_TYPES                                                                                    \
  &orr_variable_type, &orr_state_type, &orr_rule_type, &orr_animation_type, &orr_binding_type
#define ORR_MACHINE_PARTS "variable", "state", "rule", "animation", "binding"
