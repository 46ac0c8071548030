#include "base/orr-likeness.h"
#include "expr/orr-expr-compiler.h"
#include "expr/orr-expr-functions.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  VALUES,
  FIELDS,
  HANDLES,
  FUNCTIONS
} Sort;

static char *
suggest (OrrExprScope *scope, const char *name, Sort sort)
{
  const GPtrArray *symbols = orr_expr_scope_list (scope);
  OrrLikeness likeness = orr_likeness_make (name);
  const OrrSymbol *best = NULL;

  for (const OrrFunction *function = orr_functions; sort == FUNCTIONS && function->name; function++)
    orr_likeness_consider (&likeness, function->name);
  if (sort == FUNCTIONS)
    return g_strdup (likeness.nearest);
  orr_expr_scope_supply (scope, sort == HANDLES ? ORR_SYMBOL_HANDLE : ORR_SYMBOL_INPUT, NULL);
  for (guint i = 0; i < symbols->len; i++)
    {
      const OrrSymbol *symbol = symbols->pdata[i];
      gboolean fits =
          sort == FIELDS ? symbol->is_field : (symbol->kind == ORR_SYMBOL_HANDLE) == (sort == HANDLES);

      if (fits && !symbol->is_assumed && symbol->kind != ORR_SYMBOL_GROUP &&
          orr_likeness_consider (&likeness, symbol->name))
        best = symbol;
    }
  return best ? orr_symbol_spell (best) : NULL;
}

/* "parent.pump" for the name of a sibling, or "scene.pump" for that of a model at the top; otherwise NULL. */
static char *
suggest_outer (OrrExprScope *scope, const char *name)
{
  static const char *const outers[] = { "parent", "scene" };

  for (guint i = 0; i < G_N_ELEMENTS (outers) && orr_expr_scope_has_world (scope); i++)
    {
      const OrrSymbol *outer = orr_expr_scope_find (scope, NULL, outers[i]);
      OrrExprScope *inside =
          outer && outer->type.kind == ORR_EXPR_MODEL ? orr_expr_scope_open (scope, outer->type) : NULL;
      g_autofree char *quoted = orr_expr_quote_name (name);

      if (inside && orr_expr_scope_find_field (inside, name))
        return g_strconcat (outers[i], ".", quoted, NULL);
    }
  return NULL;
}

void
orr_compiler_miss (OrrCompiler *self, OrrToken name, const OrrSymbol *group, gboolean is_function)
{
  g_autofree char *content = orr_token_dup_content (name);
  g_autofree char *spelling = orr_symbol_spell (&(OrrSymbol){ content, .group = group });
  g_autofree char *like =
      self->expr->fault ? NULL : suggest (self->expr->scope, content, is_function ? FUNCTIONS : VALUES);
  g_autofree char *outer =
      self->expr->fault || group || is_function ? NULL : suggest_outer (self->expr->scope, content);
  const OrrFunction *function = group ? NULL : orr_function_find (content);

  if (function && !like && orr_function_is_allowed (function, self->expr->scope, self->expr->syntax))
    orr_compiler_complain (self, name.text,
                           _("This is a function: write %s(%s)"), content, function->parameters);
  else if (!group && !is_function && orr_expr_scope_find_group (self->expr->scope, content))
    orr_compiler_complain (self, name.text, _("A dot and a name must follow “%s”"), content);
  else if (outer || like)
    orr_compiler_complain (self, name.text,
                           _("There is no “%s”; did you mean “%s”?"), spelling, outer ? outer : like);
  else
    orr_compiler_complain (self, name.text,
                           is_function ? _("There is no function “%s”")
                                       : _("There is no “%s” here"), spelling);
}

void
orr_compiler_miss_field (OrrCompiler *self, OrrToken name, OrrExprScope *model)
{
  g_autofree char *content = orr_token_dup_content (name);
  g_autofree char *like = self->expr->fault ? NULL : suggest (model, content, FIELDS);

  if (like)
    orr_compiler_complain (self, name.text, _("That model has no “%s”; did you mean “%s”?"), content, like);
  else
    orr_compiler_complain (self, name.text, _("That model has no “%s”"), content);
}

static OrrExprRange
get_range (const OrrCompiler *self, OrrToken token)
{
  return (OrrExprRange){ (guint) (token.text.start - self->source), (guint) (token.text.end - self->source) };
}

void
orr_compiler_mention (OrrCompiler *self, OrrToken name, const OrrSymbol *symbol, gboolean is_read)
{
  g_array_append_vals (self->expr->mentions, &(OrrExprUse){ get_range (self, name), symbol, is_read }, 1);
}

/* How well @symbol suits a place that calls for @hint, where a dot or an index may follow. */
static int
rate (const OrrSymbol *symbol, OrrExprType hint, gboolean has_parts)
{
  OrrExprKind kind = symbol->type.kind;

  if (symbol->kind == ORR_SYMBOL_HANDLE)
    return 0;
  if (has_parts)
    return kind == ORR_EXPR_STRING ? 2 : kind > ORR_EXPR_STRING ? 3 : 1;
  if (hint.enumeration)
    return symbol->type.enumeration == hint.enumeration ? 3 : 2;
  if (hint.kind == ORR_EXPR_MODEL && kind == ORR_EXPR_MODEL)
    return 3;
  return 2;
}

