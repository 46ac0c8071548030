#pragma once

#include "diagram/orr-plot.h"
#include "project/orr-topics.h"

/* Makes the plot of one chart, again and again, and reads only what is new each time. Planning looks at the
 * project and is quick; drawing needs nothing but the drafter, and may be done on another thread. The two
 * take turns. */
typedef struct _OrrDrafter OrrDrafter;

/* What a chart is to show. All of it is borrowed. */
typedef struct
{
  OrrCharted kind;
  const char *title;    /* empty for one that says what it shows */
  const GArray *topics; /* OrrTopic */
  OrrTime from, until;  /* of a histogram or a breakdown, which also leave out the warm-up */

  const OrrReplay *other; /* another run or log to show beside it, or NULL */
  const char *other_name;
} OrrChartBrief;

/* A new array of the topics of @chart. */
GArray *orr_chart_list_topics (const OrrDocument *document, const OrrNode *chart);
/* Of the whole run. */
OrrChartBrief orr_chart_make_brief (const OrrNode *chart, const GArray *topics);
char *orr_chart_brief_dup_title (const OrrChartBrief *self, const OrrStage *stage);

OrrDrafter *orr_drafter_new (void);
void orr_drafter_free (OrrDrafter *self);

/* FALSE if there is more to take from the visual states that are known, so that it is worth planning again.
 */
gboolean orr_drafter_plan (OrrDrafter *self, OrrProject *project, const OrrChartBrief *brief);

/* NULL if it is cancelled. */
OrrPlot *orr_drafter_draw (OrrDrafter *self, const OrrJob *job);

/* Both at once, with all that there is. */
OrrPlot *orr_chart_brief_draw (const OrrChartBrief *self, OrrProject *project, const OrrJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDrafter, orr_drafter_free)
