#include "formats/gltf/orr-gltf-nodes.h"

#include "base/orr-hash.h"
#include "base/orr-text.h"

/* All the shapes that change colour share about this many nodes. */
#define VARIANT_BUDGET 60000
#define MIN_VARIANTS 4
#define MAX_VARIANTS 256

#define ASPECT (16.0 / 9)
#define UNIT_SCALE ((OrrVec){ 1, 1, 1 })

/* Some readers tie animation to nodes by their names, so no two have the same. Models choose first. */
typedef struct
{
  OrrIdMap owners;  /* for each name in the bake, the node that keeps it as it is */
  OrrIdMap numbers; /* and the last that was put after it */
} Names;

static void
names_init (Names *self, const OrrBake *bake)
{
  orr_id_map_init (&self->owners);
  orr_id_map_init (&self->numbers);
  for (guint turn = 0; turn < 2; turn++)
    for (guint32 i = 0; i < bake->n_nodes; i++)
      {
        const OrrBakeNode *node = orr_bake_get_node (bake, i);

        if (node->name && (node->kind == ORR_BAKE_MODEL) == (turn == 0) &&
            orr_id_map_lookup (&self->owners, orr_hash_text (node->name, 0)) == ORR_NONE)
          orr_id_map_insert (&self->owners, orr_hash_text (node->name, 0), i);
      }
}

static void
names_clear (Names *self)
{
  orr_id_map_clear (&self->owners);
  orr_id_map_clear (&self->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Names, names_clear)

static char *
make_unique (Names *self, guint32 index, const char *name)
{
  guint64 key = orr_hash_text (name, 0);
  guint32 number = orr_id_map_lookup (&self->numbers, key);
  char *unique = NULL;

  if (orr_id_map_lookup (&self->owners, key) == index)
    return g_strdup (name);
  number = number != ORR_NONE ? number : 1;
  do
    {
      g_free (unique);
      unique = g_strdup_printf ("%s (%u)", name, ++number);
    }
  while (orr_id_map_lookup (&self->owners, orr_hash_text (unique, 0)) != ORR_NONE);
  orr_id_map_insert (&self->numbers, key, number);
  return unique;
}

static void
append_path (GString *json, const OrrBake *bake, guint32 index)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (; index != ORR_NONE; index = orr_bake_get_node (bake, index)->parent)
    g_string_prepend (path->len > 0 ? g_string_prepend_c (path, '/') : path,
                      orr_bake_get_node (bake, index)->name);
  orr_text_append_json (g_string_append (json, ",\"extras\":{\"path\":"), path->str);
  g_string_append_c (json, '}');
}

static guint32
add_camera (OrrGltfWriter *self, const OrrCamera *camera)
{
  double field = orr_camera_get_field (camera), distance = MAX (camera->distance, 1e-6);
  double height = distance * tan (field / 2);
  g_autofree char *json =
      camera->orthographic
          ? g_strdup_printf (
                "{\"type\":\"orthographic\",\"orthographic\":{\"xmag\":%s,\"ymag\":%s,\"znear\":0,\"zfar\":%s}}",
                orr_number_format (height * ASPECT).text, orr_number_format (height).text,
                orr_number_format (MAX (20 * distance, 300)).text)
          : g_strdup_printf (
                "{\"type\":\"perspective\",\"perspective\":{\"yfov\":%s,\"znear\":%s,\"zfar\":%s}}",
                orr_number_format (field).text, orr_number_format (distance / 100).text,
                orr_number_format (distance * 1000).text);

  return orr_gltf_add (self, ORR_GLTF_CAMERAS, json);
}

/* One that starts hidden always has its rotation, which assimp would try to find in a matrix of zeros. */
static void
append_pose (GString *json, const OrrBakeNode *node)
{
  OrrBakeValue position =
      orr_gltf_convert (node, ORR_BAKE_TRANSLATION, (OrrBakeValue){ .vec = node->pose.position });
  OrrBakeValue rotation =
      orr_gltf_convert (node, ORR_BAKE_ROTATION, (OrrBakeValue){ .quat = node->pose.rotation });

  /* Finding a pose within its parent's leaves some noise. */
  if (orr_vec_length (position.vec) > 1e-12)
    orr_gltf_append_numbers (json, "translation", position.parts, 3);
  if (orr_vec_length (rotation.vec) > 1e-7 || !node->visible)
    orr_gltf_append_numbers (json, "rotation", rotation.parts, 4);
}

static void
append_scale (GString *json, OrrVec scale)
{
  if (!orr_vec_equal (scale, UNIT_SCALE))
    orr_gltf_append_numbers (json, "scale", (double[]){ scale.x, scale.y, scale.z }, 3);
}

