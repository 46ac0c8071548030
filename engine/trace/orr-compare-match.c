#include "trace/orr-compare-private.h"

#include "base/orr-hash.h"
#include "trace/orr-run-changes.h"

/* Which model of one trace is which of the other. */

static gboolean
is_authored (const OrrTrace *trace, guint32 model)
{
  return orr_run_get_entity (trace->run, model)->made == ORR_NONE;
}

/* A log's names are unique, and a run's paths are. Made models go by their definition. */
static guint64
identify (const OrrComparand *self, guint32 model)
{
  const OrrTraceModel *about = orr_trace_get_model (self->trace, model);
  g_autofree char *lowered = NULL;

  if (!self->trace->run || self->is_mixed)
    return orr_hash_text (lowered = g_ascii_strdown (about->name, -1), 0);
  if (model == 0)
    return 1;
  if (orr_run_get_entity (self->trace->run, model)->made == model)
    return orr_hash_text (about->name, 2);
  return orr_hash_mix (orr_hash_text (about->name, about->parent < model ? self->models[about->parent] : 0),
                       orr_run_get_entity (self->trace->run, model)->index);
}

void
orr_comparands_init (OrrComparand sides[2], const OrrTrace *a, const OrrTrace *b)
{
  gboolean are_runs = a->run && b->run;
  g_auto (OrrIdMap) keys;

  orr_id_map_init (&keys);
  sides[0] = (OrrComparand){ a, g_new0 (guint64, a->models->len + 1), !a->run != !b->run };
  sides[1] = (OrrComparand){ b, g_new0 (guint64, b->models->len + 1), !a->run != !b->run };
  for (guint32 i = 0; i < a->models->len; i++)
    {
      sides[0].models[i] = identify (&sides[0], i);
      if (are_runs && is_authored (a, i))
        orr_id_map_insert (&keys, orr_hash_mix (orr_run_get_entity (a->run, i)->key, 0), i);
    }
  for (guint32 i = 0; i < b->models->len; i++)
    {
      guint32 twin = are_runs && is_authored (b, i)
                         ? orr_id_map_lookup (&keys, orr_hash_mix (orr_run_get_entity (b->run, i)->key, 0))
                         : ORR_NONE;

      sides[1].models[i] = twin != ORR_NONE ? sides[0].models[twin] : identify (&sides[1], i);
    }
}

void
orr_comparands_clear (OrrComparand sides[2])
{
  g_free (sides[0].models);
  g_free (sides[1].models);
}

gboolean
orr_comparand_heeds (const OrrComparand *self, const OrrChannel *channel)
{
  const OrrTraceModel *model = orr_trace_get_model (self->trace, channel->model);

  if ((channel->bookkeeping && channel->kind != ORR_EVENT_VARIABLE) || channel->superseded)
    return FALSE;
  if (self->is_mixed)
    return channel->kind == ORR_EVENT_OUTPUT && !channel->on_cell && !model->is_root &&
           (self->trace->run || !model->has_children);
  return channel->kind <= ORR_EVENT_STATE || channel->kind >= ORR_EVENT_STEP;
}

guint64
orr_comparand_identify_cell (const OrrComparand *self, guint32 model, guint32 cell)
{
  const OrrSpace *space = orr_trace_get_model (self->trace, model)->space;

  return space->n_dims == 0
             ? orr_hash_text (space->names->pdata[cell], 0)
             : orr_hash_bytes (orr_space_get_coords (space, cell), space->n_dims * sizeof (guint32), 0);
}

char *
orr_comparand_dup_name (const OrrTrace *trace, guint32 model, guint32 cell, OrrRow row)
{
  GString *path = g_string_new (NULL);
  g_autoptr (GString) name = g_string_new (NULL);

  if (!trace->run || cell != ORR_NONE)
    orr_trace_append_name (trace, path, model, cell);
  for (; trace->run && cell == ORR_NONE && model != 0 && model != ORR_NONE;
       model = orr_trace_get_model (trace, model)->parent)
    {
      orr_run_append_name (trace, model, row, g_string_truncate (name, 0));
      g_string_prepend (path, g_string_append (name, path->len > 0 ? "/" : "")->str);
    }
  return g_string_free (path, FALSE);
}
