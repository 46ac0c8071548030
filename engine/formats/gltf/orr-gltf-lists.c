#include "base/orr-hash.h"
#include "formats/gltf/orr-gltf-writer.h"

#define MAX_RECENT 30000

/* As OpenGL numbers them. */
enum
{
  UNSIGNED_SHORT = 5123,
  UNSIGNED_INT = 5125,
  FLOAT = 5126,
  ARRAY_BUFFER = 34962,
  ELEMENT_ARRAY_BUFFER = 34963,
};

static const struct
{
  const char *type;
  guint n_parts, component;
  guint target; /* 0 for keys */
  gboolean has_bounds;
} layouts[] = {
  [ORR_GLTF_TIMES] = { "SCALAR", 1, FLOAT, 0, TRUE },
  [ORR_GLTF_VECTOR_KEYS] = { "VEC3", 3, FLOAT, 0 },
  [ORR_GLTF_ROTATION_KEYS] = { "VEC4", 4, FLOAT, 0 },
  [ORR_GLTF_POSITIONS] = { "VEC3", 3, FLOAT, ARRAY_BUFFER, TRUE },
  [ORR_GLTF_NORMALS] = { "VEC3", 3, FLOAT, ARRAY_BUFFER },
  [ORR_GLTF_UVS] = { "VEC2", 2, FLOAT, ARRAY_BUFFER },
  [ORR_GLTF_COLORS] = { "VEC4", 4, UNSIGNED_SHORT, ARRAY_BUFFER },
  [ORR_GLTF_SHORT_INDICES] = { "SCALAR", 1, UNSIGNED_SHORT, ELEMENT_ARRAY_BUFFER },
  [ORR_GLTF_LONG_INDICES] = { "SCALAR", 1, UNSIGNED_INT, ELEMENT_ARRAY_BUFFER },
};

/* The buffer is written as it lies in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

guint32
orr_gltf_add (OrrGltfWriter *self, OrrGltfList list, const char *json)
{
  if (self->counts[list] > 0)
    orr_bake_store_put (self->lists[list], ",", 1);
  orr_bake_store_put (self->lists[list], json, strlen (json));
  return self->counts[list]++;
}

/* Animation has no end, so what is known of it is forgotten from time to time. */
static OrrIdMap *
choose_memory (OrrGltfWriter *self, gboolean is_animation)
{
  if (self->recent.count > MAX_RECENT)
    {
      orr_id_map_clear (&self->recent);
      orr_id_map_init (&self->recent);
    }
  return is_animation ? &self->recent : &self->known;
}

guint32
orr_gltf_share (OrrGltfWriter *self, OrrGltfList list, const char *json)
{
  OrrIdMap *known = choose_memory (self, list == ORR_GLTF_SAMPLERS);
  guint64 key = orr_hash_text (json, orr_hash_count (list));

  if (orr_id_map_lookup (known, key) == ORR_NONE)
    orr_id_map_insert (known, key, orr_gltf_add (self, list, json));
  return orr_id_map_lookup (known, key);
}

guint32
orr_gltf_add_view (OrrGltfWriter *self, gconstpointer data, gsize size, guint target)
{
  g_autoptr (GString) json = g_string_new (NULL);

  g_string_printf (json, "{\"buffer\":0,\"byteOffset\":%" G_GUINT64_FORMAT ",\"byteLength\":%zu",
                   orr_bake_store_put (self->geometry, data, size), size);
  orr_bake_store_put (self->geometry, "\0\0\0", -size % 4);
  if (target)
    g_string_append_printf (json, ",\"target\":%u", target);
  return orr_gltf_add (self, ORR_GLTF_VIEWS, g_string_append_c (json, '}')->str);
}

/* Nine digits tell any two floats apart. */
void
orr_gltf_append_numbers (GString *json, const char *name, const double *numbers, guint count)
{
  g_string_append_printf (json, ",\"%s\":", name);
  for (guint i = 0; i < count; i++)
    g_string_append (g_string_append_c (json, i ? ',' : '['),
                     orr_number_format_rounded (CLAMP (numbers[i], -G_MAXFLOAT, G_MAXFLOAT), 9).text);
  g_string_append_c (json, ']');
}

static void
append_bounds (GString *json, const GArray *floats, guint n_parts)
{
  double low[3] = { INFINITY, INFINITY, INFINITY }, high[3] = { -INFINITY, -INFINITY, -INFINITY };

  for (guint i = 0; i < floats->len; i++)
    {
      low[i % n_parts] = MIN (low[i % n_parts], g_array_index (floats, float, i));
      high[i % n_parts] = MAX (high[i % n_parts], g_array_index (floats, float, i));
    }
  orr_gltf_append_numbers (json, "min", low, n_parts);
  orr_gltf_append_numbers (json, "max", high, n_parts);
}

guint32
orr_gltf_share_data (OrrGltfWriter *self, OrrGltfData kind, const GArray *data)
{
  gsize size = (gsize) data->len * (layouts[kind].component == UNSIGNED_SHORT ? 2 : 4);
  guint64 key = orr_hash_bytes (data->data, size, orr_hash_count (ORR_GLTF_N_LISTS + kind));
  OrrIdMap *known = choose_memory (self, !layouts[kind].target);
  guint32 index = orr_id_map_lookup (known, key);
  g_autoptr (GString) json = NULL;

  if (index != ORR_NONE)
    return index;
  json = g_string_new ("{\"bufferView\":");
  if (layouts[kind].target)
    g_string_append_printf (json, "%u", orr_gltf_add_view (self, data->data, size, layouts[kind].target));
  else
    g_string_append_printf (json, "0,\"byteOffset\":%" G_GUINT64_FORMAT,
                            orr_bake_store_put (self->keys, data->data, size));
  g_string_append_printf (json, ",\"componentType\":%u,\"count\":%u,\"type\":\"%s\"%s",
                          layouts[kind].component, data->len / layouts[kind].n_parts, layouts[kind].type,
                          kind == ORR_GLTF_COLORS ? ",\"normalized\":true" : "");
  if (layouts[kind].has_bounds)
    append_bounds (json, data, layouts[kind].n_parts);
  index = orr_gltf_add (self, ORR_GLTF_ACCESSORS, g_string_append_c (json, '}')->str);
  orr_id_map_insert (known, key, index);
  return index;
}
