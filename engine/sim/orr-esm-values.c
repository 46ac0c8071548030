#include "sim/orr-cast-private.h"
#include "sim/orr-inquest-private.h"
#include "sim/orr-monitor.h"
#include "sim/orr-native.h"
#include "sim/orr-sim-books.h"

#include <glib/gi18n-lib.h>

/* A value that an expression makes lasts for the transition. What has to last longer is copied into memory
 * that its variable or letter uses again and again. */

#define MAX_WAITING_VALUES 200

/* A whole bag is one transition, so messages that double at each round would fill the memory before the
 * kernel saw a loop. */
#define SPARE_LETTERS 500000
#define LETTERS_EACH 16

/* An entity's channels are consecutive, and lie as those of any other with its program do. */
static void
add_track (OrrSim *sim, const OrrEsm *self, guint32 place, OrrEventKind kind, const OrrNode *named)
{
  guint32 entity = orr_esm_get_entity (sim, self);
  guint32 channel =
      orr_recorder_add_channel (sim->recorder, entity, kind, named ? orr_node_get (named, "name")->text : "");

  sim->first_tracks[entity] = MIN (sim->first_tracks[entity], channel);
  self->program->tracks[place] = channel - sim->first_tracks[entity];
}

static gboolean
sends_on (const OrrProgram *program, guint32 channel)
{
  for (const OrrPhase *phase = program->phases; phase < program->phases + program->n_phases; phase++)
    for (guint i = 0; i < phase->n_arcs; i++)
      if (phase->arcs[i].cause == ORR_CAUSE_SEND && phase->arcs[i].port == channel)
        return TRUE;
  return FALSE;
}

static void
add_tracks (OrrSim *sim, const OrrEsm *self)
{
  OrrProgram *program = self->program;
  guint32 place = 1;

  if (!program->tracks)
    program->tracks = orr_sim_take (
        sim, (1 + program->outputs->len + program->n_variables + program->channels->len) * sizeof (guint32));
  sim->first_tracks[orr_esm_get_entity (sim, self)] = ORR_NONE;
  if (program->has_behavior)
    add_track (sim, self, 0, ORR_EVENT_STEP, NULL);
  for (guint i = 0; i < program->outputs->len; i++, place++)
    add_track (
        sim, self, place, ORR_EVENT_OUTPUT,
        g_array_index (program->ports, OrrPortPlan, g_array_index (program->outputs, guint32, i)).node);
  for (guint i = 0; i < program->n_variables; i++, place++)
    if (!program->slots[i].is_flowing)
      add_track (sim, self, place, ORR_EVENT_VARIABLE, program->slots[i].node);
  for (guint32 i = 0; i < program->channels->len; i++, place++)
    if (sends_on (program, i))
      add_track (sim, self, place, ORR_EVENT_MEETING,
                 g_array_index (program->channels, OrrChannelPlan, i).node);
}

void
orr_esm_equip (OrrSim *sim, OrrEsm *self)
{
  const OrrProgram *program = self->program;
  gsize room = orr_native_get_room (program);
  gsize size = program->n_slots * sizeof (OrrExprValue) + program->n_keeps * sizeof (OrrKeep) +
               program->n_offers * sizeof (OrrOffer) + program->channels->len * sizeof (OrrGateRow *) +
               (program->n_timers > 1 ? program->n_timers * sizeof (OrrTime) : 0);

  self->variables = (OrrExprValue *) ((char *) orr_sim_take (sim, room + size) + room);
  for (guint i = 0; i < program->n_offers; i++)
    orr_esm_get_offers (self)[i].esm = self;
  if (sim->recorder)
    add_tracks (sim, self);
}

static gboolean
is_vector (const OrrSlot *slot)
{
  return slot->symbol && slot->symbol->type.kind == ORR_EXPR_VECTOR;
}

void
orr_esm_clear (OrrEsm *self)
{
  for (guint i = 0; self->variables && self->program->n_keeps > 0 && i < self->program->n_slots; i++)
    {
      const OrrSlot *slot = &self->program->slots[i];

      if (slot->keep != ORR_NONE && !is_vector (slot))
        orr_arena_clear (&orr_esm_get_keeps (self)[slot->keep].arena);
    }
}

void
orr_esm_keep (OrrEsm *self, guint32 place, OrrExprValue value)
{
  const OrrSlot *slot = &self->program->slots[place];
  OrrKeep *keep = orr_expr_is_borrowed (value) ? &orr_esm_get_keeps (self)[slot->keep] : NULL;

  if (keep && is_vector (slot))
    value.parts = memmove (keep->parts, value.parts, sizeof keep->parts);
  else if (keep)
    {
      orr_arena_reset (&keep->arena);
      value = orr_expr_copy (value, &keep->arena);
    }
  self->variables[place] = value;
}

static void
record (OrrSim *sim, const OrrEsm *self, guint32 slot)
{
  const OrrProgram *program = self->program;

