#include "render/orr-ground.h"

#define REACH 48 /* lines on each side of the middle */

/* A metre, or a power of ten or five times one when that would be too dense or too sparse. */
static double
choose_spacing (double extent)
{
  double spacing = pow (10, ceil (log10 (extent / REACH)));

  return spacing / 2 >= extent / REACH && spacing > 1 ? spacing / 2 : spacing;
}

/* How far from the target the lines have faded away. A plan is ruled to its corners. */
static double
choose_extent (const OrrPass *pass)
{
  const OrrView *view = &pass->view;
  double widening = tan (orr_camera_get_field (&pass->shot->camera) / 2) / tan (ORR_CAMERA_FIELD / 2);
  double diagonal = hypot (view->width, view->height) * view->distance / view->focal;

  return view->orthographic ? diagonal : view->distance * 0.6 * widening * widening;
}

void
orr_ground_draw (OrrPass *pass, GLuint program)
{
  const OrrView *view = &pass->view;
  const OrrTheme *theme = pass->frame->stage->in.theme;
  OrrColorParts color = orr_color_split (theme->grid);
  OrrColorParts zero = orr_color_split (orr_color_mix (theme->grid, theme->dim_ink, 0.5));

  /* From the side the floor is only a line, so the grid stands up behind the scene. */
  gboolean upright = view->orthographic && fabs (view->forward.z) < 1e-6;
  OrrVec across = upright ? view->right : (OrrVec){ 1, 0, 0 };
  OrrVec along = upright ? (OrrVec){ 0, 0, 1 } : (OrrVec){ 0, 1, 0 };
  OrrVec target = view->orthographic && !upright
                      ? orr_view_find_floor (view, view->width / 2, view->height / 2)
                      : pass->shot->camera.target;
  double extent = choose_extent (pass);
  double spacing = choose_spacing (extent);
  OrrVec fade = { remainder (orr_vec_dot (target, across), spacing),
                  remainder (orr_vec_dot (target, along), spacing), extent };
  OrrVec middle = orr_vec_madd (orr_vec_madd (target, across, -fade.x), along, -fade.y);

  if (!upright)
    middle.z = 0;
  orr_pass_use_program (pass, program);
  orr_pass_set_vector (program, "middle", orr_vec_sub (middle, view->eye));
  orr_pass_set_vector (program, "across", across);
  orr_pass_set_vector (program, "along", along);
  orr_pass_set_vector (program, "fade", fade);
  orr_pass_set_vector (program, "color", (OrrVec){ color.red, color.green, color.blue });
  orr_pass_set_vector (program, "floor_color", (OrrVec){ zero.red, zero.green, zero.blue });
  glUniform1f (glGetUniformLocation (program, "floor_line"),
               (float) (upright ? -middle.z / spacing : 2 * REACH));
  glUniform1f (glGetUniformLocation (program, "spacing"), (float) spacing);
  glUniform1i (glGetUniformLocation (program, "reach"), REACH);
  /* One pixel would be lost in a poster. A driver that has no wider lines keeps that. */
  glLineWidth (MAX ((float) pass->shot->scale / 2, 1));
  glDrawArrays (GL_LINES, 0, 4 * (2 * REACH + 1));
  pass->counts.calls++;
}
