#include "trace/orr-digest.h"

#include "base/orr-array.h"

static void
release_ledger (gpointer ledger)
{
  if (ledger)
    orr_ledger_unref (ledger);
}

OrrDigest *
orr_digest_new_empty (void)
{
  OrrDigest *self = g_atomic_rc_box_new0 (OrrDigest);

  for (guint i = 0; i < ORR_N_PACES; i++)
    self->weights[i].before = orr_array_new (sizeof (OrrTime), NULL);
  self->activity = g_ptr_array_new_with_free_func (release_ledger);
  return self;
}

OrrDigest *
orr_digest_ref (OrrDigest *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
digest_clear (gpointer data)
{
  OrrDigest *self = data;

  for (guint i = 0; i < ORR_N_PACES; i++)
    g_array_unref (self->weights[i].before);
  g_ptr_array_unref (self->activity);
}

void
orr_digest_unref (OrrDigest *self)
{
  g_atomic_rc_box_release_full (self, digest_clear);
}

typedef struct
{
  const OrrTrace *trace;
  OrrLedger **ledgers; /* for each model */
  guint32 *reporters;  /* for each channel, the model whose activity it tells, or ORR_NONE */
  guint8 *states;      /* for each model */
} Watch;

static void
watch_chunk (Watch *self, guint index)
{
  const OrrChunk *chunk = orr_trace_get_chunk (self->trace, index);
  const OrrColumn channels = chunk->channels, codes = chunk->codes;
  guint16 reports[ORR_CHUNK_ROWS] = { 0 };
  guint n_reports = 0;

  for (guint i = 0; i < chunk->n_rows; i++)
    {
      reports[n_reports] = (guint16) i;
      n_reports += self->reporters[orr_column_get (channels, i)] != ORR_NONE;
    }
  for (guint i = 0; i < n_reports; i++)
    {
      guint32 model = self->reporters[orr_column_get (channels, reports[i])];
      guint32 state = orr_code_get_activity (orr_column_get (codes, reports[i]));

      if (state == self->states[model])
        continue;
      self->states[model] = (guint8) state;
      *(OrrHappening *) orr_ledger_push (self->ledgers[model]) =
          (OrrHappening){ index * ORR_CHUNK_ROWS + reports[i], 0, state };
    }
}

static gboolean
note_activity (OrrDigest *self, const OrrTrace *trace, const OrrJob *job, GError **error)
{
  g_autofree guint32 *reporters = g_new (guint32, trace->channels->len);
  g_autofree guint8 *states = g_new0 (guint8, trace->models->len);
  Watch watch = { trace, NULL, reporters, states };
  gboolean has_any = FALSE;

  g_ptr_array_set_size (self->activity, (int) trace->models->len);
  watch.ledgers = (OrrLedger **) self->activity->pdata;
  for (guint i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      const OrrTraceModel *model = orr_trace_get_model (trace, channel->model);
      gboolean tells =
          channel->kind == ORR_EVENT_DONE && !*channel->port && !model->space && !model->has_children;

      reporters[i] = tells ? channel->model : ORR_NONE;
      has_any |= tells;
      if (tells && !watch.ledgers[channel->model])
        watch.ledgers[channel->model] =
            orr_ledger_new (sizeof (OrrHappening), orr_heap_get_spill (trace->heap));
    }
  for (guint i = 0; has_any && i < trace->chunks->len; i++)
    {
      if (!orr_job_check (job, error))
        return FALSE;
      watch_chunk (&watch, i);
    }
  return TRUE;
}

OrrDigest *
orr_digest_new (const OrrTrace *trace, const OrrJob *job, GError **error)
{
  g_autoptr (OrrDigest) self = orr_digest_new_empty ();

  for (OrrPace pace = 0; pace < ORR_N_PACES; pace++)
    orr_gap_weights_measure (&self->weights[pace], trace, pace);
  return note_activity (self, trace, job, error) ? g_steal_pointer (&self) : NULL;
}
