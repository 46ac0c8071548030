// Cells with depth. The back of the box around them is drawn, and each pixel walks its ray from place to place
// (Amanatides and Woo, 1987) up to the first exposed face, so what is hidden costs nothing.
// With ROOMS cells do not fill their places, and with FORMS each has its own height. OPAQUE passes over the
// translucent ones, and CLEAR blends those that are in front of the opaque ones.

uniform vec3 size;     // of the tile, in places
uniform mat3 axes;     // a step along each, in the world
uniform float ceiling; // of the highest cell, as a part of a layer
uniform vec3 toward_eye;
uniform vec4 lens; // a depth times x plus y, over it times z plus w, is the device's

#ifdef VERTEX
#define VARYING flat out
#else
#define VARYING flat in
#endif

VARYING vec3 eye; // in places
VARYING vec2 extent; // along the layers
VARYING vec3 light_ahead, light_behind; // of the faces that a ray meets as it goes along each axis, or against

#ifdef VERTEX
layout (location = 0) in vec3 corner; // of the tile, from the eye
layout (location = 1) in vec2 layers;

uniform mat4 projection;

const vec3 sun = vec3 (-0.36, -0.48, 0.8);

// As in solid.glsl.
float light (vec3 facing)
{
  return 0.56 + 0.12 * facing.z + 0.4 * max (dot (facing, sun), 0.0) +
         0.1 * (1.0 - abs (facing.z)) * max (dot (facing, toward_eye), 0.0);
}

