#include "trace/orr-trace-index.h"

#include "trace/orr-digest.h"
#include "trace/orr-values.h"

static void
parcel_space (OrrParcel *parcel, OrrTraceModel *model)
{
  OrrSpace *space = model->space;
  const char *prefix = orr_parcel_text (parcel, space ? space->prefix : NULL);

  if (!space)
    space = model->space = orr_space_new (prefix, 0);
  ORR_PARCEL_FIELD (parcel, space->n_dims);
  ORR_PARCEL_FIELD (parcel, space->dims);
  ORR_PARCEL_FIELD (parcel, space->n_cells);
  ORR_PARCEL_FIELD (parcel, space->n_logged);
  orr_parcel_array (parcel, space->coords);
  for (guint i = 0, count = orr_parcel_count (parcel, space->names->len); i < count; i++)
    if (orr_parcel_is_unpacking (parcel))
      g_ptr_array_add (space->names, g_ref_string_new (orr_parcel_text (parcel, NULL)));
    else
      orr_parcel_text (parcel, space->names->pdata[i]);
}

static void
parcel_model (OrrParcel *parcel, OrrTrace *trace, guint32 index)
{
  OrrTraceModel *model;

  if (orr_parcel_is_unpacking (parcel))
    orr_trace_add_model (trace, orr_parcel_text (parcel, NULL));
  else
    orr_parcel_text (parcel, orr_trace_get_model (trace, index)->name);
  model = orr_trace_get_model (trace, index);
  ORR_PARCEL_FIELD (parcel, model->parent);
  ORR_PARCEL_FIELD (parcel, model->logged);
  ORR_PARCEL_FIELD (parcel, model->is_root);
  ORR_PARCEL_FIELD (parcel, model->has_children);
  if (orr_parcel_number (parcel, model->space != NULL))
    parcel_space (parcel, model);
}

static void
parcel_channel (OrrParcel *parcel, OrrTrace *trace, guint32 index)
{
  OrrChannel channel =
      orr_parcel_is_unpacking (parcel) ? (OrrChannel){ 0 } : *orr_trace_get_channel (trace, index);
  guint8 flags[] = { channel.kind, channel.on_cell, channel.bookkeeping, channel.superseded };

  ORR_PARCEL_FIELD (parcel, flags);
  channel.kind = flags[0];
  channel.on_cell = flags[1] != 0;
  channel.bookkeeping = flags[2] != 0;
  channel.superseded = flags[3] != 0;
  ORR_PARCEL_FIELD (parcel, channel.model);
  ORR_PARCEL_FIELD (parcel, channel.peer);
  ORR_PARCEL_FIELD (parcel, channel.peer_cell);
  channel.port = (char *) orr_parcel_text (parcel, channel.port);
  if (orr_parcel_is_unpacking (parcel))
    orr_trace_add_channel (trace, &channel);
  ORR_PARCEL_FIELD (parcel, orr_trace_get_channel (trace, index)->first_row);
  ORR_PARCEL_FIELD (parcel, orr_trace_get_channel (trace, index)->n_rows);
}

static void
parcel_chunk (OrrParcel *parcel, OrrTrace *trace, guint32 index)
{
  OrrChunk *chunk;

  if (orr_parcel_is_unpacking (parcel))
    g_ptr_array_add (trace->chunks, g_atomic_rc_box_new0 (OrrChunk));
  chunk = trace->chunks->pdata[index];
  ORR_PARCEL_FIELD (parcel, chunk->n_rows);
  ORR_PARCEL_FIELD (parcel, chunk->channels.width);
  ORR_PARCEL_FIELD (parcel, chunk->cells.width);
  ORR_PARCEL_FIELD (parcel, chunk->codes.width);
  ORR_PARCEL_FIELD (parcel, chunk->n_instants);
  ORR_PARCEL_FIELD (parcel, chunk->starts.width);
  ORR_PARCEL_FIELD (parcel, chunk->time_steps.width);
  ORR_PARCEL_FIELD (parcel, chunk->time_base);
  ORR_PARCEL_FIELD (parcel, chunk->time_unit);
  ORR_PARCEL_FIELD (parcel, chunk->n_tallies);
  orr_parcel_extent (parcel, &chunk->row_extent);
  orr_parcel_extent (parcel, &chunk->tally_extent);
  if (orr_parcel_is_unpacking (parcel) && !parcel->failed)
    orr_chunk_point_at_extents (chunk);
}