  if (G_UNLIKELY (sim->cast))
    orr_cast_tell_slot (sim->cast, self, slot);
  if (sim->recorder && slot < program->n_variables && !program->slots[slot].is_flowing)
    orr_recorder_write_value (sim->recorder, orr_esm_get_track (sim, self, 1 + program->outputs->len + slot),
                              self->variables[slot]);
}

static void
give_first_value (OrrTurn *turn, guint32 place)
{
  const OrrSlot *slot = &turn->esm->program->slots[place];
  OrrExprValue value = orr_expr_run (slot->initial, &turn->context);

  if (!turn->sim->cause)
    value = orr_expr_admit (&turn->context, slot->symbol, value);
  if (turn->sim->cause)
    orr_sim_report (turn->sim, turn->esm, slot->node);
  else
    orr_esm_keep (turn->esm, place, orr_expr_copy (value, turn->context.arena));
}

void
orr_esm_set_up (OrrSim *sim, OrrEsm *self)
{
  const OrrProgram *program = self->program;
  OrrTurn turn;

  if (self->flags & ORR_ESM_SET_UP)
    return;
  self->flags |= ORR_ESM_SET_UP;
  for (guint32 i = 0; i < program->n_slots; i++)
    orr_esm_keep (self, i,
                  i < program->n_variables
                      ? orr_names_make_zero (program->slots[i].symbol->type, &sim->scratch)
                      : ORR_EXPR_NOTHING);
  if (++sim->depth > MAX_WAITING_VALUES)
    orr_sim_fail (sim, self, NULL,
                  _("the first values of more than %d models wait for one another"), MAX_WAITING_VALUES);
  orr_turn_init (&turn, sim, self);
  for (guint32 i = 0; i < program->n_variables && !orr_sim_has_failed (sim); i++)
    {
      if (program->slots[i].initial)
        give_first_value (&turn, i);
      record (sim, self, i);
      if (orr_sim_get_meter (sim, self, i))
        orr_meter_set (orr_sim_get_meter (sim, self, i), orr_meter_read (self->variables[i]), sim->now);
    }
  sim->depth--;
  if (program->is_moving && !orr_sim_has_failed (sim))
    orr_mover_add (sim->mover, orr_esm_get_entity (sim, self));
}

void
orr_esm_note_write (OrrSim *sim, OrrEsm *self, guint32 slot)
{
  GArray *writes = sim->writes;
  OrrWrite write = { self, slot, .before = self->variables[slot] };

  for (const OrrWrite *other = (OrrWrite *) writes->data; other < (OrrWrite *) writes->data + writes->len;
       other++)
    if (other->esm == self && other->slot == slot)
      return;
  g_array_append_val (writes, write);
  sim->has_chores = TRUE;
}

/* Samples are recorded as they are taken, equal ones too. */
static inline gboolean
takes_samples (const OrrMeter *meter)
{
  return meter && meter->line->kind == ORR_STAT_SAMPLES;
}

void
orr_esm_measure (OrrSim *sim, const OrrEsm *self, guint32 slot)
{
  OrrMeter *meter = orr_sim_get_meter (sim, self, slot);

  if (meter)
    orr_meter_set (meter, orr_meter_read (self->variables[slot]), sim->now);
  if (sim->recorder && takes_samples (meter))
    record (sim, self, slot);
}

void
orr_esm_set (OrrSim *sim, OrrEsm *self, guint32 slot, OrrExprValue value)
{
  if (sim->recorder || self->program->slots[slot].keep != ORR_NONE)
    orr_esm_note_write (sim, self, slot);
  if (G_UNLIKELY (sim->monitor))
    orr_monitor_touch (sim->monitor, orr_esm_get_entity (sim, self));
  self->variables[slot] = value;
  if (sim->books)
    orr_esm_measure (sim, self, slot);
}

static inline gboolean
is_same (OrrExprValue a, OrrExprValue b)
{
  return a.kind == b.kind && a.length == b.length && a.integer == b.integer;
}

/* A long queue of plain items is moved within its own memory in one go. Nothing else may point into that. */
static gboolean
keep_in_place (OrrEsm *self, guint32 slot)
{
  OrrExprValue *value = &self->variables[slot];
  OrrArena *arena = &orr_esm_get_keeps (self)[self->program->slots[slot].keep].arena;
  gsize size = value->length * sizeof (OrrExprValue);

  if (value->kind != ORR_EXPR_ARRAY || size == 0 || size > arena->capacity || arena->total != arena->capacity)
    return FALSE;
  for (guint i = 0; i < value->length; i++)
    if (orr_expr_is_borrowed (value->items[i]))
      return FALSE;
  orr_arena_reset (arena);
  value->items = memmove (orr_arena_alloc (arena, size), value->items, size);
  return TRUE;
}

