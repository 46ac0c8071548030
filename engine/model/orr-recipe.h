#pragma once

#include "model/orr-node.h"

/* All that decides the mesh of a shape that is made from files. Looks with equal recipes share one. */
typedef struct
{
  OrrShape shape;
  const char *path;    /* of the mesh or the picture */
  const char *texture; /* of terrain, or "" */
  OrrUpAxis up;
  gboolean stretch;              /* a mesh file fills the unit cube */
  gboolean painted;              /* with a mesh file's materials, or terrain by its height */
  const char *geometry, *colors; /* of a mesh that has polygons in place of a file; otherwise NULL */
} OrrRecipe;

/* FALSE unless @node has such a shape, and a file or polygons for it. The texts are borrowed. */
gboolean orr_recipe_from_node (const OrrNode *node, OrrRecipe *recipe);

/* The inverse, for a model that is in no document yet. */
void orr_recipe_init_node (const OrrRecipe *self, OrrNode *node);

/* A copy owns its texts. */
OrrRecipe *orr_recipe_copy (const OrrRecipe *self);
void orr_recipe_free (OrrRecipe *self);

guint orr_recipe_hash (gconstpointer recipe);
gboolean orr_recipe_equal (gconstpointer a, gconstpointer b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrRecipe, orr_recipe_free)
