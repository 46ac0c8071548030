#pragma once

#include "project/orr-why.h"
#include "sim/orr-inquest.h"
#include "trace/orr-cell-dossier.h"

struct _OrrWhy
{
  OrrProject *project;
  const OrrTrace *trace;
  OrrJob *job; /* of the lead that is being followed */
  OrrRow reach;
  gboolean can_rerun;  /* until that has failed */
  GPtrArray *inquests; /* the latest last */
  OrrCellDossier *dossier;
  guint32 dossier_model;
};

/* Each function that gives a step may give NULL once the job is cancelled. */

/* orr-why-steps.c */

/* "line[2]/server" or "life(3,4)", after @end rows. */
char *orr_why_dup_path (const OrrTrace *trace, guint32 model, guint32 cell, OrrRow end);
/* The value in @row, in short. NULL if it has none. */
char *orr_why_dup_value (const OrrTrace *trace, OrrRow row);
/* "“gen” sent 3 on “out”" */
char *orr_why_describe_row (const OrrTrace *trace, OrrRow row);

/* Without a text, which is then set. */
OrrWhyStep *orr_why_step_new (const OrrTrace *trace, const char *kind, guint32 model, guint32 cell,
                              OrrRow end);
OrrWhyStep *orr_why_step_new_for_row (const OrrTrace *trace, const char *kind, OrrRow row);
/* Takes @text. */
void orr_why_step_add (OrrWhyStep *self, gboolean is_main, const char *kind, OrrLead lead, char *text);

/* orr-why.c */

OrrWhyStep *orr_why_tell_start (OrrWhy *self, guint32 model, guint32 cell);

/* Whether a search wants the rows of a channel. */
typedef gboolean (*OrrWhyFilter) (const OrrWhy *self, guint32 channel, const OrrLead *about);
/* The last such row from @first on and before about->end; of about->cell, if it is a cell's. Or ORR_NONE. */
OrrRow orr_why_look_back (const OrrWhy *self, OrrWhyFilter filter, const OrrLead *about, OrrRow first);

/* orr-why-deeds.c: exact, for a run. These give NULL too if it cannot be run again. */

OrrWhyStep *orr_why_tell_deed (OrrWhy *self, const OrrLead *lead);
/* Of a state, a value or a row. */
OrrWhyStep *orr_why_tell_author (OrrWhy *self, const OrrLead *lead);

/* orr-why-rows.c: inferred from the rows alone. */

OrrWhyStep *orr_why_infer (OrrWhy *self, OrrRow row);
/* Messages that come to about->model; on the port about->name, unless that is NULL. */
gboolean orr_why_is_arrival (const OrrWhy *self, guint32 channel, const OrrLead *about);

/* orr-why-cells.c */

OrrWhyStep *orr_why_tell_cell (OrrWhy *self, const OrrLead *lead);

static inline OrrLead
orr_lead_for_row (OrrRow row)
{
  return (OrrLead){ ORR_LEAD_ROW, ORR_NONE, ORR_NONE, row + 1 };
}

static inline const OrrChannel *
orr_why_get_channel (const OrrWhy *self, OrrRow row)
{
  return orr_trace_get_channel (self->trace, orr_trace_get_row_channel (self->trace, row));
}
