#pragma once

#include "geometry/orr-vec.h"
#include "trace/orr-chunk.h"

/* The guests of one actor over a run: the models that were made in it or attached to it. */
typedef struct
{
  OrrBox origins; /* where they have stood, on its floor */
  double reach;   /* how far from there they, and all that they carry, have been drawn */

  gboolean is_busy; /* it has had too many at once to go through them for each view */

  /* The rest is private. */
  GArray *stays;
  guint n_present;
} OrrBerth;

typedef void (*OrrGuestFunc) (guint32 actor, gpointer data);

OrrBerth *orr_berth_new (void);
void orr_berth_free (OrrBerth *self);

/* These come in order of @row. @tickets has a place for each actor, which berths use while they have it. */
void orr_berth_admit (OrrBerth *self, guint32 actor, OrrRow row, guint32 *tickets);
void orr_berth_dismiss (OrrBerth *self, guint32 actor, OrrRow row, const guint32 *tickets);

/* Those that are there after @n_rows rows. It costs by their number, and not by the length of the run. */
void orr_berth_visit (const OrrBerth *self, OrrRow n_rows, OrrGuestFunc func, gpointer data);
