#include "trace/orr-compare-private.h"

#include "base/orr-hash.h"
#include "trace/orr-log-words.h"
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

  if (!self->trace->run)
    return orr_hash_text (lowered = g_ascii_strdown (about->name, -1), 0);
  if (model == 0)
    return 1;
  if (orr_run_get_entity (self->trace->run, model)->made == model)
    return orr_hash_text (about->name, 2);
  return orr_hash_mix (orr_hash_text (about->name, about->parent < model ? self->models[about->parent] : 0),
                       orr_run_get_entity (self->trace->run, model)->index);
}

/* The run's models go by the names that a log gives them. One that is coupled in the log gets 0, since its
 * own outputs cannot be told there from those that it passes on. */
static void
match_log (OrrComparand *run, const OrrComparand *log)
{
  g_auto (GStrv) names = orr_log_make_names (run->trace);
  g_auto (OrrIdMap) coupled;

  orr_id_map_init (&coupled);
  for (guint32 i = 0; i < log->trace->models->len; i++)
    if (orr_trace_get_model (log->trace, i)->has_children && !orr_trace_get_model (log->trace, i)->space)
      orr_id_map_insert (&coupled, log->models[i], i);
  for (guint32 i = 0; names[i]; i++)
    {
      *strchr (names[i], '(') = '\0';
      run->models[i] = orr_hash_text (names[i], 0);
      if (orr_id_map_lookup (&coupled, run->models[i]) != ORR_NONE)
        run->models[i] = 0;
    }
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
  if (sides[0].is_mixed)
    match_log (&sides[a->run ? 0 : 1], &sides[a->run ? 1 : 0]);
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
    return orr_comparand_get_kind (self, channel) == ORR_EVENT_OUTPUT && !channel->on_cell &&
           !model->is_root && (self->trace->run ? self->models[channel->model] != 0 : !model->has_children);
  return channel->kind <= ORR_EVENT_STATE || channel->kind >= ORR_EVENT_STEP;
}

OrrEventKind
orr_comparand_get_kind (const OrrComparand *self, const OrrChannel *channel)
{
  return self->is_mixed && channel->kind == ORR_EVENT_MEETING ? ORR_EVENT_OUTPUT : channel->kind;
}

OrrValue
orr_comparand_decode (const OrrComparand *self, OrrCode code, OrrArena *arena)
{
  g_autoptr (GString) text = NULL;

  if (!self->is_mixed || !self->trace->run || code == ORR_CODE_NONE)
    return orr_trace_decode (self->trace, code);
  text = g_string_new (NULL);
  orr_log_append_value (text, orr_run_decode (self->trace, code, 0, arena), 0, FALSE);
  return orr_value_parse (orr_span (orr_arena_dup (arena, text->str)));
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
