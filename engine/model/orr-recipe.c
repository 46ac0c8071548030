#include "model/orr-recipe.h"

#include "base/orr-hash.h"

/* A cell space has only some of the rows of a look. */
static gint64
get_number (const OrrNode *node, const char *name, gint64 otherwise)
{
  int index = orr_type_find (node->type, name);

  return index >= 0 ? node->values[index].integer : otherwise;
}

static const char *
get_text (const OrrNode *node, const char *name)
{
  int index = orr_type_find (node->type, name);

  return index >= 0 ? node->values[index].text : "";
}

gboolean
orr_recipe_from_node (const OrrNode *node, OrrRecipe *recipe)
{
  *recipe = (OrrRecipe){ (OrrShape) get_number (node, "shape", ORR_SHAPE_AUTOMATIC), "", "" };
  if (recipe->shape == ORR_SHAPE_MESH && !*get_text (node, "mesh") && *get_text (node, "geometry"))
    {
      recipe->geometry = get_text (node, "geometry");
      recipe->colors = get_text (node, "surface-colors");
      return TRUE;
    }
  if (recipe->shape == ORR_SHAPE_MESH)
    {
      recipe->path = get_text (node, "mesh");
      recipe->up = (OrrUpAxis) get_number (node, "up", ORR_UP_AUTOMATIC);
      recipe->stretch = get_number (node, "stretch", FALSE) != 0;
      recipe->texture = get_text (node, "texture");
      recipe->painted = get_number (node, "materials", TRUE) != 0 || *recipe->texture;
    }
  else if (orr_shape_needs_file (recipe->shape))
    recipe->path = get_text (node, "picture");
  if (recipe->shape == ORR_SHAPE_TERRAIN)
    {
      recipe->texture = get_text (node, "texture");
      recipe->painted = get_number (node, "color", 0) == 0;
    }
  return *recipe->path != '\0';
}

void
orr_recipe_init_node (const OrrRecipe *self, OrrNode *node)
{
  gboolean is_mesh = self->shape == ORR_SHAPE_MESH;

  orr_node_init (node, "shape", (OrrDatum){ .integer = self->shape });
  orr_node_init (node, is_mesh ? "mesh" : "picture", (OrrDatum){ .text = self->path });
  orr_node_init (node, "texture", (OrrDatum){ .text = self->texture });
  orr_node_init (node, "up", (OrrDatum){ .integer = self->up });
  orr_node_init (node, "stretch", (OrrDatum){ .integer = self->stretch });
  orr_node_init (node, "materials", (OrrDatum){ .integer = is_mesh && self->painted });
}

OrrRecipe *
orr_recipe_copy (const OrrRecipe *self)
{
  OrrRecipe *copy = g_memdup2 (self, sizeof *self);

  copy->path = g_strdup (self->path);
  copy->texture = g_strdup (self->texture);
  copy->geometry = g_strdup (self->geometry);
  copy->colors = g_strdup (self->colors);
  return copy;
}

void
orr_recipe_free (OrrRecipe *self)
{
  g_free ((char *) self->path);
  g_free ((char *) self->texture);
  g_free ((char *) self->geometry);
  g_free ((char *) self->colors);
  g_free (self);
}

guint
orr_recipe_hash (gconstpointer recipe)
{
  const OrrRecipe *self = recipe;

  return (guint) orr_hash_text (self->geometry ? self->geometry : self->path, 0);
}

gboolean
orr_recipe_equal (gconstpointer a, gconstpointer b)
{
  const OrrRecipe *one = a;
  const OrrRecipe *other = b;

  return one->shape == other->shape && one->up == other->up && one->stretch == other->stretch &&
         one->painted == other->painted && g_str_equal (one->path, other->path) &&
         g_str_equal (one->texture, other->texture) && g_strcmp0 (one->geometry, other->geometry) == 0 &&
         g_strcmp0 (one->colors, other->colors) == 0;
}
