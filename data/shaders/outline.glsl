// The edge of a mask, which is red for what is selected, green for what is under the pointer, and blue for what
// touches. The last is striped, so that it does not rest on colour.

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
uniform vec2 origin; // of the mask in the whole picture, in those
uniform vec3 color, alarm;

in vec2 place;
out vec4 pixel;

vec3 tap (float x, float y)
{
  return texture (mask, place + vec2 (x, y) * texel).rgb;
}

void main ()
{
  // Each tap falls between four pixels, so that four of them see a disc and smooth its steps too.
  vec3 near = tap (1.5, 0.5) + tap (-0.5, 1.5) + tap (-1.5, -0.5) + tap (0.5, -1.5);
  vec3 here = tap (0.0, 0.0);
  vec3 edge = min (near * vec3 (1.7, 0.8, 1.7), 1.0) * mix (vec3 (1.0), min ((4.0 - near) * 0.5, 1.0), here);
  float alpha = max (edge.r, edge.g * 0.45);
  float glow = here.g * 0.18 * (1.0 - alpha);
  float stripe = smoothstep (0.2, 0.3, abs (fract (dot (origin + place / texel, vec2 (0.062, 0.081))) - 0.5));

  pixel = vec4 (color * alpha + glow, alpha + glow);
  pixel = mix (pixel, vec4 (mix (alarm, mix (vec3 (1.0), color, edge.r), stripe), 1.0), edge.b * (1.0 - here.b));
}
#endif
