#include "expr/orr-expr-survey.h"

#include "expr/orr-expr-code.h"
#include "expr/orr-expr-functions.h"

guint32
orr_expr_list_calls (const OrrExpr *self)
{
  guint32 calls = 0;

  for (guint i = 0; i < self->code->len; i++)
    {
      guint32 instruction = g_array_index (self->code, guint32, i);

      if (orr_instruction_get_op (instruction) == ORR_OP_CALL)
        calls |= 1u << orr_functions[instruction >> 8 & 0xff].host;
    }
  return calls & ~ORR_CALL (NONE);
}

gboolean
orr_expr_names_field (const OrrExpr *self, const char *const *names)
{
  for (guint i = 0; i < self->constants->len; i++)
    {
      OrrExprValue constant = g_array_index (self->constants, OrrExprValue, i);

      if (constant.kind == ORR_EXPR_KEY && g_strv_contains (names, constant.text))
        return TRUE;
    }
  return FALSE;
}
