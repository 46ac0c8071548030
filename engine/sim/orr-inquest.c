#include "sim/orr-inquest-private.h"

#include "base/orr-array.h"

static void
deed_free (gpointer data)
{
  g_array_unref (((OrrDeed *) data)->clues);
  g_free (data);
}

OrrInquest *
orr_inquest_hold (OrrSim *sim, const OrrTrace *trace, OrrRow n_rows, OrrRow n_kept, OrrJob *job)
{
  OrrInquest *self = g_new (OrrInquest, 1);
  OrrRow n_known = MIN (n_rows, trace->n_rows);

  *self = (OrrInquest){ sim,
                        trace,
                        n_rows - MIN (n_rows, n_kept),
                        n_rows,
                        .marks = orr_array_new (sizeof (OrrDeedId), NULL),
                        .letters = orr_array_new (sizeof (OrrDeedId), NULL),
                        .mail = orr_array_new (sizeof (OrrClue), NULL),
                        .deeds = g_ptr_array_new_with_free_func (deed_free),
                        .authors = orr_array_new (sizeof (OrrClue), NULL),
                        .texts = g_string_chunk_new (4096),
                        .flows = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref) };
  orr_id_map_init (&self->places);
  self->has_strayed = orr_recorder_count_rows (sim->recorder) != trace->run->n_opening;
  sim->inquest = self;
  if (!self->has_strayed &&
      orr_sim_catch_up (
          sim, (OrrPlayhead){ n_known > 0 ? orr_trace_get_time (trace, n_known - 1) : 0, n_rows }, job) &&
      !self->has_strayed && orr_recorder_count_rows (sim->recorder) >= n_known)
    return self;
  orr_inquest_free (self);
  return NULL;
}

void
orr_inquest_free (OrrInquest *self)
{
  g_hash_table_unref (self->flows);
  self->sim->inquest = NULL;
  orr_sim_free (self->sim);
  orr_id_map_clear (&self->places);
  g_array_unref (self->marks);
  g_array_unref (self->letters);
  g_array_unref (self->mail);
  g_ptr_array_unref (self->deeds);
  g_array_unref (self->authors);
  g_string_chunk_free (self->texts);
  g_free (self);
}

OrrRow
orr_inquest_count_rows (const OrrInquest *self)
{
  return self->n_rows;
}

const OrrDeed *
orr_inquest_find_deed (const OrrInquest *self, OrrDeedId id)
{
  const OrrDeed *const *deeds = (const OrrDeed *const *) self->deeds->pdata;
  guint index;

  ORR_PARTITION (index, self->deeds->len, deeds[index]->id < id);
  return index < self->deeds->len && deeds[index]->id == id ? deeds[index] : NULL;
}

const OrrClue *
orr_inquest_find_author (const OrrInquest *self, OrrRow row)
{
  guint count;

  ORR_PARTITION (count, self->authors->len, g_array_index (self->authors, OrrClue, count).row <= row);
  return count > 0 && row < self->n_rows ? &g_array_index (self->authors, OrrClue, count - 1) : NULL;
}
