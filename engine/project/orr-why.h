#pragma once

#include "project/orr-project.h"

/* The chain of events and rules that led to a state, a value or a cell. It branches and may be millions of
 * steps long, so it is found one step at a time: each step has causes, and each of those leads to another. */
typedef struct _OrrWhy OrrWhy;

typedef enum
{
  ORR_LEAD_NONE,
  ORR_LEAD_START,
  ORR_LEAD_STATE, /* with the @id of a state or a transition, or 0 for the present state */
  ORR_LEAD_VALUE,
  ORR_LEAD_INPUT,
  ORR_LEAD_OUTPUT,
  ORR_LEAD_CELL, /* or with ORR_NONE for a cell, the last to change */
  ORR_LEAD_ROW,
  ORR_LEAD_RULE, /* of appearance, by its @id */
  ORR_LEAD_DEED,
  ORR_LEAD_PARTNER, /* a deed that was reached from the other side of its meeting */
} OrrLeadKind;

/* Where to look for a step. It owns nothing, and equal leads give the same step. */
typedef struct
{
  OrrLeadKind kind;
  guint32 model, cell;
  OrrRow end; /* what is asked about is true after this many rows */
  guint64 id;
  const char *name; /* interned */
} OrrLead;

typedef struct
{
  const char *kind; /* a word for scripts, such as "delay" */
  char *text;
  OrrLead lead;
} OrrWhyCause;

typedef struct
{
  const char *kind; /* likewise, such as "transition" */
  char *text;
  char *path;           /* of its model or cell */
  OrrPlayhead playhead; /* just after it */
  guint32 model, cell;  /* of the trace; either may be ORR_NONE */
  OrrId node;           /* the transition or the rule, or 0 */
  gboolean is_inferred;
  GArray *causes;    /* OrrWhyCause */
  gboolean has_main; /* the first of those set it off */
} OrrWhyStep;

/* What is asked about, at the playhead. */
typedef struct
{
  guint32 actor, cell;
  const char *name; /* a variable, a joint, "position", a port, "in.PORT" or "out.PORT"; NULL for the state */
  OrrId part;       /* a state, a transition or a rule whose last time is meant; or 0 */
} OrrWhyQuestion;

/* Makes it a question about @part of its model, if that is something that can be asked about. */
void orr_why_question_narrow (OrrWhyQuestion *self, const OrrNode *part);

/* The head of a chain, which states the fact. These two are quick. */
OrrWhyStep *orr_why_ask (OrrProject *project, const OrrWhyQuestion *question, GError **error);
OrrWhyStep *orr_why_ask_row (OrrProject *project, OrrRow row);

/* It has a copy of @project, and belongs to one thread at a time. */
OrrWhy *orr_why_new (const OrrProject *project);
void orr_why_free (OrrWhy *self);

/* How many rows of a run are kept in memory with their causes; to look beyond those, it is run again. */
void orr_why_set_reach (OrrWhy *self, OrrRow n_rows);

/* This can take as long as the run did. NULL if it is cancelled. */
OrrWhyStep *orr_why_follow (OrrWhy *self, const OrrLead *lead, OrrJob *job, GError **error);

void orr_why_step_free (OrrWhyStep *self);

static inline const OrrWhyCause *
orr_why_step_get_cause (const OrrWhyStep *self, guint index)
{
  return &g_array_index (self->causes, OrrWhyCause, index);
}

/* Where the main line goes on, or NULL at its end. */
static inline const OrrLead *
orr_why_step_get_next (const OrrWhyStep *self)
{
  return self->has_main && orr_why_step_get_cause (self, 0)->lead.kind != ORR_LEAD_NONE
             ? &orr_why_step_get_cause (self, 0)->lead
             : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrWhy, orr_why_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrWhyStep, orr_why_step_free)
