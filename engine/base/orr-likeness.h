#pragma once

#include <glib.h>

/* Finds what may have been meant by a name that is wrong. The names are borrowed. */
typedef struct
{
  const char *typed;
  guint distance;      /* that the next has to beat */
  const char *nearest; /* or NULL */
} OrrLikeness;

OrrLikeness orr_likeness_make (const char *typed);

/* Whether @name is the nearest so far, and near enough to suggest. */
gboolean orr_likeness_consider (OrrLikeness *self, const char *name);
