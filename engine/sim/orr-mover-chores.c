#include "sim/orr-mover-private.h"

/* Chores that read each other's tracks would disturb each other for ever, by less each time. */
#define MAX_RUNS_IN_ROUND 8
/* Of the heap. */
#define WAYS 4

void
orr_chore_init (OrrMover *self, OrrChore *chore, OrrTurn turn, OrrChoreFunc run, gpointer owner)
{
  *chore = (OrrChore){ run, owner, self->n_chores++, ORR_NONE, ORR_TIME_END, turn, turn };
}

static inline gboolean
precedes (const OrrTicket *a, const OrrTicket *b)
{
  return (a->due < b->due) | ((a->due == b->due) & (a->rank < b->rank));
}

static inline void
put (OrrTicket *tickets, guint32 place, OrrTicket ticket)
{
  tickets[place] = ticket;
  ticket.chore->place = place;
}

static void
sift (GArray *queue, guint32 place, OrrTicket ticket)
{
  OrrTicket *tickets = (OrrTicket *) queue->data;

  for (; place > 0 && precedes (&ticket, &tickets[(place - 1) / WAYS]); place = (place - 1) / WAYS)
    put (tickets, place, tickets[(place - 1) / WAYS]);
  for (guint32 child; (child = WAYS * place + 1) < queue->len; place = child)
    {
      for (guint32 other = child + 1, end = MIN (child + WAYS, queue->len); other < end; other++)
        child = precedes (&tickets[other], &tickets[child]) ? other : child;
      if (!precedes (&tickets[child], &ticket))
        break;
      put (tickets, place, tickets[child]);
    }
  put (tickets, place, ticket);
}

static void
dequeue (GArray *queue, OrrChore *chore)
{
  if (chore->place == ORR_NONE)
    return;
  if (chore->place < --queue->len)
    sift (queue, chore->place, g_array_index (queue, OrrTicket, queue->len));
  chore->place = ORR_NONE;
  chore->due = ORR_TIME_END;
}

static void
enqueue (GArray *queue, OrrChore *chore, OrrTime due, OrrTurn turn)
{
  if (chore->place == ORR_NONE)
    chore->place = g_array_set_size (queue, queue->len + 1)->len - 1;
  else if (chore->due == due && chore->turn == turn)
    return;
  chore->due = due;
  chore->turn = turn;
  sift (queue, chore->place, (OrrTicket){ due, (guint64) turn << 32 | chore->number, chore });
}

void
orr_chore_schedule (OrrMover *self, OrrChore *chore, OrrTime due)
{
  if (due == ORR_TIME_END)
    dequeue (self->queue, chore);
  else
    enqueue (self->queue, chore, due, chore->usual_turn);
}

void
orr_chore_postpone (OrrMover *self, OrrChore *chore, OrrTurn turn)
{
  enqueue (self->queue, chore, orr_mover_now (self), turn);
}

void
orr_chore_disturb (OrrMover *self, OrrChore *chore)
{
  if (chore == self->running)
    return;
  chore->is_disturbed = TRUE;
  if (!self->running || chore->round != self->round || chore->n_runs < MAX_RUNS_IN_ROUND ||
      chore->usual_turn == ORR_TURN_GUARD)
    orr_chore_schedule (self, chore, orr_mover_now (self));
}

void
orr_chores_note (OrrMover *self, GPtrArray **list)
{
  OrrChore *chore = self->probe ? self->probe->chore : NULL;
  guint place;

  if (!chore)
    return;
  if (!*list)
    *list = g_ptr_array_new ();
  /* By address. The queue has an order of its own, so this one cannot show in a run. */
  ORR_PARTITION (place, (*list)->len, (guintptr) (*list)->pdata[place] < (guintptr) chore);
  if (place == (*list)->len || (*list)->pdata[place] != chore)
    g_ptr_array_insert (*list, (int) place, chore);
}

/* Each is noted again when it runs. The one that is running has been already. */
void
orr_chores_disturb (OrrMover *self, GPtrArray *list)
{
  int n_kept = 0;

  if (!list)
    return;
  for (guint i = 0; i < list->len; i++)
    if (list->pdata[i] == self->running)
      list->pdata[n_kept++] = self->running;
    else
      orr_chore_disturb (self, list->pdata[i]);
  g_ptr_array_set_size (list, n_kept);
}

void
orr_chores_run_first (OrrMover *self)
{
  OrrChore *chore = orr_mover_get_first (self)->chore;

  dequeue (self->queue, chore);
  chore->n_runs = chore->round == self->round ? chore->n_runs + 1 : 1;
  chore->round = self->round;
  self->running = chore;
  chore->run (self, chore->owner);
  self->running = NULL;
  self->probe = NULL;
}

OrrProbe
orr_probe_make (const OrrMover *self, OrrChore *chore)
{
  return (OrrProbe){ chore, orr_mover_now (self), .horizon = ORR_TIME_MAX };
}

gboolean
orr_probe_gives_way (OrrMover *self, const OrrProbe *probe)
{
  if (!probe->is_stale || probe->chore->turn == ORR_TURN_LATE)
    return FALSE;
  orr_chore_postpone (self, probe->chore, ORR_TURN_LATE);
  return TRUE;
}
