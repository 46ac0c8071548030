#pragma once

#include "base/orr-random.h"
#include "base/orr-span.h"

/* The words that rules can use, apart from operators. */

typedef enum
{
  ORR_RULE_CONSTANT,
  ORR_RULE_FUNCTION, /* of numbers alone */
  ORR_RULE_TEST,     /* the same, and 1 for true */
  ORR_RULE_DRAW,
  /* The compiler knows the rest. */
  ORR_RULE_TRUTH,
  ORR_RULE_MIN,
  ORR_RULE_MAX,
  ORR_RULE_IS_UNDEFINED,
  ORR_RULE_IF,
  ORR_RULE_COUNT, /* of the neighbours that have a value */
  ORR_RULE_POSITION,
  ORR_RULE_TIME,
  ORR_RULE_PORT_VALUE,
  ORR_RULE_SEND,
} OrrRuleFunctionKind;

typedef struct
{
  const char *name;
  const char *arguments; /* "a, b"; NULL if it takes no brackets */
  const char *help;      /* untranslated */
  OrrRuleFunctionKind kind;
  double value; /* of a constant or a truth; what a count without arguments counts */
  double (*call) (const double *arguments); /* none of which is undefined */
  OrrDistribution draw;
} OrrRuleFunction;

/* Ends with a NULL name. */
extern const OrrRuleFunction orr_rule_functions[];

/* Case does not matter. "f" is two things, which @is_call tells apart. NULL if there is none. */
const OrrRuleFunction *orr_rule_function_find (OrrSpan name, gboolean is_call);
guint orr_rule_function_count_arguments (const OrrRuleFunction *self);
