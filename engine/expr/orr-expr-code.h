#pragma once

#include "base/orr-array.h"
#include "expr/orr-expr.h"

/* The stack machine. An instruction is an operation in its low byte and an operand in the other three. Jumps
 * only go forward. */

#define ORR_EXPR_MAX_STACK 256
#define ORR_EXPR_USE_BITS 12

/* A bit beside the operation: if it fails, its result is undefined and the run goes on. */
#define ORR_OP_FORGIVEN 0x80

/* The kind of a field's name, which is only ever on the stack. Its text ends with a NUL. */
#define ORR_EXPR_KEY ORR_EXPR_ANY

G_STATIC_ASSERT (ORR_EXPR_MAX_SOURCE <= 1 << ORR_EXPR_USE_BITS);

typedef enum
{
  ORR_OP_CONSTANT,  /* pushes that constant */
  ORR_OP_LOAD,      /* pushes the variable in that slot */
  ORR_OP_READ,      /* pushes the input of that use */
  ORR_OP_READ_ITEM, /* likewise one item of it, whose index is in the operand above ORR_EXPR_USE_BITS */
  ORR_OP_READ_AT,   /* an index becomes that model of the row of that use */
  ORR_OP_STORE,     /* pops into the variable of that use */
  ORR_OP_WRITE,     /* pops into the input of that use */
  ORR_OP_REFUSE,    /* pops, and fails because that use cannot be set */
  ORR_OP_JUMP,
  ORR_OP_UNLESS,   /* pops, and jumps unless that holds */
  ORR_OP_IF_FALSE, /* these three jump, or not, and leave the stack as high as it was */
  ORR_OP_IF_TRUE,
  ORR_OP_IF_DEFINED,
  ORR_OP_POP,
  ORR_OP_NONE, /* in place of one that has been dealt with */

  ORR_OP_NOT,
  ORR_OP_NEGATE,
  ORR_OP_FIELD,    /* named by that constant */
  ORR_OP_FIELD_AT, /* likewise; a model and an index become one model of its row */
  ORR_OP_RECORD,   /* of that many names, each with its value */
  ORR_OP_VECTOR,   /* of three numbers */
  ORR_OP_ARRAY,    /* of that many items */
  ORR_OP_CALL,     /* the function in the operand's low byte, with as many arguments as the rest says */
  ORR_OP_FETCH,    /* pushes the part that a value and that many keys lead to */
  ORR_OP_UPDATE, /* those and an item become a changed copy; or go, with the next instruction, if a model took
                    it */
  ORR_OP_PRINT,  /* pops, and adds that to the template's text in that OrrExprFormat */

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
/* Where @index is in @whole, or -1. A negative one counts from the end. */
int orr_op_locate (OrrExprValue whole, OrrExprValue index);

/* Fails with the reason why a binary operation had no result. */
void orr_op_explain (OrrOp op, OrrExprValue left, OrrExprValue right, const OrrExprContext *context);

/* Each of these fails where it has no result. A key is an index, or of ORR_EXPR_KEY. */
OrrExprValue orr_op_get_part (OrrExprValue whole, OrrExprValue key, const OrrExprContext *context);
OrrExprValue orr_op_read_item (const OrrSymbol *input, OrrExprValue index, const OrrExprContext *context);
OrrExprValue orr_op_get_field_item (OrrExprValue model, const char *name, OrrExprValue index,
                                    const OrrExprContext *context);
OrrExprValue orr_op_make_vector (const OrrExprValue *parts, const OrrExprContext *context);
OrrExprValue orr_op_make_array (const OrrExprValue *items, guint n_items, const OrrExprContext *context);
OrrExprValue orr_op_make_record (const OrrExprValue *pairs, guint n_fields, const OrrExprContext *context);
OrrExprValue orr_op_check_size (OrrExprValue value, const OrrExprContext *context);

/* Gives the part that @keys lead to a new value. FALSE if there is no changed @whole to keep, because that
 * part belongs to a model or because it failed. */
gboolean orr_op_update (OrrExprValue *whole, const OrrExprValue *keys, guint n_keys, OrrExprValue item,
                        const OrrExprContext *context);

/* For a message: a value in short, and its type. */
char *orr_expr_dup_quoted (OrrExprValue value);
char *orr_expr_describe (OrrExprValue value);

static inline OrrOp
orr_instruction_get_op (guint32 instruction)
{
  return instruction & (ORR_OP_FORGIVEN - 1);
}

static inline gboolean
orr_expr_has_failed (const OrrExprContext *context)
{
  return context->fault && *context->fault;
}

static inline gboolean
orr_symbol_can_be_set (const OrrSymbol *self)
{
  return self->kind == ORR_SYMBOL_VARIABLE || self->is_settable;
}

static inline OrrExprType
orr_expr_type_get_item (OrrExprType array)
{
  return array.kind == ORR_EXPR_ARRAY
             ? (OrrExprType){ array.element, ORR_EXPR_ANY, array.enumeration, array.body }
             : ORR_EXPR_TYPE (ORR_EXPR_ANY);
}

static inline OrrExprType
orr_expr_type_make_array (OrrExprType item)
{
  return item.kind == ORR_EXPR_ARRAY
             ? (OrrExprType){ ORR_EXPR_ARRAY, item.kind }
             : (OrrExprType){ ORR_EXPR_ARRAY, item.kind, item.enumeration, item.body };
}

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
