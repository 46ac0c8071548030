#include "formats/gltf/orr-gltf.h"

#include "base/orr-error.h"
#include "base/orr-text.h"
#include "formats/gltf/orr-gltf-nodes.h"

#include <glib/gi18n-lib.h>

/* "glTF", "JSON" and "BIN", as little-endian numbers. */
#define FILE_MAGIC 0x46546c67
#define JSON_MAGIC 0x4e4f534a
#define BINARY_MAGIC 0x004e4942

/* From here on, a float has times only to a quarter of a millisecond. */
#define LONG_SECONDS 2048

#define COPY_SIZE (1 << 16)

static const char *const list_names[ORR_GLTF_N_LISTS] = {
  [ORR_GLTF_CAMERAS] = "cameras",     [ORR_GLTF_MESHES] = "meshes", [ORR_GLTF_MATERIALS] = "materials",
  [ORR_GLTF_TEXTURES] = "textures",   [ORR_GLTF_IMAGES] = "images", [ORR_GLTF_TEXTURE_SAMPLERS] = "samplers",
  [ORR_GLTF_ACCESSORS] = "accessors",
};

/* The JSON, as text with the lists to go between. */
typedef struct
{
  GString *before[ORR_GLTF_N_LISTS + 1];
} Outline;

static guint64
measure_buffer (const OrrGltfWriter *self)
{
  return orr_bake_store_get_size (self->geometry) + orr_bake_store_get_size (self->keys);
}

static void
append_head (const OrrGltfWriter *self, GString *json, const char *title)
{
  const OrrBake *bake = self->bake;
  OrrVec origin = orr_gltf_turn (bake->origin);

  g_string_append (json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Orrery " ORR_VERSION "\"}");
  if (self->has_unlit)
    g_string_append (json, ",\"extensionsUsed\":[\"KHR_materials_unlit\"]");
  if (measure_buffer (self) > 0)
    g_string_append_printf (json, ",\"buffers\":[{\"byteLength\":%" G_GUINT64_FORMAT "}]",
                            measure_buffer (self));
  orr_text_append_json (g_string_append (json, ",\"scene\":0,\"scenes\":[{\"name\":"), title);
  for (guint32 i = bake->first_root; i != ORR_NONE; i = orr_bake_get_node (bake, i)->next)
    g_string_append_printf (json, i == bake->first_root ? ",\"nodes\":[%u" : ",%u", i);
  g_string_append_printf (json,
                          "%s,\"extras\":{\"from\":\"%s\",\"until\":\"%s\",\"duration\":%s,\"tolerance\":%s",
                          bake->first_root != ORR_NONE ? "]" : "", orr_time_format (bake->from).text,
                          orr_time_format (bake->until).text, orr_number_format (bake->duration).text,
                          orr_number_format (bake->tolerance).text);
  orr_gltf_append_numbers (json, "origin", (double[]){ origin.x, origin.y, origin.z }, 3);
  g_string_append (json, "}}]");
}

static void
open_views (const OrrGltfWriter *self, GString *json)
{
  g_string_append (json, ",\"bufferViews\":[");
  if (self->bake->n_keys > 0)
    g_string_append_printf (
        json, "{\"buffer\":0,\"byteOffset\":%" G_GUINT64_FORMAT ",\"byteLength\":%" G_GUINT64_FORMAT "}",
        orr_bake_store_get_size (self->geometry), orr_bake_store_get_size (self->keys));
}

/* glTF allows no empty arrays. */
static Outline
make_outline (const OrrGltfWriter *self, const char *title)
{
  Outline outline;

  for (guint list = 0; list <= ORR_GLTF_N_LISTS; list++)
    outline.before[list] = g_string_new (NULL);
  append_head (self, outline.before[0], title);
  for (OrrGltfList list = 0; list < ORR_GLTF_N_LISTS; list++)
    {
      GString *before = outline.before[list];
      gboolean goes_on = list == ORR_GLTF_NODES && self->counts[ORR_GLTF_VARIANTS] > 0;

      if (self->counts[list] == 0)
        continue;
      if (list_names[list])
        g_string_append_printf (before, ",\"%s\":[", list_names[list]);
      else if (list == ORR_GLTF_NODES)
        g_string_append (before, ",\"nodes\":[");
      else if (list == ORR_GLTF_VIEWS)
        open_views (self, before);
      else if (list == ORR_GLTF_SAMPLERS)
        {
          orr_text_append_json (g_string_append (before, ",\"animations\":[{\"name\":"), title);
          g_string_append (before, ",\"samplers\":[");
        }
      else if (list == ORR_GLTF_CHANNELS)
        g_string_append (before, ",\"channels\":[");
      g_string_append (outline.before[list + 1], goes_on ? "," : list == ORR_GLTF_CHANNELS ? "]}]" : "]");
    }
  g_string_append_c (outline.before[ORR_GLTF_N_LISTS], '}');
  return outline;
}

