#pragma once

#include "base/orr-time.h"
#include "model/orr-document.h"

/* What an experiment is to run. Each combination of its factors' values is a point; the last factor changes
 * fastest. Each point is replicated, and run number point * n_replications + replication is one of those. */

#define ORR_MAX_RUNS 1000000u

typedef struct
{
  char *name; /* as --set takes it */
  char *unit; /* "" until an experiment has looked it up */
  GStrv values;
  guint n_values;
} OrrFactor;

typedef struct
{
  GArray *factors; /* OrrFactor */
  guint n_replications;
  OrrTime until;           /* ORR_TIME_END for the document's own end */
  OrrTime warm_up;         /* negative for the document's own */
  gboolean is_independent; /* each point has seeds of its own */
  gint64 seed;             /* the document's, once an experiment has looked it up */
} OrrDesign;

/* One run of the document as it is. */
OrrDesign *orr_design_new (void);
/* What an <experiment> says. */
OrrDesign *orr_design_new_from_node (const OrrDocument *document, const OrrNode *experiment, GError **error);
OrrDesign *orr_design_copy (const OrrDesign *self);
void orr_design_free (OrrDesign *self);

/* @values has commas between values, or ranges such as 1..10 and 0.1..0.9:0.2. */
gboolean orr_design_vary (OrrDesign *self, const char *name, const char *values, GError **error);
/* The same for values that are ready, which it copies. */
void orr_design_add_factor (OrrDesign *self, const char *name, const char *unit, const char *const *values);

/* Whether it has from 1 to ORR_MAX_RUNS runs. The counts below need that. */
gboolean orr_design_check (const OrrDesign *self, GError **error);
guint orr_design_count_points (const OrrDesign *self);
guint orr_design_count_runs (const OrrDesign *self);

const char *orr_design_get_value (const OrrDesign *self, guint point, guint factor);
/* "lines=4, rate=0.5", or "". */
char *orr_design_describe_point (const OrrDesign *self, guint point);

/* The first replication has the document's own seed. The others' depend on that and on their number alone,
 * and are scattered, so that experiments with neighbouring seeds share no run. */
gint64 orr_design_get_seed (const OrrDesign *self, guint run);

/* Of all that decides a run with a given point and replication; so not of how many replications there are. */
guint64 orr_design_hash (const OrrDesign *self);

/* What --set calls @parameter, in @instance unless that is NULL. */
char *orr_factor_dup_name (const OrrNode *instance, const OrrNode *parameter);

static inline OrrFactor *
orr_design_get_factor (const OrrDesign *self, guint index)
{
  return &g_array_index (self->factors, OrrFactor, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDesign, orr_design_free)
