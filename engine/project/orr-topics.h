#pragma once

#include "model/orr-chart-types.h"
#include "project/orr-project.h"

/* One thing that can be charted. Its texts are interned, and empty where they say nothing. */
typedef struct
{
  OrrId model;
  OrrId copy; /* the key of the entity, or 0 for the first */
  OrrShows shows;
  const char *name, *cell;

  /* These are as in a series of the document. */
  const char *label, *unit;
  guint element;
  OrrPortChart port_as;
} OrrTopic;

/* That one drop adds to a chart. */
#define ORR_MAX_ADDED_TOPICS 12

gboolean orr_node_is_chart (const OrrNode *node);

/* @name may be NULL, and @cell ORR_NONE. */
OrrTopic orr_topic_make (const OrrStage *stage, guint32 actor, OrrShows shows, const char *name,
                         guint32 cell);
OrrTopic orr_topic_from_series (const OrrDocument *document, const OrrNode *series);

/* ORR_NONE if its model is gone. */
guint32 orr_topic_find_actor (const OrrTopic *self, const OrrStage *stage);
/* The variable, joint or port, or NULL. */
const OrrNode *orr_topic_find_part (const OrrTopic *self, const OrrDocument *document);
/* Such as "line[2]/queue.length". */
char *orr_topic_dup_name (const OrrTopic *self, const OrrStage *stage);
const char *orr_topic_get_unit (const OrrTopic *self, const OrrDocument *document);
/* Whether each setting of its variable is one observation. */
gboolean orr_topic_is_sampled (const OrrTopic *self, const OrrDocument *document);
OrrCharted orr_topic_choose_kind (const OrrTopic *self, const OrrDocument *document);

/* Each of these gives a new array of OrrTopic. */

/* All that @actor has, the most telling first. */
GArray *orr_topics_list (OrrProject *project, guint32 actor);

/* What is meant by charting @node, which is @actor or a part of it, on a chart of @kind; with -1, on a new
 * one. A model that has nothing of its own gives the states of those in it. */
GArray *orr_topics_choose (OrrProject *project, guint32 actor, const OrrNode *node, guint32 cell, int kind);

/* Those whose names hold each of the @words, from the actor @near on. */
GArray *orr_topics_search (OrrProject *project, const char *words, guint32 near, guint max_count);

/* By their names, or by those of models, with semicolons between them. NULL if one is unknown. */
GArray *orr_topics_parse (OrrProject *project, const char *names, int kind, GError **error);

/* One step of undo, which adds @topics to @chart, or for NULL to a new one. It returns that, or NULL if it
 * showed them all already. */
const OrrNode *orr_topics_add_to_chart (const GArray *topics, OrrDocument *document, const OrrNode *chart);
