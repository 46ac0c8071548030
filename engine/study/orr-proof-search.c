#include "study/orr-proof.h"

#include "base/orr-array.h"

#include <glib/gi18n-lib.h>

#define STRIDE 256      /* states between two looks at the bounds */
#define DIVE_AT 4000000 /* states */
#define MOST_STATES 2000000000
#define LOCALS_SHARE 8   /* of the memory. Only a variable that grows without end is likely to fill it. */
#define FORLORN_SHARE 15 /* of the states, in which to look for a trace once no proof is possible */

typedef struct
{
  OrrProof *proof;
  const OrrVerifyOptions *options;
  OrrJob *job;
  guint64 max_states;
  guint64 *words; /* of the state at hand */
  guint n_open;   /* claims */
  gboolean must_widen;
} Search;

static inline guint64
get_mask (const OrrProcess *process)
{
  return (G_GUINT64_CONSTANT (1) << process->n_bits) - 1;
}

static inline void
set_local (guint64 *words, const OrrProcess *process, guint64 local)
{
  words[process->word] =
      (words[process->word] & ~(get_mask (process) << process->shift)) | local << process->shift;
}

void
orr_proof_unpack (const OrrProof *self, guint32 state, guint32 *locals)
{
  const guint64 *words = orr_state_set_get (&self->states, state);

  for (guint32 i = 0; i < self->n_processes; i++)
    locals[i] = (guint32) (words[self->processes[i].word] >> self->processes[i].shift &
                           get_mask (&self->processes[i]));
}

/* Replicas will need as much room as the first of them that has outgrown its own. Returns the words of a
 * state. */
static guint
lay_out (OrrProof *self)
{
  guint n_bits = 0;

  for (OrrProcess *process = self->processes; process < self->processes + self->n_processes; process++)
    while (process->locals->len > get_mask (process) + 1)
      for (guint32 i = 0, n_needed = 2 * process->n_bits; i < self->n_processes; i++)
        if (self->processes[i].program == process->program)
          self->processes[i].n_bits = n_needed;
  for (OrrProcess *process = self->processes; process < self->processes + self->n_processes; process++)
    {
      n_bits += n_bits % 64 + process->n_bits > 64 ? 64 - n_bits % 64 : 0;
      process->word = n_bits / 64;
      process->shift = n_bits % 64;
      n_bits += process->n_bits;
    }
  return MAX ((n_bits + 63) / 64, 1);
}

/* Offers @into the outcomes of @upshot. Returns how many there are. */
static inline guint32
offer_outcomes (Search *self, const guint32 *upshot, OrrStateSet *into, guint32 parent)
{
  const OrrProof *proof = self->proof;
  const guint32 *next = upshot + 2;

  for (guint32 i = 0; i < upshot[1]; i++)
    {
      guint64 *words = orr_state_set_reserve (into);
      guint32 n_changes = *next++;

      for (guint k = 0; k < into->n_words; k++)
        words[k] = self->words[k];
      for (guint32 k = 0; k < n_changes; k++, next += 2)
        {
          self->must_widen |= next[1] > get_mask (&proof->processes[next[0]]);
          set_local (words, &proof->processes[next[0]], next[1]);
        }
      if (n_changes > 0 || parent == ORR_NONE)
        orr_state_set_offer (into, parent);
    }
  return upshot[1];
}

/* Notes who can go on by @pair, and returns whether anyone can. An input that changes nothing moves nobody.
 */
static inline gboolean
note_movers (OrrProof *self, OrrMovePair pair, const guint32 *upshot)
{
  if (!(upshot[0] & (ORR_UPSHOT_TRUE | ORR_UPSHOT_FAULT)) ||
      (pair.move->kind == ORR_MOVE_INPUT && !pair.move->is_awaited && upshot[1] == 1 && upshot[2] == 0))
    return FALSE;
  self->goes_on[pair.move->process] = self->goes_on[(pair.partner ? pair.partner : pair.move)->process] =
      TRUE;
  self->has_hope |= !orr_move_pair_is_sure (pair, upshot);
  return TRUE;
}

