#include "study/orr-trial-private.h"

#include "base/orr-array.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define MAX_WAYS 100000
#define MAX_CHOICES 200      /* on one way */
#define MAX_HIDDEN_GUESSES 8 /* on one way; more are not worth the ways that they multiply into */

/* What a way comes to. */
enum
{
  IMPOSSIBLE,
  LATER,
  FAULTY,
  FIRST_OUTCOME
};

OrrTrial *
orr_trial_new (OrrProof *proof)
{
  OrrTrial *self = g_new0 (OrrTrial, 1);

  self->proof = proof;
  self->seen = orr_array_new (sizeof (guint32), NULL);
  self->is_seen = g_new0 (guint8, proof->n_processes + 1);
  self->choices = orr_array_new (sizeof (OrrTrialChoice), NULL);
  self->results = orr_array_new (sizeof (guint32), NULL);
  self->outcomes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  self->numbers = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  self->drafts = g_new0 (OrrDraft *, proof->n_processes + 1);
  self->touched = g_ptr_array_new ();
  self->mail = orr_array_new (sizeof (OrrTrialMessage), NULL);
  return self;
}

void
orr_trial_free (OrrTrial *self)
{
  g_array_unref (self->seen);
  g_array_unref (self->choices);
  g_array_unref (self->results);
  g_hash_table_unref (self->numbers);
  g_ptr_array_unref (self->outcomes);
  g_ptr_array_unref (self->touched);
  g_array_unref (self->mail);
  orr_arena_clear (&self->memory);
  g_free (self->is_seen);
  g_free (self->drafts);
  g_free (self->message);
  g_free (self->fault);
  g_free (self);
}

static OrrTrialChoice *
get_choice (const GArray *choices, guint index)
{
  return &g_array_index (choices, OrrTrialChoice, index);
}

/* Of the causes from @low up to @high. */
static guint
count_guesses (const GArray *choices, guint32 low, guint32 high)
{
  guint count = 0;

  for (guint i = 0; i < choices->len; i++)
    count += get_choice (choices, i)->cause >= low && get_choice (choices, i)->cause < high;
  return count;
}

guint
orr_trial_choose (OrrTrial *self, guint32 cause, guint count)
{
  if (self->n_chosen == MAX_CHOICES)
    {
      orr_proof_give_up (self->proof, _("one step has more than %d ways to go"), MAX_WAYS);
      return 0;
    }
  if (self->n_chosen == self->choices->len)
    g_array_append_vals (self->choices, &(OrrTrialChoice){ cause, 0, count }, 1);
  if (count_guesses (self->choices, ORR_DOUBT_HIDDEN, ORR_NONE) > MAX_HIDDEN_GUESSES)
    orr_proof_show (self->proof, cause);
  return get_choice (self->choices, self->n_chosen++)->taken;
}

static void
begin_way (OrrTrial *self)
{
  for (guint i = 0; i < self->touched->len; i++)
    self->drafts[((OrrDraft *) self->touched->pdata[i])->process] = NULL;
  g_ptr_array_set_size (self->touched, 0);
  g_array_set_size (self->mail, 0);
  g_clear_pointer (&self->fault, g_free);
  orr_arena_reset (&self->memory);
  self->n_chosen = 0;
  self->receiver = ORR_NONE;
  self->waits = FALSE;
}

/* The move and its partner say which locals their own processes have, so those do not count as seen. */
static void
begin (OrrTrial *self, OrrMovePair pair)
{
  memset (self->is_seen, FALSE, self->proof->n_processes);
  g_array_set_size (self->seen, 0);
  g_array_set_size (self->choices, 0);
  g_array_set_size (self->results, 0);
  g_hash_table_remove_all (self->numbers);
  g_ptr_array_set_size (self->outcomes, 0);
  self->pair = pair;
  self->doubt = 0;
  if (pair.move->kind < ORR_MOVE_SET_UP)
    self->is_seen[pair.move->process] = self->is_seen[(pair.partner ? pair.partner : pair.move)->process] =
        TRUE;
  begin_way (self);
}

static int
compare_drafts (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE ((*(OrrDraft *const *) a)->process, (*(OrrDraft *const *) b)->process);
}