/* Makes the glTF node @target show @variant of @node, at the times that it should. */
static void
append_variant (OrrGltfWriter *self, GString *json, guint32 target, const OrrBakeNode *node,
                const OrrGltfVariant *variant, OrrVec scale)
{
  guint32 mesh =
      node->kind == ORR_BAKE_SHAPE ? orr_gltf_share_mesh (self, node->content, variant->color) : ORR_NONE;

  append_scale (json, variant->is_shown ? scale : (OrrVec){ 0 });
  if (mesh != ORR_NONE)
    g_string_append_printf (json, ",\"mesh\":%u", mesh);
  orr_gltf_animate_switches (self, target, scale, variant->is_shown, variant->switches);
}

/* Each of the @members has a comma before it. */
static void
add_object (OrrGltfWriter *self, OrrGltfList list, GString *members)
{
  g_string_overwrite (members, 0, "{");
  orr_gltf_add (self, list, g_string_append_c (members, '}')->str);
}

static void
append_variants_as_children (OrrGltfWriter *self, GString *json, const OrrBakeNode *node,
                             const GArray *variants)
{
  for (guint i = 0; i < variants->len; i++)
    {
      guint32 target = self->bake->n_nodes + self->counts[ORR_GLTF_VARIANTS];
      const OrrGltfVariant *variant = &g_array_index (variants, OrrGltfVariant, i);
      g_autoptr (GString) child = g_string_new (NULL);

      append_pose (child, &(OrrBakeNode){ .pose = ORR_POSE_IDENTITY, .visible = variant->is_shown });
      append_variant (self, child, target, node, variant, UNIT_SCALE);
      add_object (self, ORR_GLTF_VARIANTS, child);
      g_string_append_printf (json, i ? ",%u" : ",\"children\":[%u", target);
    }
  g_string_append_c (json, ']');
}

static void
append_looks (OrrGltfWriter *self, GString *json, guint32 index)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, index);
  OrrVec scale = orr_gltf_convert (node, ORR_BAKE_SCALE, (OrrBakeValue){ .vec = node->scale }).vec;
  g_autoptr (GArray) variants = orr_gltf_list_variants (self, node);
  const OrrGltfVariant *first = &g_array_index (variants, OrrGltfVariant, 0);

  /* One scale cannot both size a shape and hide it. */
  if (variants->len == 1 && (first->switches->len == 0 || !node->tracks[ORR_BAKE_SCALE]))
    append_variant (self, json, index, node, first, scale);
  else
    {
      append_scale (json, scale);
      append_variants_as_children (self, json, node, variants);
    }
}

static void
add_node (OrrGltfWriter *self, guint32 index, Names *names)
{
  const OrrBake *bake = self->bake;
  const OrrBakeNode *node = orr_bake_get_node (bake, index);
  g_autofree char *name = node->name ? make_unique (names, index, node->name) : NULL;
  g_autoptr (GString) json = g_string_new (NULL);

  if (name)
    orr_text_append_json (g_string_append (json, ",\"name\":"), name);
  append_pose (json, node);
  orr_gltf_animate_motion (self, index);
  append_looks (self, json, index);
  for (guint32 i = node->first_child; i != ORR_NONE; i = orr_bake_get_node (bake, i)->next)
    g_string_append_printf (json, i == node->first_child ? ",\"children\":[%u" : ",%u", i);
  if (node->first_child != ORR_NONE)
    g_string_append_c (json, ']');
  if (node->kind == ORR_BAKE_CAMERA)
    g_string_append_printf (json, ",\"camera\":%u",
                            add_camera (self, &g_array_index (bake->cameras, OrrCamera, node->content)));
  if (node->kind == ORR_BAKE_MODEL)
    append_path (json, bake, index);
  add_object (self, ORR_GLTF_NODES, json);
}

gboolean
orr_gltf_add_nodes (OrrGltfWriter *self, OrrJob *job, GError **error)
{
  guint n_nodes = self->bake->n_nodes, n_changing = 1;
  g_auto (Names) names;

  names_init (&names, self->bake);
  for (guint i = 0; i < n_nodes; i++)
    n_changing += orr_bake_get_node (self->bake, i)->tracks[ORR_BAKE_COLOR] != NULL;
  self->max_variants = CLAMP (VARIANT_BUDGET / n_changing, MIN_VARIANTS, MAX_VARIANTS);
  for (guint i = 0; i < n_nodes; i++)
    {
      if (!orr_job_check (job, error))
        return FALSE;
      orr_job_set_progress (job, ORR_BAKE_PROGRESS + (1 - ORR_BAKE_PROGRESS) * i / n_nodes);
      add_node (self, i, &names);
    }
  return TRUE;
}
