#include "study/orr-proof.h"

/* The rule is that of a run; see engine/sim/orr-deadlock.c. Where a guard may or may not hold, the rule is
 * applied twice: with every doubt in the models' favour to find a deadlock, and against them to rule one out.
 */

enum
{
  STUCK,
  GOES_ON,
  IS_IDLE
};

typedef struct
{
  OrrProof *proof;
  OrrOffering enough; /* for an offer to excuse its model */
} Judge;

static inline OrrOffering
get_offering (OrrProof *proof, const OrrMove *move)
{
  OrrOffering offering = move->is_plain ? ORR_OFFER_YES : orr_trial_is_offered (proof->trial, move);

  if (offering == ORR_OFFER_YES && move->may_never_come)
    offering = ORR_OFFER_PERHAPS;
  proof->has_hope |= offering == ORR_OFFER_PERHAPS;
  return offering;
}

static inline gboolean
has_user (const OrrProof *proof, const OrrMove *move, guint8 standing)
{
  const GArray *users = orr_proof_get_gate (proof, move->place)->users[move->kind == ORR_MOVE_SEND];

  for (guint i = 0; i < users->len; i++)
    if (proof->goes_on[g_array_index (users, guint32, i)] == standing)
      return TRUE;
  return FALSE;
}

/* Whether a process that could meet one of the offers of @local from @first on has that @standing. */
static inline gboolean
has_partner (const Judge *self, const OrrLocal *local, guint first, guint8 standing)
{
  for (const OrrMove *move = local->moves + first; move < local->moves + local->n_moves; move++)
    if (has_user (self->proof, move, standing) && get_offering (self->proof, move) >= self->enough)
      return TRUE;
  return FALSE;
}

/* Returns whether any that waits is left. */
static gboolean
spread_going_on (const Judge *self)
{
  OrrProof *proof = self->proof;
  gboolean has_spread = TRUE, is_any_left = TRUE;

  while (has_spread && is_any_left)
    {
      has_spread = is_any_left = FALSE;
      for (guint32 i = 0; i < proof->n_processes; i++)
        {
          const OrrLocal *local = proof->locals[i];

          if (proof->goes_on[i] || local->n_moves == local->n_alone)
            continue;
          proof->goes_on[i] = has_partner (self, local, local->n_alone, GOES_ON);
          has_spread |= proof->goes_on[i];
          is_any_left |= !proof->goes_on[i];
        }
    }
  return is_any_left;
}

/* Of the moves from @first up to @end, those whose guards may hold. @offers may be NULL. */
static guint
list_offers (OrrProof *proof, const OrrLocal *local, guint first, guint end, GPtrArray *offers)
{
  guint count = 0;

  for (OrrMove *move = local->moves + first; move < local->moves + end; move++)
    if (get_offering (proof, move) != ORR_OFFER_NO)
      {
        count++;
        if (offers)
          g_ptr_array_add (offers, move);
      }
  return count;
}

/* Whether it waits at an input that nothing is coupled to. */
static gboolean
is_unfed (const Judge *self, const OrrLocal *local)
{
  OrrProof *proof = self->proof;

  for (const OrrMove *move = local->moves + local->end_of_sends; move < local->moves + local->n_moves; move++)
    if (orr_esm_get_rows (&proof->sim->esms[proof->processes[move->process].entity])[move->arc->port]
            ->is_unfed &&
        get_offering (proof, move) >= self->enough)
      return TRUE;
  return FALSE;
}

static gboolean
is_idle (const Judge *self, const OrrLocal *local)
{
  return list_offers (self->proof, local, local->n_alone, local->end_of_sends, NULL) == 0 &&
         (has_partner (self, local, local->end_of_sends, IS_IDLE) || is_unfed (self, local) ||
          list_offers (self->proof, local, local->end_of_sends, local->n_moves, NULL) == 0);
}

static void
spread_idleness (const Judge *self)
{
  OrrProof *proof = self->proof;

  for (gboolean has_spread = TRUE; has_spread;)
    {
      has_spread = FALSE;
      for (guint32 i = 0; i < proof->n_processes; i++)
        if (proof->goes_on[i] == STUCK && is_idle (self, proof->locals[i]))
          {
            proof->goes_on[i] = IS_IDLE;
            has_spread = TRUE;
          }
    }
}

static gboolean
judge (const Judge *self, gboolean is_lively, GPtrArray *stuck)
{
  OrrProof *proof = self->proof;
  guint count = 0;

  for (guint32 i = 0; is_lively && i < proof->n_processes; i++)
    proof->goes_on[i] |= proof->locals[i]->may_be_freed;
  if (!spread_going_on (self))
    return FALSE;
  spread_idleness (self);
  for (guint32 i = 0; i < proof->n_processes; i++)
    if (proof->goes_on[i] == STUCK)
      count +=
          list_offers (proof, proof->locals[i], proof->locals[i]->n_alone, proof->locals[i]->n_moves, stuck);
  return count > 0;
}

gboolean
orr_proof_find_deadlock (OrrProof *self, gboolean is_lively, GPtrArray *stuck)
{
  return judge (&(Judge){ self, ORR_OFFER_PERHAPS }, is_lively, stuck);
}

gboolean
orr_proof_may_stop (OrrProof *self)
{
  for (guint i = 0; i < self->n_pairs; i++)
    {
      OrrMovePair pair = g_array_index (self->pairs, OrrMovePair, i);

      if (orr_move_pair_is_sure (pair, orr_proof_recall (self, pair)))
        return FALSE;
    }
  return TRUE;
}

gboolean
orr_proof_may_deadlock (OrrProof *self)
{
  gboolean is_lively = FALSE;

  memset (self->goes_on, STUCK, self->n_processes);
  for (guint i = 0; i < self->n_pairs; i++)
    {
      OrrMovePair pair = g_array_index (self->pairs, OrrMovePair, i);
      const OrrLocal *local = self->locals[pair.move->process];
      gboolean is_sure = orr_move_pair_is_sure (pair, orr_proof_recall (self, pair));

      is_lively |= is_sure;
      if (is_sure ||
          (pair.move->is_awaited && list_offers (self, local, local->n_alone, local->n_moves, NULL) == 0))
        self->goes_on[pair.move->process] =
            self->goes_on[(pair.partner ? pair.partner : pair.move)->process] = GOES_ON;
    }
  return judge (&(Judge){ self, ORR_OFFER_YES }, is_lively, NULL);
}
