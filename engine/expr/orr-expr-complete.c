#include "expr/orr-expr-complete.h"

#include "base/orr-array.h"
#include "expr/orr-expr-functions.h"
#include "expr/orr-expr-lexer.h"

#include <glib/gi18n-lib.h>

/* The tokens that lead up to the cursor. */
typedef struct
{
  OrrToken word;   /* that is being typed; it may be empty */
  OrrToken sign;   /* before that */
  OrrSpan operand; /* and before that, a name with its fields, items or arguments; it may be empty */
} Place;

typedef struct
{
  GArray *found;
  const GArray *hints; /* or NULL */
  char *typed;         /* in lower case */
} Search;

/* Where the operand that is being read starts, or NULL; and the same outside each open bracket. */
typedef struct
{
  const char *start;
  const char *outer[ORR_EXPR_MAX_DEPTH];
  guint depth;
  gboolean follows_dot;
} Chain;

static void
completion_clear (gpointer data)
{
  OrrCompletion *self = data;

  g_free (self->text);
  g_free (self->label);
  g_free (self->detail);
}

/* Where the code that @cursor is in starts, or NULL if it is in a template's text. */
static const char *
find_code (const char *source, OrrSyntax syntax, const char *cursor)
{
  const char *hole = NULL;

  if (syntax != ORR_SYNTAX_TEMPLATE)
    return source;
  for (const char *p = source; p < cursor; p++)
    {
      if (*p == '{' && p[1] == '{' && !hole)
        p++;
      else if (*p == '{' || *p == '}')
        hole = *p == '{' ? p + 1 : NULL;
    }
  return hole;
}

static void
follow (Chain *chain, OrrToken token)
{
  if ((orr_token_is (token, "(") || orr_token_is (token, "[")) && chain->depth < ORR_EXPR_MAX_DEPTH)
    {
      chain->outer[chain->depth++] = chain->start ? chain->start : token.text.start;
      chain->start = NULL;
    }
  else if ((orr_token_is (token, ")") || orr_token_is (token, "]")) && chain->depth > 0)
    chain->start = chain->outer[--chain->depth];
  else if (!chain->follows_dot && !orr_token_is (token, "."))
    chain->start = token.kind == ORR_TOKEN_NAME ? token.text.start : NULL;
  chain->follows_dot = orr_token_is (token, ".");
}

/* FALSE within a string or a number. */
static gboolean
find_place (const char *code, const char *cursor, Place *place)
{
  Chain chain = { 0 };

  *place = (Place){ .word = { ORR_TOKEN_NAME, { cursor, cursor } } };
  for (OrrToken token = orr_token_read (code); token.text.start < cursor; token = orr_token_next (token))
    {
      gboolean is_word =
          token.kind == ORR_TOKEN_NAME || g_ascii_isalpha (*token.text.start) || *token.text.start == '`';

      if (token.text.end >= cursor && is_word)
        {
          place->word = token;
          if (token.kind == ORR_TOKEN_FAULT) /* an open quote runs to the end */
            place->word.text.end = cursor;
          return TRUE;
        }
      if (token.text.end >= cursor && token.kind != ORR_TOKEN_SIGN)
        return FALSE;
      place->operand = (OrrSpan){ chain.start ? chain.start : token.text.start, token.text.start };
      follow (&chain, token);
      place->sign = token;
    }
  return TRUE;
}

/* Takes @text. A name that starts with what was typed comes before one that only has it within. */
static void
offer (Search *search, const char *name, char *text, const char *label, const char *detail, int rank)
{
  g_autofree char *folded = g_utf8_strdown (name, -1);
  const char *match = strstr (folded, search->typed);

  if (match == folded || (match && strlen (search->typed) > 1))
    g_array_append_vals (search->found,
                         &(OrrCompletion){ text, g_strdup (label ? label : text), g_strdup (detail),
                                           rank + (match == folded ? 0 : 10) },
                         1);
  else
    g_free (text);
}

