#pragma once

#include "scene/orr-stage.h"

/* A sequence diagram of the few events around one row of a log or a run. It is made anew for each picture, at
 * a cost that does not grow with the trace. */

/* Lifelines that are no model of the trace. */
#define ORR_LIFELINE_OUTSIDE (ORR_NONE - 1)
#define ORR_LIFELINE_OTHERS (ORR_NONE - 2) /* all those that there is no room for */

typedef struct
{
  guint32 model;
  char *name;
} OrrLifeline;

/* One line of the diagram: a message, a meeting, a contact or a change of state, with the changes that came
 * of it. */
typedef struct
{
  OrrRow row, end; /* its rows */
  OrrTime time;
  char *label; /* "port: value"; NULL for a change of state alone */
  gboolean is_meeting, is_contact;
  guint32 sender;    /* a lifeline, as are the next */
  GArray *receivers; /* guint32 */
} OrrSequenceLine;

/* A model came into a state. */
typedef struct
{
  guint line;
  guint32 lifeline;
  OrrRow row;
  const char *name; /* borrowed from the stage or its trace */
  OrrColor color;   /* or 0 */
} OrrSequenceMark;

typedef struct
{
  GArray *lifelines, *lines, *marks;
  guint n_before;  /* of the lines, those that start before the row that was asked for */
  gboolean is_cut; /* more lines may lie beyond the rows that were searched */
  OrrRow next;     /* for a page, the row at which the next one starts; or ORR_NONE */
} OrrSequence;

typedef struct
{
  OrrRow row;
  guint n_lines,
      n_after; /* how many are wanted, and how many of those from @row on if there are enough before it */
  guint max_lifelines; /* at least 3 */
  guint32 focus;       /* only what concerns this model and those in it; or ORR_NONE */
  OrrRow end; /* unless 0, it is a page: the lines from @row on and before this, and only their lifelines */
} OrrSequenceQuery;

OrrSequence *orr_sequence_new (const OrrStage *stage, const OrrSequenceQuery *query);
void orr_sequence_free (OrrSequence *self);

static inline OrrSequenceLine *
orr_sequence_get_line (const OrrSequence *self, guint index)
{
  return &g_array_index (self->lines, OrrSequenceLine, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrSequence, orr_sequence_free)
