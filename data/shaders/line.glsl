// Lines on the screen, each a quad that smooths its own edges and dashes.

uniform vec3 screen; // its size in logical pixels, and its scale

#ifdef VERTEX
layout (location = 0) in vec4 ends;
layout (location = 1) in float start;
layout (location = 2) in vec4 color;
layout (location = 3) in vec3 style; // width, dash and gap

uniform vec2 origin; // of the screen in the whole picture

out vec2 place; // along and across
flat out vec4 tint;
flat out vec3 pattern;

void main ()
{
  vec2 span = ends.zw - ends.xy;
  float extent = max (length (span), 1e-6);
  vec2 corner = vec2 (float (gl_VertexID % 2) * extent, (float (gl_VertexID / 2) - 0.5) * (style.x + 1.0));
  vec2 pixel = ends.xy - origin + (span * corner.x + vec2 (-span.y, span.x) * corner.y) / extent;

  place = corner + vec2 (start, 0.0);
  tint = color.RGBA;
  pattern = style;
  gl_Position = vec4 ((pixel / screen.xy * 2.0 - 1.0) * vec2 (1.0, -1.0), 0.0, 1.0);
}
#else
in vec2 place;
flat in vec4 tint;
flat in vec3 pattern;
out vec4 pixel;

float cover (float offset, float width)
{
  return clamp ((0.5 * width - abs (offset)) * screen.z + 0.5, 0.0, 1.0);
}

void main ()
{
  float period = pattern.y + pattern.z;
  float dash = pattern.z > 0.0 ? cover (mod (place.x + 0.5 * pattern.z, period) - 0.5 * period, pattern.y) : 1.0;

  pixel = vec4 (tint.rgb, 1.0) * tint.a * cover (place.y, pattern.x) * dash;
}
#endif