static const OrrSymbol *
find_plain (OrrCompiler *self, const char *name, OrrExprType hint)
{
  OrrExprScope *scope = self->expr->scope;
  OrrToken next = orr_token_next (self->token);
  gboolean has_parts = orr_token_is (next, ".") || orr_token_is (next, "[");
  const OrrSymbol *constant = orr_constant_find (name);
  const OrrSymbol *best;

  orr_expr_scope_supply (scope, ORR_SYMBOL_INPUT, name);
  if (!constant && !orr_expr_scope_find (scope, NULL, name))
    orr_expr_scope_supply (scope, ORR_SYMBOL_HANDLE, name);
  best = orr_expr_scope_find (scope, NULL, name);
  for (const OrrSymbol *symbol = best; symbol; symbol = symbol->namesake)
    best = rate (symbol, hint, has_parts) > rate (best, hint, has_parts) ? symbol : best;

  /* With states called after colours, "state == red ? red : grey" means what it seems to. */
  if (best && constant &&
      (best->kind == ORR_SYMBOL_HANDLE ||
       (best->kind == ORR_SYMBOL_CONSTANT && constant->type.kind == hint.kind)))
    return constant;
  return best ? best : constant;
}

/* The member of @type that is called @name, whichever model's it is. */
static const OrrSymbol *
find_choice (const char *name, OrrExprType type)
{
  const OrrExprScope *home = type.enumeration ? type.enumeration->scope : NULL;
  const OrrSymbol *symbol = home ? orr_expr_scope_find (home, NULL, name) : NULL;

  while (symbol && (symbol->kind != ORR_SYMBOL_CONSTANT || symbol->type.enumeration != type.enumeration))
    symbol = symbol->namesake;
  return symbol;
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
  const OrrSymbol *symbol;

  if (token.kind != ORR_TOKEN_NAME)
    {
      orr_compiler_halt (self, _("A name must follow the dot"));
      return NULL;
    }
  name = orr_token_dup_content (token);
  symbol = !group && hint.enumeration && hint.enumeration->scope != self->expr->scope
               ? find_choice (name, hint)
               : NULL;
  if (symbol)
    orr_compiler_mention (self, token, symbol, TRUE);
  else if ((symbol = group ? find_member (self->expr->scope, group, name) : find_plain (self, name, hint)))
    g_array_append_vals (self->expr->uses, &(OrrExprUse){ get_range (self, token), symbol }, 1);
  else
    orr_compiler_miss (self, token, group, FALSE);
  orr_compiler_advance (self);
  return symbol;
}

static void
miss_handle (OrrCompiler *self, const char *name, gboolean is_definition)
{
  g_autofree char *like = self->expr->fault ? NULL : suggest (self->expr->scope, name, HANDLES);

  if (like && !g_str_equal (like, name))
    orr_compiler_complain (self, self->token.text, _("There is no “%s”; did you mean “%s”?"), name, like);
  else
    orr_compiler_complain (self, self->token.text,
                           is_definition ? _("There is no definition “%s” here")
                                         : _("This model has no controller “%s”"), name);
}

const OrrSymbol *
orr_compiler_resolve_handle (OrrCompiler *self, gboolean is_definition)
{
  g_autofree char *name = self->token.kind == ORR_TOKEN_NAME ? orr_token_dup_content (self->token) : NULL;
  const OrrSymbol *symbol;

  if (!name)
    {
      orr_compiler_halt (self, is_definition ? _("The name of a definition is needed here")
                                             : _("The name of a controller is needed here"));
      return NULL;
    }
  if (is_definition)
    orr_expr_scope_supply (self->expr->scope, ORR_SYMBOL_HANDLE, name);
  symbol = orr_expr_scope_find (self->expr->scope, NULL, name);
  while (symbol &&
         (symbol->kind != ORR_SYMBOL_HANDLE || (symbol->type.kind == ORR_EXPR_MODEL) != is_definition))
    symbol = symbol->namesake;
  if (symbol)
    g_array_append_vals (self->expr->uses, &(OrrExprUse){ get_range (self, self->token), symbol }, 1);
  else
    miss_handle (self, name, is_definition);
  orr_compiler_advance (self);
  return symbol;
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrExprRange *) a)->start, ((const OrrExprRange *) b)->start);
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

char *
orr_expr_respell (const char *source, GArray *ranges, const char *name)
{
  g_autofree char *spelling = orr_expr_quote_name (name);
  GString *text;

  if (ranges->len == 0)
    return NULL;
  text = g_string_new (source);
  g_array_sort (ranges, compare_starts);
  for (guint i = ranges->len; i-- > 0;)
    {
      OrrExprRange range = g_array_index (ranges, OrrExprRange, i);

      /* Quotes may have been all that parted it from the next word. */
      g_string_erase (text, range.start, range.end - range.start);
      g_string_insert (text, range.start, is_in_word (source[range.end]) ? " " : "");
      g_string_insert (text, range.start, spelling);
      g_string_insert (text, range.start, range.start > 0 && is_in_word (source[range.start - 1]) ? " " : "");
    }
  return g_string_free (text, FALSE);
}

const OrrSymbol *
orr_compiler_find_quoted (OrrCompiler *self, const char *name, OrrExprType hint)
{
  const OrrSymbol *symbol = orr_expr_scope_has_world (self->expr->scope) ? find_choice (name, hint) : NULL;

  if (symbol)
    orr_compiler_mention (self, self->token, symbol, TRUE);
  return symbol;
}
