#pragma once

#include "base/orr-span.h"

/* The words of CD++'s rules, for the compiler and for highlighting. */

typedef enum
{
  ORR_RULE_TOKEN_END,
  ORR_RULE_TOKEN_COMMENT, /* from % to the end of the line */
  ORR_RULE_TOKEN_KEY,     /* rule : */
  ORR_RULE_TOKEN_MACRO,   /* #macro(name) */
  ORR_RULE_TOKEN_NUMBER,  /* without a sign */
  ORR_RULE_TOKEN_UNDEFINED,
  ORR_RULE_TOKEN_NEIGHBOR, /* (0,-1) */
  ORR_RULE_TOKEN_PORT,     /* ~name */
  ORR_RULE_TOKEN_VARIABLE, /* $name */
  ORR_RULE_TOKEN_WORD,     /* a function, a constant or an operator such as "and" */
  ORR_RULE_TOKEN_SIGN,     /* any other operator, or punctuation */
  ORR_RULE_TOKEN_STRANGE,  /* a character that the language does not have */
} OrrRuleTokenKind;

typedef struct
{
  OrrRuleTokenKind kind;
  OrrSpan text;
  OrrSpan name; /* of a macro, a port or a variable */
} OrrRuleToken;

/* Takes the next one off @text. A lone number in brackets is a neighbour only when @n_dims is 1. */
OrrRuleToken orr_rule_token_take (OrrSpan *text, guint n_dims);
