#include "project/orr-robot-rest.h"

#include "base/orr-array.h"
#include "base/orr-problems.h"
#include "collide/orr-strike.h"
#include "model/orr-collider-shape.h"
#include "model/orr-colliders.h"
#include "model/orr-placement.h"

#include <glib/gi18n-lib.h>

/* Of pairs of links. A robot with more is more likely to be wrong than coarse. */
#define MOST_EXCUSED 32

typedef struct
{
  const OrrNode *node;
  guint32 number; /* among the colliders */
  OrrSolid core;
  OrrBox box;
} Shape;

typedef struct
{
  const OrrNode *links[2];
} Pair;

static Shape
make_shape (const OrrNode *node, guint32 number, const OrrAssets *assets)
{
  OrrColliderShape shape = orr_collider_shape_read (node, ORR_COLLIDER_SOLID);
  OrrPose pose = orr_placement_get_world (node);
  OrrRecipe recipe;
  const OrrMesh *mesh =
      orr_recipe_from_node (node, &recipe) ? g_hash_table_lookup (assets->tables.meshes, &recipe) : NULL;
  OrrSolid solid =
      orr_solid_make (orr_collider_shape_get_primitive (&shape), mesh,
                      (OrrPose){ orr_pose_apply (pose, shape.centre), pose.rotation }, shape.scale);

  return (Shape){ node, number, orr_solid_get_core (&solid), orr_solid_get_box (&solid) };
}

static void
list_shapes (OrrColliders *colliders, const OrrNode *model, guint32 home, const OrrAssets *assets,
             GArray *shapes)
{
  guint32 number = orr_colliders_add (colliders, home, model, model, FALSE);

  if (orr_colliders_get (colliders, number)->has_shape)
    g_array_append_vals (shapes, (Shape[]){ make_shape (model, number, assets) }, 1);
  for (guint i = 0; i < orr_node_count_children (model); i++)
    if (orr_node_is_model (orr_node_get_child (model, i)))
      list_shapes (colliders, orr_node_get_child (model, i), number, assets, shapes);
}

static gboolean
are_apart (OrrBox a, OrrBox b)
{
  return a.max.x < b.min.x || b.max.x < a.min.x || a.max.y < b.min.y || b.max.y < a.min.y ||
         a.max.z < b.min.z || b.max.z < a.min.z;
}

static gboolean
is_listed (const GArray *pairs, Pair pair)
{
  for (guint i = 0; i < pairs->len; i++)
    if (memcmp (&g_array_index (pairs, Pair, i), &pair, sizeof pair) == 0)
      return TRUE;
  return FALSE;
}

static GArray *
find_pairs (const OrrNode *robot, const OrrAssets *assets)
{
  g_autoptr (OrrColliders) colliders = orr_colliders_new ();
  g_autoptr (GArray) shapes = orr_array_new (sizeof (Shape), NULL);
  GArray *pairs = orr_array_new (sizeof (Pair), NULL);

  list_shapes (colliders, robot, ORR_NONE, assets, shapes);
  for (guint i = 0; i < shapes->len; i++)
    for (guint k = i + 1; k < shapes->len && pairs->len < MOST_EXCUSED; k++)
      {
        const Shape *a = &g_array_index (shapes, Shape, i), *b = &g_array_index (shapes, Shape, k);
        Pair pair = { { a->node->parent, b->node->parent } };

        if (!are_apart (a->box, b->box) &&
            orr_colliders_pair (colliders, a->number, b->number, NULL, NULL) == ORR_PAIR_ALARM &&
            !is_listed (pairs, pair) && orr_solid_overlaps (&a->core, &b->core))
          g_array_append_val (pairs, pair);
      }
  return pairs;
}

/* On its shapes, since what a link has passes on to the links that it carries. */
static void
add_word (OrrDocument *document, const OrrNode *link, const char *property, const char *word)
{
  for (guint i = 0; i < orr_node_count_children (link); i++)
    {
      const OrrNode *shape = orr_node_get_child (link, i);
      g_auto (GStrv) words = NULL;
      g_autofree char *text = NULL;

      if (!orr_node_is_model (shape) || orr_node_get (shape, "shape")->integer == ORR_SHAPE_NONE ||
          orr_node_get (shape, "collider")->integer == ORR_COLLIDER_NONE)
        continue;
      words = orr_collider_split_groups (orr_node_get (shape, property)->text);
      text = g_strconcat (orr_node_get (shape, property)->text, *words ? ", " : "", word, NULL);
      if (!g_strv_contains ((const char *const *) words, word))
        orr_document_set (document, shape, property, (OrrDatum){ .text = text });
    }
}

void
orr_robot_excuse_overlaps (OrrDocument *document, const OrrNode *robot, const OrrAssets *assets,
                           const char *file, GPtrArray *problems)
{
  g_autoptr (GArray) pairs = find_pairs (robot, assets);

  for (guint i = 0; i < pairs->len; i++)
    {
      const OrrNode *const *links = g_array_index (pairs, Pair, i).links;
      const char *name = orr_node_get (links[0], "name")->text;
      g_autofree char *shunned = g_strconcat ("!", orr_node_get (robot, "name")->text, "/", name, NULL);

      add_word (document, links[0], "groups", g_strstrip (g_strdelimit (shunned + 1, ",;!", '_')));
      add_word (document, links[1], "collides-with", shunned);
      orr_problems_add (problems, ORR_SEVERITY_NOTE, file, 0,
                        _("“%s” and “%s” overlap at rest, so they are set to pass each other"), name,
                           orr_node_get (links[1], "name")->text);
    }
}
