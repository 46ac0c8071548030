// Instances of one mesh, which are read from the textures of orr-instance-store.c. It is built as one of:
//   PLAIN   lit at the vertices
//   CORNER  the three faces of a block that are turned to the eye
//   SPECK   one triangle for a shape that is about a pixel wide
//   SHADOW
//   ROUND   lit at the pixels
//   OPEN    likewise, from either side and with colours of its own; it may also be TEXTURED, or POOLED (orr-pool.h)

uniform float shading; // how much the light matters, from 0 to 1
uniform float gloss;
uniform vec3 toward_eye;
uniform bool is_painted;

const vec3 sun = vec3 (-0.36, -0.48, 0.8);

// The sky, the sun and a lamp at the eye. A face that looks straight up shows its colour exactly, as the legend does.
float light (vec3 facing)
{
  return mix (1.0, 0.56 + 0.12 * facing.z + 0.4 * max (dot (facing, sun), 0.0) +
                     0.1 * (1.0 - abs (facing.z)) * max (dot (facing, toward_eye), 0.0), shading);
}

vec3 illuminate (vec3 color, vec3 facing)
{
  float glint = max (dot (facing, normalize (sun + toward_eye)), 0.0);
  float fourth = (glint * glint) * (glint * glint);
  float sixteenth = (fourth * fourth) * (fourth * fourth);

  glint = sixteenth * sixteenth * fourth * min (4.0 * (1.0 - facing.z), 1.0);
  return min (color * light (facing) + 0.16 * gloss * shading * glint, 1.0);
}

// White leaves a mesh its own colours. Any other shows even on black, and keeps the details. orr_mesh_tint() is its twin.
vec3 apply_tint (vec3 own, vec3 by)
{
  float amount = 0.75 * min (4.0 * (1.0 - min (by.r, min (by.g, by.b))), 1.0);

  // Black would show no form at all, so what is lit is at least charcoal.
  own += shading * max (0.24 - max (own.r, max (own.g, own.b)), 0.0);
  return is_painted ? mix (own, by * (0.5 + 0.5 * dot (own, vec3 (0.299, 0.587, 0.114))), amount) : by;
}

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

// What is not at the centroid overshoots on slivers when multisampled.
#ifdef PLAIN
centroid VARYING vec4 tint;
#else
flat VARYING vec4 tint;
#endif
#if defined (ROUND) || defined (OPEN)
centroid VARYING vec3 surface;
#endif
#if defined (SHADOW)
VARYING vec2 place;      // both in widths of its soft edge
flat VARYING vec2 extent;
#elif defined (OPEN)
centroid VARYING vec4 paint;
VARYING vec3 place;
flat VARYING float wanted_side;
#endif
#ifdef TEXTURED
VARYING vec2 mapping;
#endif

#ifdef VERTEX
layout (location = 0) in vec3 position;
layout (location = 1) in vec3 normal;
layout (location = 2) in vec2 uv;
layout (location = 3) in vec4 own_color;

uniform highp usampler2D records, entries;
uniform int first_entry, n_entries;
uniform int n_copies;     // of the mesh, in each instance of the call
uniform float per_vertex; // of a copy
uniform uvec3 eye_district;
uniform vec3 eye_offset;

uniform mat4 projection;
uniform vec3 rightward;
uniform bool is_orthographic;
uniform float focal, speck_area, least_shadow; // see OrrDetail

uniform float rounding; // the greatest radius of a box's edges; 0 for other meshes
uniform float pull;     // steps toward the eye, or -1 for a sheet
uniform bool is_capsule, is_primitive;
uniform vec3 average; // these two are for a speck: see OrrUpload
uniform float fill;

const float district = 16.0;

vec3 center; // from the eye
vec3 size;
vec3 mirror; // 1 or -1 along each axis
vec4 rotation, color;
float side; // 1 to draw only the faces that are turned to the eye, -1 only the others, 0 all
bool is_spare; // a copy that is left over after the last entry

uvec4 fetch (highp usampler2D array, int index)
{
  return texelFetch (array, ivec2 (index & 2047, index >> 11), 0);
}

void read_instance ()
{
#ifdef POOLED
  int index = int (uv.x);
#else
  int index = gl_InstanceID * n_copies + int ((float (gl_VertexID) + 0.5) * per_vertex);
#endif
  uint entry = fetch (entries, first_entry + min (index, n_entries - 1)).x;
  int record = 4 * int (entry & 0x0fffffffu);
  uvec4 head = fetch (records, record);

  center = vec3 (ivec3 (head.xyz - eye_district)) * district +
           (uintBitsToFloat (fetch (records, record + 1).xyz) - eye_offset);
  size = uintBitsToFloat (fetch (records, record + 2).xyz);
  mirror = 2.0 * step (0.0, size) - 1.0;
  size = abs (size);
  rotation = uintBitsToFloat (fetch (records, record + 3));
  color = vec4 (ivec4 (uvec4 (head.w >> 24, head.w >> 16, head.w >> 8, head.w) & 0xffu)) / 255.0;
  side = float (int (entry >> 31) - int (entry >> 30 & 1u));
  is_spare = index >= n_entries;
}

vec3 turn (vec3 v)
{
  return v + 2.0 * cross (rotation.xyz, cross (rotation.xyz, v) + rotation.w * v);
}

// The way to the eye, along the axes of the instance.
vec3 find_eye ()
{
  vec3 v = is_orthographic ? toward_eye : -center;

  return v + 2.0 * cross (rotation.xyz, cross (rotation.xyz, v) - rotation.w * v);
}

