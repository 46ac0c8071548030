#include "visual/orr-commons.h"

#include "model/orr-expressions.h"

void
orr_commons_clear (OrrCommons *self)
{
  g_clear_pointer (&self->at_playhead, orr_values_free);
  g_clear_pointer (&self->at_event, orr_values_free);
  orr_commons_forget_scopes (self);
}

/* Compiling notes slots in a scope's symbols, and comes to the same ones for the same expressions. */
OrrExprScope *
orr_commons_make_scope (OrrCommons *self, const OrrMember *member, gboolean is_driven)
{
  GHashTable **scopes = &self->scopes[is_driven != FALSE];
  OrrExprScope *scope;

  if (member->key == member->body->id)
    return orr_expressions_make_scope (member->body);
  if (!*scopes)
    *scopes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) orr_expr_scope_unref);
  if (!(scope = g_hash_table_lookup (*scopes, member->body)))
    g_hash_table_insert (*scopes, (gpointer) member->body, scope = orr_expressions_make_scope (member->body));
  return orr_expr_scope_ref (scope);
}

void
orr_commons_forget_scopes (OrrCommons *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->scopes); i++)
    {
      g_clear_pointer (&self->scopes[i], g_hash_table_unref);
      g_clear_pointer (&self->moulds[i], g_hash_table_unref);
    }
}

OrrMoment
orr_commons_seek (OrrCommons *self, OrrPlayhead playhead, gboolean is_event)
{
  OrrValues **values = is_event ? &self->at_event : &self->at_playhead;

  if (self->lent && self->lent->row == playhead.row && self->lent->n_tracks == self->trace->channels->len)
    return (OrrMoment){ self->trace, self->lent, playhead.time };

  /* The trace may have gained channels. */
  if (*values && (*values)->n_tracks != self->trace->channels->len)
    *values = orr_values_grow (*values, self->trace);
  if (!*values)
    *values = orr_values_new (self->trace);
  if ((*values)->row != playhead.row)
    orr_values_seek (*values, self->trace, playhead.row);
  return (OrrMoment){ self->trace, *values, playhead.time };
}
