// The grid on the ground, as lines that fade out away from the camera's target.

#ifdef VERTEX
uniform mat4 projection;
uniform vec3 middle; // a crossing near the target, from the eye
uniform float spacing;
uniform int reach; // lines on each side of the middle

out vec2 offset;

void main ()
{
  int line = gl_VertexID / 2;
  vec2 end = vec2 (float (line / 2 - reach), float (gl_VertexID % 2 == 0 ? -reach : reach));

  offset = (line % 2 == 0 ? end : end.yx) * spacing;
  gl_Position = projection * vec4 (middle + vec3 (offset, 0.0), 1.0);
}
#else
uniform vec4 color;
uniform vec3 fade; // the target from the middle, and the distance at which the lines are gone

in vec2 offset;
out vec4 pixel;

void main ()
{
  pixel = vec4 (color.rgb, 1.0) * (1.0 - smoothstep (0.3 * fade.z, fade.z, distance (offset, fade.xy)));
}
#endif
