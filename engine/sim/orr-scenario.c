#include "sim/orr-scenario.h"

#include "base/orr-array.h"
#include "sim/orr-sim-private.h"

#define BEAT (ORR_SECOND / 2) /* the least between two steps where nothing moves */
#define LONGEST_WAIT (60 * ORR_SECOND)
#define LONGEST_LULL (2 * ORR_SECOND) /* the same where nothing moves */
#define MOST_MOTION 1000000           /* pieces of work between two steps */

typedef enum
{
  TIMED,
  AT_ONCE,
  BARE
} Manner;

typedef struct _Player Player;

typedef struct
{
  Player *player;
  guint32 entity;
} Actor;

struct _Player
{
  const OrrScenario *scenario;
  OrrSim *sim;
  Manner manner;
  const OrrScenarioStep *step; /* while it is taken */
  guint next;                  /* deed */
  OrrExprValue *heard;         /* for each deed, what the run has sent it */
  guint next_heard;
  OrrArena memory;
};

OrrScenario *
orr_scenario_new (void)
{
  OrrScenario self = { orr_array_new (sizeof (OrrScenarioStep), NULL),
                       orr_array_new (sizeof (OrrScenarioDeed), NULL),
                       orr_array_new (sizeof (OrrScenarioSetting), NULL) };

  return g_memdup2 (&self, sizeof self);
}

void
orr_scenario_free (OrrScenario *self)
{
  g_array_unref (self->steps);
  g_array_unref (self->deeds);
  g_array_unref (self->settings);
  orr_arena_clear (&self->memory);
  g_free (self);
}

static const OrrScenarioDeed *
get_deed (const Player *self, guint deed)
{
  return &g_array_index (self->scenario->deeds, OrrScenarioDeed, deed);
}

static OrrEsm *
get_doer (const Player *self, guint deed)
{
  return &self->sim->esms[get_deed (self, deed)->entity];
}

static const OrrArc *
get_arc (const Player *self, guint deed)
{
  return &orr_esm_get_phase (get_doer (self, deed))->arcs[get_deed (self, deed)->arc];
}

static void
apply_settings (Player *self, guint first, guint end)
{
  OrrSim *sim = self->sim;

  for (guint i = first; i < end; i++)
    {
      const OrrScenarioSetting *setting = &g_array_index (self->scenario->settings, OrrScenarioSetting, i);
      OrrEsm *esm = &sim->esms[setting->entity];
      const OrrSymbol *symbol = esm->program->slots[setting->slot].symbol;

      if (!orr_expr_equal (esm->variables[setting->slot], setting->value))
        orr_esm_set (sim, esm, setting->slot,
                     symbol ? orr_expr_convert (setting->value, symbol->type, &sim->scratch)
                            : setting->value);
    }
}

static OrrExprValue
get_heard (const Player *self, guint deed)
{
  OrrExprValue value = get_deed (self, deed)->value;

  return value.kind != ORR_EXPR_UNDEFINED ? value : self->heard[deed];
}

/* Does the next deed. */
static void
perform (Player *self, OrrSending sending)
{
  OrrSim *sim = self->sim;
  guint number = self->next++;
  const OrrScenarioDeed *deed = get_deed (self, number);
  const OrrArc *arc = get_arc (self, number);
  OrrEsm *esm = get_doer (self, number);
  const OrrProgram *program = esm->program;
  OrrTurn turn;

  orr_turn_init (&turn, sim, esm);
  turn.value = get_heard (self, number);
  turn.port = arc->cause == ORR_CAUSE_INPUT ? deed->port : ORR_NONE;
  turn.sending = sending;
  if (program->keeps_ports && turn.port < program->inputs->len)
    orr_esm_keep (esm, program->n_variables + g_array_index (program->inputs, guint32, turn.port),
                  turn.value);
  if (self->manner != BARE)
    orr_turn_perform (&turn, arc);
  else if (arc->to)
    esm->phase = (guint16) arc->to->number;
  apply_settings (self, number > 0 ? get_deed (self, number - 1)->end_of_settings : self->scenario->n_opening,
                  deed->end_of_settings);
  orr_esm_conclude (sim, esm);
  orr_esm_record_step (sim, esm, arc);
  orr_sim_start_born (sim);
}

static void
meet (Player *self)
{
  OrrSim *sim = self->sim;
  OrrEsm *sender = get_doer (self, self->next);
  const OrrArc *arc = get_arc (self, self->next);
  g_autofree char *fault = NULL;
  OrrTurn turn;

  orr_turn_init (&turn, sim, sender);
  turn.context.fault = &fault;
  orr_esm_load (sim, sender);
  if (arc->value)
    self->heard[self->next + 1] = orr_expr_copy (orr_turn_try (&turn, arc, arc->value), &self->memory);
  orr_recorder_write_meeting (sim->recorder, orr_esm_get_meeting_track (sim, sender, arc),
                              get_deed (self, self->next + 1)->entity, get_heard (self, self->next + 1));
  perform (self, ORR_SEND_LATER);
}

static void
on_output (gpointer state, gpointer data)
{
  const Actor *actor = state;
  Player *self = actor->player;
  OrrEsm *esm = &self->sim->esms[actor->entity];

  if (self->step->kind == ORR_SCENARIO_ALONE)
    perform (self, self->sim->is_parallel ? ORR_SEND_LATER : ORR_SEND_NOW);
  else if (self->step->kind == ORR_SCENARIO_MEETING)
    meet (self);
  else if (self->step->kind == ORR_SCENARIO_LETTERS && (esm->flags & ORR_ESM_LETTERS))
    {
      orr_esm_empty_letters (self->sim, esm, TRUE);
      orr_esm_conclude (self->sim, esm);
    }
  self->next_heard = self->next;
}

