#include "sim/orr-inquest-private.h"

#include "base/orr-array.h"
#include "sim/orr-kernel-private.h"

/* The hooks that tell where each deed begins and ends, and what set it off. */

static OrrRow
count_rows (const OrrInquest *self)
{
  return orr_recorder_count_rows (self->sim->recorder);
}

static void
add_author (OrrInquest *self, OrrClue author, OrrRow row)
{
  author.row = row;
  if (row >= self->first_row && row < self->n_rows)
    g_array_append_val (self->authors, author);
}

static void
claim_rows (OrrInquest *self, const OrrDoing *doing, OrrRow row)
{
  add_author (self, orr_clue_make (ORR_CLUE_VALUE, doing->entity, doing->id), row);
}

/* Its first row, if it has any, will be @row. */
static void
open_deed (OrrInquest *self, OrrDeedKind kind, guint32 entity, OrrRow row)
{
  const OrrEsm *esm = &self->sim->esms[entity];
  const OrrNode *state =
      kind == ORR_DEED_CONTACT || !esm->program->phases ? NULL : orr_esm_get_phase (esm)->node;

  /* A message that was dropped can be a cause only through its port. */
  if (self->is_hearing && self->doing.deed && !self->sim->esms[self->doing.entity].program->reads_ports)
    g_ptr_array_set_size (self->deeds, (int) self->deeds->len - 1);
  self->is_hearing = FALSE;
  self->doing = (OrrDoing){ row < self->n_rows ? (OrrDeedId) ++self->n_deeds << 32 | row : 0, entity };
  if (self->instant != self->sim->now)
    self->first_of_instant = self->doing.id;
  self->instant = self->sim->now;
  if (row < self->first_row || row >= self->n_rows)
    return;
  self->doing.deed = g_new (OrrDeed, 1);
  *self->doing.deed = (OrrDeed){ self->doing.id,
                                 kind,
                                 entity,
                                 self->sim->now,
                                 count_rows (self),
                                 ORR_NONE,
                                 state ? orr_node_get (state, "name")->text : NULL,
                                 orr_array_new (sizeof (OrrClue), NULL),
                                 ORR_NONE };
  g_ptr_array_add (self->deeds, self->doing.deed);
  claim_rows (self, &self->doing, row);
}

static void
open_step (OrrInquest *self, const OrrEsm *esm)
{
  open_deed (self, ORR_DEED_STEP, orr_esm_get_entity (self->sim, esm), count_rows (self));
}

static void
add_trigger (OrrInquest *self, OrrClue clue, const OrrExprValue *value)
{
  if (self->doing.deed)
    self->doing.deed->trigger = self->doing.deed->clues->len;
  orr_inquest_add_clue (self, clue, value);
}

static void
add_message (OrrInquest *self, const OrrEsm *esm, const OrrMessage *message)
{
  gsize index = (gsize) (message - self->sim->kernel->mail);
  OrrClue clue;

  orr_inquest_mark (self, self->doing.entity, ORR_MARK_INPUT, message->port, self->doing.id);
  self->has_strayed |= index >= self->mail->len;
  if (!self->doing.deed || self->has_strayed)
    return;
  clue = g_array_index (self->mail, OrrClue, index);
  if (message->port < ORR_FIRST_CONTACT_PORT)
    clue.port = orr_routes_get_port_name (self->sim->routes, esm->program->body, message->port, TRUE);
  add_trigger (self, clue, clue.port ? &message->value : NULL);
}

void
orr_inquest_hear (OrrInquest *self, const OrrEsm *esm, const OrrMessage *message)
{
  open_deed (self, ORR_DEED_DELIVERY, orr_esm_get_entity (self->sim, esm), count_rows (self));
  add_message (self, esm, message);
  self->is_hearing = !esm->program->space;
}

