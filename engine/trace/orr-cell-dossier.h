#pragma once

#include "cells/orr-firing.h"
#include "model/orr-document.h"
#include "trace/orr-trace.h"

/* Which rule fired for a cell, and what it saw. Nothing of that is recorded. A dossier gathers the rows of a
 * trace that bear on one cell, and tries the rules again on those. That is exact for a run of the same
 * document. For a log it is inferred: the log has rounded values, and neither variables nor random draws.
 *
 * Cells have the trace's numbers here. */
typedef struct _OrrCellDossier OrrCellDossier;

/* One value that the rules had before them. */
typedef struct
{
  guint32 neighbor; /* of the plan, or ORR_NONE for a variable */
  guint slot;
  guint32 cell; /* ORR_NONE beyond the border */
  OrrRow row;   /* that set it; ORR_NONE if none did */
} OrrCellSight;

typedef enum
{
  ORR_ACCOUNT_INITIAL, /* the value is the one that it started with; or it has not tried its rules yet */
  ORR_ACCOUNT_TRIAL,
  ORR_ACCOUNT_UNKNOWN, /* the rules do not give what the trace has */
} OrrAccountKind;

/* It borrows from its dossier. */
typedef struct
{
  OrrAccountKind kind;
  gboolean is_inferred;
  const OrrCellPlan *plan;
  OrrRow row;   /* that is accounted for, or ORR_NONE */
  OrrTime time; /* of that */

  /* The rest is of a trial. */
  OrrFiring *firing;
  OrrPlayhead moment; /* just after it */
  guint32 link;       /* the input that set it off, or ORR_NONE */
  OrrRow input_row;
  GArray *sights; /* OrrCellSight: each port of each neighbour, and then each variable */
} OrrCellAccount;

/* For the cell space @space, which is @model of @trace. NULL if it has no rules, faulty ones, or other
 * dimensions than the trace has. */
OrrCellDossier *orr_cell_dossier_new (const OrrDocument *document, const OrrNode *space,
                                      const OrrTrace *trace, guint32 model, GError **error);
void orr_cell_dossier_free (OrrCellDossier *self);

const OrrCellPlan *orr_cell_dossier_get_plan (const OrrCellDossier *self);

/* Turns to @cell, and forgets any other. FALSE if the rules' space has no such cell. */
gboolean orr_cell_dossier_open (OrrCellDossier *self, guint32 cell);

/* Goes on with a later snapshot of the same run. FALSE, changing nothing, for any other @trace but its own.
 */
gboolean orr_cell_dossier_follow (OrrCellDossier *self, const OrrTrace *trace);

/* Reads up to @n_rows more. FALSE once all are read, which the questions below need. */
gboolean orr_cell_dossier_advance (OrrCellDossier *self, OrrRow n_rows);

/* The slot whose rows are on @port of the trace, or ORR_NONE. */
guint32 orr_cell_dossier_find_slot (const OrrCellDossier *self, const char *port);

/* Each of these is about the moment after the first @n_rows rows. */

/* The latest row that set @slot of the cell, or ORR_NONE. */
OrrRow orr_cell_dossier_find_row (const OrrCellDossier *self, guint slot, OrrRow n_rows);
/* How often the cell has tried its rules. */
guint orr_cell_dossier_count_trials (const OrrCellDossier *self, OrrRow n_rows);

/* The firing that gave @slot the value that it has. */
OrrCellAccount *orr_cell_dossier_explain (OrrCellDossier *self, guint slot, OrrRow n_rows);
/* The latest trial of the rules, whatever came of it. */
OrrCellAccount *orr_cell_dossier_recall (OrrCellDossier *self, OrrRow n_rows);

void orr_cell_account_free (OrrCellAccount *self);

/* The rule that fired, or NULL. */
const OrrRuleTrial *orr_cell_account_get_rule (const OrrCellAccount *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCellDossier, orr_cell_dossier_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCellAccount, orr_cell_account_free)