void main ()
{
  // A bit for each corner of a strip around a cube, which is inside out since rows run against Y.
  vec3 side = vec3 (ivec3 (0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1);

  extent = vec2 (layers.x, layers.y - 1.0 + ceiling);
  for (int i = 0; i < 3; i++)
    {
      eye[i] = -dot (corner, axes[i]) / dot (axes[i], axes[i]);
      light_ahead[i] = light (-normalize (axes[i]));
      light_behind[i] = light (normalize (axes[i]));
    }
  gl_Position = projection * vec4 (corner + axes * vec3 (side.xy * size.xy, mix (extent.x, extent.y, side.z)), 1.0);

  // An orthographic view has a far plane, which the back may lie beyond though the front does not.
  gl_Position.z *= lens.z;
}
#else
uniform highp sampler2DArray colors, tops;
uniform highp usampler2DArray forms;
uniform vec3 brick;
uniform mat3 starts, ways; // of the ray of a pixel, which goes 1 deeper for each of its way

uniform vec3 least_low, least_high, most_low, most_high; // a cell in its place, at the heights 0 and 1
uniform float usual_height;
uniform float reach; // the depth up to which shapes have instances
uniform float has_seams;
uniform vec3 pixel_size; // in places, and in perspective at the depth 1

out vec4 pixel;

const float far = 1e30;

float least (vec3 v)
{
  return min (v.x, min (v.y, v.z));
}

float most (vec3 v)
{
  return max (v.x, max (v.y, v.z));
}

vec3 choose (vec3 no, vec3 yes, vec3 which)
{
  return mix (no, yes, greaterThan (which, vec3 (0.5)));
}

// @face has 1 for the axis that it is across, or for several on an edge.
float find_light (vec3 face, vec3 lights)
{
  return most (face * lights);
}

// Cells that touch have lines between them, which fade as they get too thin to draw.
float find_seam (vec3 point, vec3 face, float depth)
{
  vec3 width = pixel_size * (depth * lens.z + lens.w);
  vec3 line = clamp ((0.03 - abs (point - floor (point + 0.5))) / width + 0.5, 0.0, 1.0);

#ifdef ROOMS
  line.z = 0.0;
#endif
  return 1.0 - 0.2 * has_seams * most (line * (1.0 - face) * (1.0 - smoothstep (0.08, 0.25, width)));
}

vec4 walk (vec2 position, inout float nearest)
{
  vec3 from = eye + starts * vec3 (position, 1.0), way = ways * vec3 (position, 1.0);

  way = mix (way, vec3 (1e-12), lessThan (abs (way), vec3 (1e-12)));

  vec3 pace = 1.0 / way, ahead = step (0.0, way);
  vec3 low = vec3 (0.0, 0.0, extent.x), high = vec3 (size.xy, extent.y), last = ceil (high) - 1.0;
  vec3 entries = (choose (high, low, ahead) - from) * pace;
  float depth = max (most (entries), -(lens.y + lens.w) / (lens.x + lens.z));
  float end = least ((choose (low, high, ahead) - from) * pace);
  vec3 face = step (depth, entries); // none where the near plane cuts a cell
  vec3 place = clamp (floor (from + way * depth), low, last);
  vec3 lights = choose (light_behind, light_ahead, ahead), per_brick = 1.0 / brick;
  vec4 color = vec4 (0.0);
  float met = far;

  while (depth < end)
    {
      vec4 own = texelFetch (colors, ivec3 (place), 0);
      bool hits = own.a > 0.0;
      float touch = depth;
      vec3 touched = face;

#ifdef ROOMS
#ifdef FORMS
      uint form = texelFetch (forms, ivec3 (place), 0).r;
      float height = float (form & 0xfffu) / 4095.0;

      hits = hits && (form < 0x8000u || dot (eye - place - vec3 (0.5, 0.5, 0.0), toward_eye * axes) >= reach);
#else
      float height = usual_height;
#endif
      vec3 near_side = (place + mix (choose (least_high, least_low, ahead), choose (most_high, most_low, ahead), height) - from) * pace;
      vec3 far_side = (place + mix (choose (least_low, least_high, ahead), choose (most_low, most_high, ahead), height) - from) * pace;

      touch = most (near_side);
      touched = step (touch, near_side);
      hits = hits && touch <= least (far_side) && (most (face) > 0.0 || touch >= depth);
#else
      hits = hits && most (face) > 0.0;
#endif
#ifdef CLEAR
      // A ray goes through two faces of each cell.
      if (hits && own.a < 1.0)
        {
          color += (1.0 - color.a) * (2.0 - own.a) * vec4 (own.rgb * find_light (touched, lights), own.a);
          met = min (met, touch);
        }
      if (hits && (own.a == 1.0 || color.a > 0.99))
        break;
#else
#ifdef OPAQUE
      hits = hits && own.a == 1.0;
#endif
      if (hits)
        {
          color = own;
          met = touch;
          face = touched;
          break;
        }
#endif

      vec3 bricks = floor (place * per_brick), first = bricks * brick, stride = brick;
      vec3 exits = (first + ahead * brick - from) * pace;

      if (from.z + way.z * (way.z > 0.0 ? depth : min (least (exits), end)) <= texelFetch (tops, ivec3 (bricks), 0).r)
        {
          first = place;
          stride = vec3 (1.0);
          exits = (place + ahead - from) * pace;
        }
      depth = least (exits);
      face = step (exits, vec3 (depth));
      place = clamp (choose (clamp (floor (from + way * depth), first, first + stride - 1.0),
                             first - 1.0 + ahead * (stride + 1.0), face), low, last);
    }
#ifndef CLEAR
  if (met < far)
    color.rgb *= find_light (face, lights) * find_seam (from + way * met, face, met);
#endif
  nearest = min (nearest, met);
  return color;
}

void main ()
{
  float nearest = far;

#ifdef SMOOTH
  // Four rays in a turned grid, as multisampling has.
  pixel = vec4 (0.0);
  for (int i = 0; i < 4; i++)
    pixel += walk (gl_FragCoord.xy + (vec2 (i, 0x2031 >> 4 * i & 3) - 1.5) / 4.0, nearest) / 4.0;
#else
  pixel = walk (gl_FragCoord.xy, nearest);
#endif
  if (nearest == far)
    discard;
  gl_FragDepth = 0.5 + 0.5 * (nearest * lens.x + lens.y) / (nearest * lens.z + lens.w);
}
#endif