static void
offer_symbol (Search *search, const OrrSymbol *symbol, char *text, int rank)
{
  g_autofree char *type = orr_expr_type_describe (symbol->type);

  offer (search, symbol->name, text, NULL, symbol->help ? symbol->help : type, rank);
}

static OrrExprType
find_type (OrrExprScope *scope, const char *source)
{
  g_autoptr (OrrExpr) expr =
      orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));

  return expr->type;
}

static void
offer_fields (Search *search, OrrExprScope *model)
{
  const GPtrArray *symbols = orr_expr_scope_list (model);

  orr_expr_scope_supply (model, ORR_SYMBOL_INPUT, NULL);
  for (guint i = 0; i < symbols->len; i++)
    {
      const OrrSymbol *symbol = symbols->pdata[i];

      if (symbol->is_field && symbol == orr_expr_scope_find_field (model, symbol->name))
        offer_symbol (search, symbol, orr_expr_quote_name (symbol->name), symbol->owner ? 0 : 1);
    }
}

static void
offer_hints (Search *search, const char *owner)
{
  for (guint i = 0; search->hints && i < search->hints->len; i++)
    {
      const OrrExprHint *hint = &g_array_index (search->hints, OrrExprHint, i);

      if (g_strcmp0 (hint->owner, owner) == 0)
        offer (search, hint->name, g_strdup (hint->name), NULL, _(hint->help), owner ? 0 : 1);
    }
}

static OrrExprType
find_owner_type (const Search *search, OrrExprScope *scope, const char *owner)
{
  for (guint i = 0; search->hints && i < search->hints->len; i++)
    {
      const OrrExprHint *hint = &g_array_index (search->hints, OrrExprHint, i);
      g_autofree char *path = g_strjoin (".", hint->owner, hint->name, NULL);

      if (hint->owner && g_str_equal (path, owner))
        return ORR_EXPR_TYPE (hint->kind);
    }
  return find_type (scope, owner);
}

static void
offer_members (Search *search, OrrExprScope *scope, const char *owner)
{
  static const char *const common[] = { "position", "rotation", "state", "since", "name", "parent" };
  const GPtrArray *symbols = orr_expr_scope_list (scope);
  const OrrSymbol *group = orr_expr_scope_find_group (scope, owner);
  OrrExprType type = group ? ORR_EXPR_TYPE (ORR_EXPR_ANY) : find_owner_type (search, scope, owner);
  OrrExprScope *model = orr_expr_scope_open (scope, type);

  offer_hints (search, owner);
  for (guint i = 0; group && i < symbols->len; i++)
    {
      const OrrSymbol *symbol = symbols->pdata[i];

      if (symbol->group == group && !symbol->is_assumed)
        offer_symbol (search, symbol, orr_expr_quote_name (symbol->name), 0);
    }
  for (char axis[] = "x"; type.kind == ORR_EXPR_VECTOR && *axis <= 'z'; (*axis)++)
    offer (search, axis, g_strdup (axis), NULL, "", 0);
  if (model)
    offer_fields (search, model);
  for (guint i = 0; !model && type.kind == ORR_EXPR_MODEL && i < G_N_ELEMENTS (common); i++)
    offer (search, common[i], g_strdup (common[i]), NULL, _("Any model has this"), 0);
}

static void
offer_handles (Search *search, OrrExprScope *scope, gboolean are_definitions)
{
  const GPtrArray *symbols = orr_expr_scope_list (scope);

  orr_expr_scope_supply (scope, ORR_SYMBOL_HANDLE, NULL);
  for (guint i = 0; i < symbols->len; i++)
    {
      const OrrSymbol *symbol = symbols->pdata[i];

      if (symbol->kind == ORR_SYMBOL_HANDLE && (symbol->type.kind == ORR_EXPR_MODEL) == are_definitions)
        offer_symbol (search, symbol, orr_symbol_spell (symbol), 0);
    }
}

