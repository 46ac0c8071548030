#include "study/orr-proof.h"

/* The rule is that of a run; see engine/sim/orr-deadlock.c. */

enum
{
  STUCK,
  GOES_ON,
  IS_IDLE
};

static gboolean
has_user (const OrrProof *self, const OrrMove *move, guint8 standing)
{
  const GArray *users = orr_proof_get_gate (self, move->place)->users[move->kind == ORR_MOVE_SEND];

  for (guint i = 0; i < users->len; i++)
    if (self->goes_on[g_array_index (users, guint32, i)] == standing)
      return TRUE;
  return FALSE;
}

/* Whether a process that could meet one of the moves of @local from @first on has that @standing. */
static gboolean
has_partner (const OrrProof *self, const OrrLocal *local, guint first, guint8 standing)
{
  for (guint i = first; i < local->n_moves; i++)
    if (has_user (self, &local->moves[i], standing))
      return TRUE;
  return FALSE;
}

/* Returns whether any that waits is left. */
static gboolean
spread_going_on (OrrProof *self)
{
  gboolean has_spread = TRUE, is_any_left = TRUE;

  while (has_spread && is_any_left)
    {
      has_spread = is_any_left = FALSE;
      for (guint32 i = 0; i < self->n_processes; i++)
        {
          const OrrLocal *local = self->locals[i];

          if (self->goes_on[i] || local->n_moves == local->n_alone)
            continue;
          self->goes_on[i] = has_partner (self, local, local->n_alone, GOES_ON);
          has_spread |= self->goes_on[i];
          is_any_left |= !self->goes_on[i];
        }
    }
  return is_any_left;
}

/* Of the moves from @first up to @end, those whose guards hold. @offers may be NULL. */
static guint
list_offers (OrrProof *self, const OrrLocal *local, guint first, guint end, GPtrArray *offers)
{
  guint count = 0;

  for (OrrMove *move = local->moves + first; move < local->moves + end; move++)
    if (orr_trial_is_offered (self->trial, move))
      {
        count++;
        if (offers)
          g_ptr_array_add (offers, move);
      }
  return count;
}

static gboolean
is_idle (OrrProof *self, const OrrLocal *local)
{
  return list_offers (self, local, local->n_alone, local->end_of_sends, NULL) == 0 &&
         (has_partner (self, local, local->end_of_sends, IS_IDLE) ||
          list_offers (self, local, local->end_of_sends, local->n_moves, NULL) == 0);
}

static void
spread_idleness (OrrProof *self)
{
  for (gboolean has_spread = TRUE; has_spread;)
    {
      has_spread = FALSE;
      for (guint32 i = 0; i < self->n_processes; i++)
        if (self->goes_on[i] == STUCK && is_idle (self, self->locals[i]))
          {
            self->goes_on[i] = IS_IDLE;
            has_spread = TRUE;
          }
    }
}

gboolean
orr_proof_find_deadlock (OrrProof *self, gboolean is_lively, GPtrArray *stuck)
{
  guint count = 0;

  for (guint32 i = 0; is_lively && i < self->n_processes; i++)
    self->goes_on[i] |= self->locals[i]->may_be_freed;
  if (!spread_going_on (self))
    return FALSE;
  spread_idleness (self);
  for (guint32 i = 0; i < self->n_processes; i++)
    if (self->goes_on[i] == STUCK)
      count += list_offers (self, self->locals[i], self->locals[i]->n_alone, self->locals[i]->n_moves, stuck);
  return count > 0;
}
