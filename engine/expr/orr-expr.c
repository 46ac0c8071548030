#include "base/orr-array.h"
#include "expr/orr-expr-compiler.h"
#include "expr/orr-expr-format.h"

#include <glib/gi18n-lib.h>

#define ANY ORR_EXPR_TYPE (ORR_EXPR_ANY)

static void
start_at (OrrCompiler *self, const char *text)
{
  self->token = orr_token_read (text);
  self->last_end = text;
  self->halted_at = NULL;
  self->height = 0;
}

/* What follows a syntax error cannot be parsed, but a rename should still reach the names in it. Returns
 * where they end: at the end, or at @closer. */
static const char *
resolve_rest (OrrCompiler *self, const char *closer)
{
  gboolean follows_dot = FALSE;

  for (start_at (self, self->halted_at);
       self->token.kind != ORR_TOKEN_END && !orr_token_is (self->token, closer);)
    {
      gboolean is_name = self->token.kind == ORR_TOKEN_NAME && !follows_dot &&
                         !orr_token_is (orr_token_next (self->token), "(");

      follows_dot = orr_token_is (self->token, ".");
      if (is_name)
        orr_compiler_resolve (self, ANY);
      else
        orr_compiler_advance (self);
      if (self->halted_at)
        start_at (self, self->halted_at);
    }
  return self->token.text.end;
}

static void
print_text (OrrCompiler *self, OrrSpan text)
{
  self->height = 0;
  orr_compiler_push (self, orr_expr_string (text));
  orr_compiler_emit (self, ORR_OP_PRINT, 0, -1);
}

static OrrExprFormat
parse_format (OrrCompiler *self)
{
  OrrSpan text = { self->token.text.end, self->token.text.end + strcspn (self->token.text.end, "}") };
  OrrExprFormat format = ORR_EXPR_PLAIN;

  if (!orr_token_is (self->token, ":"))
    return format;
  if (!orr_expr_format_parse (text, &format))
    orr_compiler_complain (self, text, _("A format is like .2f, 03d, .1%% or t"));
  self->token = orr_token_read (text.end);
  return format;
}

/* Compiles "{expression}" or "{expression:format}", and returns where that ends. */
static const char *
parse_hole (OrrCompiler *self, const char *start)
{
  guint n_faults = self->n_faults;
  guint n_instructions = self->expr->code->len;
  const char *end;

  start_at (self, start + 1);
  orr_compiler_parse (self, ANY);
  orr_compiler_emit (self, ORR_OP_PRINT, parse_format (self).bits, -1);
  end = self->token.text.end;
  orr_compiler_expect (self, "}");
  if (self->n_faults == n_faults)
    return end;
  end = self->halted_at ? resolve_rest (self, "}") : end;
  g_array_set_size (self->expr->code, n_instructions);
  print_text (self, (OrrSpan){ start, end });
  return end;
}

/* A doubled brace stands for one. */
static void
parse_template (OrrCompiler *self)
{
  for (const char *p = self->source; *p;)
    {
      gsize length = MAX (strcspn (p, "{}"), 1);

      if (*p == '{' && p[1] != '{')
        {
          p = parse_hole (self, p);
          continue;
        }
      print_text (self, (OrrSpan){ p, p + length });
      p += length + ((*p == '{' || *p == '}') && p[1] == *p);
    }
}

static void
parse_code (OrrCompiler *self, OrrExprType wanted)
{
  OrrOperand result = { ANY };

  start_at (self, self->source);
  if (self->expr->syntax == ORR_SYNTAX_STATEMENTS)
    orr_compiler_parse_statements (self);
  else
    result = orr_compiler_parse (self, wanted);
  if (self->token.kind != ORR_TOKEN_END)
    orr_compiler_halt (self, self->token.kind == ORR_TOKEN_SIGN ? _("This does not belong here")
                                                                : _("An operator is missing before this"));
  if (self->expr->syntax == ORR_SYNTAX_EXPRESSION)
    orr_compiler_require (self, result, wanted);
  self->expr->type = result.type;
  if (self->halted_at)
    resolve_rest (self, "");
  if (self->expr->fault)
    g_array_set_size (self->expr->code, 0);
}

OrrExpr *
orr_expr_compile (const char *source, OrrSyntax syntax, OrrExprScope *scope, OrrExprType wanted)
{
  OrrExpr *self = g_new0 (OrrExpr, 1);
  OrrCompiler compiler = { self, source };
  OrrSpan whole = orr_span (source);

  self->syntax = syntax;
  self->type = ORR_EXPR_TYPE (syntax == ORR_SYNTAX_TEMPLATE ? ORR_EXPR_STRING : ORR_EXPR_ANY);
  self->uses = orr_array_new (sizeof (OrrExprUse), NULL);
  self->mentions = orr_array_new (sizeof (OrrExprUse), NULL);
  self->scope = orr_expr_scope_ref (scope);
  self->code = orr_array_new (sizeof (guint32), NULL);
  self->constants = orr_array_new (sizeof (OrrExprValue), NULL);
  if (orr_span_length (whole) > ORR_EXPR_MAX_SOURCE)
    {
      orr_compiler_complain (&compiler, whole, _("This is longer than %d bytes"), ORR_EXPR_MAX_SOURCE);
      if (syntax == ORR_SYNTAX_TEMPLATE)
        print_text (&compiler, whole);
    }
  else if (syntax == ORR_SYNTAX_TEMPLATE)
    parse_template (&compiler);
  else
    parse_code (&compiler, wanted);
  return self;
}

void
orr_expr_free (OrrExpr *self)
{
  g_free (self->fault);
  g_array_unref (self->uses);
  g_array_unref (self->mentions);
  orr_expr_scope_unref (self->scope);
  g_array_unref (self->code);
  g_array_unref (self->constants);
  orr_arena_clear (&self->memory);
  g_free (self);
}

gboolean
orr_expr_is_constant (const OrrExpr *self)
{
  return !self->roles && !self->traits && self->syntax != ORR_SYNTAX_STATEMENTS;
}

gboolean
orr_expr_reads (const OrrExpr *self, const OrrSymbol *symbol)
{
  for (guint i = 0; i < self->uses->len; i++)
    if (g_array_index (self->uses, OrrExprUse, i).symbol == symbol &&
        g_array_index (self->uses, OrrExprUse, i).is_read)
      return TRUE;
  return FALSE;
}

const OrrSymbol *
orr_expr_get_place (const OrrExpr *self, int *axis)
{
  const OrrSymbol *symbol = self->uses->len == 1 ? g_array_index (self->uses, OrrExprUse, 0).symbol : NULL;
  const guint32 *code = (const guint32 *) self->code->data;

  *axis = -1;
  if (!symbol || !orr_symbol_can_be_set (symbol))
    return NULL;
  if (self->code->len != 2 || orr_instruction_get_op (code[1]) != ORR_OP_FIELD ||
      symbol->type.kind != ORR_EXPR_VECTOR)
    return self->code->len == 1 ? symbol : NULL;
  *axis = *g_array_index (self->constants, OrrExprValue, code[1] >> 8).text - 'x';
  return symbol;
}

void
orr_expr_refuse (OrrExpr *self, OrrExprRange range, const char *fault)
{
  if (self->fault)
    return;
  self->fault = g_strdup (fault);
  self->fault_range = range;
  g_array_set_size (self->code, 0);
}
