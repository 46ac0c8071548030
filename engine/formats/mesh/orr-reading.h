#pragma once

#include "base/orr-job.h"
#include "model/orr-shapes.h"

#define ORR_MAX_ASSET_MEGABYTES 512

/* The reading of one mesh or picture, with the files that it refers to. Zero it to start. */
typedef struct
{
  OrrJob *job; /* or NULL */
  GHashTable
      *stamps;     /* for the path of each file that was wanted, there or not, a text that changes with it */
  GError *warning; /* the first thing that had to be left out */
  OrrUpAxis up;    /* that a mesh file declares, or that is usual for its format */
} OrrReading;

void orr_reading_clear (OrrReading *self);

/* Notes @path, and checks that it is an ordinary file within the limit. @size may be NULL. */
gboolean orr_reading_admit (OrrReading *self, const char *path, gsize *size, GError **error);

/* The same, and then its content. */
GBytes *orr_reading_load (OrrReading *self, const char *path, GError **error);

/* Takes @error. */
void orr_reading_warn (OrrReading *self, GError *error);

/* Whether any of the files has changed, come or gone since. */
gboolean orr_reading_is_stale (const OrrReading *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrReading, orr_reading_clear)