void
orr_sim_commit_writes (OrrSim *self)
{
  OrrWrite *first = (OrrWrite *) self->writes->data;
  OrrWrite *end = first + self->writes->len;
  guint n_kept = 0;

  for (OrrWrite *write = first; write < end; write++)
    {
      OrrExprValue value = write->esm->variables[write->slot];

      write->must_keep = orr_expr_is_borrowed (value) && !is_same (value, write->before);
      write->differs = self->recorder && (write->must_keep ? !orr_expr_equal (value, write->before)
                                                           : !is_same (value, write->before));
      n_kept += (guint) write->must_keep;
    }

  /* One variable may point into the memory of another, so none of that is reused until all are copied out. */
  for (OrrWrite *write = first; n_kept > 0 && write < end; write++)
    if (write->must_keep && n_kept == 1 && keep_in_place (write->esm, write->slot))
      write->must_keep = FALSE;
    else if (write->must_keep)
      write->esm->variables[write->slot] = orr_expr_copy (write->esm->variables[write->slot], &self->scratch);
  for (OrrWrite *write = first; write < end; write++)
    {
      if (write->must_keep)
        orr_esm_keep (write->esm, write->slot, write->esm->variables[write->slot]);
      if (write->differs && !takes_samples (orr_sim_get_meter (self, write->esm, write->slot)))
        record (self, write->esm, write->slot);
    }
  self->writes->len = 0;
}

OrrExprValue
orr_sim_keep_for_step (OrrSim *self, OrrExprValue value)
{
  self->must_tidy = TRUE;
  return orr_expr_copy (value, &self->post);
}

void
orr_esm_emit (OrrSim *sim, OrrEsm *self, guint32 port, OrrExprValue value)
{
  if (sim->recorder)
    orr_recorder_write_value (sim->recorder, orr_esm_get_track (sim, self, 1 + port), value);
  if (sim->books)
    orr_sim_book_message (sim, self, ORR_STAT_OUTPUT, port);
  if (G_UNLIKELY (sim->cast))
    orr_cast_tell_value (sim->cast, orr_esm_get_entity (sim, self), ORR_READING_OUTPUT,
                         orr_routes_get_port_name (sim->routes, self->program->body, port, FALSE), value);
  orr_kernel_send (sim->kernel, port,
                   orr_expr_is_borrowed (value) ? orr_sim_keep_for_step (sim, value) : value);
  if (G_UNLIKELY (sim->inquest))
    orr_inquest_send (sim->inquest, self, port);
}

void
orr_turn_send (OrrTurn *self, guint32 port, OrrExprValue value)
{
  const OrrProgram *program = self->esm->program;

  if (self->sending == ORR_SEND_NOW)
    orr_esm_emit (self->sim, self->esm, port, value);
  else if (self->sending == ORR_SEND_LATER)
    orr_esm_add_letter (self->sim, self->esm, port, value);
  if (program->keeps_ports && !self->is_rehearsal)
    orr_esm_set (self->sim, self->esm, program->n_variables + g_array_index (program->outputs, guint32, port),
                 value);
}

static inline OrrLetter *
get_letter (const OrrSim *sim, guint32 number)
{
  return &g_array_index (sim->letters, OrrLetter, number - 1);
}

void
orr_esm_add_letter (OrrSim *sim, OrrEsm *self, guint32 port, OrrExprValue value)
{
  OrrTies *ties = orr_esm_get_ties (sim, self);
  guint32 number =
      sim->spare_letter ? sim->spare_letter : g_array_set_size (sim->letters, sim->letters->len + 1)->len;
  OrrLetter *letter = get_letter (sim, number);

  if (number > SPARE_LETTERS &&
      number > SPARE_LETTERS + LETTERS_EACH * (guint64) sim->population->entities->len)
    orr_sim_fail (sim, self, NULL,
                  _("%u messages wait to be sent in this instant; they multiply in a zero-time loop"),
                     number - 1);
  if (G_UNLIKELY (sim->inquest))
    orr_inquest_keep_letter (sim->inquest, number);
  sim->spare_letter = letter->next;
  if (orr_expr_is_borrowed (value))
    {
      orr_arena_reset (&letter->memory);
      value = orr_expr_copy (value, &letter->memory);
    }
  letter->value = value;
  letter->port = port;
  letter->next = 0;
  *(ties->first_letter ? &get_letter (sim, ties->last_letter)->next : &ties->first_letter) = number;
  ties->last_letter = number;
  self->flags |= ORR_ESM_LETTERS;
}

void
orr_esm_empty_letters (OrrSim *sim, OrrEsm *self, gboolean sends)
{
  OrrTies *ties = orr_esm_get_ties (sim, self);

  for (guint32 number = ties->first_letter; sends && number; number = get_letter (sim, number)->next)
    {
      const OrrLetter *letter = get_letter (sim, number);

      if (G_UNLIKELY (sim->inquest))
        orr_inquest_take_letter (sim->inquest, number, letter->port != ORR_NONE);
      if (letter->port == ORR_NONE)
        g_array_append_vals (sim->doomed, &(OrrDoom){ self, letter->value }, 1);
      else
        orr_esm_emit (sim, self, letter->port, letter->value);
    }
  get_letter (sim, ties->last_letter)->next = sim->spare_letter;
  sim->spare_letter = ties->first_letter;
  ties->first_letter = 0;
  self->flags &= ~(guint32) ORR_ESM_LETTERS;
}
