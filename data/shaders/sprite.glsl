// Labels and legends, copied pixel for pixel from the atlas.

#ifdef VERTEX
layout (location = 0) in vec4 box;    // on the screen, in pixels from its top left
layout (location = 1) in vec3 source; // in the atlas, and opacity

uniform vec2 screen;

out vec3 texel;

void main ()
{
  vec2 corner = vec2 (gl_VertexID % 2, gl_VertexID / 2) * box.zw;

  texel = source + vec3 (corner, 0.0);
  gl_Position = vec4 (((box.xy + corner) / screen * 2.0 - 1.0) * vec2 (1.0, -1.0), 0.0, 1.0);
}
#else
uniform sampler2D atlas;

in vec3 texel;
out vec4 pixel;

void main ()
{
  // Cairo keeps blue first.
  pixel = texelFetch (atlas, ivec2 (texel.xy), 0).bgra * texel.z;
}
#endif
