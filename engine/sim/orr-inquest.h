#pragma once

#include "sim/orr-sim.h"

/* What set off each step of a run, and what the step read. A trace has none of that, so an inquest runs the
 * document again up to some row and takes notes. It keeps those of the last rows only, and so its memory does
 * not grow with the run. */
typedef struct _OrrInquest OrrInquest;

/* Names a deed, alike in every inquest of one run. A later deed has a greater id. 0 is the start of the run.
 */
typedef guint64 OrrDeedId;

typedef enum
{
  ORR_DEED_STEP,
  ORR_DEED_DELIVERY, /* of a message that no transition took */
  ORR_DEED_INPUT,    /* from outside */
  ORR_DEED_CONTACT,
} OrrDeedKind;

typedef enum
{
  ORR_CLUE_DELAY,   /* by the deed that began it */
  ORR_CLUE_ENTRY,   /* there was nothing to wait for since that deed */
  ORR_CLUE_MESSAGE, /* by the deed that sent it */
  ORR_CLUE_CONTACT,
  ORR_CLUE_PARTNER,
  ORR_CLUE_HAND,
  ORR_CLUE_BIRTH,
  ORR_CLUE_VALUE,  /* by the deed that last set it */
  ORR_CLUE_MOTION, /* by the deed that set it going */
  ORR_CLUE_CLOCK,
  ORR_CLUE_CELLS,
} OrrClueKind;

/* Which expression read a value. */
typedef enum
{
  ORR_USE_NONE,
  ORR_USE_GUARD,
  ORR_USE_RIVAL, /* the guard of a transition that was tried first */
  ORR_USE_ACTION,
  ORR_USE_DELAY, /* one that the step began */
} OrrClueUse;

/* One cause of a deed. Its texts belong to the inquest. */
typedef struct
{
  OrrClueKind kind;
  OrrClueUse use;
  OrrDeedId by;
  guint32 entity;        /* that has the value, or sent the message */
  const char *name;      /* of the value, or of the port that the message left by */
  const char *value;     /* or NULL */
  const char *port;      /* that a message came to */
  OrrRow row;            /* of a message; for cells, how many rows there were */
  guint32 cell;          /* that was read or that sent; or ORR_NONE */
  const char *cell_port; /* NULL unless cells are the cause */
  OrrTime due;           /* the end of a delay */
} OrrClue;

typedef struct
{
  OrrDeedId id;
  OrrDeedKind kind;
  guint32 entity;
  OrrTime time;
  OrrRow end;       /* one past its last row */
  guint32 step;     /* among the trace's, or ORR_NONE */
  const char *from; /* the state before, or NULL */
  GArray *clues;    /* OrrClue */
  guint32 trigger;  /* the clue that made it ready, or ORR_NONE */
  gboolean waited;  /* for its partner, who is then what set it off */
} OrrDeed;

/* Takes @sim, which is new and counts its rows. It is run until it has the first @n_rows of @trace, and the
 * last @n_kept of those are noted. NULL if it is cancelled, or if the run turns out to be another. */
OrrInquest *orr_inquest_hold (OrrSim *sim, const OrrTrace *trace, OrrRow n_rows, OrrRow n_kept, OrrJob *job);
void orr_inquest_free (OrrInquest *self);

OrrRow orr_inquest_count_rows (const OrrInquest *self);

/* After those rows: the deed that brought @entity into its state, or that last set its variable, joint,
 * "position" or "rotation". For what moves, it is the deed that set it going. */
OrrClue orr_inquest_ask_state (OrrInquest *self, guint32 entity);
OrrClue orr_inquest_ask_value (OrrInquest *self, guint32 entity, const char *name);

/* Likewise, the last that bears on where it is in the world. */
OrrDeedId orr_inquest_recall_motion (OrrInquest *self, guint32 entity);

/* NULL unless it was noted. */
const OrrDeed *orr_inquest_find_deed (const OrrInquest *self, OrrDeedId id);
/* Likewise, what wrote @row. */
const OrrClue *orr_inquest_find_author (const OrrInquest *self, OrrRow row);

/* How many rows there were when it began. */
static inline OrrRow
orr_deed_id_get_row (OrrDeedId id)
{
  return (OrrRow) (id & G_MAXUINT32);
}

static inline const OrrClue *
orr_deed_get_clue (const OrrDeed *self, guint index)
{
  return &g_array_index (self->clues, OrrClue, index);
}