/* With a @search, the states that follow are added. */
static inline gboolean
take_steps (OrrProof *self, Search *search, guint32 state)
{
  gboolean is_lively = FALSE;

  memset (self->goes_on, FALSE, self->n_processes);
  self->has_hope = FALSE;
  for (guint i = 0; i < self->n_pairs && !orr_proof_is_halted (self); i++)
    {
      OrrMovePair pair = g_array_index (self->pairs, OrrMovePair, i);
      const guint32 *upshot = orr_proof_recall (self, pair);

      is_lively |= note_movers (self, pair, upshot);
      if (search)
        self->n_steps += offer_outcomes (search, upshot, &self->states, state);
    }
  return is_lively;
}

gboolean
orr_proof_survey (OrrProof *self, guint32 state)
{
  orr_proof_unpack (self, state, self->present);
  orr_proof_list_pairs (self);
  return take_steps (self, NULL, state);
}

/* Whether the state at hand settles @claim, which has a condition. */
static gboolean
test_condition (OrrProof *self, OrrProofClaim *claim)
{
  guint32 flags = *orr_proof_recall (self, (OrrMovePair){ &claim->move });

  if (flags == ORR_UPSHOT_TRUE || flags == ORR_UPSHOT_FALSE)
    return (flags == ORR_UPSHOT_TRUE) == (claim->finding->kind == ORR_CLAIM_REACHABLE);
  if (claim->fault || claim->doubt || orr_proof_is_halted (self))
    return FALSE;
  /* The memo does not keep why. */
  orr_trial_explore (self->trial, (OrrMovePair){ &claim->move });
  if (flags & ORR_UPSHOT_FAULT)
    claim->fault = g_strdup (orr_trial_get_fault (self->trial));
  else
    claim->doubt = orr_trial_get_doubt (self->trial);
  return FALSE;
}

static void
settle (Search *self, OrrProofClaim *claim, guint32 state)
{
  GArray *claims = self->proof->claims;

  claim->state = state;
  claim->is_open = FALSE;
  self->n_open--;

  /* One replica that breaks it is enough. */
  for (guint i = 0; claim->finding->kind != ORR_CLAIM_REACHABLE && i < claims->len; i++)
    {
      OrrProofClaim *other = &g_array_index (claims, OrrProofClaim, i);

      self->n_open -= other->finding == claim->finding && other->is_open;
      other->is_open &= other->finding != claim->finding;
    }
}

/* Of the state at hand. */
typedef struct
{
  gboolean has_letters, is_lively;
  gboolean is_judged, is_deadlock, may_deadlock;
} Standing;

static gboolean
settles (OrrProof *self, OrrProofClaim *claim, Standing *standing)
{
  if (claim->finding->kind <= ORR_CLAIM_REACHABLE)
    return test_condition (self, claim);
  if (standing->has_letters)
    return FALSE;
  if (claim->finding->kind == ORR_CLAIM_NEVER_STOPS)
    {
      claim->rests_on_hope = claim->rests_on_hope || (self->has_hope && orr_proof_may_stop (self));
      return !standing->is_lively;
    }
  if (!standing->is_judged)
    {
      standing->is_judged = TRUE;
      standing->is_deadlock = orr_proof_find_deadlock (self, standing->is_lively, NULL);
      standing->may_deadlock = !claim->rests_on_hope && self->has_hope && orr_proof_may_deadlock (self);
    }
  claim->rests_on_hope |= standing->may_deadlock;
  return standing->is_deadlock;
}

static void
visit (Search *self, guint32 state)
{
  OrrProof *proof = self->proof;
  Standing standing = { 0 };

  memcpy (self->words, orr_state_set_get (&proof->states, state), proof->states.n_words * sizeof (guint64));
  orr_proof_unpack (proof, state, proof->present);
  standing.has_letters = orr_proof_list_pairs (proof);
  standing.is_lively = take_steps (proof, self, state);
  proof->may_stand_still |= !standing.is_lively;
  for (guint i = 0; i < proof->claims->len && !orr_proof_is_halted (proof); i++)
    {
      OrrProofClaim *claim = &g_array_index (proof->claims, OrrProofClaim, i);

      if (claim->is_open && settles (proof, claim, &standing) && !orr_proof_is_halted (proof))
        settle (self, claim, state);
    }
}

