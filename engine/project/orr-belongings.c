#include "project/orr-belongings.h"

#include "base/orr-array.h"
#include "base/orr-sort.h"
#include "formats/cdpp/orr-ma.h"
#include "formats/log/orr-log.h"
#include "formats/mesh/orr-materials.h"

GArray *
orr_belongings_list_mentions (const OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  GArray *mentions = orr_array_new (sizeof (OrrMention), NULL);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    for (guint i = 0; i < node->type->n_properties; i++)
      if (node->type->properties[i].kind == ORR_KIND_PATH && *node->values[i].text)
        g_array_append_vals (mentions, &(OrrMention){ node, &node->type->properties[i] }, 1);
  return mentions;
}

const char *
orr_mention_get_path (OrrMention self)
{
  return self.node->values[self.property - self.node->type->properties].text;
}

void
orr_belongings_pin_model (OrrDocument *document, const char *model)
{
  const OrrNode *log = orr_node_find_child (orr_document_get_root (document), &orr_log_type);

  if (!model || !log || orr_node_get (log, "source")->integer != ORR_SOURCE_AUTOMATIC)
    return;
  orr_document_set (document, log, "source", (OrrDatum){ .integer = ORR_SOURCE_FILE });
  orr_document_set (document, log, "model", (OrrDatum){ .text = model });
}

static void
add_log_files (const char *path, GPtrArray *paths)
{
  g_autoptr (OrrLogFiles) files = orr_log_files_find (path, TRUE, NULL);

  for (guint i = 0; files && i < files->paths->len; i++)
    g_ptr_array_add (paths, g_strdup (files->paths->pdata[i]));
  for (guint i = 0; files && i < files->missing->len; i++)
    g_ptr_array_add (paths, g_strdup (files->missing->pdata[i]));
}

/* With its textures even where it is drawn without them, since that can be changed. */
static void
add_mesh_files (const char *path, GPtrArray *paths, OrrJob *job)
{
  g_auto (OrrIntake) intake = { .job = job };
  const struct aiScene *scene = orr_assimp_import (path, &intake, NULL);
  g_autoptr (GList) wanted = NULL;

  if (scene)
    {
      g_array_unref (orr_materials_read (scene, path, NULL, &intake));
      orr_assimp_get ()->release (scene);
    }
  wanted = g_hash_table_get_keys (intake.stamps);
  for (GList *link = wanted; link; link = link->next)
    g_ptr_array_add (paths, g_strdup (link->data));
}

GPtrArray *
orr_belongings_list_companions (const char *path, OrrHint hint, OrrJob *job)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  guint index;

  if (hint == ORR_HINT_LOG)
    add_log_files (path, paths);
  else if (hint == ORR_HINT_MODEL)
    orr_ma_list_files (path, paths);
  else if (hint == ORR_HINT_MESH)
    add_mesh_files (path, paths, job);
  while (g_ptr_array_find_with_equal_func (paths, path, g_str_equal, &index))
    g_ptr_array_remove_index_fast (paths, index);
  g_ptr_array_sort (paths, orr_sort_compare_strings);
  return paths;
}
