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
} OrrIntake;

void orr_intake_clear (OrrIntake *self);

/* Notes @path, and checks that it is an ordinary file within the limit. @size may be NULL. */
gboolean orr_intake_admit (OrrIntake *self, const char *path, gsize *size, GError **error);

/* The same, and then its content. */
GBytes *orr_intake_load (OrrIntake *self, const char *path, GError **error);

/* Takes @error. */
void orr_intake_warn (OrrIntake *self, GError *error);

/* Whether any of the files has changed, come or gone since. */
gboolean orr_intake_is_stale (const OrrIntake *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrIntake, orr_intake_clear)
