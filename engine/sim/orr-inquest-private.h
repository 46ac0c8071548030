#pragma once

#include "sim/orr-inquest.h"
#include "sim/orr-sim-private.h"

/* What an entity's latest deed is kept for. */
typedef enum
{
  ORR_MARK_VALUE, /* with the hash of its name */
  ORR_MARK_STATE,
  ORR_MARK_TIMER,  /* with a transition that starts its own delay again */
  ORR_MARK_INPUT,  /* with the kernel's number of the port */
  ORR_MARK_OUTPUT, /* likewise */
  ORR_MARK_MOTION, /* of any kind */
  ORR_MARK_CHAIN,  /* a move of all its joints */
  ORR_MARK_TOUCH,
  ORR_MARK_BIRTH,
  ORR_MARK_TURN, /* of a cell space, or of a model that is written in C */
} OrrInquestMark;

/* A deed that is under way. */
typedef struct
{
  OrrDeedId id; /* 0 once the last row is past */
  guint32 entity;
  OrrDeed *deed; /* NULL unless it is noted */
} OrrDoing;

struct _OrrInquest
{
  OrrSim *sim;
  const OrrTrace *trace;
  OrrRow first_row, n_rows;
  gboolean has_strayed; /* from the trace */

  OrrDoing doing, meeting[2];
  gboolean is_hearing; /* a transition may yet take the message */
  guint32 n_deeds;
  OrrTime instant;
  OrrDeedId first_of_instant;

  OrrIdMap places;
  GArray *marks;   /* OrrDeedId */
  GArray *letters; /* OrrDeedId, by their numbers */
  GArray *mail;    /* OrrClue, for each message of the kernel's step */
  guint n_posted;  /* of the kernel's, that are in there */
  OrrClue sending; /* the cause of the next output, if that is not the present deed */
  gboolean is_sending_known;

  GPtrArray *deeds;
  GArray *authors; /* OrrClue: each wrote the rows from its own on */
  GStringChunk *texts;
  GHashTable *flows; /* by program */
};

/* The hooks, which a run calls only if it has an inquest. */

/* A message is about to be offered to the transitions of @esm. */
void orr_inquest_hear (OrrInquest *self, const OrrEsm *esm, const OrrMessage *message);
/* Before a transition's actions. For a meeting, the second comes first. */
void orr_inquest_begin (OrrInquest *self, const OrrTurn *turn, const OrrArc *arc);
void orr_inquest_meet (OrrInquest *self, const OrrTurn *turns, const OrrArc *const *arcs);
void orr_inquest_start (OrrInquest *self, const OrrEsm *esm);
/* A cell space or a model in C gives its output, or the latter gets a @bag. */
void orr_inquest_call (OrrInquest *self, const OrrEsm *esm, const OrrMessage *bag);
/* After the row of a step. */
void orr_inquest_end (OrrInquest *self, const OrrEsm *esm, const OrrArc *arc, guint32 step);
void orr_inquest_end_step (OrrInquest *self);

void orr_inquest_keep_letter (OrrInquest *self, guint32 number);
void orr_inquest_take_letter (OrrInquest *self, guint32 number, gboolean is_message);
void orr_inquest_take_link (OrrInquest *self, guint32 cell, const char *cell_port);
/* After an output has left. */
void orr_inquest_send (OrrInquest *self, const OrrEsm *esm, guint32 port);

/* After the row of an input or a contact; and after that has been posted. */
void orr_inquest_note_input (OrrInquest *self, guint32 entity);
void orr_inquest_note_contact (OrrInquest *self, guint32 shape, guint32 other);
void orr_inquest_note_post (OrrInquest *self);

/* orr-inquest-reads.c */

OrrExprValue orr_inquest_run (OrrInquest *self, OrrTurn *turn, const OrrExpr *expr, OrrClueUse use);
/* Notes what an expression of @arc reads, and changes nothing. */
void orr_inquest_try (OrrInquest *self, const OrrTurn *turn, const OrrArc *arc, const OrrExpr *expr,
                      OrrClueUse use);
/* Adds @clue to the present deed, with @value as its text. */
void orr_inquest_add_clue (OrrInquest *self, OrrClue clue, const OrrExprValue *value);

/* orr-inquest-marks.c */

void orr_inquest_mark (OrrInquest *self, guint32 entity, OrrInquestMark mark, guint64 which, OrrDeedId id);
void orr_inquest_mark_value (OrrInquest *self, guint32 entity, const char *name);
/* With all that it moves. */
void orr_inquest_mark_move (OrrInquest *self, guint32 entity, const OrrNode *controller);
/* The deed that made the model, if there has been none since. */
OrrDeedId orr_inquest_recall (const OrrInquest *self, guint32 entity, OrrInquestMark mark, guint64 which);

static inline OrrClue
orr_clue_make (OrrClueKind kind, guint32 entity, OrrDeedId by)
{
  return (OrrClue){ kind, .by = by, .entity = entity, .cell = ORR_NONE };
}

/* Runs an expression of a transition. */
static inline OrrExprValue
orr_turn_run (OrrTurn *self, const OrrExpr *expr, OrrClueUse use)
{
  return G_UNLIKELY (self->sim->inquest) ? orr_inquest_run (self->sim->inquest, self, expr, use)
                                         : orr_expr_run (expr, &self->context);
}
