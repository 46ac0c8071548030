// Instances of one mesh. Positions are relative to the eye, so that floats suffice far from the origin.
// It is built plain, with light at the vertices; DETAILED, with light and textures at the pixels; as a SHADOW;
// and FLAT, without light.

uniform float shading; // how much the light matters, from 0 to 1
uniform vec3 toward_eye;

const vec3 sun = vec3 (-0.36, -0.48, 0.8);

// The sky, the sun and a lamp at the eye. A face that looks straight up shows its colour exactly, as the legend does.
float light (vec3 facing)
{
  return mix (1.0, 0.56 + 0.12 * facing.z + 0.4 * max (dot (facing, sun), 0.0) +
                     0.1 * (1.0 - abs (facing.z)) * max (dot (facing, toward_eye), 0.0), shading);
}

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

centroid VARYING vec4 tint; // else it overshoots on slivers when multisampled
#if defined (SHADOW)
VARYING vec2 place;
flat VARYING vec3 extent;
#elif defined (DETAILED)
centroid VARYING vec4 paint;
centroid VARYING vec3 surface;
VARYING vec3 place;
VARYING vec2 mapping;
flat VARYING float wanted_side;
#endif

#ifdef VERTEX
layout (location = 0) in vec3 position;
layout (location = 1) in vec3 normal;
layout (location = 2) in vec2 uv;
layout (location = 3) in vec4 own_color;
layout (location = 4) in vec3 center;
layout (location = 5) in vec3 size;
layout (location = 6) in vec4 rotation;
layout (location = 7) in vec4 color;
layout (location = 8) in float side;

uniform mat4 projection;
uniform float rounding; // the greatest radius of a box's edges; 0 for other meshes
uniform float pull;     // steps toward the eye, or -1 for a sheet
uniform bool is_capsule;
uniform bool is_orthographic;

vec3 turn (vec3 v)
{
  return v + 2.0 * cross (rotation.xyz, cross (rotation.xyz, v) + rotation.w * v);
}

// Along the line of sight, so that only the depth changes. Of two sheets in one plane, the smaller is on top.
vec4 project (vec3 point)
{
  float area = max (size.x * size.y, size.x * size.z);
  float steps = pull < 0.0 ? clamp (15.0 - log2 (area), 2.0, 22.0) : pull;
  vec4 clip = projection * vec4 (is_orthographic ? point : point * (1.0 - 1e-5 * steps), 1.0);

  clip.z -= is_orthographic ? 2.5e-7 * steps : 0.0;
  return clip;
}

void main ()
{
  float radius = min (rounding, 0.3 * min (size.x, min (size.y, size.z)));
  vec3 local = position * (size - 2.0 * radius) + normal * radius;
  vec3 scale = size;

  // Each end takes up a quarter of the mesh.
  if (is_capsule)
    {
      scale.z = 2.0 * min (size.x, min (size.y, size.z));
      local.z = sign (position.z) * (0.5 * size.z - (0.5 - abs (position.z)) * scale.z);
    }
  vec3 facing = turn (rounding > 0.0 ? normal : normal / scale);

  gl_Position = project (center + turn (local));
  tint = color;
#if defined (SHADOW)
  place = local.xy;
  extent = size;
#elif defined (DETAILED)
  paint = own_color;
  surface = facing / max (length (facing), 1e-12);
  place = turn (local);
  mapping = uv;
  wanted_side = side;
#elif !defined (FLAT)
  tint.rgb *= light (normalize (facing));
#endif
}
#else
out vec4 pixel;

#ifdef DETAILED
uniform sampler2D picture;
uniform bool is_textured;
uniform bool is_painted;
uniform float gloss;

// White leaves a mesh its own colours. Any other shows even on black, and keeps the details. orr_mesh_tint() is its twin.
vec3 apply_tint (vec3 own)
{
  float amount = 0.75 * min (4.0 * (1.0 - min (tint.r, min (tint.g, tint.b))), 1.0);

  return mix (own, tint.rgb * (0.5 + 0.5 * dot (own, vec3 (0.299, 0.587, 0.114))), amount);
}

vec4 shade ()
{
  vec4 own = is_textured ? paint * texture (picture, mapping) : paint;
  vec3 facet = normalize (cross (normalize (dFdx (place)), normalize (dFdy (place))));

  // Whichever way a file has its normals and its corners, the side that is seen is the one that is lit.
  vec3 facing = dot (surface, surface) < 0.01 ? facet : normalize (dot (surface, facet) < 0.0 ? -surface : surface);
  float glint = pow (max (dot (facing, normalize (sun + toward_eye)), 0.0), 36.0) * min (4.0 * (1.0 - facing.z), 1.0);

  // Black would show no form at all, so what is lit is at least charcoal.
  own.rgb += shading * max (0.24 - max (own.r, max (own.g, own.b)), 0.0);
  if (wanted_side * (gl_FrontFacing ? 1.0 : -1.0) < 0.0)
    discard;
  return vec4 (min ((is_painted ? apply_tint (own.rgb) : tint.rgb) * light (facing) + 0.16 * gloss * shading * glint, 1.0),
               own.a * tint.a);
}
#elif defined (SHADOW)
vec4 shade ()
{
  vec2 inside = smoothstep (0.0, extent.z, 0.5 * extent.xy - abs (place));

  return vec4 (tint.rgb, tint.a * inside.x * inside.y);
}
#else
vec4 shade ()
{
  return tint;
}
#endif

void main ()
{
  vec4 shaded = shade ();

  pixel = vec4 (shaded.rgb * shaded.a, shaded.a);
}
#endif
