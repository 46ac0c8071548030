#include "formats/x3d/orr-x3d-private.h"

#define CLOCK "_clock"
#define DRIVER "_keys%u"

/* A jump is keyed this much of the whole early, so that a viewer's floats have passed it at its very time. */
#define EARLY 2e-7

typedef struct _Channel Channel;

/* A track, and the field that it drives. */
struct _Channel
{
  const OrrX3d *x3d;
  const OrrBakeNode *node;
  OrrBakeProperty property;
  const char *tag;
  const char *field;
  void (*add_value) (const Channel *self, OrrBakeValue value);
  gboolean is_held; /* between keys, although @tag interpolates */
};

/* In the store, the name of its target follows it. */
typedef struct
{
  const char *field;
  gsize length;
} Route;

void
orr_x3d_write_clock (OrrX3d *self)
{
  if (self->bake->duration <= 0)
    return;
  orr_x3d_start_tag (self->out, "TimeSensor DEF=\"" CLOCK "\" loop=\"true\"");
  orr_x3d_write_text (self->out, "cycleInterval", orr_number_format (self->bake->duration).text);
  orr_x3d_end_empty (self->out);
}

void
orr_x3d_add_key (const OrrX3d *self, double time, gboolean is_jump)
{
  double fraction = time / self->bake->duration - (is_jump ? EARLY : 0);

  orr_x3d_add_numbers (self->out, (double[]){ CLAMP (fraction, 0, 1) }, 1, ORR_X3D_DIGITS + 1);
}

static void
write_route (OrrX3dWriter *out, const char *from, const char *event, const char *to, const char *field)
{
  g_autofree char *setter = g_strconcat ("set_", field, NULL);

  orr_x3d_start_tag (out, "ROUTE");
  orr_x3d_write_text (out, "fromNode", from);
  orr_x3d_write_text (out, "fromField", event);
  orr_x3d_write_text (out, "toNode", to);
  orr_x3d_write_text (out, "toField", setter);
  orr_x3d_end_empty (out);
}

void
orr_x3d_write_routes (OrrX3d *self)
{
  guint64 offset = 0;

  for (guint i = 0; i < self->n_routes && !orr_x3d_writer_has_stopped (self->out); i++)
    {
      g_autofree char *driver = g_strdup_printf (DRIVER, i);
      g_autofree char *target = NULL;
      Route route;

      offset = orr_bake_store_read (self->routes, offset, &route, sizeof route);
      if (!route.field)
        return;
      target = g_malloc0 (route.length + 1);
      offset = orr_bake_store_read (self->routes, offset, target, route.length);
      write_route (self->out, CLOCK, "fraction_changed", driver, "fraction");
      write_route (self->out, driver, "value_changed", target, route.field);
    }
}

void
orr_x3d_end_driver (OrrX3d *self, const char *target, const char *field)
{
  g_autofree char *name = g_strdup_printf (DRIVER, self->n_routes++);

  orr_x3d_write_text (self->out, "DEF", name);
  orr_x3d_end_empty (self->out);
  orr_bake_store_put (self->routes, &(Route){ field, strlen (target) }, sizeof (Route));
  orr_bake_store_put (self->routes, target, strlen (target));
}

static void
write_keys (const Channel *channel)
{
  const OrrX3d *self = channel->x3d;
  OrrBakeCursor cursor = { self->bake, channel->node->tracks[channel->property] };
  gboolean jumps = cursor.track->only_jumps || channel->property >= ORR_BAKE_COLOR;
  OrrBakeKey key;

  orr_x3d_start_list (self->out, "key");
  for (guint64 i = 0; !orr_x3d_writer_has_stopped (self->out) && orr_bake_cursor_next (&cursor, &key); i++)
    for (guint copy = 0; copy < (channel->is_held && i > 0 ? 2 : 1); copy++)
      orr_x3d_add_key (self, key.time, jumps);
  orr_x3d_end_list (self->out);
}

static void
write_values (const Channel *channel)
{
  const OrrX3d *self = channel->x3d;
  OrrBakeCursor cursor = { self->bake, channel->node->tracks[channel->property] };
  OrrBakeKey key, last = { 0 };

  orr_x3d_start_list (self->out, "keyValue");
  for (guint64 i = 0; !orr_x3d_writer_has_stopped (self->out) && orr_bake_cursor_next (&cursor, &key); i++)
    {
      if (channel->is_held && i > 0)
        channel->add_value (channel, last.value);
      channel->add_value (channel, key.value);
      last = key;
    }
  orr_x3d_end_list (self->out);
}

