/* Signatures, and calling a function by one. */

#include "expr/orr-expr-code.h"
#include "expr/orr-expr-functions.h"

#include <glib/gi18n-lib.h>

#define MAX_DISTRIBUTION_PARAMETERS 3

char
orr_function_get_parameter (const OrrFunction *self, guint index)
{
  for (const char *p = self->signature + 2; *p; p++)
    if (*p != '|' && (index-- == 0 || p[1] == '*'))
      return *p;
  return 0;
}

guint
orr_function_count_required (const OrrFunction *self)
{
  return (guint) strcspn (self->signature + 2, "|*");
}

OrrExprTraits
orr_function_get_traits (const OrrFunction *self)
{
  if (self->host == ORR_HOST_NONE)
    return self->draw || self->is_random ? ORR_EXPR_DRAWS : 0;
  if (self->host >= ORR_HOST_TOUCHING && !orr_host_function_is_statistic (self->host))
    return ORR_EXPR_VISITS | (self->host == ORR_HOST_GAP ? ORR_EXPR_MEASURES : ORR_EXPR_FEELS);
  return self->host < ORR_HOST_ARRIVED    ? ORR_EXPR_ACTS
         : self->host == ORR_HOST_ARRIVED ? ORR_EXPR_AWAITS
                                          : ORR_EXPR_VISITS;
}

gboolean
orr_expr_reads_statistics (const OrrExpr *self)
{
  for (guint i = 0; (self->traits & ORR_EXPR_VISITS) && i < self->code->len; i++)
    {
      guint32 instruction = g_array_index (self->code, guint32, i);

      if (orr_instruction_get_op (instruction) == ORR_OP_CALL &&
          orr_host_function_is_statistic (orr_functions[instruction >> 8 & 0xff].host))
        return TRUE;
    }
  return FALSE;
}

gboolean
orr_function_is_allowed (const OrrFunction *self, const OrrExprScope *scope, OrrSyntax syntax)
{
  return !orr_function_get_traits (self) ||
         (orr_expr_scope_has_world (scope) && (syntax == ORR_SYNTAX_STATEMENTS || !orr_function_acts (self)));
}

static inline OrrExprKind
get_kind (char letter)
{
  switch (letter)
    {
    case 'b':
      return ORR_EXPR_BOOLEAN;
    case 'i':
      return ORR_EXPR_INTEGER;
    case 'r':
      return ORR_EXPR_REAL;
    case 's':
      return ORR_EXPR_STRING;
    case 'v':
      return ORR_EXPR_VECTOR;
    case 'a':
      return ORR_EXPR_ARRAY;
    case 'c':
      return ORR_EXPR_COLOR;
    case 'e':
      return ORR_EXPR_MODEL;
    default:
      return ORR_EXPR_ANY;
    }
}

OrrExprType
orr_letter_get_type (char letter)
{
  return ORR_EXPR_TYPE (get_kind (letter));
}

gboolean
orr_letter_accepts (char letter, OrrExprType type)
{
  switch (letter)
    {
    case 'n':
      return orr_letter_accepts ('r', type);
    case 'q':
      return orr_letter_accepts ('s', type) || orr_letter_accepts ('a', type);
    case 'm':
      return orr_letter_accepts ('r', type) || orr_letter_accepts ('v', type) ||
             orr_letter_accepts ('c', type);
    case 'g':
      return orr_letter_accepts ('r', type) || orr_letter_accepts ('v', type) ||
             orr_letter_accepts ('a', type) || type.kind == ORR_EXPR_RECORD;
    default:
      return orr_expr_type_fits (type, orr_letter_get_type (letter));
    }
}

static gboolean
admit (const OrrFunction *self, char letter, OrrExprValue *arg, const OrrExprContext *context)
{
  OrrExprValue converted = orr_expr_convert (*arg, orr_letter_get_type (letter), context->arena);
  g_autofree char *quoted = NULL;

  if (orr_letter_accepts (letter, ORR_EXPR_TYPE (converted.kind)))
    {
      *arg = converted;
      return TRUE;
    }
  quoted = context->fault ? orr_expr_dup_quoted (*arg) : NULL;
  orr_expr_fail (context, _("%s(%s) cannot take %s"), self->name, self->parameters, quoted);
  return FALSE;
}