/* Of a guard that did not hold when the model was first ready: what has just been set, or else what moves. */
static guint32
find_enabler (const OrrInquest *self, OrrDeedId ready, gboolean has_waited)
{
  const OrrDeed *deed = self->doing.deed;
  guint32 best = ORR_NONE;
  OrrDeedId best_score = 0;

  for (guint32 i = 0; i < deed->clues->len; i++)
    {
      const OrrClue *clue = orr_deed_get_clue (deed, i);
      gboolean is_new = clue->by > ready && clue->by >= self->first_of_instant;
      gboolean moves = clue->kind == ORR_CLUE_MOTION || clue->kind == ORR_CLUE_CLOCK;
      OrrDeedId score = is_new ? clue->by + 2 : has_waited && moves ? clue->by + 1 : 0;

      if (clue->use == ORR_USE_GUARD && score > best_score)
        {
          best = i;
          best_score = score;
        }
    }
  return best;
}

static gboolean
is_by_hand (const OrrInquest *self, const OrrArc *arc)
{
  const OrrPlannedInput *input = self->sim->by_hand;

  return input && input->transition == arc->node->id &&
         input->entity == orr_population_get (self->sim->population, self->doing.entity)->key;
}

/* For a transition that the model takes by itself. */
static void
find_trigger (OrrInquest *self, const OrrTurn *turn, const OrrArc *arc)
{
  OrrDeed *deed = self->doing.deed;
  OrrDeedId entry = orr_inquest_recall (self, deed->entity, ORR_MARK_STATE, 0);
  OrrDeedId again = orr_inquest_recall (self, deed->entity, ORR_MARK_TIMER, arc->node->id);
  OrrClue wait = orr_clue_make (orr_arc_has_delay (arc) ? ORR_CLUE_DELAY : ORR_CLUE_ENTRY, deed->entity,
                                MAX (entry, again));
  OrrTime due = orr_esm_get_due (turn->esm, arc);
  guint32 enabler;

  wait.due = due;
  add_trigger (self, wait, NULL);
  for (const OrrArc *rival = orr_esm_get_phase (turn->esm)->arcs; rival < arc; rival++)
    if (rival->cause == ORR_CAUSE_TIME && orr_esm_get_due (turn->esm, rival) <= deed->time)
      orr_inquest_try (self, turn, rival, rival->guard, ORR_USE_RIVAL);
  orr_inquest_try (self, turn, arc, arc->guard, ORR_USE_GUARD);
  if (due == deed->time && wait.by < self->first_of_instant && deed->time > 0)
    return;
  if ((enabler = find_enabler (self, wait.by, due < deed->time)) != ORR_NONE)
    deed->trigger = enabler;
}

static void
open_own_step (OrrInquest *self, const OrrTurn *turn, const OrrArc *arc)
{
  open_step (self, turn->esm);
  if (!self->doing.deed)
    return;
  self->doing.deed->step = arc->step;
  if (is_by_hand (self, arc))
    add_trigger (self, orr_clue_make (ORR_CLUE_HAND, self->doing.entity, 0), NULL);
  else
    find_trigger (self, turn, arc);
}

void
orr_inquest_begin (OrrInquest *self, const OrrTurn *turn, const OrrArc *arc)
{
  if (arc->cause >= ORR_CAUSE_SEND)
    self->doing = self->meeting[arc->cause == ORR_CAUSE_RECEIVE];
  else if (arc->cause == ORR_CAUSE_TIME || !self->is_hearing)
    open_own_step (self, turn, arc);
  else if (self->doing.deed)
    {
      self->doing.deed->kind = ORR_DEED_STEP;
      self->doing.deed->step = arc->step;
      for (guint i = 0; !arc->guard && i < self->doing.deed->clues->len; i++)
        if (orr_deed_get_clue (self->doing.deed, i)->use)
          g_array_index (self->doing.deed->clues, OrrClue, i).use = ORR_USE_RIVAL;
    }
  self->is_hearing = FALSE;
}

/* Whether the first of a meeting was ready before the second. */
static gboolean
came_first (const OrrInquest *self, const OrrTurn *turns, const OrrArc *const *arcs)
{
  OrrTime since[2];
  OrrDeedId by[2];

  for (guint i = 0; i < 2; i++)
    {
      const OrrOffer *offer = &orr_esm_get_offers (turns[i].esm)[arcs[i]->offer];
      const OrrClue *trigger = orr_deed_get_clue (self->meeting[i].deed, self->meeting[i].deed->trigger);

      if (trigger->kind == ORR_CLUE_HAND)
        return i == 1;
      since[i] = offer->gate ? offer->since : self->sim->now;
      by[i] = trigger->by;
    }
  return since[0] != since[1] ? since[0] < since[1] : by[0] < by[1];
}

