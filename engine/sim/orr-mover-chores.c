#include "sim/orr-mover-private.h"

/* Chores that read each other's tracks would disturb each other for ever, by less each time. */
#define MAX_RUNS_IN_ROUND 8

void
orr_chore_init (OrrMover *self, OrrChore *chore, OrrTurn turn, OrrChoreFunc run, gpointer owner)
{
  *chore = (OrrChore){ run, owner, self->n_chores++, ORR_NONE, ORR_TIME_END, turn, turn };
}

static gboolean
precedes (const OrrChore *a, const OrrChore *b)
{
  return a->due != b->due ? a->due < b->due : a->turn != b->turn ? a->turn < b->turn : a->number < b->number;
}

static void
put (GPtrArray *queue, guint32 place, OrrChore *chore)
{
  queue->pdata[place] = chore;
  chore->place = place;
}

static void
sift (GPtrArray *queue, guint32 place, OrrChore *chore)
{
  for (; place > 0 && precedes (chore, queue->pdata[(place - 1) / 2]); place = (place - 1) / 2)
    put (queue, place, queue->pdata[(place - 1) / 2]);
  for (guint32 child; (child = 2 * place + 1) < queue->len; place = child)
    {
      child += child + 1 < queue->len && precedes (queue->pdata[child + 1], queue->pdata[child]);
      if (!precedes (queue->pdata[child], chore))
        break;
      put (queue, place, queue->pdata[child]);
    }
  put (queue, place, chore);
}

static void
dequeue (GPtrArray *queue, OrrChore *chore)
{
  OrrChore *last;

  if (chore->place == ORR_NONE)
    return;
  last = g_ptr_array_steal_index_fast (queue, queue->len - 1);
  if (last != chore)
    sift (queue, chore->place, last);
  chore->place = ORR_NONE;
  chore->due = ORR_TIME_END;
}

static void
enqueue (GPtrArray *queue, OrrChore *chore, OrrTime due, OrrTurn turn)
{
  chore->due = due;
  chore->turn = turn;
  if (chore->place == ORR_NONE)
    {
      chore->place = queue->len;
      g_ptr_array_add (queue, chore);
    }
  sift (queue, chore->place, chore);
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
  ORR_PARTITION (place, (*list)->len, ((OrrChore *) (*list)->pdata[place])->number < chore->number);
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
  OrrChore *chore = self->queue->pdata[0];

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
