#include "cells/orr-rule-lexer.h"

#include "cells/orr-cell-grid.h"

static gboolean
is_name_character (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

static const char *
skip (const char *p, const char *end, gboolean (*fits) (char))
{
  while (p < end && fits (*p))
    p++;
  return p;
}

static gboolean
is_at (const char *p, const char *end, const char *any_of)
{
  return p < end && *p && strchr (any_of, *p);
}

/* Each of these returns where its token ends, or NULL if @text does not start with one. */

static const char *
match_number (OrrSpan text)
{
  const char *p = skip (text.start, text.end, orr_is_digit);
  const char *exponent;

  if (is_at (p, text.end, "."))
    p = skip (p + 1, text.end, orr_is_digit);
  if (p - text.start <= (*text.start == '.'))
    return NULL;
  if (!is_at (p, text.end, "eE"))
    return p;
  exponent = p + 1 + is_at (p + 1, text.end, "+-");
  return exponent < text.end && orr_is_digit (*exponent) ? skip (exponent, text.end, orr_is_digit) : p;
}

static const char *
match_key (OrrSpan text)
{
  OrrSpan word = { text.start, skip (text.start, text.end, is_name_character) };
  const char *p = skip (word.end, text.end, orr_is_blank);

  return orr_span_is_caseless (word, "rule") && is_at (p, text.end, ":") ? p + 1 : NULL;
}

static const char *
match_macro (OrrSpan text, OrrSpan *name)
{
  OrrSpan word = { text.start, skip (text.start + 1, text.end, is_name_character) };
  const char *open = skip (word.end, text.end, orr_is_blank), *close = open;

  if (!orr_span_is_caseless (word, "#macro") || !is_at (open, text.end, "("))
    return NULL;
  while (close < text.end && !is_at (close, text.end, ")\n"))
    close++;
  *name = orr_span_trim ((OrrSpan){ open + 1, close });
  return is_at (close, text.end, ")") ? close + 1 : NULL;
}

static const char *
match_neighbor (OrrSpan text, guint n_dims)
{
  OrrCoords coords;

  return orr_coords_take (&text, &coords) >= MIN (n_dims, 2) ? text.start : NULL;
}

static const char *
match_name (OrrSpan text, char sigil, OrrSpan *name)
{
  if (*text.start != sigil)
    return NULL;
  name->start = skip (text.start + 1, text.end, orr_is_blank);
  name->end = skip (name->start, text.end, is_name_character);
  return orr_span_is_empty (*name) ? NULL : name->end;
}

static const char *
match_sign (OrrSpan text)
{
  if (is_at (text.start, text.end, ":!<>") && is_at (text.start + 1, text.end, "="))
    return text.start + 2;
  return is_at (text.start, text.end, "{}()[],;+-*/=<>!") ? text.start + 1 : NULL;
}

static const char *
match_character (OrrSpan text)
{
  const char *p = text.start + 1;

  while (p < text.end && ((guchar) *p & 0xc0) == 0x80)
    p++;
  return p;
}

static OrrRuleTokenKind
classify (OrrSpan text, guint n_dims, const char **end, OrrSpan *name)
{
  if (*text.start == '%' && (*end = orr_span_find (text, '\n')))
    return ORR_RULE_TOKEN_COMMENT;
  if ((*end = match_number (text)))
    return ORR_RULE_TOKEN_NUMBER;
  if ((*end = match_key (text)))
    return ORR_RULE_TOKEN_KEY;
  if ((*end = skip (text.start, text.end, is_name_character)) > text.start)
    return ORR_RULE_TOKEN_WORD;
  if ((*end = match_neighbor (text, MAX (n_dims, 1))))
    return ORR_RULE_TOKEN_NEIGHBOR;
  if ((*end = match_sign (text)))
    return ORR_RULE_TOKEN_SIGN;
  if ((*end = match_macro (text, name)))
    return ORR_RULE_TOKEN_MACRO;
  if ((*end = match_name (text, '~', name)))
    return ORR_RULE_TOKEN_PORT;
  if ((*end = match_name (text, '$', name)))
    return ORR_RULE_TOKEN_VARIABLE;
  *end = match_character (text);
  return *text.start == '?' ? ORR_RULE_TOKEN_UNDEFINED : ORR_RULE_TOKEN_STRANGE;
}

OrrRuleToken
orr_rule_token_take (OrrSpan *text, guint n_dims)
{
  const char *start = skip (text->start, text->end, orr_is_blank);
  OrrRuleToken token = { ORR_RULE_TOKEN_END, { start, start }, { start, start } };

  if (start < text->end)
    token.kind = classify ((OrrSpan){ start, text->end }, n_dims, &token.text.end, &token.name);
  if (token.kind == ORR_RULE_TOKEN_WORD)
    token.name = token.text;
  text->start = token.text.end;
  return token;
}
