#include "study/orr-digest.h"

#include "base/orr-hash.h"
#include "model/orr-bearing.h"
#include "model/orr-colliders.h"

/* A path differs from one computer to the next; what it leads to is hashed instead. */
static gboolean
counts (const OrrDocument *document, const OrrNode *node, guint index)
{
  const OrrProperty *property = &node->type->properties[index];
  OrrChange change = { ORR_CHANGE_SET,
                       .id = node->id,
                       .type = node->type,
                       .property = property,
                       .old_value = node->values[index],
                       .new_value = node->values[index] };

  return !(property->flags & ORR_PROPERTY_INTERNAL) && property->kind != ORR_KIND_PATH &&
         orr_change_bears_on_figures (document, &change);
}

static guint64
hash_values (const OrrDocument *document, const OrrNode *node, guint64 hash)
{
  for (guint i = 0; i < node->type->n_properties; i++)
    if (counts (document, node, i))
      {
        g_autofree char *text = orr_datum_format (&node->type->properties[i], node->values[i]);

        hash = orr_hash_text (text, orr_hash_text (node->type->properties[i].name, hash));
      }
  return hash;
}

static guint64
hash_mesh (const OrrDocument *document, const OrrNode *node, const OrrSimOptions *options, guint64 hash)
{
  g_autoptr (OrrMesh) mesh = NULL;
  OrrRecipe recipe;

  if (!options->get_mesh || !orr_recipe_from_node (node, &recipe) ||
      !orr_model_may_collide (document, node) ||
      !(mesh = options->get_mesh (&recipe, options->mesh_data, NULL)))
    return hash;
  for (guint i = 0; i < mesh->vertices->len; i++)
    hash = orr_hash_bytes (g_array_index (mesh->vertices, OrrVertex, i).position, 3 * sizeof (float), hash);
  hash = orr_hash_bytes (&mesh->source, sizeof mesh->source, hash);
  return orr_hash_bytes (mesh->indices->data, mesh->indices->len * sizeof (guint32), hash);
}

static guint64
hash_inputs (const GArray *inputs, guint64 hash)
{
  for (guint i = 0; inputs && i < inputs->len; i++)
    {
      const OrrInput *input = &g_array_index (inputs, OrrInput, i);
      const guint64 numbers[] = { (guint64) input->time, input->after, input->entity, input->transition };

      hash = orr_hash_bytes (numbers, sizeof numbers, hash);
      hash = orr_hash_text (input->port ? input->port : "", hash);
      hash = orr_hash_text (input->value ? input->value : "", hash);
    }
  return hash;
}

/* The ids of these choose streams of random numbers, or are referred to. Others may be new at each import. */
static gboolean
has_identity (const OrrNode *node)
{
  return node->type == &orr_transition_type || orr_type_find (node->type, "name") >= 0;
}

guint64
orr_digest_model (const OrrDocument *document, const OrrSimOptions *options)
{
  const OrrNode *root = orr_document_get_root (document);
  const OrrNode *simulation = orr_node_find_child (root, &orr_simulation_type);
  /* A document without settings runs as one with the usual ones does. */
  g_autoptr (OrrNode) usual = orr_node_new (&orr_simulation_type, 1);
  guint64 hash = hash_values (document, simulation ? simulation : usual, 0);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      if (node == root || node == simulation ||
          !orr_change_bears_on_figures (
              document, &(OrrChange){ ORR_CHANGE_INSERT, .id = node->id, .type = node->type }))
        continue;
      hash = orr_hash_mix (orr_hash_mix (hash, has_identity (node) ? node->id : 0),
                           node->parent == root ? 0 : node->parent->id);
      hash = hash_values (document, node, orr_hash_text (node->type->name, hash));
      hash = hash_mesh (document, node, options, hash);
    }
  return hash_inputs (options->inputs, hash);
}