static gboolean
has_infinity (const OrrExprValue *args, guint n_args)
{
  for (guint i = 0; i < n_args; i++)
    if (isinf (orr_expr_get_real (args[i])))
      return TRUE;
  return FALSE;
}

static OrrExprValue
explain (const OrrFunction *self, const OrrExprValue *args, guint n_args, OrrExprValue result,
         const OrrExprContext *context)
{
  g_autoptr (GString) call = NULL;

  if (result.kind == ORR_EXPR_REAL && has_infinity (args, n_args))
    return result;
  call = g_string_new (self->name);
  for (guint i = 0; i < n_args; i++)
    {
      g_autofree char *quoted = orr_expr_dup_quoted (args[i]);

      g_string_append (g_string_append (call, i > 0 ? ", " : "("), quoted);
    }
  g_string_append_c (call, ')');
  if (result.kind == ORR_EXPR_REAL)
    return orr_expr_fail (context, _("The result of %s is infinite"), call->str);
  if (self->needs)
    return orr_expr_fail (context, _("%s has no value: %s"), call->str, _(self->needs));
  return orr_expr_fail (context, self->maths ? _("The result of %s is not a number (NaN)")
                                             : _("%s has no value"), call->str);
}

static inline OrrExprValue
work_out (const OrrFunction *self, const OrrExprValue *args, guint n_args, const OrrExprContext *context)
{
  double parameters[MAX_DISTRIBUTION_PARAMETERS];
  OrrExprValue result;

  if ((self->draw || self->is_random) && !context->random)
    return orr_expr_fail (context, _("Random numbers cannot be drawn here"));
  if (self->body)
    return self->body (args, n_args, context);
  for (guint i = 0; i < n_args; i++)
    parameters[i] = args[i].real;
  result = orr_expr_real (self->draw ? self->draw (context->random, parameters) : self->maths (args[0].real));
  return *self->signature == 'r'
             ? result
             : orr_expr_convert (result, orr_letter_get_type (*self->signature), context->arena);
}

static OrrExprValue
call_host (const OrrFunction *self, const OrrSymbol *named, const OrrExprValue *args, guint n_args,
           const OrrExprContext *context)
{
  if (self->host == ORR_HOST_EXISTS && args[0].kind != ORR_EXPR_MODEL)
    return orr_expr_boolean (FALSE);
  if (!context->host || !context->host->call)
    return ORR_EXPR_NOTHING;
  return context->host->call (self->host, named, named ? args + 1 : args, named ? n_args - 1 : n_args,
                              context->data);
}

/* Whether @arg needs no converting, in the common cases. */
static inline gboolean
fits_as_it_is (char letter, OrrExprValue arg)
{
  return arg.kind == get_kind (letter) || letter == 'x' || (letter == 'n' && orr_expr_is_number (arg)) ||
         (letter == 'q' && arg.kind == ORR_EXPR_ARRAY);
}

OrrExprValue
orr_function_call (const OrrFunction *self, const OrrSymbol *named, OrrExprValue *args, guint n_args,
                   const OrrExprContext *context)
{
  OrrExprValue result;

  for (guint i = named ? 1 : 0; i < n_args; i++)
    {
      char letter =
          i == 0 && self->signature[2] != '|' ? self->signature[2] : orr_function_get_parameter (self, i);

      if (letter == 'r' && args[i].kind == ORR_EXPR_INTEGER)
        args[i] = orr_expr_real ((double) args[i].integer);
      else if (!fits_as_it_is (letter, args[i]) && !admit (self, letter, &args[i], context))
        return ORR_EXPR_NOTHING;
    }
  if (self->host != ORR_HOST_NONE)
    return call_host (self, named, args, n_args, context);
  result = work_out (self, args, n_args, context);

  /* An item of an array is given as it is. */
  if (context->fault && *self->signature != 't' &&
      (result.kind == ORR_EXPR_UNDEFINED || isinf (orr_expr_get_real (result))))
    return explain (self, args, n_args, result, context);
  return result;
}
