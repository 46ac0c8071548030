// Flat layers of cells, each as one textured square. With FORMS, some cells have shapes.

uniform vec3 size; // of the tile, in places
uniform mat3 axes; // a step along each, in the world
uniform vec3 toward_eye;

#ifdef VERTEX
layout (location = 0) in vec3 corner; // of the tile, from the eye
layout (location = 1) in vec2 layers;

uniform mat4 projection;
uniform float ceiling; // of a cell, as a part of a layer
uniform vec4 lens;

out vec2 place;
flat out vec3 layer; // its number, its light and the depth of its corner

const vec3 sun = vec3 (-0.36, -0.48, 0.8);

// As in solid.glsl.
float light (vec3 facing)
{
  return 0.56 + 0.12 * facing.z + 0.4 * max (dot (facing, sun), 0.0) +
         0.1 * (1.0 - abs (facing.z)) * max (dot (facing, toward_eye), 0.0);
}

void main ()
{
  vec3 base = corner + axes[2] * layers.x;

  place = vec2 (gl_VertexID & 1, gl_VertexID >> 1) * size.xy;
  layer = vec3 (layers.x, light (normalize (axes[2])), -dot (base, toward_eye));

  // From afar it is nearer to its plate than depths can tell, so it is pulled along the line of sight.
  gl_Position = projection * vec4 ((base + axes * vec3 (place, ceiling)) * (1.0 - 1e-5 * lens.z), 1.0);
  gl_Position.z -= 2.5e-7 * lens.w;
}
#else
uniform highp sampler2DArray colors;
uniform highp usampler2DArray forms;
uniform vec3 share;  // of its place that a cell takes
uniform float reach; // the depth up to which shapes have instances
uniform vec4 floor_color;

in vec2 place;
flat in vec3 layer;
out vec4 pixel;

const float fill = 0.92;

void main ()
{
  vec2 right = dFdx (place), up = dFdy (place);
  vec2 width = max (sqrt (right * right + up * up), 1e-6); // of a pixel, in places
  vec2 border = floor (place + 0.5), offset = place - border;

  // From near, colours blend across one pixel and not across a whole cell.
  vec2 sharp = border + clamp (offset / min (width, 1.0), -0.5, 0.5);
  vec4 color = texture (colors, vec3 (sharp / size.xy, layer.x), -0.3);

  // The gaps close as they get too thin to draw.
  vec2 gap = 0.5 - 0.5 * share.xy * mix (fill, 1.0, smoothstep (0.08, 0.25, max (width.x, width.y)));
  vec2 away = abs (offset);
  vec2 open = clamp ((gap - away) / width + 0.5, 0.0, 1.0) - clamp ((-gap - away) / width + 0.5, 0.0, 1.0);
  vec2 cover = 1.0 - mix (open, 2.0 * gap, smoothstep (0.3, 0.7, width));

#ifdef FORMS
  vec2 cell = clamp (floor (place), vec2 (0.0), size.xy - 1.0);

  if (texelFetch (forms, ivec3 (cell, layer.x), 0).r >= 0x8000u &&
      layer.z - dot (axes * vec3 (cell + 0.5, 0.0), toward_eye) < reach)
    color = floor_color;
#endif
  pixel = vec4 (color.rgb * layer.y, color.a) * cover.x * cover.y;
  if (pixel.a < 0.004)
    discard;
}
#endif
