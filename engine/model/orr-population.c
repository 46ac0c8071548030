#include "model/orr-population.h"

#include "base/orr-error.h"
#include "model/orr-expressions.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

gboolean
orr_population_is_needed (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  int definition = orr_type_find (&orr_model_type, "definition");
  int instance_of = orr_type_find (&orr_model_type, "instance-of");
  int count = orr_type_find (&orr_model_type, "count");

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_parameter_type ||
        (node->type == &orr_model_type &&
         (node->values[definition].integer || node->values[instance_of].id || *node->values[count].text)))
      return TRUE;
  return FALSE;
}

guint32
orr_population_find_holder (const OrrPopulation *self, guint32 entity, const OrrNode *holder)
{
  for (; entity != ORR_NONE; entity = orr_population_get (self, entity)->parent)
    if (orr_population_get (self, entity)->body == holder ||
        orr_population_get (self, entity)->node == holder)
      break;
  return entity;
}

static guint32
find_child (const OrrPopulation *self, guint32 entity, const OrrNode *model)
{
  for (guint32 i = entity + 1; i < orr_population_get (self, entity)->end;
       i = orr_population_get (self, i)->end)
    if (orr_population_get (self, i)->node == model)
      return i;
  return ORR_NONE;
}

guint32
orr_population_find_inside (const OrrPopulation *self, guint32 entity, const OrrNode *model)
{
  const OrrEntity *around = orr_population_get (self, entity);
  guint32 found;

  if (around->node == model || around->body == model)
    return entity;
  if (!model->parent)
    return ORR_NONE;
  found = orr_population_find_inside (self, entity, model->parent);
  if (found != ORR_NONE && (found = find_child (self, found, model)) != ORR_NONE)
    return found;

  /* What a definition holds is in its instances, which may be anywhere. */
  for (guint32 i = entity + 1; i < around->end; i++)
    if (orr_population_get (self, i)->node == model || orr_population_get (self, i)->body == model)
      return i;
  return ORR_NONE;
}

typedef enum
{
  MATCH_NONE,
  MATCH_END,
  MATCH_WHOLE
} Match;

/* Names may hold slashes and brackets, so @path is not split. */
static Match
match_path (const OrrPopulation *self, guint32 entity, const char *path, GString *name)
{
  for (gsize length = strlen (path); entity != 0; length--)
    {
      orr_entity_append_name (orr_population_get (self, entity), g_string_truncate (name, 0));
      if (name->len > length || memcmp (path + length - name->len, name->str, name->len) != 0)
        break;
      length -= name->len;
      entity = orr_population_get (self, entity)->parent;
      if (length == 0)
        return entity == 0 ? MATCH_WHOLE : MATCH_END;
      if (path[length - 1] != '/')
        break;
    }
  return MATCH_NONE;
}

guint32
orr_population_find (const OrrPopulation *self, const char *path, GError **error)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;
  guint32 found = ORR_NONE, other = ORR_NONE;

  for (guint32 i = 1; i < self->n_authored; i++)
    {
      Match match = match_path (self, i, path, name);

      if (match == MATCH_WHOLE)
        return i;
      if (match == MATCH_END && other == ORR_NONE)
        *(found == ORR_NONE ? &found : &other) = i;
    }
  if (found == ORR_NONE)
    orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("There is no model “%s”"), path);
  if (other == ORR_NONE)
    return found;
  first = orr_population_dup_path (self, found);
  second = orr_population_dup_path (self, other);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” could be %s or %s"), path, first, second);
  return ORR_NONE;
}

static OrrExprValue
read_parameter (const OrrPopulation *self, guint32 entity, const OrrSymbol *symbol)
{
  const OrrNode *parameter = orr_document_lookup (self->document, symbol->owner);
  guint32 holder = parameter ? orr_population_find_holder (self, entity, parameter->parent) : ORR_NONE;
  guint32 slot;

  /* An instance may stand outside the model that holds its definition. */
  if (holder == ORR_NONE && parameter)
    holder = orr_population_find_inside (self, 0, parameter->parent);
  if (holder == ORR_NONE || orr_population_get (self, holder)->body != parameter->parent)
    return ORR_EXPR_NOTHING;
  slot = orr_population_get (self, holder)->parameters + symbol->slot;
  return slot < self->values->len ? g_array_index (self->values, OrrExprValue, slot) : ORR_EXPR_NOTHING;
}

OrrExprValue
orr_population_read (const OrrPopulation *self, guint32 entity, const OrrSymbol *symbol)
{
  const OrrEntity *replica = orr_population_get (self, entity);

  if (symbol->role == ORR_NAME_PARAMETER)
    return read_parameter (self, entity, symbol);
  while (replica->count == 0 && replica->parent != ORR_NONE)
    replica = orr_population_get (self, replica->parent);
  return orr_expr_integer (symbol->role == ORR_NAME_INDEX ? replica->index : MAX (replica->count, 1));
}

OrrVec
orr_entity_get_position (const OrrEntity *self)
{
  OrrVec position =
      self->node->parent ? orr_vec_load (orr_node_get (self->node, "position")->vector) : (OrrVec){ 0 };

  return self->index == 0
             ? position
             : orr_vec_add (
                   position,
                   orr_vec_scale (orr_vec_load (orr_node_get (self->node, "spacing")->vector), self->index));
}

void
orr_entity_append_name (const OrrEntity *self, GString *out)
{
  if (self->node->parent)
    g_string_append (out, orr_node_get (self->node, "name")->text);
  if (self->count > 0)
    g_string_append_printf (out, "[%u]", self->index);
}

static void
append_path (const OrrPopulation *self, const OrrEntity *entity, GString *out)
{
  if (entity->parent != ORR_NONE && entity->parent != 0)
    {
      append_path (self, orr_population_get (self, entity->parent), out);
      g_string_append_c (out, '/');
    }
  orr_entity_append_name (entity, out);
}

char *
orr_population_dup_path (const OrrPopulation *self, guint32 entity)
{
  GString *path = g_string_new (NULL);

  append_path (self, orr_population_get (self, entity), path);
  return g_string_free (path, FALSE);
}
