// Instances of one mesh. Positions are relative to the eye, so that floats suffice far from the origin.

#ifdef VERTEX
layout (location = 0) in vec3 position;
layout (location = 1) in vec3 normal;
layout (location = 2) in vec3 center;
layout (location = 3) in vec3 size;
layout (location = 4) in vec4 rotation;
layout (location = 5) in vec4 color;

uniform mat4 projection;
uniform float rounding; // the greatest radius of a box's edges; 0 for other meshes
uniform float shading;  // how much the light matters, from 0 to 1
uniform vec3 toward_eye;

centroid out vec4 tint; // else it overshoots on slivers when multisampled
#ifdef SHADOW
out vec2 place;
flat out vec3 extent;
#endif

vec3 turn (vec3 v)
{
  return v + 2.0 * cross (rotation.xyz, cross (rotation.xyz, v) + rotation.w * v);
}

void main ()
{
  float radius = min (rounding, 0.3 * min (size.x, min (size.y, size.z)));
  vec3 local = position * (size - 2.0 * radius) + normal * radius;

  gl_Position = projection * vec4 (center + turn (local), 1.0);
#ifdef SHADOW
  tint = color;
  place = local.xy;
  extent = size;
#else
  const vec3 sun = vec3 (-0.36, -0.48, 0.8);
  vec3 facing = normalize (turn (rounding > 0.0 ? normal : normal / size));
  float light = 0.56 + 0.12 * facing.z + 0.4 * max (dot (facing, sun), 0.0);

  // A face that looks straight up shows its colour exactly, as the legend does.
  light += 0.1 * (1.0 - abs (facing.z)) * max (dot (facing, toward_eye), 0.0);
  tint = vec4 (color.rgb * mix (1.0, light, shading), color.a);
#endif
}
#else
centroid in vec4 tint;
#ifdef SHADOW
in vec2 place;
flat in vec3 extent;
#endif
out vec4 pixel;

void main ()
{
  float alpha = tint.a;

#ifdef SHADOW
  vec2 inside = smoothstep (0.0, extent.z, 0.5 * extent.xy - abs (place));

  alpha *= inside.x * inside.y;
#endif
  pixel = vec4 (tint.rgb * alpha, alpha);
}
#endif
