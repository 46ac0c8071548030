#include "base/orr-array.h"
#include "visual/orr-machine.h"

static guint
get_keyframe_spacing (const OrrMachine *self)
{
  return MAX (self->n_cells, 64);
}

static inline void
note (OrrMachine *self, const OrrOccasion *occasion, OrrNote what, guint32 number)
{
  if (self->script)
    orr_script_set (self->script, occasion, self->script->notes[what], number);
}

static inline void
act (OrrMachine *self, const OrrExpr *statements, const OrrOccasion *occasion)
{
  if (statements)
    orr_script_act (self->script, statements, occasion);
}

static inline const OrrStateCode *
get_code (const OrrMachine *self, guint32 state)
{
  static const OrrStateCode none;

  return state < self->state_codes->len ? &g_array_index (self->state_codes, OrrStateCode, state) : &none;
}

static inline void
enter (OrrMachine *self, const OrrOccasion *occasion, guint32 state)
{
  if (self->current[occasion->cell] == state)
    return;
  self->current[occasion->cell] = state;
  note (self, occasion, ORR_NOTE_STATE, state);
  if (occasion->event == ORR_NONE)
    return;
  note (self, occasion, ORR_NOTE_ENTERED, occasion->event);
  *(OrrHappening *) orr_ledger_push (self->changes) =
      (OrrHappening){ occasion->event, occasion->cell, state };
  if (self->n_cells > 1 && self->changes->len % get_keyframe_spacing (self) == 0)
    orr_ledger_append (self->keyframes, self->current, self->n_cells);
}

/* A rule that leads back to its own state leaves it and enters it again, as in a statechart. */
static inline void
take (OrrMachine *self, const OrrTrigger *rule, const OrrOccasion *occasion)
{
  act (self, get_code (self, self->current[occasion->cell])->exit, occasion);
  act (self, rule->effect, occasion);
  enter (self, occasion, rule->to);
  act (self, get_code (self, rule->to)->entry, occasion);
}

static GPtrArray *
select_triggers (GArray *triggers, const char *port, OrrDirection direction, gboolean bookkeeping)
{
  GPtrArray *selected = g_ptr_array_new ();

  for (guint i = 0; i < triggers->len; i++)
    {
      OrrTrigger *trigger = &g_array_index (triggers, OrrTrigger, i);

      if (orr_trigger_listens (trigger, port, direction, bookkeeping))
        g_ptr_array_add (selected, trigger);
    }
  return selected;
}

/* A cell's initial value counts as its first output. */
static void
hear_initial_values (OrrMachine *self, const OrrSpace *space, const char *port)
{
  g_autoptr (GPtrArray) rules = select_triggers (self->rules, port, ORR_DIRECTION_OUTPUT, FALSE);

  for (guint32 cell = 0; cell < space->n_cells; cell++)
    {
      OrrValue value = g_array_index (space->initial, OrrValue, cell);
      OrrOccasion occasion = { 0, cell, ORR_NONE, 0, TRUE };

      for (guint i = 0; value.type != ORR_VALUE_NONE && i < rules->len; i++)
        {
          const OrrTrigger *rule = rules->pdata[i];

          if (orr_trigger_accepts (rule, self->current[cell], value) &&
              (!rule->condition || orr_script_test (self->script, rule->condition, &occasion)))
            {
              take (self, rule, &occasion);
              break;
            }
        }
    }
}

void
orr_machine_start (OrrMachine *self, guint32 initial)
{
  const OrrSpace *space =
      self->model != ORR_NONE ? orr_trace_get_model (self->commons->trace, self->model)->space : NULL;

  if (self->script)
    orr_script_start (self->script, self->n_cells, self->states);
  for (guint32 cell = 0; cell < self->n_cells; cell++)
    {
      OrrOccasion occasion = { 0, cell, ORR_NONE, 0, TRUE };

      self->current[cell] = initial;
      if (self->states->len > 0 || self->automatic)
        note (self, &occasion, ORR_NOTE_STATE, initial);
      if (self->states->len > 0)
        act (self, get_code (self, initial)->entry, &occasion);
    }
  for (char **port = space ? space->initial_ports : NULL; port && *port; port++)
    hear_initial_values (self, space, *port);
  memcpy (self->first, self->current, self->n_cells * sizeof (guint32));
}

