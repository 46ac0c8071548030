#include "sim/orr-native.h"
#include "sim/orr-inquest-private.h"

#include "sim/orr-sim-books.h"

#include <glib/gi18n-lib.h>

static inline const OrreryAtomic *
get_functions (const OrrEsm *self)
{
  return &self->program->plugin->functions;
}

static inline gpointer
get_state (const OrrEsm *self)
{
  char *latest = (char *) self->variables - get_functions (self)->state_size;

  return latest - (guintptr) latest % ORR_NATIVE_ALIGNMENT;
}

void
orr_native_prepare (OrrProgram *program, OrrSim *sim, GPtrArray *problems)
{
  const OrrNode *state = program->first_phase->node;

  if (program->body->type != &orr_model_type || !*orr_node_get (program->body, "plugin")->text)
    return;
  program->sim = sim;
  program->plugin = orr_plugins_find_atomic (sim->plugins, program->body, problems);
  if (sim->recorder)
    program->native_step = orr_recorder_add_step (
        sim->recorder,
        &(OrrRunStep){ .state = state ? state->id : 0,
                       .state_name = (char *) (state ? orr_node_get (state, "name")->text : ""),
                       .label = (char *) orr_node_get (program->body, "plugin")->text });
}

static G_GNUC_NO_INLINE OrrTime
refuse_advance (OrrSim *sim, OrrEsm *self, OrrTime advance)
{
  orr_sim_fail (sim, self, NULL,
                advance < 0 ? _("the time advance is negative: %s s")
                            : _("a time advance of %s s ends after the last time that a run can have"),
                                 orr_number_format_rounded ((double) advance / ORR_SECOND, 9).text);
  return ORR_NEVER;
}

static void
record_step (OrrSim *sim, OrrEsm *self)
{
  self->flags &= ~(guint32) ORR_ESM_WROTE;
  if (sim->recorder && !orr_sim_has_failed (sim))
    orr_recorder_write_step (sim->recorder, orr_esm_get_track (sim, self, 0), self->program->native_step);
  if (G_UNLIKELY (sim->inquest) && !orr_sim_has_failed (sim))
    orr_inquest_end (sim->inquest, self, NULL, self->program->native_step);
}

/* A transition that set no variable left nothing to see, and gets no row. */
static inline OrrTime
conclude (OrrSim *sim, OrrEsm *self, OrrTime advance)
{
  if (G_UNLIKELY (self->flags & ORR_ESM_WROTE))
    record_step (sim, self);
  return advance == ORR_NEVER || (guint64) advance <= (guint64) (ORR_TIME_MAX - sim->now)
             ? advance
             : refuse_advance (sim, self, advance);
}

static void
on_output (gpointer state, gpointer data)
{
  OrrEsm *self = state;
  OrrSim *sim = data;

  if (G_UNLIKELY (sim->inquest))
    orr_inquest_call (sim->inquest, self, NULL);
  if (get_functions (self)->output)
    {
      sim->speaker = self;
      get_functions (self)->output (state, get_state (self));
      sim->speaker = NULL;
    }
  if (sim->recorder)
    record_step (sim, self);
}

static OrrTime
on_internal (gpointer state, gpointer data)
{
  const OrreryAtomic *functions = get_functions (state);

  return conclude (data, state,
                   functions->internal ? functions->internal (state, get_state (state)) : ORR_NEVER);
}

static OrrTime
on_external (gpointer state, gpointer data, OrrTime elapsed, const OrrMessage *bag)
{
  const OrreryAtomic *functions = get_functions (state);
  OrrSim *sim = data;
  OrrTime due;

  if (sim->books)
    orr_sim_book_bag (sim, state, bag);
  if (G_UNLIKELY (sim->inquest))
    orr_inquest_call (sim->inquest, state, bag);
  if (G_LIKELY (functions->external))
    return conclude (sim, state,
                     functions->external (state, get_state (state), elapsed, (const OrreryMessage *) bag));
  due = orr_kernel_get_due (sim->kernel, orr_esm_get_entity (sim, state));
  return due == ORR_NEVER ? due : due - sim->now;
}

static OrrTime
on_confluent (gpointer state, gpointer data, const OrrMessage *bag)
{
  const OrreryAtomic *functions = get_functions (state);
  OrrSim *sim = data;
  OrrTime advance;

  if (sim->books && (functions->confluent || (!sim->inputs_first && !functions->external)))
    orr_sim_book_bag (sim, state, bag);
  if (G_UNLIKELY (sim->inquest) && functions->confluent)
    orr_inquest_call (sim->inquest, state, bag);
  if (functions->confluent)
    return conclude (sim, state,
                     functions->confluent (state, get_state (state), (const OrreryMessage *) bag));
  if (sim->inputs_first)
    on_external (state, sim, orr_kernel_get_elapsed (sim->kernel, orr_esm_get_entity (sim, state)), bag);
  advance = orr_sim_has_failed (sim) ? ORR_NEVER : on_internal (state, sim);
  return sim->inputs_first || !functions->external || orr_sim_has_failed (sim)
             ? advance
             : on_external (state, sim, 0, bag);
}

const OrrDynamics orr_native_dynamics = { on_output, on_internal, on_external, on_confluent };

void
orr_native_start (OrrSim *sim, OrrEsm *self)
{
  const OrreryAtomic *functions = get_functions (self);
  gpointer state = memset (get_state (self), 0, functions->state_size);
  OrrTime advance;

  self->flags |= ORR_ESM_RUNNING;
  advance = functions->start ? functions->start ((OrreryModel *) self, state) : ORR_NEVER;
  self->flags &= ~(guint32) ORR_ESM_WROTE;
  orr_esm_conclude (sim, self);
  orr_esm_record_step (sim, self, NULL);
  if ((advance = conclude (sim, self, advance)) != ORR_NEVER)
    orr_kernel_schedule (sim->kernel, orr_esm_get_entity (sim, self), sim->now + advance);
}

void
orr_native_finish (OrrEsm *self)
{
  if (!(self->flags & ORR_ESM_RUNNING) || !self->program->plugin)
    return;
  self->flags &= ~(guint32) ORR_ESM_RUNNING;
  if (get_functions (self)->finish)
    get_functions (self)->finish ((OrreryModel *) self, get_state (self));
}