static guint64
measure_memo (const OrrProof *self)
{
  return 3 * ((guint64) self->memo.mask + 1) * sizeof (OrrIdEntry) +
         2 * ((guint64) self->forks->len + self->upshots->len) * sizeof (guint32);
}

/* Whether seeing every state would still leave each open claim unknown. */
static gboolean
is_forlorn (const OrrProof *self)
{
  for (guint i = 0; i < self->claims->len && !self->gap; i++)
    {
      const OrrProofClaim *claim = &g_array_index (self->claims, OrrProofClaim, i);

      if (claim->is_open && !claim->fault && !claim->doubt && !claim->rests_on_hope)
        return FALSE;
    }
  return TRUE;
}

/* Whether to go on. The memo only saves time, so it gives way first. */
static gboolean
check_bounds (Search *self, const OrrStateSet *states)
{
  OrrProof *proof = self->proof;
  guint64 max_states = self->max_states;
  guint64 max_memory = self->options->max_memory ? self->options->max_memory : ORR_VERIFY_USUAL_MEMORY,
          locals = proof->memory.total + proof->key_size, memory;
  double megabytes = (double) max_memory / (1 << 20), used;

  if (measure_memo (proof) > max_memory / 4)
    orr_proof_clear_memo (proof);
  memory = orr_state_set_measure (states) + measure_memo (proof) + locals;
  used = MAX ((double) states->count / (double) max_states,
              (double) MAX (memory, locals * LOCALS_SHARE) / (double) max_memory);
  if (states->count > max_states)
    orr_proof_give_up (proof, _("the search has reached its bound of %s states"),
                                 orr_number_format ((double) max_states).text);
  else if (memory > max_memory)
    orr_proof_give_up (proof, _("the search has reached its bound of %s MB of memory"),
                                 orr_number_format_rounded (megabytes, 6).text);
  else if (used > 1)
    orr_proof_give_up (
        proof, _("the states of single models have filled their share of the bound of %s MB of memory"),
                  orr_number_format_rounded (megabytes, 6).text);
  proof->is_at_bound = used > 1;
  orr_job_set_progress (self->job, used);
  if (states->count > MAX (max_states, ORR_VERIFY_USUAL_STATES) / FORLORN_SHARE && is_forlorn (proof))
    return FALSE;
  return !orr_proof_is_halted (proof) && orr_job_check (self->job, NULL);
}

static gboolean
may_go_on (const Search *self)
{
  return !self->must_widen && !orr_proof_is_halted (self->proof);
}

/* Replaces the states with what @move makes of them. */
static gboolean
prepare (Search *self, OrrMove move)
{
  OrrProof *proof = self->proof;
  gboolean goes_on = TRUE;
  OrrStateSet next;

  move.id = proof->n_moves++;
  orr_state_set_init (&next, proof->states.n_words);
  for (guint32 state = 0; goes_on && state < proof->states.count; state++)
    {
      memcpy (self->words, orr_state_set_get (&proof->states, state), next.n_words * sizeof (guint64));
      orr_proof_unpack (proof, state, proof->present);
      offer_outcomes (self, orr_proof_recall (proof, (OrrMovePair){ &move }), &next, ORR_NONE);
      goes_on = may_go_on (self) && (state % STRIDE > 0 || check_bounds (self, &next));
    }
  orr_state_set_flush (&next);
  orr_state_set_clear (&proof->states);
  proof->states = next;
  return goes_on;
}

