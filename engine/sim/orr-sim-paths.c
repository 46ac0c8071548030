#include "sim/orr-sim-private.h"

#include <glib/gi18n-lib.h>

/* What the models of a run are called. */

void
orr_sim_append_model (const OrrSim *self, OrrExprValue model, GString *out)
{
  const OrrEntity *entity = orr_population_get (self->population, model.length);

  if (model.length == 0)
    g_string_append (out, _("scene"));
  else if (self->ties[model.length].made == model.length)
    g_string_append_printf (out, "%s#%" G_GINT64_FORMAT, orr_node_get (entity->node, "name")->text,
                            model.integer);
  else
    orr_entity_append_name (entity, out);
}

void
orr_sim_append_name (const OrrSim *self, guint32 entity, GString *out)
{
  orr_sim_append_model (self, orr_sim_get_model (self, entity), out);
}

static void
append_path (const OrrSim *self, guint32 entity, GString *out)
{
  guint32 parent = orr_population_get (self->population, entity)->parent;

  if (parent != ORR_NONE && parent != 0)
    {
      append_path (self, parent, out);
      g_string_append_c (out, '/');
    }
  orr_sim_append_name (self, entity, out);
}

char *
orr_sim_dup_path (const OrrSim *self, guint32 entity)
{
  GString *path = g_string_new (NULL);

  append_path (self, entity, path);
  return g_string_free (path, FALSE);
}

static OrrExprValue
read_name (OrrExprValue model, G_GNUC_UNUSED const char *field, G_GNUC_UNUSED guint index, gpointer data)
{
  const OrrTurn *turn = data;
  g_autoptr (GString) name = g_string_new (NULL);

  orr_sim_append_model (turn->sim, model, name);
  return orr_expr_copy (orr_expr_string (orr_span (name->str)), turn->context.arena);
}

/* The host of a run would refuse a model that has been destroyed. */
OrrExprValue
orr_sim_name_models (OrrSim *self, OrrExprValue value, OrrArena *arena)
{
  static const OrrExprHost host = { .read_field = read_name };
  OrrTurn turn = { { arena, .data = &turn, .host = &host }, self };

  return orr_expr_name_models (&turn.context, value);
}

static gboolean
path_ends_in (const OrrSim *self, guint32 entity, const char *end)
{
  g_autofree char *path = orr_sim_dup_path (self, entity);
  gsize length = strlen (path);

  return g_str_has_suffix (path, end) && (length == strlen (end) || path[length - strlen (end) - 1] == '/');
}

guint32
orr_sim_find_model (const OrrSim *self, const char *path, GError **error)
{
  for (guint32 i = self->population->n_authored; strchr (path, '#') && i < self->population->entities->len;
       i++)
    if ((self->esms[i].flags & ORR_ESM_ALIVE) && path_ends_in (self, i, path))
      return i;
  return orr_population_find (self->population, path, error);
}