static void
animate (OrrX3d *self, const OrrBakeNode *node, const char *target, Channel channel)
{
  if (!node->tracks[channel.property])
    return;
  channel.x3d = self;
  channel.node = node;
  orr_x3d_start_tag (self->out, channel.tag);
  write_keys (&channel);
  write_values (&channel);
  orr_x3d_end_driver (self, target, channel.field);
}

OrrVec
orr_x3d_mend_scale (const OrrX3d *self, const OrrBakeNode *node, OrrVec scale)
{
  guint primitive = g_array_index (self->bake->meshes, OrrBakeMesh, node->content).primitive;
  gboolean is_symmetric = primitive == ORR_MESH_BLOCK || primitive == ORR_MESH_SPHERE;
  double least = fmax (fmax (fmax (fabs (scale.x), fabs (scale.y)), fabs (scale.z)) * 1e-5, 1e-7);
  double parts[] = { scale.x, scale.y, scale.z };

  for (guint i = 0; i < 3; i++)
    parts[i] = copysign (fmax (fabs (parts[i]), least), is_symmetric ? 1 : parts[i]);
  return (OrrVec){ parts[0], parts[1], parts[2] };
}

static void
add_translation (const Channel *self, OrrBakeValue value)
{
  orr_x3d_add_vector (self->x3d->out, value.vec);
}

static void
add_rotation (const Channel *self, OrrBakeValue value)
{
  orr_x3d_add_rotation (self->x3d->out, value.quat);
}

static void
add_scale (const Channel *self, OrrBakeValue value)
{
  orr_x3d_add_vector (self->x3d->out, orr_x3d_mend_scale (self->x3d, self->node, value.vec));
}

void
orr_x3d_animate_transform (OrrX3d *self, const OrrBakeNode *node, const char *target)
{
  animate (
      self, node, target,
      (Channel){ .property = ORR_BAKE_TRANSLATION, "PositionInterpolator", "translation", add_translation });
  animate (self, node, target,
           (Channel){ .property = ORR_BAKE_ROTATION, "OrientationInterpolator", "rotation", add_rotation });
  animate (self, node, target,
           (Channel){ .property = ORR_BAKE_SCALE, "PositionInterpolator", "scale", add_scale });
}

static void
add_position (const Channel *self, OrrBakeValue value)
{
  orr_x3d_add_vector (self->x3d->out, orr_quat_apply (ORR_X3D_TURN, value.vec));
}

static void
add_orientation (const Channel *self, OrrBakeValue value)
{
  orr_x3d_add_rotation (self->x3d->out, orr_quat_multiply (ORR_X3D_TURN, value.quat));
}

void
orr_x3d_animate_viewpoint (OrrX3d *self, const OrrBakeNode *node, const char *target)
{
  animate (self, node, target,
           (Channel){ .property = ORR_BAKE_TRANSLATION, "PositionInterpolator", "position", add_position });
  animate (
      self, node, target,
      (Channel){ .property = ORR_BAKE_ROTATION, "OrientationInterpolator", "orientation", add_orientation });
}

static void
add_choice (const Channel *self, OrrBakeValue value)
{
  orr_x3d_add_integer (self->x3d->out, value.whole ? 0 : -1);
}

void
orr_x3d_animate_switch (OrrX3d *self, const OrrBakeNode *node, const char *target)
{
  animate (self, node, target,
           (Channel){ .property = ORR_BAKE_VISIBLE, "IntegerSequencer", "whichChoice", add_choice });
}

static void
add_color (const Channel *self, OrrBakeValue value)
{
  orr_x3d_add_color (self->x3d->out, value.whole);
}

static void
add_transparency (const Channel *self, OrrBakeValue value)
{
  orr_x3d_add_numbers (self->x3d->out, (double[]){ 1 - orr_color_split (value.whole).alpha }, 1,
                       ORR_X3D_COLOR_DIGITS);
}

void
orr_x3d_animate_color (OrrX3d *self, const OrrBakeNode *node, const char *target, const char *field)
{
  OrrBakeCursor cursor = { self->bake, node->tracks[ORR_BAKE_COLOR] };
  OrrColor changed = 0;

  for (OrrBakeKey key; orr_bake_cursor_next (&cursor, &key);)
    changed |= key.value.whole ^ node->color;
  if (changed >> 8)
    animate (self, node, target,
             (Channel){ .property = ORR_BAKE_COLOR, "ColorInterpolator", field, add_color, TRUE });
  if (changed & 0xff)
    animate (self, node, target,
             (Channel){
                 .property = ORR_BAKE_COLOR, "ScalarInterpolator", "transparency", add_transparency, TRUE });
}
