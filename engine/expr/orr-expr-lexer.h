#pragma once

#include "expr/orr-expr-value.h"

typedef enum
{
  ORR_TOKEN_END,
  ORR_TOKEN_FAULT,
  ORR_TOKEN_NAME,
  ORR_TOKEN_STRING,
  ORR_TOKEN_LITERAL, /* any other */
  ORR_TOKEN_SIGN,    /* an operator, a bracket or a keyword */
} OrrTokenKind;

typedef struct
{
  OrrTokenKind kind;
  OrrSpan text;
  OrrExprValue value; /* of a literal */
  const char *fault;  /* translated */
} OrrToken;

/* The first token of @text. */
OrrToken orr_token_read (const char *text);

/* A name or a string, without its quotes and escapes. */
char *orr_token_dup_content (OrrToken self);

static inline OrrToken
orr_token_next (OrrToken self)
{
  return orr_token_read (self.text.end);
}

static inline gboolean
orr_token_is (OrrToken self, const char *sign)
{
  return self.kind == ORR_TOKEN_SIGN && orr_span_is (self.text, sign);
}
