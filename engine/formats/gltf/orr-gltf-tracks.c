#include "formats/bake/orr-bake-pen.h"
#include "formats/gltf/orr-gltf-writer.h"

/* No two keys may have the same time, so a jump takes this long before its own. An editor that counts in
 * frames could take keys that are any nearer for one. */
#define JUMP_SECONDS 5e-4

/* One channel of the animation. */
typedef struct
{
  OrrBakeProperty property;
  gboolean is_stepped;
  gboolean holds;         /* it has a key before each jump */
  GArray *times, *values; /* float */
} Series;

OrrBakeValue
orr_gltf_convert (const OrrBakeNode *node, OrrBakeProperty property, OrrBakeValue value)
{
  OrrVec v = orr_gltf_turn (value.vec);
  OrrQuat q = { v.x, v.y, v.z, value.quat.w };
  double length;

  if (property != ORR_BAKE_ROTATION)
    return (OrrBakeValue){ .vec = { v.x, v.y, property == ORR_BAKE_SCALE ? -v.z : v.z } };

  /* Meshes are turned with the world, but a camera's own axes are glTF's already. */
  if (node->kind == ORR_BAKE_CAMERA)
    q = orr_quat_multiply (q, orr_quat_from_axis ((OrrVec){ 1, 0, 0 }, -G_PI / 2));
  length = sqrt (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return (OrrBakeValue){ .quat = isnormal (length)
                                     ? (OrrQuat){ q.x / length, q.y / length, q.z / length, q.w / length }
                                     : ORR_QUAT_IDENTITY };
}

/* Assimp takes every channel for linear, so those that place models also work that way. */
static Series
make_series (const OrrGltfWriter *self, guint32 target, OrrBakeProperty property, gboolean is_stepped)
{
  gboolean is_model =
      target < self->bake->n_nodes && orr_bake_get_node (self->bake, target)->kind == ORR_BAKE_MODEL;

  return (Series){ property, is_stepped, is_model || !is_stepped, g_array_new (FALSE, FALSE, sizeof (float)),
                   g_array_new (FALSE, FALSE, sizeof (float)) };
}

static guint
count_parts (const Series *series)
{
  return series->property == ORR_BAKE_ROTATION ? 4 : 3;
}

static float
get_last_time (const Series *series)
{
  return series->times->len > 0 ? g_array_index (series->times, float, series->times->len - 1) : -1;
}

/* Downward, so that a step has been taken at its own time. */
static float
narrow_time (double seconds)
{
  return (float) seconds > seconds ? nextafterf ((float) seconds, 0) : (float) seconds;
}

static void
add_key (Series *series, double seconds, OrrBakeValue value)
{
  float time = narrow_time (seconds);

  if (time > get_last_time (series))
    g_array_append_val (series->times, time);
  g_array_set_size (series->values, (series->times->len - 1) * count_parts (series));
  for (guint i = 0; i < count_parts (series); i++)
    g_array_append_vals (series->values, &(float){ orr_gltf_narrow (value.parts[i]) }, 1);
}

/* The time of the key before a jump at @seconds, or a negative one if there is to be none. */
static double
find_takeoff (const Series *series, double seconds)
{
  float last = get_last_time (series);
  float time = MIN (narrow_time (seconds - MIN (JUMP_SECONDS, (seconds - last) / 2)),
                    nextafterf (narrow_time (seconds), 0));

  return series->holds && last >= 0 && time > last ? time : -1;
}

/* An animation lasts until its last key, so the first channel has one at the end. */
static void
pad_to_duration (const OrrGltfWriter *self, Series *series)
{
  OrrBakeValue last = { 0 };

  for (guint i = 0; i < count_parts (series); i++)
    last.parts[i] = g_array_index (series->values, float, series->values->len - count_parts (series) + i);
  add_key (series, self->bake->duration, last);
}

static void
finish_series (OrrGltfWriter *self, Series *series, guint32 target)
{
  static const char *const paths[] = { "translation", "rotation", "scale" };
  g_autoptr (GString) json = g_string_new (NULL);
  guint32 input;

  if (self->counts[ORR_GLTF_CHANNELS] == 0)
    pad_to_duration (self, series);
  input = orr_gltf_share_data (self, ORR_GLTF_TIMES, series->times);
  g_string_printf (
      json, "{\"input\":%u,\"output\":%u%s}", input,
      orr_gltf_share_data (self, count_parts (series) == 4 ? ORR_GLTF_ROTATION_KEYS : ORR_GLTF_VECTOR_KEYS,
                           series->values),
      series->is_stepped ? ",\"interpolation\":\"STEP\"" : "");
  g_string_printf (json, "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}",
                   orr_gltf_share (self, ORR_GLTF_SAMPLERS, json->str), target, paths[series->property]);
  orr_gltf_add (self, ORR_GLTF_CHANNELS, json->str);
  g_array_unref (series->times);
  g_array_unref (series->values);
}

static OrrBakeValue
interpolate (OrrBakeProperty property, OrrBakeKey from, OrrBakeKey to, double time)
{
  double amount = to.time > from.time ? CLAMP ((time - from.time) / (to.time - from.time), 0, 1) : 1;
  OrrVec turn;

  if (property != ORR_BAKE_ROTATION)
    return (OrrBakeValue){ .vec = orr_vec_mix (from.value.vec, to.value.vec, amount) };
  turn = orr_bake_measure_turn (from.value.quat, to.value.quat);
  return (OrrBakeValue){ .quat = orr_quat_multiply (
                             from.value.quat,
                             orr_quat_from_axis (orr_vec_normalize (turn), amount * orr_vec_length (turn))) };
}

static void
animate (OrrGltfWriter *self, guint32 index, OrrBakeProperty property)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, index);
  OrrBakeCursor cursor = { self->bake, node->tracks[property] };
  Series series = make_series (self, index, property, cursor.track->only_jumps);
  OrrBakeKey before, key, next;

  orr_bake_cursor_next (&cursor, &key);
  for (before = key; orr_bake_cursor_next (&cursor, &next); before = key, key = next)
    {
      double time = next.time > key.time ? key.time : find_takeoff (&series, key.time);

      if (time >= 0)
        add_key (&series, time, orr_gltf_convert (node, property, interpolate (property, before, key, time)));
    }
  add_key (&series, key.time, orr_gltf_convert (node, property, key.value));
  finish_series (self, &series, index);
}

void
orr_gltf_animate_motion (OrrGltfWriter *self, guint32 index)
{
  for (OrrBakeProperty property = 0; property <= ORR_BAKE_SCALE; property++)
    if (orr_bake_get_node (self->bake, index)->tracks[property])
      animate (self, index, property);
}

void
orr_gltf_animate_switches (OrrGltfWriter *self, guint32 target, OrrVec scale, gboolean is_shown,
                           const GArray *switches)
{
  const OrrBakeValue scales[] = { { .vec = { 0 } }, { .vec = scale } };
  Series series;

  if (switches->len == 0)
    return;
  series = make_series (self, target, ORR_BAKE_SCALE, TRUE);
  add_key (&series, 0, scales[is_shown]);
  for (guint i = 0; i < switches->len; i++)
    {
      double time = g_array_index (switches, double, i), takeoff = find_takeoff (&series, time);

      if (takeoff >= 0)
        add_key (&series, takeoff, scales[is_shown]);
      is_shown = !is_shown;
      add_key (&series, time, scales[is_shown]);
    }
  finish_series (self, &series, target);
}
