#include "study/orr-outcomes.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"

#include <math.h>

struct _OrrOutcomes
{
  OrrDesign *design;
  OrrReplication **runs; /* each is set once, atomically */
  int count;
  GMutex lock;
  GHashTable *shared; /* arrays of responses */
};

static void
response_clear (gpointer data)
{
  g_free (((OrrResponse *) data)->name);
  g_free (((OrrResponse *) data)->unit);
}

static gboolean
response_equal (const OrrResponse *a, const OrrResponse *b)
{
  return a->kind == b->kind && g_str_equal (a->name, b->name) && g_str_equal (a->unit, b->unit);
}

GArray *
orr_responses_new (void)
{
  return orr_array_new (sizeof (OrrResponse), response_clear);
}

void
orr_responses_add (GArray *responses, const char *name, const char *unit, OrrResponseKind kind)
{
  g_array_append_vals (responses, &(OrrResponse){ g_strdup (name), g_strdup (unit), kind }, 1);
}

static guint
responses_hash (gconstpointer data)
{
  const GArray *responses = data;
  guint64 hash = 0;

  for (guint i = 0; i < responses->len; i++)
    hash = orr_hash_text (g_array_index (responses, OrrResponse, i).name, hash);
  return (guint) hash;
}

static gboolean
responses_equal (gconstpointer one, gconstpointer other)
{
  const GArray *a = one, *b = other;

  for (guint i = 0; i < MIN (a->len, b->len); i++)
    if (!response_equal (&g_array_index (a, OrrResponse, i), &g_array_index (b, OrrResponse, i)))
      return FALSE;
  return a->len == b->len;
}

static void
replication_free (OrrReplication *self)
{
  g_free (self->ending);
  g_free (self->failure);
  g_free (self);
}

OrrOutcomes *
orr_outcomes_new (const OrrDesign *design)
{
  OrrOutcomes *self = g_new0 (OrrOutcomes, 1);

  self->design = orr_design_copy (design);
  self->runs = g_new0 (OrrReplication *, orr_design_count_runs (design));
  self->shared =
      g_hash_table_new_full (responses_hash, responses_equal, (GDestroyNotify) g_array_unref, NULL);
  g_mutex_init (&self->lock);
  return self;
}

void
orr_outcomes_free (OrrOutcomes *self)
{
  for (guint run = orr_design_count_runs (self->design); run-- > 0;)
    g_clear_pointer (&self->runs[run], replication_free);
  g_free (self->runs);
  g_hash_table_unref (self->shared);
  g_mutex_clear (&self->lock);
  orr_design_free (self->design);
  g_free (self);
}

const OrrDesign *
orr_outcomes_get_design (const OrrOutcomes *self)
{
  return self->design;
}

const GArray *
orr_outcomes_share (OrrOutcomes *self, GArray *responses)
{
  GArray *known;

  g_mutex_lock (&self->lock);
  if (!(known = g_hash_table_lookup (self->shared, responses)))
    g_hash_table_add (self->shared, known = g_array_ref (responses));
  g_mutex_unlock (&self->lock);
  return known;
}

const OrrReplication *
orr_outcomes_add (OrrOutcomes *self, guint run, const char *ending, const char *failure,
                  const GArray *responses, const double *values)
{
  OrrReplication *added = g_malloc (sizeof *added + responses->len * sizeof (double));

  *added = (OrrReplication){ g_strdup (ending), g_strdup (failure), responses };
  for (guint i = 0; i < responses->len; i++)
    added->values[i] = isfinite (values[i]) ? values[i] : NAN;
  if (g_atomic_pointer_compare_and_exchange (&self->runs[run], NULL, added))
    g_atomic_int_inc (&self->count);
  else
    replication_free (added);
  return orr_outcomes_get (self, run);
}

void
orr_outcomes_adopt (OrrOutcomes *self, const OrrOutcomes *other)
{
  guint ours = self->design->n_replications, theirs = other->design->n_replications;

  for (guint run = orr_design_count_runs (other->design); run-- > 0;)
    {
      const OrrReplication *known = run % theirs < ours ? orr_outcomes_get (other, run) : NULL;

      if (known)
        orr_outcomes_add (self, run / theirs * ours + run % theirs, known->ending, known->failure,
                          orr_outcomes_share (self, (GArray *) known->responses), known->values);
    }
}

const OrrReplication *
orr_outcomes_get (const OrrOutcomes *self, guint run)
{
  return g_atomic_pointer_get (&self->runs[run]);
}

guint
orr_outcomes_count (const OrrOutcomes *self)
{
  return (guint) g_atomic_int_get (&self->count);
}

double
orr_replication_get_value (const OrrReplication *self, const OrrResponse *response)
{
  for (guint i = 0; i < self->responses->len; i++)
    if (response_equal (&g_array_index (self->responses, OrrResponse, i), response))
      return self->values[i];
  return response->kind == ORR_RESPONSE_TALLY && !self->failure ? 0 : NAN;
}
