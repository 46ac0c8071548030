// The edge of a mask, which is red for what is selected and green for what is under the pointer.

#ifdef VERTEX
out vec2 place;

void main ()
{
  place = vec2 (gl_VertexID % 2, gl_VertexID / 2) * 2.0;
  gl_Position = vec4 (place * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D mask;
uniform vec2 texel; // one logical pixel
uniform vec3 color;

in vec2 place;
out vec4 pixel;

vec2 tap (float x, float y)
{
  return texture (mask, place + vec2 (x, y) * texel).rg;
}

void main ()
{
  // Each tap falls between four pixels, so that four of them see a disc and smooth its steps too.
  vec2 near = tap (1.5, 0.5) + tap (-0.5, 1.5) + tap (-1.5, -0.5) + tap (0.5, -1.5);
  vec2 here = tap (0.0, 0.0);
  vec2 edge = min (near * vec2 (1.7, 0.8), 1.0) * mix (vec2 (1.0), min ((4.0 - near) * 0.5, 1.0), here);
  float alpha = max (edge.r, edge.g * 0.45);
  float glow = here.g * 0.18 * (1.0 - alpha);

  pixel = vec4 (color * alpha + glow, alpha + glow);
}
#endif
