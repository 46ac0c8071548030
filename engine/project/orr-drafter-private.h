#pragma once

#include "project/orr-drafter.h"
#include "trace/orr-stylus.h"

/* One topic, in one trace. */
typedef struct
{
  char *key; /* lines with the same one read the same */
  OrrStylus *stylus;
  OrrTrace *trace;
  GArray *channels; /* guint32; NULL if it is written from visual states */
  OrrTime end;

  /* Of visual states: how many of their happenings it has, and as of which edit. */
  guint n_written;
  guint64 revision;

  char *name, *unit;
  guint topic;
  gboolean is_other, is_of_cells;
  gboolean is_unweighted; /* each knot is one observation */
  guint n_skipped;        /* knots that are none */
} OrrDrafterLine;

struct _OrrDrafter
{
  OrrCharted kind;
  char *title, *other_name;
  const char *remark;
  OrrTime from, until;
  gboolean has_warm_up;
  GPtrArray *lines; /* OrrDrafterLine */
};

/* @name, with that of the other run if @line is of it. */
char *orr_drafter_name_series (const OrrDrafter *self, const OrrDrafterLine *line, const char *name);

/* Turn the waveforms of @plot into points. @lines has the line of each series. */
void orr_drafter_make_histogram (const OrrDrafter *self, OrrPlot *plot, const GPtrArray *lines);
void orr_drafter_make_breakdown (const OrrDrafter *self, OrrPlot *plot, const GPtrArray *lines);

/* Writes some more of the states or the variable that a log's rules give to @actor. FALSE if there is more.
 */
gboolean orr_drafter_line_follow_rules (OrrDrafterLine *self, const OrrActor *actor, const OrrTopic *topic,
                                        OrrRow n_known);