static void
clear_outline (Outline *self)
{
  for (guint list = 0; list <= ORR_GLTF_N_LISTS; list++)
    g_string_free (self->before[list], TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outline, clear_outline)

static gboolean
copy (OrrBakeStore *store, OrrOutput *output, OrrJob *job, GError **error)
{
  g_autofree char *block = g_malloc (COPY_SIZE);

  for (guint64 offset = 0; offset < orr_bake_store_get_size (store);)
    {
      gsize size = MIN (orr_bake_store_get_size (store) - offset, COPY_SIZE);

      offset = orr_bake_store_read (store, offset, block, size);
      if (!orr_bake_store_check (store, error) || !orr_job_check (job, error) ||
          !orr_output_write (output, block, size, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_file (const OrrGltfWriter *self, const char *title, OrrOutput *output, OrrJob *job, GError **error)
{
  g_auto (Outline) outline = make_outline (self, title);
  GString *tail = outline.before[ORR_GLTF_N_LISTS];
  guint64 n_json = tail->len, n_binary = measure_buffer (self), total;

  for (OrrGltfList list = 0; list < ORR_GLTF_N_LISTS; list++)
    n_json += outline.before[list]->len + orr_bake_store_get_size (self->lists[list]);
  for (; n_json % 4 != 0; n_json++)
    g_string_append_c (tail, ' ');
  total = 20 + n_json + (n_binary > 0 ? 8 + n_binary : 0);
  if (total > G_MAXUINT32)
    return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
                     _("a glTF file holds at most 4 GB; raise the tolerance or export a shorter range"));
  if (n_binary > 0)
    g_string_append_len (tail, (const char *) (guint32[]){ (guint32) n_binary, BINARY_MAGIC }, 8);
  if (!orr_output_write (output, (guint32[]){ FILE_MAGIC, 2, (guint32) total, (guint32) n_json, JSON_MAGIC },
                         20, error))
    return FALSE;
  for (OrrGltfList list = 0; list < ORR_GLTF_N_LISTS; list++)
    if (!orr_output_write (output, outline.before[list]->str, outline.before[list]->len, error) ||
        !copy (self->lists[list], output, job, error))
      return FALSE;
  return orr_output_write (output, tail->str, tail->len, error) &&
         copy (self->geometry, output, job, error) && copy (self->keys, output, job, error);
}

static void
list_losses (const OrrBake *bake, OrrLosses *losses)
{
  if (bake->has_labels)
    orr_losses_add (losses, _("Labels are left out, since glTF has no text"), NULL);
  for (guint i = 0; i < bake->n_nodes; i++)
    {
      const OrrBakeNode *node = orr_bake_get_node (bake, i);

      if (node->kind == ORR_BAKE_MODEL && node->has_cells)
        orr_losses_add (losses, _("Legends are left out, since glTF has no text"), node->name);
    }
  orr_losses_add (losses, _("The background and the lighting are left to the viewer"), NULL);
  if (bake->duration >= LONG_SECONDS)
    orr_losses_add (losses,
                    _("glTF rounds the times of so long an animation, so quick motion may stray beyond the "
                      "tolerance"),
                       NULL);
}

gboolean
orr_gltf_write (const OrrBake *bake, const char *title, OrrOutput *output, OrrLosses *losses, OrrJob *job,
                GError **error)
{
  g_autoptr (OrrBakeStore) geometry = orr_bake_store_new ();
  g_autoptr (OrrBakeStore) keys = orr_bake_store_new ();
  OrrGltfWriter self = { bake, losses, .geometry = geometry, .keys = keys };
  gboolean is_written;

  for (OrrGltfList list = 0; list < ORR_GLTF_N_LISTS; list++)
    self.lists[list] = orr_bake_store_new ();
  orr_id_map_init (&self.known);
  orr_id_map_init (&self.recent);

  /* The view of the keys comes first but is written last, and it may not be empty. */
  if (bake->n_keys > 0)
    {
      self.counts[ORR_GLTF_VIEWS] = 1;
      orr_bake_store_put (keys, &(float){ 0 }, sizeof (float));
    }
  list_losses (bake, losses);
  is_written = orr_gltf_add_nodes (&self, job, error) && orr_bake_check (bake, error) &&
               write_file (&self, title, output, job, error);
  orr_id_map_clear (&self.known);
  orr_id_map_clear (&self.recent);
  for (OrrGltfList list = 0; list < ORR_GLTF_N_LISTS; list++)
    orr_bake_store_free (self.lists[list]);
  return is_written;
}
