#pragma once

#include "world/orr-store.h"

/* A reading counts from its own time, if it reached the database within this much of it. */
#define ORR_READING_SLACK (500 * ORR_MILLISECOND)

/* A stretch of a world's history, as it is fetched. */
typedef struct
{
  OrrTime beginning;    /* of all the history that there is */
  OrrTime from, until;  /* all is known between these */
  gboolean is_last;     /* it goes up to the revision that the client had */
  OrrFacts *difference; /* from that revision to its start */
  GPtrArray *pages;     /* OrrRevisions, in order */
} OrrExcerpt;

typedef struct
{
  gint64 revision;     /* that the client has */
  OrrTime from, until; /* that it needs */
  guint margin;        /* about how many more changes it would like on each side */
} OrrExcerptRequest;

/* It costs by what is asked for, however long history is. */
OrrExcerpt *orr_excerpt_read (OrrStore *store, const OrrExcerptRequest *request, GError **error);
void orr_excerpt_free (OrrExcerpt *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrExcerpt, orr_excerpt_free)