/* Whether the name alone stands for it. */
static gboolean
is_visible (const OrrExprScope *scope, const OrrSymbol *symbol)
{
  const OrrSymbol *first = orr_expr_scope_find (scope, symbol->group, symbol->name);

  while (first && first->kind == ORR_SYMBOL_HANDLE)
    first = first->namesake;
  return first == symbol && !symbol->is_assumed;
}

static void
offer_scope (Search *search, OrrExprScope *scope, const OrrExprEnum *likely)
{
  const GPtrArray *symbols = orr_expr_scope_list (scope);

  for (guint i = 0; likely && i < likely->n_members; i++)
    offer (search, likely->members[i], orr_expr_quote_name (likely->members[i]), NULL,
           g_str_equal (likely->name, "state") ? _("A state") : _("A choice"), 0);
  orr_expr_scope_supply (scope, ORR_SYMBOL_INPUT, NULL);
  for (guint i = 0; i < symbols->len; i++)
    {
      const OrrSymbol *symbol = symbols->pdata[i];
      gboolean is_offered =
          likely && symbol->kind == ORR_SYMBOL_CONSTANT && symbol->type.enumeration == likely;

      if (symbol->kind == ORR_SYMBOL_GROUP)
        offer_symbol (search, symbol, g_strconcat (symbol->name, ".", NULL), 1);
      else if (!is_offered && is_visible (scope, symbol))
        offer_symbol (search, symbol, orr_symbol_spell (symbol), symbol->group ? 2 : 1);
    }
}

static void
offer_built_in (Search *search, const OrrExprScope *scope, OrrSyntax syntax)
{
  static const char *const words[] = { "true", "false", "undefined" };

  for (const OrrFunction *function = orr_functions; function->name; function++)
    {
      g_autofree char *label = g_strdup_printf ("%s(%s)", function->name, function->parameters);

      if (orr_function_is_allowed (function, scope, syntax))
        offer (search, function->name, g_strconcat (function->name, "(", NULL), label, _(function->help), 3);
    }
  for (const OrrSymbol *constant = orr_constants; constant->name; constant++)
    if (!orr_expr_scope_find (scope, NULL, constant->name))
      offer_symbol (search, constant, g_strdup (constant->name), 4);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    offer (search, words[i], g_strdup (words[i]), NULL, "", 4);
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return ((const OrrCompletion *) a)->rank - ((const OrrCompletion *) b)->rank;
}

static void
search_place (Search *search, OrrExprScope *scope, OrrSyntax syntax, const Place *place)
{
  g_autofree char *before =
      place->operand.start ? orr_span_dup (orr_span_trim (place->operand)) : g_strdup ("");
  const OrrFunction *called = orr_token_is (place->sign, "(") ? orr_function_find (before) : NULL;
  gboolean is_after_equals = place->sign.text.end && place->sign.text.end[-1] == '=';

  if (orr_token_is (place->sign, "."))
    offer_members (search, scope, before);
  else if (called && orr_function_takes_handle (called))
    offer_handles (search, scope, orr_function_get_parameter (called, 0) == 'd');
  else
    {
      offer_scope (search, scope, is_after_equals ? find_type (scope, before).enumeration : NULL);
      offer_hints (search, NULL);
      offer_built_in (search, scope, syntax);
    }
}

GArray *
orr_expr_complete (const char *source, OrrSyntax syntax, OrrExprScope *scope, const GArray *hints,
                   guint cursor, OrrExprRange *replaced)
{
  const char *code = find_code (source, syntax, source + cursor);
  Search search = { orr_array_new (sizeof (OrrCompletion), completion_clear), hints };
  const char *start;
  Place place;

  *replaced = (OrrExprRange){ cursor, cursor };
  if (!code || !find_place (code, source + cursor, &place))
    return search.found;
  start = place.word.text.start;
  *replaced = (OrrExprRange){ (guint) (start - source), (guint) (place.word.text.end - source) };
  start += start < source + cursor && *start == '`';
  search.typed = g_utf8_strdown (start, source + cursor - start);
  search_place (&search, scope, syntax, &place);
  g_free (search.typed);
  g_array_sort (search.found, compare_ranks); /* stable */
  return search.found;
}
