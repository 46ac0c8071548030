#include "sim/orr-kernel-loops.h"

/* Delays are whole nanoseconds, so a Zeno run ends up either in one instant or crawling by its rounding
 * errors. A model that is merely fast is told from it by never having slowed down step by step. */
#define TINY_GAP 1024
#define LEAST_SCALES 3
#define LEAST_SLOWDOWN 16

typedef struct
{
  guint32 model;
  guint32 cause; /* an earlier step, or ORR_NONE */
} Step;

struct _OrrCauses
{
  GArray *steps;
  GArray *messages; /* Step: the receiver, and the sender's step */
  OrrIdMap latest;  /* for each model, the step that it last took or was reached by */
};

gboolean
orr_gaps_have_collapsed (const OrrGaps *self)
{
  return self->last_gap < TINY_GAP && __builtin_popcountll (self->scales / TINY_GAP) >= LEAST_SCALES;
}

void
orr_gaps_end_stretch (OrrGaps *self)
{
  gboolean crawls =
      self->span / ORR_GAPS_STRETCH < TINY_GAP / 4 && self->span < self->longest / LEAST_SLOWDOWN;

  self->n_crawled = crawls && orr_gaps_have_collapsed (self) ? self->n_crawled + 1 : 0;
  self->longest = MAX (self->longest, self->span);
  self->span = 0;
  self->n_gaps = 0;
}

OrrCauses *
orr_causes_new (void)
{
  OrrCauses *self = g_new0 (OrrCauses, 1);

  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  self->messages = g_array_new (FALSE, FALSE, sizeof (Step));
  orr_id_map_init (&self->latest);
  return self;
}

void
orr_causes_free (OrrCauses *self)
{
  g_array_unref (self->steps);
  g_array_unref (self->messages);
  orr_id_map_clear (&self->latest);
  g_free (self);
}

void
orr_causes_add_step (OrrCauses *self, guint32 model)
{
  Step step = { model, orr_id_map_lookup (&self->latest, model) };

  orr_id_map_insert (&self->latest, model, self->steps->len);
  g_array_append_val (self->steps, step);
}

void
orr_causes_add_effect (OrrCauses *self, guint32 cause, guint32 model)
{
  guint32 step = cause == ORR_NONE ? self->steps->len - 1 : orr_id_map_lookup (&self->latest, cause);

  if (step != ORR_NONE)
    orr_id_map_insert (&self->latest, model, step);
}

void
orr_causes_add_message (OrrCauses *self, guint32 sender, guint32 receiver)
{
  g_array_append_vals (self->messages, &(Step){ receiver, orr_id_map_lookup (&self->latest, sender) }, 1);
}

void
orr_causes_deliver (OrrCauses *self)
{
  for (guint i = 0; i < self->messages->len; i++)
    orr_id_map_insert (&self->latest, g_array_index (self->messages, Step, i).model,
                       g_array_index (self->messages, Step, i).cause);
  g_array_set_size (self->messages, 0);
}

static const Step *
get_step (const OrrCauses *self, guint32 step)
{
  return &g_array_index (self->steps, Step, step);
}

void
orr_causes_list_cycle (const OrrCauses *self, GArray *cycle)
{
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (OrrIdMap) visits = { 0 };
  guint32 most = 0;

  orr_id_map_init (&visits);
  for (guint32 step = self->steps->len - 1; step != ORR_NONE; step = get_step (self, step)->cause)
    {
      guint32 model = get_step (self, step)->model;
      guint32 count = orr_id_map_lookup (&visits, model) + 1;

      orr_id_map_insert (&visits, model, count);
      most = MAX (most, count);
      g_array_append_val (chain, model);
    }

  /* Models that the cycle merely feeds are met once at the end. Without any repeat, as when models make
   * models, all are listed. */
  for (guint i = chain->len; i-- > 0;)
    {
      guint32 model = g_array_index (chain, guint32, i), repeats = orr_id_map_lookup (&visits, model);

      if (repeats == ORR_NONE - 1 || repeats < MIN (most, 3))
        continue;
      orr_id_map_insert (&visits, model, ORR_NONE - 1);
      g_array_append_val (cycle, model);
    }
}
