#pragma once

#include "base/orr-array.h"
#include "expr/orr-expr.h"

/* The stack machine. An instruction is an operation in its low byte and an operand in the other three. Jumps
 * only go forward. */

#define ORR_EXPR_MAX_STACK 256
#define ORR_EXPR_USE_BITS 12

G_STATIC_ASSERT (ORR_EXPR_MAX_SOURCE <= 1 << ORR_EXPR_USE_BITS);

typedef enum
{
  ORR_OP_CONSTANT,  /* pushes that constant */
  ORR_OP_LOAD,      /* pushes the variable in that slot */
  ORR_OP_READ,      /* pushes the input of that use */
  ORR_OP_READ_ITEM, /* likewise one item of it, whose index is in the operand above ORR_EXPR_USE_BITS */
  ORR_OP_STORE,     /* pops into the variable of that use */
  ORR_OP_JUMP,
  ORR_OP_UNLESS,   /* pops, and jumps unless that holds */
  ORR_OP_IF_FALSE, /* these three jump, or not, and leave the stack as high as it was */
  ORR_OP_IF_TRUE,
  ORR_OP_IF_DEFINED,
  ORR_OP_POP,
  ORR_OP_COPY_TWO,
  ORR_OP_NOT,
  ORR_OP_NEGATE,
  ORR_OP_FIELD,   /* named by that constant */
  ORR_OP_VECTOR,  /* of three numbers */
  ORR_OP_ARRAY,   /* of that many items */
  ORR_OP_CALL,    /* the function in the operand's low byte, with as many arguments as the rest says */
  ORR_OP_REPLACE, /* an array or a vector, an index and an item become a changed copy */
  ORR_OP_PRINT,   /* pops, and adds that to the template's text in that OrrExprFormat */

  /* Each of the rest makes one value of two. */
  ORR_OP_AND,
  ORR_OP_OR,
  ORR_OP_EQUAL,
  ORR_OP_UNEQUAL,
  ORR_OP_LESS,
  ORR_OP_AT_MOST,
  ORR_OP_GREATER,
  ORR_OP_AT_LEAST,
  ORR_OP_ADD,
  ORR_OP_SUBTRACT,
  ORR_OP_MULTIPLY,
  ORR_OP_DIVIDE,
  ORR_OP_MODULO,
  ORR_OP_POWER,
  ORR_OP_INDEX,
} OrrOp;

/* The type of what a binary operation gives. FALSE if it is not for such operands. */
gboolean orr_op_check (OrrOp op, OrrExprType left, OrrExprType right, OrrExprType *result);
OrrExprValue orr_op_apply (OrrOp op, OrrExprValue left, OrrExprValue right, OrrArena *arena);
OrrExprValue orr_op_replace (OrrExprValue whole, OrrExprValue index, OrrExprValue item, OrrArena *arena);

/* -1, 0 or 1. */
static inline int
orr_expr_order_numbers (OrrExprValue a, OrrExprValue b)
{
  return a.kind == ORR_EXPR_INTEGER && b.kind == ORR_EXPR_INTEGER
             ? ORR_COMPARE (a.integer, b.integer)
             : ORR_COMPARE (orr_expr_get_real (a), orr_expr_get_real (b));
}

/* Whether values of the two types can be equal. If so, @result is a type that both fit. */
gboolean orr_expr_type_unite (OrrExprType a, OrrExprType b, OrrExprType *result);
