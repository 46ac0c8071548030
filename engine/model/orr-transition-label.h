#pragma once

#include "base/orr-span.h"
#include "model/orr-document.h"

/* A transition on one line, as a diagram shows it and a person types it: "after 2s [n < 3] / n += 1", "in?x",
 * "fork[i]!self". See docs/machines.md. */

typedef enum
{
  ORR_CLAUSE_AFTER,
  ORR_CLAUSE_INDEX,
  ORR_CLAUSE_VALUE,
  ORR_CLAUSE_INTO,
  ORR_CLAUSE_GUARD,
  ORR_CLAUSE_ACTION,
  ORR_N_CLAUSES
} OrrClause;

/* The property of a transition that holds each. */
extern const char *const orr_clause_properties[ORR_N_CLAUSES];

/* A label, taken apart. It points into the text. */
typedef struct
{
  char sign;        /* '!', '?', or 0 without an event */
  OrrSpan name;     /* of the port or the channel, as it is typed; "*" for any input */
  gboolean is_port; /* it was written as in.NAME */
  OrrCause contact; /* for contact.begins and the like; otherwise ORR_CAUSE_TIME */
  OrrSpan clauses[ORR_N_CLAUSES];
} OrrTransitionLabel;

/* What fits nowhere else becomes the guard, so nothing that was typed is lost. */
OrrTransitionLabel orr_transition_label_parse (const char *text);

/* It is "" for a transition that is taken at once and does nothing. */
char *orr_transition_label_format (const OrrDocument *document, const OrrNode *transition);

/* The statements (OrrSpan) of @action, without going into braces. */
GArray *orr_statements_split (OrrSpan action);

/* @label in lines of about @width characters, parted between its clauses and its statements. */
char *orr_transition_label_wrap (const char *label, guint width);
