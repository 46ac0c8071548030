#include "model/orr-node.h"

#include "base/orr-array.h"

#include <stdatomic.h>

static OrrNode *
allocate (OrrSlab *slab, const OrrType *type, OrrId id, const OrrDatum *values)
{
  gsize size = sizeof (OrrNode) + type->n_properties * sizeof (OrrDatum);
  OrrNode *self = slab ? orr_slab_take (slab, size) : g_malloc (size);

  *self = (OrrNode){ .id = id, .type = type, .is_in_slab = slab != NULL };
  for (guint i = 0; i < type->n_properties; i++)
    {
      const OrrProperty *property = &type->properties[i];

      self->values[i] = values ? values[i] : property->initial;
      if (orr_property_has_text (property))
        self->values[i].text = self->values[i].text ? orr_datum_copy (property, self->values[i]).text : "";
    }
  return self;
}

OrrNode *
orr_node_new (const OrrType *type, OrrId id)
{
  return allocate (NULL, type, id, NULL);
}

OrrNode *
orr_node_new_in (OrrSlab *slab, const OrrType *type, OrrId id)
{
  return allocate (slab, type, id, NULL);
}

OrrNode *
orr_node_copy (const OrrNode *self)
{
  OrrNode *copy = allocate (NULL, self->type, self->id, self->values);

  copy->line = self->line;
  return copy;
}

void
orr_node_free (OrrNode *self)
{
  for (guint i = 0; i < orr_node_count_children (self); i++)
    orr_node_free (self->children->pdata[i]);
  for (guint i = 0; i < self->type->n_properties; i++)
    orr_datum_clear (&self->type->properties[i], &self->values[i]);
  g_clear_pointer (&self->children, g_ptr_array_unref);
  g_clear_pointer (&self->parameters, g_ptr_array_unref);
  g_free (self->key);
  if (self->is_in_slab)
    orr_slab_release (self);
  else
    g_free (self);
}

void
orr_node_init (OrrNode *self, const char *name, OrrDatum value)
{
  int index = orr_type_find (self->type, name);

  g_return_if_fail (index >= 0);

  value = orr_datum_copy (&self->type->properties[index], value);
  orr_datum_clear (&self->type->properties[index], &self->values[index]);
  self->values[index] = value;
}

const OrrDatum *
orr_node_get (const OrrNode *self, const char *name)
{
  int index = orr_type_find (self->type, name);

  g_assert (index >= 0);
  return &self->values[index];
}

gboolean
orr_node_uses (const OrrNode *self, const OrrProperty *property)
{
  return !property->when || (property->when_is >> orr_node_get (self, property->when)->integer & 1) != 0;
}

const OrrNode *
orr_node_find_named_child (const OrrNode *self, const OrrType *type, const char *name)
{
  for (guint i = 0; i < orr_node_count_children (self); i++)
    {
      const OrrNode *child = orr_node_get_child (self, i);

      if (child->type == type && (!name || g_str_equal (orr_node_get (child, "name")->text, name)))
        return child;
    }
  return NULL;
}

const OrrNode *
orr_node_find_child (const OrrNode *self, const OrrType *type)
{
  return orr_node_find_named_child (self, type, NULL);
}

static void
remember_index (const OrrNode *self, guint index)
{
  atomic_store_explicit (&((OrrNode *) self)->last_index, index, memory_order_relaxed);
}

guint
orr_node_get_index (const OrrNode *self)
{
  guint index = atomic_load_explicit (&self->last_index, memory_order_relaxed);

  if (index < orr_node_count_children (self->parent) && orr_node_get_child (self->parent, index) == self)
    return index;
  ORR_PARTITION (index, orr_node_count_children (self->parent),
                 strcmp (orr_node_get_child (self->parent, index)->key, self->key) < 0);
  while (orr_node_get_child (self->parent, index) != self)
    index++;
  remember_index (self, index);
  return index;
}

guint
orr_node_get_depth (const OrrNode *self)
{
  guint depth = 0;

  while ((self = self->parent))
    depth++;
  return depth;
}

int
orr_node_compare (const OrrNode *a, const OrrNode *b)
{
  int deeper = (int) orr_node_get_depth (a) - (int) orr_node_get_depth (b);

  for (int i = 0; i < deeper; i++)
    a = a->parent;
  for (int i = 0; i > deeper; i--)
    b = b->parent;
  if (a == b)
    return deeper;
  while (a->parent != b->parent)
    {
      a = a->parent;
      b = b->parent;
    }
  return strcmp (a->key, b->key);
}

int
orr_node_compare_pointers (gconstpointer a, gconstpointer b)
{
  return orr_node_compare (*(const OrrNode *const *) a, *(const OrrNode *const *) b);
}

const OrrNode *
orr_node_walk (const OrrNode *self, const OrrNode *root)
{
  if (orr_node_count_children (self) > 0)
    return orr_node_get_child (self, 0);
  for (; self != root; self = self->parent)
    {
      guint next = orr_node_get_index (self) + 1;

      if (next < orr_node_count_children (self->parent))
        {
          remember_index (orr_node_get_child (self->parent, next), next);
          return orr_node_get_child (self->parent, next);
        }
    }
  return NULL;
}

char *
orr_node_dup_path (const OrrNode *self)
{
  g_autofree char *above = self->parent && self->parent->parent ? orr_node_dup_path (self->parent) : NULL;
  const char *name =
      orr_type_find (self->type, "name") >= 0 ? orr_node_get (self, "name")->text : self->type->name;

  return above ? g_strconcat (above, "/", name, NULL) : g_strdup (name);
}

const char *
orr_node_get_logged_name (const OrrNode *self)
{
  const char *logged = orr_node_get (self, "logged-as")->text;

  return *logged ? logged : orr_node_get (self, "name")->text;
}