static GBytes *
make_outcome (OrrTrial *self)
{
  GByteArray *changes = g_byte_array_new ();

  g_ptr_array_sort (self->touched, compare_drafts);
  for (guint i = 0; self->pair.move->kind != ORR_MOVE_CLAIM && i < self->touched->len; i++)
    {
      const OrrDraft *draft = self->touched->pdata[i];
      guint32 change[] = { draft->process, orr_proof_intern (self->proof, draft->process, &draft->local) };

      if (change[1] != self->proof->present[draft->process])
        g_byte_array_append (changes, (const guint8 *) change, sizeof change);
    }
  return g_byte_array_free_to_bytes (changes);
}

/* Goes the way that the choices begin. */
static guint32
go (OrrTrial *self)
{
  g_autoptr (GBytes) outcome = NULL;
  gboolean is_possible;
  guint32 result;

  begin_way (self);
  is_possible = orr_trial_step (self);
  if (self->fault)
    {
      g_free (self->message);
      self->message = g_strdup (self->fault);
      return FAULTY;
    }
  if (!is_possible)
    return self->waits && self->pair.move->kind != ORR_MOVE_CLAIM ? LATER : IMPOSSIBLE;
  outcome = make_outcome (self);
  if ((result = GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, outcome))))
    return result;
  result = FIRST_OUTCOME + self->outcomes->len;
  g_hash_table_insert (self->numbers, outcome, GUINT_TO_POINTER (result));
  g_ptr_array_add (self->outcomes, g_steal_pointer (&outcome));
  return result;
}

static gboolean
is_wanted (const OrrTrial *self, guint32 result)
{
  const OrrProof *proof = self->proof;
  g_autofree guint32 *reached = g_memdup2 (proof->present, proof->n_processes * sizeof (guint32));
  gsize size;
  const guint32 *changes = g_bytes_get_data (self->outcomes->pdata[result - FIRST_OUTCOME], &size);

  for (gsize i = 0; i < size / sizeof (guint32); i += 2)
    reached[changes[i]] = changes[i + 1];
  return memcmp (reached, self->wanted, proof->n_processes * sizeof (guint32)) == 0;
}

static void
end_way (OrrTrial *self, guint32 result)
{
  g_array_append_val (self->results, result);
  if (self->results->len > MAX_WAYS)
    orr_proof_give_up (self->proof, _("one step has more than %d ways to go"), MAX_WAYS);
  if (!self->wanted || result < FIRST_OUTCOME || !is_wanted (self, result) ||
      (self->best &&
       count_guesses (self->best, 1, ORR_DOUBT_HIDDEN) <= count_guesses (self->choices, 1, ORR_DOUBT_HIDDEN)))
    return;
  g_clear_pointer (&self->best, g_array_unref);
  self->best = g_array_copy (self->choices);
}

static gboolean
includes (const guint32 *results, guint count, const guint32 *others, guint n_others)
{
  g_autoptr (GHashTable) set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < count; i++)
    g_hash_table_add (set, GUINT_TO_POINTER (results[i]));
  for (guint i = 0; i < n_others; i++)
    if (!g_hash_table_contains (set, GUINT_TO_POINTER (others[i])))
      return FALSE;
  return TRUE;
}

/* The results from @first are those of one answer to a guess, and from @second those of the other. */
static void
weigh_guess (OrrTrial *self, guint32 cause, guint first, guint second)
{
  const guint32 *results = (gconstpointer) self->results->data;
  guint end = self->results->len;

  if (includes (results + first, second - first, results + second, end - second) &&
      includes (results + second, end - second, results + first, second - first))
    return;
  orr_proof_show (self->proof, cause);
  self->doubt = cause;
  if (cause < ORR_DOUBT_HIDDEN && self->pair.move->kind != ORR_MOVE_CLAIM)
    self->proof->guessed |= 1u << cause;
}

