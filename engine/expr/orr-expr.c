#include "base/orr-array.h"
#include "expr/orr-expr-compiler.h"
#include "expr/orr-expr-format.h"

#include <glib/gi18n-lib.h>

#define ANY ORR_EXPR_TYPE (ORR_EXPR_ANY)

static void parse_statements (OrrCompiler *self);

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
parse_block (OrrCompiler *self)
{
  orr_compiler_expect (self, "{");
  parse_statements (self);
  orr_compiler_expect (self, "}");
}

/* After "if". */
static void
parse_if (OrrCompiler *self)
{
  guint jump;

  if (!orr_compiler_descend (self))
    return;
  orr_compiler_require (self, orr_compiler_parse (self, ANY), ORR_EXPR_TYPE (ORR_EXPR_BOOLEAN));
  jump = orr_compiler_emit (self, ORR_OP_UNLESS, 0, -1);
  parse_block (self);
  if (orr_compiler_accept (self, "else"))
    {
      guint to_end = orr_compiler_emit (self, ORR_OP_JUMP, 0, 0);

      orr_compiler_land (self, jump);
      jump = to_end;
      if (orr_compiler_accept (self, "if"))
        parse_if (self);
      else
        parse_block (self);
    }
  orr_compiler_land (self, jump);
  self->depth--;
}

/* The "[index]" or ".x" of what is set. It leaves the variable and the index on the stack, and returns the
 * type of that part. */
static OrrExprType
parse_part (OrrCompiler *self, OrrOperand whole, guint32 slot)
{
  OrrSpan sign = self->token.text;
  OrrOperand index = { ORR_EXPR_TYPE (ORR_EXPR_INTEGER), sign };

  orr_compiler_emit (self, ORR_OP_LOAD, slot, 1);
  if (orr_compiler_accept (self, "["))
    {
      index = orr_compiler_parse (self, ANY);
      orr_compiler_expect (self, "]");
    }
  else
    {
      orr_compiler_expect (self, ".");
      if (orr_token_get_axis (self->token) < 0)
        orr_compiler_halt (self, _("Only x, y or z can be set"));
      orr_compiler_push (self, orr_expr_integer (orr_token_get_axis (self->token)));
      orr_compiler_advance (self);
    }
  orr_compiler_emit (self, ORR_OP_COPY_TWO, 0, 2);
  return orr_compiler_operate (self, ORR_OP_INDEX, sign, whole, index).type;
}

/* With the old value of @target on the stack, reads "= …" or "+= …" and leaves the new one in its place. */
static void
parse_update (OrrCompiler *self, OrrOperand target)
{
  static const char *const signs[] = { "+=", "-=", "*=", "/=" };
  OrrSpan sign = self->token.text;

  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (orr_compiler_accept (self, signs[i]))
      {
        OrrOperand amount = orr_compiler_parse (self, target.type);

        orr_compiler_require (self, orr_compiler_operate (self, ORR_OP_ADD + i, sign, target, amount),
                              target.type);
        return;
      }
  orr_compiler_expect (self, "=");
  orr_compiler_emit (self, ORR_OP_POP, 0, -1);
  orr_compiler_require (self, orr_compiler_parse (self, target.type), target.type);
}

static void
parse_assignment (OrrCompiler *self)
{
  OrrOperand target = { ANY, self->token.text };
  const OrrSymbol *symbol = orr_compiler_resolve (self, ANY);
  guint use = self->expr->uses->len - 1;
  guint32 slot = symbol ? symbol->slot : 0;
  gboolean is_part = orr_token_is (self->token, "[") || orr_token_is (self->token, ".");

  target.text.end = self->last_end;
  if (symbol && symbol->kind != ORR_SYMBOL_VARIABLE)
    orr_compiler_complain (self, target.text, _("Only a variable can be set"));
  else if (symbol)
    target.type = symbol->type;
  if (is_part)
    target.type = parse_part (self, target, slot);
  else
    orr_compiler_emit (self, ORR_OP_LOAD, slot, 1);
  parse_update (self, target);
  if (is_part)
    orr_compiler_emit (self, ORR_OP_REPLACE, 0, -2);
  orr_compiler_emit (self, ORR_OP_STORE, use, -1);
}

static gboolean
ends_statements (OrrToken token)
{
  return token.kind == ORR_TOKEN_END || orr_token_is (token, "}");
}

static void
parse_statements (OrrCompiler *self)
{
  while (!ends_statements (self->token))
    {
      if (orr_compiler_accept (self, "if"))
        parse_if (self);
      else if (self->token.kind == ORR_TOKEN_NAME)
        {
          parse_assignment (self);
          if (!ends_statements (self->token))
            orr_compiler_expect (self, ";");
        }
      else if (!orr_compiler_accept (self, ";"))
        orr_compiler_halt (self, _("Write something like count += 1"));
    }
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
    parse_statements (self);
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
  orr_expr_scope_unref (self->scope);
  g_array_unref (self->code);
  g_array_unref (self->constants);
  orr_arena_clear (&self->memory);
  g_free (self);
}
