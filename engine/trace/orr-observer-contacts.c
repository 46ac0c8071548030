#include "trace/orr-observer-private.h"

/* touching() and contacts(), from the variables that a run keeps for them. */

static void
note (const OrrSight *self, guint32 entity)
{
  if (self->observation->entities)
    g_array_append_val (self->observation->entities, entity);
}

static gboolean
is_within (const OrrSight *self, guint32 entity, guint32 ancestor)
{
  if (!orr_moment_exists (self->moment, entity))
    return FALSE;
  while (entity != ancestor && entity != 0)
    entity = orr_moment_get_parent (self->moment, entity);
  return entity == ancestor;
}

gboolean
orr_sight_is_touching (const OrrSight *self, guint32 other)
{
  const OrrTrace *trace = self->moment.trace;
  gboolean is_found = FALSE;

  for (guint32 i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);
      OrrExprValue others;

      if (channel->kind != ORR_EVENT_VARIABLE || !g_str_equal (channel->port, ORR_TOUCHING_VARIABLE))
        continue;
      note (self, channel->model);
      others = orr_moment_read_channel (self->moment, i, self->context->arena);
      for (guint k = 0; others.kind == ORR_EXPR_ARRAY && k < others.length && !is_found; k++)
        is_found = others.items[k].kind == ORR_EXPR_MODEL && is_within (self, channel->model, self->entity) &&
                   (other == ORR_NONE || is_within (self, others.items[k].length, other));
    }
  return is_found;
}

OrrExprValue
orr_sight_count_contacts (const OrrSight *self)
{
  OrrExprValue count =
      orr_moment_read (self->moment, self->entity, ORR_CONTACTS_VARIABLE, self->context->arena);

  note (self, self->entity);
  return count.kind == ORR_EXPR_INTEGER ? count : orr_expr_integer (0);
}
