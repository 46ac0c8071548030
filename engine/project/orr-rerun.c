#include "project/orr-rerun.h"

#include "base/orr-error.h"
#include "project/orr-replay-growth.h"
#include "sim/orr-inputs.h"
#include "sim/orr-sim-watch.h"
#include "trace/orr-run-changes.h"

#include <glib/gi18n-lib.h>

#define MAX_PENDING 200

static void
set_sim (OrrRerun *self, OrrSim *sim)
{
  g_clear_pointer (&self->sim, orr_sim_free);
  g_clear_pointer (&self->latest, orr_replay_unref);
  g_clear_pointer (&self->surveyed, orr_replay_unref);
  g_clear_pointer (&self->heap, orr_heap_unref);
  self->sim = sim;
}

void
orr_rerun_set_document (OrrRerun *self, OrrDocument *document, OrrAssets *assets)
{
  set_sim (self, NULL);
  g_clear_pointer (&self->scout, orr_sim_free);
  g_clear_pointer (&self->document, orr_document_free);
  g_clear_pointer (&self->assets, orr_assets_free);
  self->document = document;
  self->assets = assets;
}

/* An input whose model or port an edit has removed is left out, and comes back if the edit is undone. */
static OrrSim *
make_sim (const OrrRerun *self, OrrRecordMode record, const GArray *inputs, GPtrArray *problems)
{
  g_autoptr (GPtrArray) unwanted = orr_problems_new ();
  OrrSim *sim =
      orr_sim_new (self->document,
                   &(OrrSimOptions){ record, .get_mesh = orr_assets_require_mesh, .mesh_data = self->assets },
                   problems ? problems : unwanted);

  for (guint i = 0; sim && i < inputs->len; i++)
    orr_sim_add_input (sim, &g_array_index (inputs, OrrInput, i), NULL);
  return sim;
}

gboolean
orr_rerun_start (OrrRerun *self, GPtrArray *problems)
{
  set_sim (self, make_sim (self, ORR_RECORD_ALL, self->inputs, problems));
  return self->sim != NULL;
}

gboolean
orr_rerun_run (OrrRerun *self, OrrTime until, guint64 max_steps)
{
  g_clear_pointer (&self->latest, orr_replay_unref);
  return orr_sim_run (self->sim, until, max_steps);
}

void
orr_rerun_step (OrrRerun *self)
{
  g_clear_pointer (&self->latest, orr_replay_unref);
  orr_sim_step (self->sim);
}

static gboolean
catch_up (OrrSim *sim, OrrPlayhead playhead, OrrJob *job)
{
  return playhead.row != ORR_ALL_ROWS ? orr_sim_catch_up (sim, playhead, job)
                                      : orr_sim_run_watched (sim, playhead.time, job, NULL);
}

/* A sim that stands at @playhead. NULL if cancelled, or if the document is refused. */
static OrrSim *
visit (OrrRerun *self, OrrPlayhead playhead, OrrJob *job)
{
  const OrrTrace *trace = self->latest ? self->latest->trace : NULL;

  if (trace && playhead.row == trace->n_rows && playhead.time == trace->end)
    return self->sim;
  if (playhead.row < self->scouted.row || playhead.time < self->scouted.time)
    g_clear_pointer (&self->scout, orr_sim_free);
  if (!self->scout)
    self->scout = make_sim (self, ORR_RECORD_COUNT, self->inputs, NULL);
  self->scouted = playhead;
  return self->scout && catch_up (self->scout, playhead, job) ? self->scout : NULL;
}

/* Those that have been taken by @playhead. */
static GArray *
list_earlier_inputs (OrrRerun *self, OrrPlayhead playhead, OrrJob *job)
{
  GArray *earlier = orr_inputs_new (NULL);

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const OrrInput *input = &g_array_index (self->inputs, OrrInput, i);
      gboolean is_close = input->time == playhead.time && playhead.row != ORR_ALL_ROWS;
      const OrrSim *there = is_close ? visit (self, playhead, job) : NULL;

      gboolean takes_no_step = orr_port_get_changed (input->port) != NULL;

      if (is_close ? there && input->after < (guint64) orr_sim_count_instant (there) + takes_no_step
                   : input->time <= playhead.time)
        orr_inputs_add (earlier, input);
    }
  return earlier;
}

