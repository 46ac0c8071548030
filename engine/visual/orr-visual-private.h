#pragma once

#include "model/orr-names-world.h"
#include "visual/orr-audience.h"
#include "visual/orr-parts.h"
#include "visual/orr-taps.h"
#include "visual/orr-visual.h"

/* A machine keeps its address when it is made anew. */
typedef struct
{
  OrrMachine machine;
  GArray *channels; /* guint32: those that it listens to; NULL for none */
  guint64 routes;   /* a hash of what the document's couplings bring it, or 0 for nothing */
} OrrVisualEntry;

struct _OrrVisual
{
  const OrrDocument *document;
  const OrrTrace *trace;
  OrrWiring *wiring;
  OrrParts *parts;
  GPtrArray *taps; /* NULL until they are needed */
  OrrCommons commons;
  OrrNamesWorld *names;  /* or NULL */
  OrrExprScope *checked; /* the latest that was made from those for a check, or NULL */
  OrrId checked_holder;
  OrrRoster *roster;    /* or NULL */
  gboolean is_enrolled; /* the roster has been made if one is needed, which waits until it is asked for */
  gboolean is_cast;     /* so have the entries, likewise */
  GHashTable *entries;  /* by key */
  GHashTable *keen;     /* in a run, the entries that are not deaf */
  GHashTable *routed;   /* the entries that couplings bring something */

  /* Machines that were made since the others set out catch up as a second audience, and then join them. */
  OrrAudience main, late;
  GHashTable *latecomers;

  GHashTable *stale; /* the ids of models that have changed */
  gboolean routes_are_stale;
};

/* Makes the roster and all the machines, and throws them away. */
void orr_visual_cast (OrrVisual *self);
void orr_visual_disband (OrrVisual *self);

/* Makes anew the machine of @member, if it needs one, and has it listen among @audience. */
void orr_visual_renew (OrrVisual *self, OrrMember member, OrrAudience *audience);
void orr_visual_drop_entry (OrrVisual *self, OrrId key);

/* Makes the machines that are missing or stale. */
void orr_visual_settle (OrrVisual *self);

gboolean orr_visual_reports_done (OrrVisual *self, guint32 model);
/* The taps that the document's couplings give a model, or NULL. */
GArray *orr_visual_list_arrivals (OrrVisual *self, OrrId model);
guint64 orr_taps_hash (const GArray *taps);