static void
parcel_keyframe (OrrParcel *parcel, OrrTrace *trace, guint32 index)
{
  OrrValues *keyframe;

  if (orr_parcel_is_unpacking (parcel))
    g_ptr_array_add (trace->keyframes, g_atomic_rc_box_new0 (OrrValues));
  keyframe = trace->keyframes->pdata[index];
  ORR_PARCEL_FIELD (parcel, keyframe->row);
  ORR_PARCEL_FIELD (parcel, keyframe->n_tracks);
  ORR_PARCEL_FIELD (parcel, keyframe->n_codes);
  orr_parcel_extent (parcel, &keyframe->extent);
  if (orr_parcel_is_unpacking (parcel) && !parcel->failed)
    orr_values_point_at_extent (keyframe);
}

static void
parcel_ledger (OrrParcel *parcel, OrrLedger *ledger)
{
  OrrHappening open[ORR_LEDGER_PAGE];
  guint n_open = ledger->len - ledger->n_pages * ORR_LEDGER_PAGE;

  for (guint i = 0, count = orr_parcel_count (parcel, ledger->n_pages); i < count && !parcel->failed; i++)
    {
      OrrLedgerPage page = orr_parcel_is_unpacking (parcel) ? (OrrLedgerPage){ 0 } : ledger->pages[i];

      orr_parcel_extent (parcel, &page.extent);
      ORR_PARCEL_FIELD (parcel, page.key);
      if (orr_parcel_is_unpacking (parcel) && !parcel->failed)
        orr_ledger_add_page (ledger, page);
    }
  orr_ledger_copy (ledger, ledger->len - n_open, n_open, open);
  n_open = orr_parcel_count (parcel, n_open);
  n_open = MIN (n_open, ORR_LEDGER_PAGE);
  orr_parcel_bytes (parcel, open, n_open * sizeof *open);
  if (orr_parcel_is_unpacking (parcel))
    orr_ledger_append (ledger, open, n_open);
}

static void
parcel_activity (OrrParcel *parcel, OrrTrace *trace, guint32 index)
{
  GPtrArray *activity = trace->digest->activity;

  if (orr_parcel_is_unpacking (parcel))
    g_ptr_array_add (activity, NULL);
  if (!orr_parcel_count (parcel, activity->pdata[index] != NULL))
    return;
  if (orr_parcel_is_unpacking (parcel))
    activity->pdata[index] = orr_ledger_new (sizeof (OrrHappening), parcel->spill);
  g_assert (activity->pdata[index]);
  parcel_ledger (parcel, activity->pdata[index]);
}

static void
parcel_each (OrrParcel *parcel, OrrTrace *trace, guint count, void (*func) (OrrParcel *, OrrTrace *, guint32))
{
  count = orr_parcel_count (parcel, count);
  for (guint32 i = 0; i < count && !parcel->failed; i++)
    func (parcel, trace, i);
}

void
orr_trace_parcel (OrrTrace *trace, OrrParcel *parcel)
{
  if (orr_parcel_is_unpacking (parcel))
    trace->digest = orr_digest_new_empty ();
  parcel_each (parcel, trace, trace->models->len, parcel_model);
  parcel_each (parcel, trace, trace->channels->len, parcel_channel);
  parcel_each (parcel, trace, trace->chunks->len, parcel_chunk);
  parcel_each (parcel, trace, trace->keyframes->len, parcel_keyframe);
  parcel_each (parcel, trace, trace->digest->activity->len, parcel_activity);
  for (guint i = 0; i < ORR_N_PACES; i++)
    {
      ORR_PARCEL_FIELD (parcel, trace->digest->weights[i].longest_gap);
      orr_parcel_array (parcel, trace->digest->weights[i].before);
    }
  orr_heap_parcel (trace->heap, parcel);
  ORR_PARCEL_FIELD (parcel, trace->n_rows);
  ORR_PARCEL_FIELD (parcel, trace->start);
  ORR_PARCEL_FIELD (parcel, trace->end);
}
