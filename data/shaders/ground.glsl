// The grid, as lines that fade out away from the camera's target.

#ifdef VERTEX
uniform mat4 projection;
uniform vec3 middle; // a crossing near the target, from the eye
uniform vec3 across, along;
uniform float spacing;
uniform int reach;        // lines on each side of the middle
uniform float floor_line; // of an upright grid, counted from the middle
uniform vec3 color, floor_color;

out vec2 offset;
flat out vec3 tint;

void main ()
{
  int line = gl_VertexID / 2;
  vec2 end = vec2 (float (line / 2 - reach), float (gl_VertexID % 2 == 0 ? -reach : reach));

  offset = (line % 2 == 0 ? end : end.yx) * spacing;
  tint = line % 2 == 1 && abs (end.x - floor_line) < 0.5 ? floor_color : color;
  gl_Position = projection * vec4 (middle + across * offset.x + along * offset.y, 1.0);
}
#else
uniform vec3 fade; // the target from the middle, and the distance at which the lines are gone

in vec2 offset;
flat in vec3 tint;
out vec4 pixel;

void main ()
{
  pixel = vec4 (tint, 1.0) * (1.0 - smoothstep (0.3 * fade.z, fade.z, distance (offset, fade.xy)));
}
#endif