void
orr_inquest_meet (OrrInquest *self, const OrrTurn *turns, const OrrArc *const *arcs)
{
  const OrrChannelPlan *channel =
      &g_array_index (turns[0].esm->program->channels, OrrChannelPlan, arcs[0]->port);
  gboolean sender_waited;

  for (guint i = 0; i < 2; i++)
    {
      open_own_step (self, &turns[i], arcs[i]);
      if (self->doing.deed)
        {
          orr_inquest_try (self, &turns[i], arcs[i], arcs[i]->index, ORR_USE_ACTION);
          orr_inquest_try (self, &turns[i], arcs[i], arcs[i]->value, ORR_USE_ACTION);
        }
      self->meeting[i] = self->doing;
    }
  if (!self->doing.deed)
    return;
  claim_rows (self, &self->meeting[0], count_rows (self));
  sender_waited = came_first (self, turns, arcs);
  for (guint i = 0; i < 2; i++)
    {
      OrrClue partner = orr_clue_make (ORR_CLUE_PARTNER, self->meeting[!i].entity, self->meeting[!i].id);

      self->doing = self->meeting[i];
      self->doing.deed->waited = sender_waited == (i == 0);
      partner.name = orr_node_get (channel->node, "name")->text;
      orr_inquest_add_clue (self, partner, &turns[1].value);
    }
}

void
orr_inquest_start (OrrInquest *self, const OrrEsm *esm)
{
  guint32 entity = orr_esm_get_entity (self->sim, esm);

  open_step (self, esm);
  add_trigger (self,
               orr_clue_make (ORR_CLUE_BIRTH, entity, orr_inquest_recall (self, entity, ORR_MARK_BIRTH, 0)),
               NULL);
}

void
orr_inquest_call (OrrInquest *self, const OrrEsm *esm, const OrrMessage *bag)
{
  guint32 entity = orr_esm_get_entity (self->sim, esm);
  OrrClue wait = orr_clue_make (ORR_CLUE_DELAY, entity, orr_inquest_recall (self, entity, ORR_MARK_TURN, 0));

  open_step (self, esm);
  wait.due = self->sim->now;
  if (!bag && !esm->program->space)
    add_trigger (self, wait, NULL);
  for (; bag; bag = orr_message_next (bag))
    add_message (self, esm, bag);
  orr_inquest_mark (self, entity, ORR_MARK_TURN, 0, self->doing.id);
}

static void
compare_step (OrrInquest *self, OrrRow row, guint32 entity, guint32 step)
{
  OrrEvent event = orr_trace_get_event (self->trace, row);

  self->has_strayed |= orr_trace_get_channel (self->trace, event.channel)->model != entity ||
                       event.code != orr_code_for_step (step) ||
                       (row >= self->first_row && orr_trace_get_time (self->trace, row) != self->sim->now);
}

void
orr_inquest_end (OrrInquest *self, const OrrEsm *esm, const OrrArc *arc, guint32 step)
{
  const OrrDoing *doing =
      arc && arc->cause >= ORR_CAUSE_SEND ? &self->meeting[arc->cause == ORR_CAUSE_RECEIVE] : &self->doing;
  guint32 entity = orr_esm_get_entity (self->sim, esm);
  OrrRow row = count_rows (self) - 1;

  if (row < self->trace->n_rows)
    compare_step (self, row, entity, step);
  if (doing->entity != entity)
    return;
  if (arc ? arc->to != NULL : step == esm->program->start_step)
    orr_inquest_mark (self, entity, ORR_MARK_STATE, 0, doing->id);
  else if (arc && (arc->timer != ORR_NONE || arc->cause >= ORR_CAUSE_SEND))
    orr_inquest_mark (self, entity, ORR_MARK_TIMER, arc->node->id, doing->id);
  claim_rows (self, doing, row);
  if (doing->deed)
    {
      doing->deed->end = row + 1;
      doing->deed->step = step;
    }
}

void
orr_inquest_end_step (OrrInquest *self)
{
  self->mail->len = self->n_posted = 0;
  self->is_hearing = FALSE;
}

