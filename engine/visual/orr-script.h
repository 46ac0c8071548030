#pragma once

#include "model/orr-expressions.h"
#include "visual/orr-commons.h"
#include "visual/orr-memory.h"
#include "visual/orr-roster.h"

/* The expressions of one model, compiled, and what they remember. Nothing of the document is kept. */

/* When and where an expression is run. */
typedef struct
{
  OrrRow after; /* this many rows have happened */
  guint32 cell;
  OrrRow event;    /* the row that "value" and "port" are of; ORR_NONE for a cell's initial value */
  OrrTime time;    /* or -1 for that of the event */
  gboolean is_now; /* the rows have been gone through just this far, so there is no need to look back */
  OrrCode code;    /* of the event's value, if it is now */
} OrrOccasion;

/* What is noted as the rows go by, if some expression needs it. */
typedef enum
{
  ORR_NOTE_STATE,
  ORR_NOTE_ENTERED, /* the row that led into that state from another */
  ORR_NOTE_TAKEN,   /* the row that last set off a rule */
  ORR_NOTE_LATEST,  /* the row that was last on any port */
  ORR_N_NOTES
} OrrNote;

/* A port whose latest value is kept, as a code. */
typedef struct
{
  const char *port;
  OrrDirection direction;
  guint32 slot;
} OrrWatchedPort;

typedef struct
{
  guint32 model;
  OrrCommons *commons;
  const OrrPopulation *population; /* that has its parameters, or NULL */
  guint32 entity;
  gboolean is_driven;   /* a run sets its state and its variables */
  const GArray *states; /* OrrId, borrowed from its machine */
  char *name;
  gboolean uses_name;
  OrrExprScope *scope;
  GPtrArray *compiled;
  guint n_variables;
  GPtrArray *initials; /* for each variable, an OrrExpr or NULL */
  GArray *joints;      /* double: where each starts; NULL without any */
  GArray *watches;
  guint32 notes[ORR_N_NOTES]; /* their slots, or ORR_NONE */
  GByteArray *is_recalled;    /* for each slot */
  GHashTable *aliases;        /* by channel, the port that a coupling brings its messages to; or NULL */
  OrrMemory memory;
  OrrArena scratch;
  OrrExprValue *variables; /* room for them while statements run */
} OrrScript;

OrrScript *orr_script_new (const OrrMember *member, OrrCommons *commons, gboolean is_driven);
void orr_script_free (OrrScript *self);

/* For another @member with the same body. It borrows all that @mould has compiled, and must be started. */
OrrScript *orr_script_new_twin (const OrrScript *mould, const OrrMember *member);
void orr_script_free_twin (OrrScript *self);

/* Compiles @text as a property of @node, or gives NULL if it has no expressions. The script owns the result.
 */
const OrrExpr *orr_script_compile (OrrScript *self, const OrrNode *node, const OrrProperty *property,
                                   const char *text);

/* After all is compiled: gives each cell's variables their first values. */
void orr_script_start (OrrScript *self, guint32 n_cells, const GArray *states);

/* Puts all that it remembers back as it was before any row. */
void orr_script_restart (OrrScript *self, const OrrOccasion *occasion);

/* Says that the messages of @channel reach the model on @port. */
void orr_script_alias (OrrScript *self, guint32 channel, const char *port);

/* The results of these two may point into @arena. */
OrrExprValue orr_script_read_variable (const OrrScript *self, guint index, const OrrOccasion *occasion,
                                       OrrArena *arena);
OrrExprValue orr_script_evaluate (const OrrScript *self, const OrrExpr *expr, const OrrOccasion *occasion,
                                  OrrArena *arena);

/* These two are for the present occasion. */
gboolean orr_script_test (OrrScript *self, const OrrExpr *condition, const OrrOccasion *occasion);
void orr_script_act (OrrScript *self, const OrrExpr *statements, const OrrOccasion *occasion);

/* Whether @expr depends on nothing but one value: that of the event, when @slot is ORR_NONE, or of a watch.
 */
gboolean orr_script_find_key (const OrrExpr *expr, guint32 *slot);

/* A number that was set in @slot, which may be ORR_NONE; or ORR_NONE. */
guint32 orr_script_get (const OrrScript *self, const OrrOccasion *occasion, guint32 slot);

static inline void
orr_script_set (OrrScript *self, const OrrOccasion *occasion, guint32 slot, guint32 number)
{
  if (slot != ORR_NONE && self->is_recalled->data[slot])
    orr_memory_record (&self->memory, occasion->after, occasion->cell, slot, orr_expr_integer (number));
  else if (slot != ORR_NONE)
    orr_memory_get_now (&self->memory, occasion->cell)[slot] = orr_expr_integer (number);
}

static inline const OrrSymbol *
orr_script_get_variable (const OrrScript *self, guint index)
{
  return orr_expr_scope_list (self->scope)->pdata[index];
}