static guint32
find_watch (const OrrScript *script, const char *port, OrrDirection direction)
{
  for (guint i = 0; script && i < script->watches->len; i++)
    {
      const OrrWatchedPort *watch = &g_array_index (script->watches, OrrWatchedPort, i);

      if (watch->direction == direction && g_ascii_strcasecmp (watch->port, port) == 0)
        return watch->slot;
    }
  return ORR_NONE;
}

gboolean
orr_listener_init (OrrListener *self, OrrMachine *machine, guint32 channel, const char *port,
                   OrrDirection direction)
{
  const OrrChannel *heard = orr_trace_get_channel (machine->commons->trace, channel);
  gboolean is_step = heard->kind == ORR_EVENT_STEP;
  gboolean is_aside = heard->bookkeeping || is_step || heard->kind == ORR_EVENT_LIFE;
  gboolean is_message = !is_aside && heard->kind != ORR_EVENT_DONE;

  if (orr_machine_borrow_history (machine))
    return FALSE;
  *self = (OrrListener){
    .machine = machine,
    .rules = select_triggers (machine->rules, port, direction, is_aside),
    .animations = select_triggers (machine->animations, port, direction, is_aside),
    .watch = is_step ? ORR_NONE : find_watch (machine->script, port, direction),
    .latest = machine->script && is_message && (heard->kind != ORR_EVENT_STATE || heard->on_cell)
                  ? machine->script->notes[ORR_NOTE_LATEST]
                  : ORR_NONE,
    .is_for_done = machine->automatic && !*port,
    .is_for_steps = is_step && machine->is_driven && machine->states->len > 0 && machine->animations->len > 0,
    .is_for_lives = heard->kind == ORR_EVENT_LIFE && !machine->is_driven,
  };
  if (self->rules->len + self->animations->len == 0 && self->watch == ORR_NONE && self->latest == ORR_NONE &&
      !self->is_for_done && !self->is_for_steps && !self->is_for_lives)
    {
      orr_listener_clear (self);
      return FALSE;
    }
  orr_machine_open_history (machine);
  if (machine->script)
    orr_script_alias (machine->script, channel, port);
  return TRUE;
}

void
orr_listener_clear (OrrListener *self)
{
  g_ptr_array_unref (self->rules);
  g_ptr_array_unref (self->animations);
}

G_ALWAYS_INLINE static inline gboolean
fires (OrrMachine *self, OrrTrigger *trigger, const OrrOccasion *occasion)
{
  if ((trigger->from != ORR_NONE && trigger->from != self->current[occasion->cell]) ||
      (trigger->match != ORR_MATCH_ALL &&
       !orr_trigger_judge (trigger, self->script, occasion, self->commons->trace)))
    return FALSE;
  trigger->n_fired++;
  return TRUE;
}

static inline void
remember (OrrLedger *happenings, const OrrOccasion *occasion, const GArray *triggers,
          const OrrTrigger *trigger)
{
  *(OrrHappening *) orr_ledger_push (happenings) =
      (OrrHappening){ occasion->event, occasion->cell,
                      (guint32) (trigger - (const OrrTrigger *) triggers->data) };
}

/* Returns whether the step entered a state, which animations then hear of. */
static gboolean
hear_step (OrrMachine *self, const OrrOccasion *occasion)
{
  const OrrRunStep *step = orr_run_decode_step (self->commons->trace, occasion->code);
  guint32 state = step->enters ? orr_machine_find_state (self, step->state) : ORR_NONE;

  if (state == ORR_NONE)
    return FALSE;
  if (state == self->current[0])
    note (self, occasion, ORR_NOTE_ENTERED, occasion->event);
  enter (self, occasion, state);
  return TRUE;
}

static void
hear_life (OrrMachine *self, const OrrOccasion *occasion)
{
  guint64 serial = orr_run_decode_life (self->commons->trace, occasion->code).serial;

  if (serial == self->serial)
    return;
  self->serial = serial;
  if (self->script)
    orr_script_restart (self->script, occasion);
  enter (self, occasion, self->first[0]);
  note (self, occasion, ORR_NOTE_ENTERED, occasion->event);
}