/* Messages */

void
orr_inquest_keep_letter (OrrInquest *self, guint32 number)
{
  g_array_set_size (self->letters, MAX (self->letters->len, number + 1));
  g_array_index (self->letters, OrrDeedId, number) = self->doing.id;
}

void
orr_inquest_take_letter (OrrInquest *self, guint32 number, gboolean is_message)
{
  self->sending =
      orr_clue_make (ORR_CLUE_MESSAGE, 0,
                     number < self->letters->len ? g_array_index (self->letters, OrrDeedId, number) : 0);
  self->is_sending_known = is_message;
  add_author (self, self->sending, count_rows (self));
}

void
orr_inquest_take_link (OrrInquest *self, guint32 cell, const char *cell_port)
{
  self->sending = (OrrClue){ ORR_CLUE_MESSAGE, .cell = cell, .cell_port = cell_port };
  self->is_sending_known = TRUE;
}

void
orr_inquest_send (OrrInquest *self, const OrrEsm *esm, guint32 port)
{
  OrrClue clue = self->is_sending_known ? self->sending : orr_clue_make (ORR_CLUE_MESSAGE, 0, self->doing.id);

  clue.entity = orr_esm_get_entity (self->sim, esm);
  clue.name = orr_routes_get_port_name (self->sim->routes, esm->program->body, port, FALSE);
  clue.row = count_rows (self) - 1;
  if (clue.row < self->n_rows)
    orr_inquest_mark (self, clue.entity, ORR_MARK_OUTPUT, port, clue.by);
  if (!self->is_sending_known && self->doing.deed)
    self->doing.deed->end = clue.row + 1;
  add_author (self, clue, clue.row);
  self->is_sending_known = FALSE;
  while (self->mail->len < self->sim->kernel->n_mail)
    g_array_append_val (self->mail, clue);
}

void
orr_inquest_note_input (OrrInquest *self, guint32 entity)
{
  open_deed (self, ORR_DEED_INPUT, entity, count_rows (self) - 1);
}

void
orr_inquest_note_contact (OrrInquest *self, guint32 shape, guint32 other)
{
  const guint32 shapes[] = { shape, other };
  OrrDeedId moves[2];

  open_deed (self, ORR_DEED_CONTACT, shape, count_rows (self) - 1);
  for (guint i = 0; i < 2; i++)
    {
      moves[i] = self->doing.deed ? orr_inquest_recall_motion (self, shapes[i]) : 0;
      orr_inquest_add_clue (self, orr_clue_make (ORR_CLUE_MOTION, shapes[i], moves[i]), NULL);
      for (guint32 entity = shapes[i]; entity != ORR_NONE; entity = orr_sim_get_parent (self->sim, entity))
        orr_inquest_mark (self, entity, ORR_MARK_TOUCH, 0, self->doing.id);
    }
  if (self->doing.deed)
    self->doing.deed->trigger = moves[1] > moves[0];
}

/* As the kernel will when its step begins. */
static void
deliver (OrrInquest *self, OrrTarget target, const OrrClue *clue)
{
  const OrrKernel *kernel = self->sim->kernel;
  const GArray *relay = target.model == ORR_NONE ? kernel->relays->pdata[target.port] : NULL;

  for (guint i = 0; relay && i < relay->len; i++)
    deliver (self, g_array_index (relay, OrrTarget, i), clue);
  if (!relay && orr_kernel_is_alive (kernel, target.model))
    g_array_append_vals (self->mail, clue, 1);
}

void
orr_inquest_note_post (OrrInquest *self)
{
  const GArray *posted = self->sim->kernel->posted;

  for (; self->n_posted < posted->len; self->n_posted++)
    {
      OrrTarget target = g_array_index (posted, OrrPosted, self->n_posted).target;
      gboolean is_contact = target.model != ORR_NONE && target.port >= ORR_FIRST_CONTACT_PORT;
      OrrClue clue =
          orr_clue_make (is_contact ? ORR_CLUE_CONTACT : ORR_CLUE_MESSAGE, ORR_NONE, self->doing.id);

      clue.row = count_rows (self) - 1;
      deliver (self, target, &clue);
    }
}
