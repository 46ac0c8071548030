#include "expr/orr-expr-compiler.h"
#include "expr/orr-expr-functions.h"

#include <glib/gi18n-lib.h>

/* Longer names are not looked at for a suggestion. */
#define MAX_COMPARED 40

typedef struct
{
  const char *name;
  guint distance;
  char *spelling;
} Suggestion;

/* How many letters have to be added, dropped, changed or swapped, whatever their case. */
static guint
measure_distance (const char *a, const char *b)
{
  guint8 table[MAX_COMPARED + 1][MAX_COMPARED + 1];
  gsize a_length = strlen (a), b_length = strlen (b);

  if (MAX (a_length, b_length) > MAX_COMPARED)
    return G_MAXUINT;
  for (guint i = 0; i <= a_length; i++)
    for (guint j = 0; j <= b_length; j++)
      {
        guint least = i + j;

        if (i > 0 && j > 0)
          least = MIN (MIN (table[i - 1][j], table[i][j - 1]) + 1,
                       table[i - 1][j - 1] + (g_ascii_tolower (a[i - 1]) != g_ascii_tolower (b[j - 1])));
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          least = MIN (least, table[i - 2][j - 2] + 1u);
        table[i][j] = (guint8) least;
      }
  return table[a_length][b_length];
}

static void
consider (Suggestion *best, const OrrSymbol *symbol)
{
  guint distance = measure_distance (best->name, symbol->name);

  if (distance >= best->distance || symbol->is_assumed || symbol->kind == ORR_SYMBOL_GROUP)
    return;
  best->distance = distance;
  g_free (best->spelling);
  best->spelling = orr_symbol_spell (symbol);
}

static char *
suggest (const OrrExprScope *scope, const char *name, gboolean is_function)
{
  const GPtrArray *symbols = orr_expr_scope_list (scope);
  Suggestion best = { name, 1 + MIN ((guint) strlen (name) / 3, 2) };

  for (const OrrFunction *function = orr_functions; is_function && function->name; function++)
    consider (&best, &(OrrSymbol){ function->name });
  for (guint i = 0; !is_function && i < symbols->len; i++)
    consider (&best, symbols->pdata[i]);
  return best.spelling;
}

void
orr_compiler_miss (OrrCompiler *self, OrrToken name, const OrrSymbol *group, gboolean is_function)
{
  g_autofree char *content = orr_token_dup_content (name);
  g_autofree char *spelling = orr_symbol_spell (&(OrrSymbol){ content, .group = group });
  g_autofree char *like = self->expr->fault ? NULL : suggest (self->expr->scope, content, is_function);
  const OrrFunction *function = group ? NULL : orr_function_find (content);

  if (function)
    orr_compiler_complain (self, name.text,
                           _("This is a function: write %s(%s)"), content, function->parameters);
  else if (!group && !is_function && orr_expr_scope_find_group (self->expr->scope, content))
    orr_compiler_complain (self, name.text, _("A dot and a name must follow “%s”"), content);
  else if (like)
    orr_compiler_complain (self, name.text, _("There is no “%s”; did you mean “%s”?"), spelling, like);
  else
    orr_compiler_complain (self, name.text,
                           is_function ? _("There is no function “%s”")
                                       : _("There is no “%s” here"), spelling);
}

static const OrrSymbol *
find_plain (const OrrExprScope *scope, const char *name, OrrExprType hint)
{
  const OrrSymbol *first = orr_expr_scope_find (scope, NULL, name);
  const OrrSymbol *constant = orr_constant_find (name);

  for (const OrrSymbol *symbol = first; symbol && hint.enumeration; symbol = symbol->namesake)
    if (symbol->type.enumeration == hint.enumeration)
      return symbol;

  /* With states called after colours, "state == red ? red : grey" means what it seems to. */
  if (first && first->kind == ORR_SYMBOL_CONSTANT && constant && constant->type.kind == hint.kind)
    return constant;
  return first ? first : constant;
}

static const OrrSymbol *
find_member (OrrExprScope *scope, const OrrSymbol *group, const char *name)
{
  const OrrSymbol *symbol = orr_expr_scope_find (scope, group, name);

  if (symbol || !group->is_open)
    return symbol;
  return orr_expr_scope_add (scope, (OrrSymbol){ name, ORR_SYMBOL_INPUT, ORR_EXPR_TYPE (ORR_EXPR_ANY),
                                                 .group = group, .role = group->role, .is_assumed = TRUE });
}

/* Moves past a group and its dot, if they come next. After a dot, a keyword is a name like any other. */
static const OrrSymbol *
take_group (OrrCompiler *self)
{
  g_autofree char *name = orr_token_dup_content (self->token);
  const OrrSymbol *group = orr_token_is (orr_token_next (self->token), ".")
                               ? orr_expr_scope_find_group (self->expr->scope, name)
                               : NULL;

  if (!group)
    return NULL;
  orr_compiler_advance (self);
  orr_compiler_advance (self);
  if (g_ascii_isalpha (*self->token.text.start))
    self->token.kind = ORR_TOKEN_NAME;
  return group;
}

const OrrSymbol *
orr_compiler_resolve (OrrCompiler *self, OrrExprType hint)
{
  const OrrSymbol *group = take_group (self);
  OrrToken token = self->token;
  g_autofree char *name = NULL;
  OrrExprUse use = { { (guint) (token.text.start - self->source), (guint) (token.text.end - self->source) } };

  if (token.kind != ORR_TOKEN_NAME)
    {
      orr_compiler_halt (self, _("A name must follow the dot"));
      return NULL;
    }
  name = orr_token_dup_content (token);
  use.symbol =
      group ? find_member (self->expr->scope, group, name) : find_plain (self->expr->scope, name, hint);
  if (use.symbol)
    g_array_append_val (self->expr->uses, use);
  else
    orr_compiler_miss (self, token, group, FALSE);
  orr_compiler_advance (self);
  return use.symbol;
}

char *
orr_expr_rename (const OrrExpr *self, const char *source, const OrrSymbol *symbol, const char *name)
{
  g_autofree char *spelling = orr_expr_quote_name (name);
  GString *text = NULL;

  for (guint i = self->uses->len; i-- > 0;)
    {
      const OrrExprUse *use = &g_array_index (self->uses, OrrExprUse, i);
      const char *after = source + use->range.end;
      gboolean touches_word = source[use->range.start] == '`' && (g_ascii_isalnum (*after) || *after == '_');

      if (use->symbol != symbol)
        continue;
      text = text ? text : g_string_new (source);
      g_string_erase (text, use->range.start, use->range.end - use->range.start);
      g_string_insert (text, use->range.start, touches_word ? " " : "");
      g_string_insert (text, use->range.start, spelling);
    }
  return text ? g_string_free (text, FALSE) : NULL;
}
