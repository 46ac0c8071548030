#include "sim/orr-mover-private.h"

#include "base/orr-array.h"

/* A thousand guards may wait on one flag of a busy model. They are tried again when that variable changes,
 * rather than at each of the model's steps. */

typedef struct
{
  const OrrExprValue *variable;
  OrrExprValue seen;
  gboolean is_mixed;  /* its readers have not all seen the same */
  GPtrArray *readers; /* OrrChore */
} Peek;

static void
peek_clear (gpointer data)
{
  g_clear_pointer (&((Peek *) data)->readers, g_ptr_array_unref);
}

/* What a value points to is written over in place, so such a value may always have. */
static gboolean
may_have_changed (const Peek *self)
{
  OrrExprValue now = *self->variable;

  return orr_expr_is_borrowed (now) || now.kind != self->seen.kind || now.length != self->seen.length ||
         now.integer != self->seen.integer;
}

static Peek *
get_peek (OrrBody *body, const OrrExprValue *variable)
{
  guint i = 0;

  if (!body->peeks)
    body->peeks = orr_array_new (sizeof (Peek), peek_clear);
  while (i < body->peeks->len && g_array_index (body->peeks, Peek, i).variable != variable)
    i++;
  if (i == body->peeks->len)
    g_array_append_vals (body->peeks, &(Peek){ variable, *variable }, 1);
  return &g_array_index (body->peeks, Peek, i);
}

void
orr_mover_peek (OrrMover *self, guint32 entity, const OrrExprValue *variable)
{
  Peek *peek;

  if (!self->probe || !self->probe->chore)
    return;
  peek = get_peek (orr_mover_get_body (self, entity), variable);
  peek->is_mixed |= may_have_changed (peek);
  orr_chores_note (self, &peek->readers);
}

void
orr_body_disturb_peekers (OrrMover *self, OrrBody *body, gboolean all)
{
  for (guint i = 0; body->peeks && i < body->peeks->len; i++)
    {
      Peek *peek = &g_array_index (body->peeks, Peek, i);

      if (all || peek->is_mixed || may_have_changed (peek))
        orr_chores_disturb (self, peek->readers);
      peek->seen = *peek->variable;
      peek->is_mixed = FALSE;
    }
}
