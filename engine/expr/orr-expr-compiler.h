#pragma once

#include "expr/orr-expr-code.h"
#include "expr/orr-expr-lexer.h"

/* The compiler checks types and writes code as it parses, in one pass. It goes on after a wrong name or type,
 * so that every use of a name is still found. */
typedef struct
{
  OrrExpr *expr;
  const char *source;
  OrrToken token;       /* the next */
  const char *last_end; /* of the one before */
  int height;           /* of the stack, where the code has got to */
  guint depth;
  guint n_faults;
  const char *halted_at; /* where the syntax went wrong, after which every token is the end; or NULL */
} OrrCompiler;

/* Code that leaves one value on the stack. */
typedef struct
{
  OrrExprType type;
  OrrSpan text;
} OrrOperand;

/* What follows a dot. */
typedef struct
{
  OrrExprType type;
  const OrrSymbol *symbol; /* if it is a field of a model that is known */
  guint key;               /* the constant that names it */
} OrrFieldAccess;

void orr_compiler_advance (OrrCompiler *self);

/* Moves past @sign, if that comes next. */
gboolean orr_compiler_accept (OrrCompiler *self, const char *sign);
void orr_compiler_expect (OrrCompiler *self, const char *sign);

void orr_compiler_complain (OrrCompiler *self, OrrSpan text, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Gives up at the next token. @message is used unless the token has a fault of its own. */
void orr_compiler_halt (OrrCompiler *self, const char *message);

/* Counts a level of nesting. FALSE, having halted, if that is one too many. */
gboolean orr_compiler_descend (OrrCompiler *self);
void orr_compiler_require (OrrCompiler *self, OrrOperand operand, OrrExprType type);

/* @growth is what the instruction does to the height of the stack. Returns its place. */
guint orr_compiler_emit (OrrCompiler *self, OrrOp op, guint operand, int growth);

/* Makes the jump at that place lead to the next instruction. */
void orr_compiler_land (OrrCompiler *self, guint jump);
guint orr_compiler_add_constant (OrrCompiler *self, OrrExprValue value);
void orr_compiler_push (OrrCompiler *self, OrrExprValue value);

guint orr_compiler_add_key (OrrCompiler *self, const char *name);

/* Lets the code from @start on fail without ending the run. */
void orr_compiler_forgive (OrrCompiler *self, guint start);

/* A type that both fit. */
OrrExprType orr_compiler_unite (OrrCompiler *self, OrrExprType type, OrrOperand next);

/* Checks a binary operation, which was spelt @sign. The second also writes it. */
OrrExprType orr_compiler_check (OrrCompiler *self, OrrOp op, OrrSpan sign, OrrOperand left, OrrOperand right);
OrrOperand orr_compiler_operate (OrrCompiler *self, OrrOp op, OrrSpan sign, OrrOperand left,
                                 OrrOperand right);

/* A name that several things have goes to the one whose type is @hint. */
OrrOperand orr_compiler_parse (OrrCompiler *self, OrrExprType hint);

void orr_compiler_parse_statements (OrrCompiler *self);
OrrExprType orr_compiler_parse_call (OrrCompiler *self, OrrExprType hint);

/* Writes the reading of @symbol, which has just been resolved; for a row, of the model whose index follows.
 */
OrrExprType orr_compiler_load (OrrCompiler *self, const OrrSymbol *symbol, OrrSpan text);

/* Any fields and items after @operand, whose code begins at @start. */
OrrOperand orr_compiler_parse_parts (OrrCompiler *self, OrrOperand operand, guint start);

/* Reads "[index]", writes the code of the index alone, and gives the type of the item. */
OrrExprType orr_compiler_parse_index (OrrCompiler *self, OrrOperand whole);

/* After a dot. It writes no code. */
OrrFieldAccess orr_compiler_parse_field (OrrCompiler *self, OrrExprType whole);
gboolean orr_compiler_may_be_model (const OrrCompiler *self, OrrExprType type);

/* Reads a name, or a group, a dot and a name, and makes that the last use. NULL if it stands for nothing. */
const OrrSymbol *orr_compiler_resolve (OrrCompiler *self, OrrExprType hint);

const OrrSymbol *orr_compiler_resolve_handle (OrrCompiler *self, gboolean is_definition);

/* The member of @hint that the next token, a string, stands for, as in parent.state == "idle"; or NULL. */
const OrrSymbol *orr_compiler_find_quoted (OrrCompiler *self, const char *name, OrrExprType hint);

/* Notes a name that belongs to another model, or one that a record is given when it is not @is_read. */
void orr_compiler_mention (OrrCompiler *self, OrrToken name, const OrrSymbol *symbol, gboolean is_read);

/* Of "x", "y" or "z", 0 to 2; otherwise -1. */
int orr_token_get_axis (OrrToken token);

/* Complains of a name, and suggests one like it. */
void orr_compiler_miss (OrrCompiler *self, OrrToken name, const OrrSymbol *group, gboolean is_function);
void orr_compiler_miss_field (OrrCompiler *self, OrrToken name, OrrExprScope *model);
