#pragma once

#include "cells/orr-rulebook.h"

/* What the rules make of one cell at one moment. It goes through the code that a run does, so given what the
 * run had, it gives what the run gave, random numbers included. */

/* A space takes a turn at each orr_lattice_settle() and orr_lattice_receive(). */
typedef struct
{
  guint64 seed, stream;
  OrrTime time;
  guint32 number; /* how many turns the space has had before at this time */
} OrrCellTurn;

typedef struct
{
  OrrCellTurn turn;
  guint32 cell;
  guint32 link; /* the input that it has just had, or ORR_NONE */
  /* Fill in @value, which starts as "?". The first is not asked about cells beyond the border. The second
   * gives the latest input on a link, and may be NULL. */
  void (*read) (gpointer data, guint32 cell, guint slot, OrrCellValue *value);
  void (*read_input) (gpointer data, guint32 link, OrrCellValue *value);
  gpointer data;
} OrrFiringQuestion;

typedef enum
{
  ORR_TRUTH_FALSE,
  ORR_TRUTH_TRUE,
  ORR_TRUTH_UNDEFINED
} OrrTruth;

typedef struct
{
  OrrRulePlace place; /* in the rules; for one that a macro holds, where that is pasted in */
  guint number;       /* among those rules, from 1 */
  char *text;         /* on one line, without "rule :" */
  OrrTruth truth;     /* of its condition */
} OrrRuleTrial;

typedef struct
{
  guint slot;
  OrrCellValue value;
} OrrCellResult;

typedef struct
{
  GArray *trials;     /* OrrRuleTrial: the rules in the order of trying, up to the first that holds */
  gboolean has_fired; /* the last of them holds; or there are none, and an input is the result */
  char *flaw;         /* why the last of the trials could not fire, or NULL */
  OrrTime delay;      /* negative if it is no time */
  GArray *results;    /* OrrCellResult, for the ports and variables that it sets */
  guint width;
  double *seen; /* private; see orr_firing_get_seen() */
  guint n_slots, n_neighbors;
} OrrFiring;

OrrFiring *orr_firing_new (const OrrRulebook *book, const OrrFiringQuestion *question);
void orr_firing_free (OrrFiring *self);

/* What it saw in @slot of the plan's @neighbor, or of the cell itself for ORR_NONE. Only its own variables
 * can be seen. */
const double *orr_firing_get_seen (const OrrFiring *self, guint32 neighbor, guint slot);

/* "(-1,0) = 1, (0,0) = ?, $fuel = 3" */
char *orr_firing_describe_seen (const OrrFiring *self, const OrrCellPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFiring, orr_firing_free)