/* Goes every way that begins with the first @depth choices. */
static void
branch (OrrTrial *self, guint depth)
{
  guint first = self->results->len, last = first;
  OrrTrialChoice choice;
  guint32 result;

  g_array_set_size (self->choices, depth);
  result = go (self);
  if (self->choices->len == depth)
    {
      end_way (self, result);
      return;
    }
  choice = *get_choice (self->choices, depth);
  for (guint i = 0; i < choice.count && !orr_proof_is_halted (self->proof); i++)
    {
      last = self->results->len;
      get_choice (self->choices, depth)->taken = i;
      branch (self, depth + 1);
    }
  if (choice.cause && !orr_proof_is_halted (self->proof))
    weigh_guess (self, choice.cause, first, last);
}

const GArray *
orr_trial_explore (OrrTrial *self, OrrMovePair pair)
{
  GArray *upshots = self->proof->upshots;
  guint32 head[2] = { 0 };

  begin (self, pair);
  branch (self, 0);
  for (guint i = 0; i < self->results->len; i++)
    {
      guint32 result = g_array_index (self->results, guint32, i);

      head[0] |= result == FAULTY       ? ORR_UPSHOT_FAULT
                 : result == IMPOSSIBLE ? ORR_UPSHOT_FALSE
                 : result == LATER      ? 0
                                        : ORR_UPSHOT_TRUE;
    }
  if ((head[0] & ORR_UPSHOT_FAULT) && pair.move->kind != ORR_MOVE_CLAIM && !self->proof->fault)
    self->proof->fault = g_strdup (self->message);
  head[1] = self->outcomes->len;
  g_array_append_vals (upshots, head, G_N_ELEMENTS (head));
  for (guint i = 0; i < self->outcomes->len; i++)
    {
      gsize size;
      const guint32 *changes = g_bytes_get_data (self->outcomes->pdata[i], &size);
      guint32 count = (guint32) (size / sizeof (guint32) / 2);

      g_array_append_vals (g_array_append_val (upshots, count), changes, 2 * count);
    }
  return self->seen;
}

gboolean
orr_trial_retrace (OrrTrial *self, OrrMovePair pair, const guint32 *wanted, OrrScenario *scenario,
                   guint32 *guessed)
{
  g_autoptr (GArray) best = NULL;

  begin (self, pair);
  self->wanted = wanted;
  branch (self, 0);
  self->wanted = NULL;
  if (!(best = g_steal_pointer (&self->best)))
    return FALSE;
  g_array_append_vals (g_array_set_size (self->choices, 0), best->data, best->len);
  for (guint i = 0; self->doubt && i < best->len; i++)
    if (get_choice (best, i)->cause < ORR_DOUBT_HIDDEN)
      *guessed |= 1u << get_choice (best, i)->cause & ~1u;
  self->scenario = scenario;
  go (self);
  self->scenario = NULL;
  return TRUE;
}

guint32
orr_trial_find_gate (OrrTrial *self, guint32 process, const OrrArc *arc)
{
  OrrMove move = { .kind = ORR_MOVE_SEND, process };
  OrrTrialTurn turn;
  double index;

  if (!arc->index)
    return 0;
  begin (self, (OrrMovePair){ &move });
  orr_trial_turn_init (&turn, self, self->proof->processes[process].entity);
  index = orr_expr_get_real (orr_trial_turn_run (&turn, arc->index));
  self->pair.move = NULL;
  return self->seen->len == 0 && self->choices->len == 0 && index >= 0 && index < ORR_NONE &&
                 index == (guint32) index
             ? (guint32) index
             : ORR_NONE;
}

OrrOffering
orr_trial_is_offered (OrrTrial *self, const OrrMove *move)
{
  gboolean is_offered;

  begin (self, (OrrMovePair){ move });
  is_offered = orr_trial_offers (self, move);
  for (guint i = 0; i < self->choices->len; i++)
    orr_proof_show (self->proof, get_choice (self->choices, i)->cause);
  if (self->choices->len > 0)
    return ORR_OFFER_PERHAPS;
  return is_offered && !self->fault ? ORR_OFFER_YES : ORR_OFFER_NO;
}

guint32
orr_trial_get_doubt (const OrrTrial *self)
{
  return self->doubt ? self->doubt : ORR_DOUBT_CHANCE;
}

const char *
orr_trial_get_fault (const OrrTrial *self)
{
  return self->message;
}