static void
add_blank_state (OrrProof *self)
{
  for (guint32 i = 0; i < self->n_processes; i++)
    {
      g_autofree OrrExprValue *slots = g_new0 (OrrExprValue, self->processes[i].program->n_slots + 1);

      orr_proof_intern (self, i, &(OrrLocal){ ORR_LOCAL_BLANK, .slots = slots });
    }
  memset (orr_state_set_reserve (&self->states), 0, self->states.n_words * sizeof (guint64));
  orr_state_set_offer (&self->states, ORR_NONE);
  orr_state_set_flush (&self->states);
}

/* The processes start one by one, so that their choices add up and do not multiply within a step. */
static gboolean
find_first_states (Search *self)
{
  OrrProof *proof = self->proof;

  add_blank_state (proof);
  for (OrrMoveKind kind = ORR_MOVE_SET_UP; kind <= ORR_MOVE_START; kind++)
    for (guint32 i = 0; i < proof->n_processes; i++)
      if (!prepare (self, (OrrMove){ .kind = kind, i }))
        return FALSE;
  if (proof->states.count == 0)
    orr_proof_give_up (proof, _("the models cannot start: %s"), proof->fault);
  return proof->states.count > 0;
}

static void
reopen (Search *self)
{
  OrrProof *proof = self->proof;

  for (guint i = 0; i < proof->claims->len; i++)
    {
      OrrProofClaim *claim = &g_array_index (proof->claims, OrrProofClaim, i);

      g_clear_pointer (&claim->fault, g_free);
      *claim = (OrrProofClaim){ claim->finding, claim->move, TRUE, ORR_NONE };
    }
  self->n_open = proof->claims->len;
  proof->n_steps = 0;
  proof->n_near_states = ORR_NONE;
  proof->may_stand_still = FALSE;
}

/* Returns whether to go on. */
static gboolean
advance (gpointer data, guint32 state)
{
  Search *self = data;
  const OrrStateSet *states = &self->proof->states;

  if (self->n_open == 0 || !may_go_on (self) ||
      ((state % STRIDE == 0 || states->count > self->max_states) && !check_bounds (self, states)))
    return FALSE;
  visit (self, state);
  return may_go_on (self);
}

static gboolean
asks_for_stop (const OrrProof *self)
{
  for (guint i = 0; i < self->claims->len; i++)
    if (g_array_index (self->claims, OrrProofClaim, i).is_open &&
        !g_array_index (self->claims, OrrProofClaim, i).move.condition)
      return TRUE;
  return FALSE;
}

static gboolean
search (Search *self)
{
  OrrProof *proof = self->proof;
  OrrStateSet *states = &proof->states;

  reopen (self);
  if (!find_first_states (self))
    return FALSE;
  for (guint32 state = 0; state < states->count; state++)
    {
      if (states->count > DIVE_AT && proof->n_near_states == ORR_NONE && asks_for_stop (proof))
        orr_proof_dive (proof, states->count - 1, advance, self);
      if (!advance (self, state))
        return FALSE;
      if (state + 1 == states->count)
        orr_state_set_flush (states);
    }
  return TRUE;
}

gboolean
orr_proof_search (OrrProof *self, const OrrVerifyOptions *options, OrrJob *job)
{
  gboolean is_exhaustive = FALSE, is_over = self->obstacle != NULL;

  for (self->must_restart = TRUE; !is_over;)
    {
      g_autofree guint64 *words = NULL;
      Search attempt = { self, options, job,
                         options->max_states ? MIN (options->max_states, MOST_STATES)
                                             : ORR_VERIFY_USUAL_STATES };

      if (self->must_restart)
        orr_proof_forget (self);
      orr_state_set_clear (&self->states);
      orr_state_set_init (&self->states, lay_out (self));
      attempt.words = words = g_new (guint64, self->states.n_words);
      is_exhaustive = search (&attempt);
      /* What stood in the way may be an effect of what was hidden. */
      if (self->must_restart)
        g_clear_pointer (&self->obstacle, g_free);
      is_over =
          (!self->must_restart && (!attempt.must_widen || self->obstacle)) || !orr_job_check (job, NULL);
    }
  return is_exhaustive;
}
