#include "study/orr-proof.h"

#include "base/orr-array.h"

#define MAX_VISITS 20000

/* A stack of states for each number of steps that their parents had. */
static void
push (GPtrArray *stacks, guint64 n_steps, guint32 state)
{
  while (stacks->len <= n_steps)
    g_ptr_array_add (stacks, orr_array_new (sizeof (guint32), NULL));
  g_array_append_val (stacks->pdata[n_steps], state);
}

static guint32
pop (GPtrArray *stacks)
{
  for (guint i = 0; i < stacks->len; i++)
    {
      GArray *stack = stacks->pdata[i];

      if (stack->len > 0)
        return g_array_index (stack, guint32, --stack->len);
    }
  return ORR_NONE;
}

void
orr_proof_dive (OrrProof *self, guint32 from, gboolean (*visit) (gpointer data, guint32 state), gpointer data)
{
  g_autoptr (GPtrArray) stacks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  guint64 n_steps = self->n_steps;
  gboolean goes_on = TRUE;

  orr_state_set_flush (&self->states);
  self->n_near_states = self->states.count;
  for (guint32 i = 0, state = from; goes_on && i < MAX_VISITS && state != ORR_NONE; i++, state = pop (stacks))
    {
      guint32 first_new = self->states.count;

      goes_on = visit (data, state);
      orr_state_set_flush (&self->states);
      for (guint32 next = first_new; next < self->states.count; next++)
        push (stacks, self->n_steps - n_steps, next);
      /* The search by breadth will count them when it gets there. */
      self->n_steps = n_steps;
    }
}