static inline void
hear (const OrrListener *self, OrrRow row, guint32 cell, OrrCode code)
{
  OrrMachine *machine = self->machine;
  OrrOccasion occasion = { row + 1, cell, row, -1, TRUE, code };

  if (self->is_for_done)
    {
      enter (machine, &occasion, orr_code_get_activity (code));
      return;
    }
  if (self->is_for_lives)
    hear_life (machine, &occasion);
  if (self->is_for_steps && !hear_step (machine, &occasion))
    return;
  orr_script_set (machine->script, &occasion, self->watch, code);
  orr_script_set (machine->script, &occasion, self->latest, row);
  for (guint i = 0; i < self->animations->len; i++)
    if (fires (machine, self->animations->pdata[i], &occasion))
      remember (machine->firings, &occasion, machine->animations, self->animations->pdata[i]);
  for (guint i = 0; i < self->rules->len; i++)
    if (fires (machine, self->rules->pdata[i], &occasion))
      {
        remember (machine->takings, &occasion, machine->rules, self->rules->pdata[i]);
        note (machine, &occasion, ORR_NOTE_TAKEN, row);
        take (machine, self->rules->pdata[i], &occasion);
        return;
      }
}

void
orr_listeners_hear (GArray *const *listeners, const OrrChunk *chunk, OrrRow first, const guint16 *offsets,
                    guint n_offsets)
{
  const OrrColumn channels = chunk->channels, cells = chunk->cells, codes = chunk->codes;

  for (const guint16 *offset = offsets; offset < offsets + n_offsets; offset++)
    {
      const GArray *hearers = listeners[orr_column_get (channels, *offset)];

      for (guint i = 0; i < hearers->len; i++)
        {
          const OrrListener *listener = &g_array_index (hearers, OrrListener, i);

          hear (listener, first + *offset, listener->on_cell ? orr_column_get (cells, *offset) : 0,
                orr_column_get (codes, *offset));
        }
    }
}

void
orr_machine_get_states (const OrrMachine *self, OrrRow row, guint32 *states)
{
  guint count = orr_happenings_count (self->changes, row);
  guint keyframe = self->n_cells > 1 ? count / get_keyframe_spacing (self) : 0;

  if (keyframe > 0)
    orr_ledger_copy (self->keyframes, (keyframe - 1) * self->n_cells, self->n_cells, states);
  else
    memcpy (states, self->first, self->n_cells * sizeof (guint32));

  /* A single cell needs only its last change. */
  for (guint i = self->n_cells > 1 ? keyframe * get_keyframe_spacing (self) : count - MIN (count, 1);
       i < count; i++)
    {
      const OrrHappening *change = orr_happenings_get (self->changes, i);

      states[change->cell] = change->index;
    }
}

static guint32
get_state_after (const OrrMachine *self, const OrrRunStep *step)
{
  guint32 state = step ? orr_machine_find_state (self, step->state) : ORR_NONE;

  return state != ORR_NONE ? state : self->first[0];
}

guint32
orr_machine_get_run_state (const OrrMachine *self, OrrMoment moment)
{
  return get_state_after (self, orr_moment_get_step (moment, self->model));
}

guint32
orr_machine_get_step_state (const OrrMachine *self, OrrCode code)
{
  return get_state_after (self,
                          code != ORR_CODE_NONE ? orr_run_decode_step (self->commons->trace, code) : NULL);
}

OrrStanding
orr_machine_get_standing (const OrrMachine *self, OrrRow row, guint32 cell)
{
  if (self->states->len == 0 || cell >= self->n_cells)
    return (OrrStanding){ 0 };
  if (self->is_driven)
    {
      guint32 steps = orr_run_get_entity (self->commons->trace->run, self->model)->steps;
      OrrCode code =
          steps != ORR_NONE ? orr_values_look_back (self->commons->trace, steps, row) : ORR_CODE_NONE;

      return (OrrStanding){ g_array_index (self->states, OrrId, orr_machine_get_step_state (self, code)) };
    }
  for (guint i = orr_happenings_count (self->takings, row); i-- > 0;)
    {
      const OrrHappening *taking = orr_happenings_get (self->takings, i);
      const OrrTrigger *rule = &g_array_index (self->rules, OrrTrigger, taking->index);

      if (taking->cell == cell)
        return (OrrStanding){ g_array_index (self->states, OrrId, rule->to), rule->node, taking->row };
    }
  return (OrrStanding){ g_array_index (self->states, OrrId, self->first[cell]) };
}