static gboolean
take_input (OrrSim *sim, GArray *inputs, const OrrInput *input, GError **error)
{
  OrrInput stamped = *input;

  stamped.time = orr_sim_get_time (sim);
  stamped.after = orr_sim_count_instant (sim);
  if (!orr_sim_add_input (sim, &stamped, error))
    return FALSE;
  orr_inputs_add (inputs, &stamped);
  orr_sim_run (sim, stamped.time, 1);
  return TRUE;
}

static GArray *
fork_run (OrrRerun *self, const OrrInput *input, OrrPlayhead playhead, OrrJob *job, GError **error)
{
  g_autoptr (GArray) inputs = list_earlier_inputs (self, playhead, job);
  g_autoptr (OrrSim) sim = make_sim (self, ORR_RECORD_ALL, inputs, NULL);

  if (!sim)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("The models cannot be run"));
  else
    catch_up (sim, playhead, job);
  if (!sim || !orr_job_check (job, error) || !take_input (sim, inputs, input, error))
    return NULL;
  set_sim (self, g_steal_pointer (&sim));
  g_clear_pointer (&self->scout, orr_sim_free);
  return g_steal_pointer (&inputs);
}

static GArray *
add_live (OrrRerun *self, const OrrInput *input, GError **error)
{
  g_autoptr (GArray) inputs = orr_inputs_new (self->inputs);
  guint index = 0;

  if (!take_input (self->sim, inputs, input, error))
    return NULL;
  g_clear_pointer (&self->latest, orr_replay_unref);

  /* The scout is behind, and needs only to be told of the one that is new. */
  while (index < self->inputs->len &&
         g_array_index (inputs, OrrInput, index).time == g_array_index (self->inputs, OrrInput, index).time &&
         g_array_index (inputs, OrrInput, index).after == g_array_index (self->inputs, OrrInput, index).after)
    index++;
  if (self->scout && (index < self->inputs->len ||
                      !orr_sim_add_input (self->scout, &g_array_index (inputs, OrrInput, index), NULL)))
    g_clear_pointer (&self->scout, orr_sim_free);
  return g_steal_pointer (&inputs);
}

gboolean
orr_rerun_add_input (OrrRerun *self, const OrrInput *input, const OrrPlayhead *playhead, OrrJob *job,
                     GError **error)
{
  GArray *inputs = playhead ? fork_run (self, input, *playhead, job, error) : add_live (self, input, error);

  if (!inputs)
    return FALSE;
  g_array_unref (self->inputs);
  self->inputs = inputs;
  return TRUE;
}

OrrOutlook *
orr_rerun_look_out (OrrRerun *self, OrrPlayhead playhead, guint32 entity, OrrJob *job)
{
  OrrSim *sim = visit (self, playhead, job);
  gboolean has_entity = sim && entity < orr_sim_get_population (sim)->entities->len;
  OrrOutlook outlook = { playhead };

  if (!sim && self->scout)
    return NULL;
  outlook.pending =
      sim ? orr_sim_list_pending (sim, MAX_PENDING) : g_array_new (FALSE, FALSE, sizeof (OrrPending));
  outlook.enabled =
      sim ? orr_sim_list_options (sim, ORR_NONE) : g_array_new (FALSE, FALSE, sizeof (OrrOption));
  outlook.options =
      has_entity ? orr_sim_list_options (sim, entity) : g_array_new (FALSE, FALSE, sizeof (OrrOption));
  return g_memdup2 (&outlook, sizeof outlook);
}

void
orr_outlook_free (OrrOutlook *self)
{
  g_array_unref (self->pending);
  g_array_unref (self->enabled);
  g_array_unref (self->options);
  g_free (self);
}

OrrReplay *
orr_rerun_get_replay (OrrRerun *self)
{
  if (!self->latest)
    {
      g_autoptr (OrrTrace) trace = orr_sim_snapshot (self->sim);

      g_autoptr (OrrReplay) earlier = self->surveyed;

      self->latest = orr_replay_extend_run (earlier, trace, self->inputs);
      self->surveyed = orr_replay_ref (self->latest);
    }
  if (!self->heap)
    self->heap = orr_heap_ref (self->latest->trace->heap);
  return self->latest;
}