static OrrTime
on_internal (gpointer state, gpointer data)
{
  return ORR_NEVER;
}

/* A message does nothing by itself. It is kept for the deed that answers it. */
static OrrTime
on_external (gpointer state, gpointer data, OrrTime elapsed, const OrrMessage *bag)
{
  const Actor *actor = state;
  Player *self = actor->player;

  for (; self->step && bag; bag = orr_message_next (bag))
    for (guint i = self->next_heard; i < self->step->end_of_deeds; i++)
      if (get_deed (self, i)->entity == actor->entity && get_deed (self, i)->port == bag->port)
        {
          self->heard[i] = orr_expr_copy (bag->value, &self->memory);
          self->next_heard = i + 1;
          break;
        }
  return ORR_NEVER;
}

/* A machine that is not marked as running is never woken, and so never chooses. */
static void
take_over (Player *self, Actor *actors)
{
  static const OrrDynamics dynamics = { on_output, on_internal, on_external };
  OrrSim *sim = self->sim;

  for (guint32 i = 0; i < sim->population->n_authored; i++)
    if (orr_kernel_is_alive (sim->kernel, i))
      {
        actors[i] = (Actor){ self, i };
        orr_kernel_retire (sim->kernel, i);
        orr_kernel_start (sim->kernel, i, &dynamics, &actors[i]);
        if (!sim->esms[i].program->plugin && !sim->esms[i].program->space)
          sim->esms[i].flags &= ~(guint32) ORR_ESM_RUNNING;
      }
  sim->has_channels = FALSE;
  sim->until = ORR_TIME_MAX;
  sim->next_input = sim->inputs->len;
  apply_settings (self, 0, self->scenario->n_opening);
  orr_sim_commit_writes (sim);
  orr_recorder_end_opening (sim->recorder);
}

static OrrTime
find_time (const Player *self, const OrrScenarioStep *step)
{
  guint n_leading = step->kind == ORR_SCENARIO_MEETING ? 2 : step->kind == ORR_SCENARIO_ALONE;
  OrrTime now = self->sim->now,
          time = now + (self->sim->is_entangled || step->kind == ORR_SCENARIO_LETTERS ? 0 : BEAT);

  for (guint i = self->next; self->manner == TIMED && i < self->next + n_leading; i++)
    {
      const OrrArc *arc = get_arc (self, i);

      time = MAX (time, MIN (orr_esm_get_due (get_doer (self, i), arc),
                             now + (self->sim->is_moving ? LONGEST_WAIT : LONGEST_LULL)));
      time = MAX (time, now + (arc->is_watched ? 2 * BEAT : 0));
    }
  return self->manner == TIMED || !self->sim->is_entangled ? time : now;
}

static gboolean
is_going (const Player *self)
{
  return self->sim->ending.kind == ORR_ENDING_NONE;
}

static gboolean
take_step (Player *self, const OrrScenarioStep *step)
{
  if (!orr_sim_run (self->sim, find_time (self, step), MOST_MOTION) || !is_going (self))
    return FALSE;
  self->step = step;
  orr_kernel_force (self->sim->kernel, step->entity);
  while (self->next < step->end_of_deeds && is_going (self))
    perform (self, ORR_SEND_LATER);
  self->step = NULL;
  orr_sim_tidy (self->sim);
  return is_going (self);
}

static OrrTrace *
play (const OrrScenario *scenario, OrrSim *sim, Manner manner)
{
  g_autofree Actor *actors = g_new0 (Actor, sim->population->n_authored);
  g_autofree OrrExprValue *heard = g_new0 (OrrExprValue, scenario->deeds->len + 1);
  Player self = { scenario, sim, manner, .heard = heard };
  gboolean is_whole = is_going (&self);

  if (is_whole)
    take_over (&self, actors);
  for (guint i = 0; is_whole && i < scenario->steps->len; i++)
    is_whole = take_step (&self, &g_array_index (scenario->steps, OrrScenarioStep, i));
  /* So that the last step is seen for as long as the others. */
  if (is_whole && !sim->is_entangled)
    orr_sim_run (sim, sim->now + BEAT, MOST_MOTION);
  orr_arena_clear (&self.memory);
  if (!is_whole)
    return manner == BARE ? orr_sim_snapshot (sim) : NULL;
  return orr_recorder_snapshot (
      sim->recorder,
      &(OrrEnding){ scenario->ending.kind, sim->now, scenario->ending.message, scenario->ending.culprits },
      scenario->deeds->len);
}

OrrTrace *
orr_scenario_play (const OrrScenario *self, const OrrDocument *document, const OrrSimOptions *options)
{
  OrrSimOptions recording = *options;
  OrrTrace *trace = NULL;

  recording.record = ORR_RECORD_ALL;
  recording.keeps_ports = TRUE;
  for (Manner manner = TIMED; !trace && manner <= BARE; manner++)
    {
      g_autoptr (OrrSim) sim = orr_sim_new (document, &recording, NULL);

      trace = sim ? play (self, sim, manner) : NULL;
    }
  if (trace)
    trace->run->is_witness = TRUE;
  return trace;
}