// Pixels to the metre.
float find_scale ()
{
  return is_orthographic ? focal : focal / length (center);
}

// A pull is along the line of sight, so that only the depth changes. Far away, it is by steps of the depth buffer.
// Of two sheets in one plane, the smaller is on top.
vec4 project (vec3 offset)
{
  float area = max (size.x * size.y, size.x * size.z);
  float steps = pull < 0.0 ? clamp (15.0 - log2 (area), 2.0, 22.0) : pull;
  vec4 clip = projection * vec4 ((center + (is_spare ? vec3 (0.0) : offset)) * (is_orthographic ? 1.0 : 1.0 - 1e-5 * steps), 1.0);

  clip.z -= 2.5e-7 * steps * clip.w;
  return clip;
}

#if defined (CORNER)
void draw ()
{
  vec3 flip = 2.0 * step (0.0, find_eye ()) - 1.0;

  // Swapping two axes undoes what an odd number of flips does to the winding.
  bool is_odd = flip.x * flip.y * flip.z < 0.0;

  gl_Position = project (turn ((is_odd ? position.yxz : position) * flip * size));
  tint = vec4 (color.rgb * light (turn ((is_odd ? normal.yxz : normal) * flip)), 1.0) * color.a;
}
#elif defined (SPECK)
void draw ()
{
  vec3 eye = normalize (find_eye ());
  vec3 faces = size.yzx * size.zxy;
  vec3 seen = faces * abs (eye);
  float scale = find_scale ();
  float chance = min (dot (faces, vec3 (0.5)) * scale * scale / speck_area, 1.0);
  float area = seen.x + seen.y + seen.z;
  vec3 lights = vec3 (light (turn (vec3 (sign (eye.x), 0.0, 0.0))), light (turn (vec3 (0.0, sign (eye.y), 0.0))),
                      light (turn (vec3 (0.0, 0.0, sign (eye.z)))));

  // Specks do not fit together as the shapes may, so they are made a little larger.
  float width = sqrt (1.15 * area * fill * color.a / chance);

  gl_Position = project (width * (position.x * rightward + position.y * cross (toward_eye, rightward)));
  tint = vec4 (apply_tint (average, color.rgb) * dot (seen, lights) / area, 1.0);
}
#elif defined (SHADOW)
void draw ()
{
  float alpha = color.a * clamp (length (size) * find_scale () / least_shadow - 1.0, 0.0, 1.0);

  gl_Position = project (turn (position * size));
  tint = vec4 (color.rgb * alpha, alpha);
  place = position.xy * size.xy / size.z;
  extent = 0.5 * size.xy / size.z;
}
#else
void draw ()
{
  float radius = min (rounding, 0.3 * min (size.x, min (size.y, size.z)));
  vec3 local = position * (size - 2.0 * radius) + normal * radius;
  vec3 scale = size / max (size.x, max (size.y, size.z));
  float winding = mirror.x * mirror.y * mirror.z;

  // Each end takes up a quarter of the mesh.
  if (is_capsule)
    {
      scale = vec3 (size.xy, 2.0 * min (size.x, min (size.y, size.z)));
      local.z = sign (position.z) * (0.5 * size.z - (0.5 - abs (position.z)) * scale.z);
    }

  // Every primitive is symmetric in Y, so a flip changes only its winding, and thereby which side is culled.
#ifndef OPEN
  mirror.y *= is_primitive ? (side < 0.0 ? -winding : winding) : 1.0;
#endif
  vec3 facing = mirror * (rounding > 0.0 ? normal : normal / max (scale, 1e-9));

  facing *= inversesqrt (max (dot (facing, facing), 1e-24));
  local = turn (local * mirror);
  gl_Position = project (local);
  tint = color;
#if defined (OPEN)
  paint = own_color;
  surface = turn (facing);
  place = local;
  wanted_side = side * winding;
#ifdef TEXTURED
  mapping = uv;
#endif
#elif defined (ROUND)
  surface = turn (side < 0.0 ? -facing : facing);
#else
  bool is_back = pull < 0.0 ? dot (facing, find_eye ()) < 0.0 : side < 0.0;

  tint.rgb = illuminate (color.rgb, turn (is_back ? -facing : facing)) * color.a;
#endif
}
#endif

void main ()
{
  read_instance ();
  draw ();
}
#else
out vec4 pixel; // premultiplied

#ifdef TEXTURED
uniform sampler2D picture;
#endif

void main ()
{
#if defined (OPEN)
  vec4 own = paint;
#ifdef TEXTURED
  own *= texture (picture, mapping);
#endif
  vec3 facet = normalize (cross (normalize (dFdx (place)), normalize (dFdy (place))));

  // Whichever way a file has its normals and its corners, the side that is seen is the one that is lit. The eye has a say
  // too, for a sliver that stands across the surface.
  bool is_back = dot (surface, facet + 0.8 * toward_eye) < 0.0;
  vec3 facing = dot (surface, surface) < 0.01 ? facet : normalize (is_back ? -surface : surface);
  float alpha = wanted_side * (gl_FrontFacing ? 1.0 : -1.0) < 0.0 ? 0.0 : own.a * tint.a;

  pixel = vec4 (illuminate (apply_tint (own.rgb, tint.rgb), facing) * alpha, alpha);
#elif defined (ROUND)
  pixel = vec4 (illuminate (tint.rgb, normalize (surface)) * tint.a, tint.a);
#elif defined (SHADOW)
  vec2 inside = smoothstep (0.0, 1.0, extent - abs (place));

  pixel = tint * (inside.x * inside.y);
#else
  pixel = tint;
#endif
}
#endif
