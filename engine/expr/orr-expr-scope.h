#pragma once

#include "expr/orr-expr-value.h"

/* The names that expressions may use. The language has no idea what they stand for. */
typedef struct _OrrExprScope OrrExprScope;

typedef enum
{
  ORR_SYMBOL_INPUT,    /* the caller is asked for it when it is needed */
  ORR_SYMBOL_VARIABLE, /* it has a slot, and statements can set it */
  ORR_SYMBOL_CONSTANT,
  ORR_SYMBOL_GROUP,  /* what stands before the dot in "in.card" */
  ORR_SYMBOL_HANDLE, /* it has no value, and is passed by name, as in move(arm, 90) */
} OrrSymbolKind;

typedef struct _OrrSymbol OrrSymbol;

/* The fields are in the order that initialisers give them. */
struct _OrrSymbol /* NOLINT(clang-analyzer-optin.performance.Padding) */
{
  const char *name;
  OrrSymbolKind kind;
  OrrExprType type;
  const char *help;       /* a few translated words, or NULL */
  const OrrSymbol *group; /* or NULL. Within one, case does not count. */
  OrrExprValue value;     /* of a constant */
  guint32 slot;           /* of a variable; otherwise the caller's to use */
  int role;               /* the caller's */
  guint64 owner;          /* likewise */
  gboolean is_open;       /* a group in which any name is an input, with the group's role */
  gboolean is_assumed;    /* such a name */
  gboolean is_settable;   /* an input that the host can write */
  gboolean is_measured;   /* a variable whose every setting the host hears of */
  gboolean is_field;      /* other models can reach it after a dot */
  OrrSymbol *namesake;    /* the next with the same name, which this one hides */
};

/* What makes a scope that of a run: it has other models, random numbers and the host's functions. There may
 * be very many models, so their names are added only when they are asked for. */
typedef struct
{
  /* Adds the further symbols of that @kind that are called @name, or all for NULL, unless it has before. */
  void (*supply) (OrrExprScope *scope, OrrSymbolKind kind, const char *name, gpointer data);
  /* The scope of the models whose type has that @body, which lives as long as this one; or NULL. */
  OrrExprScope *(*open) (guint64 body, gpointer data);
  GDestroyNotify free;
} OrrExprWorld;

OrrExprScope *orr_expr_scope_new (void);
OrrExprScope *orr_expr_scope_ref (OrrExprScope *self);
void orr_expr_scope_unref (OrrExprScope *self);

void orr_expr_scope_set_world (OrrExprScope *self, const OrrExprWorld *world, gpointer data);
gboolean orr_expr_scope_has_world (const OrrExprScope *self);
/* These ask the world, if there is one. */
void orr_expr_scope_supply (OrrExprScope *self, OrrSymbolKind kind, const char *name);
OrrExprScope *orr_expr_scope_open (const OrrExprScope *self, OrrExprType model);
/* What other models know by @name, or NULL. */
const OrrSymbol *orr_expr_scope_find_field (OrrExprScope *self, const char *name);

/* Copies @symbol, its texts and its value. */
OrrSymbol *orr_expr_scope_add (OrrExprScope *self, OrrSymbol symbol);

/* A new type. Its @members, which end with NULL, are copied, and still have to be added as constants. */
OrrExprType orr_expr_scope_add_enum (OrrExprScope *self, const char *name, const char *const *members);

/* These give NULL for a name that was not added. @group may be NULL. */
OrrSymbol *orr_expr_scope_find (const OrrExprScope *self, const OrrSymbol *group, const char *name);
OrrSymbol *orr_expr_scope_find_group (const OrrExprScope *self, const char *name);

/* Of OrrSymbol, in the order of their adding. */
const GPtrArray *orr_expr_scope_list (const OrrExprScope *self);

/* @name as it is typed: in backquotes, unless it is one word and no keyword. */
char *orr_expr_quote_name (const char *name);

/* The same, after its group and a dot. */
char *orr_symbol_spell (const OrrSymbol *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrExprScope, orr_expr_scope_unref)
