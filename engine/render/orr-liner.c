#include "render/orr-liner.h"

#define MARGIN 4 /* beyond the screen, where lines are cut */

void
orr_liner_cut (double span[2], double first, double last)
{
  if (first < 0 && last < 0)
    span[1] = -1;
  else if (first < 0)
    span[0] = MAX (span[0], first / (first - last));
  else if (last < 0)
    span[1] = MIN (span[1], first / (first - last));
}

OrrVec
orr_liner_project (const OrrView *view, OrrVec point)
{
  OrrVec offset = orr_vec_sub (point, view->eye);
  double depth = view->orthographic ? view->distance : orr_vec_dot (offset, view->forward);

  return (OrrVec){ view->width / 2 * depth + orr_vec_dot (offset, view->right) * view->focal,
                   view->height / 2 * depth - orr_vec_dot (offset, view->up) * view->focal, depth };
}

void
orr_liner_add (OrrLiner *self, OrrVec from, OrrVec to)
{
  const OrrView *view = self->view;
  OrrVec a = orr_liner_project (view, from), b = orr_liner_project (view, to), first, last;
  double span[2] = { 0, 1 };

  orr_liner_cut (span, a.z - view->distance / 1000, b.z - view->distance / 1000);
  orr_liner_cut (span, a.x + MARGIN * a.z, b.x + MARGIN * b.z);
  orr_liner_cut (span, a.y + MARGIN * a.z, b.y + MARGIN * b.z);
  orr_liner_cut (span, (view->width + MARGIN) * a.z - a.x, (view->width + MARGIN) * b.z - b.x);
  orr_liner_cut (span, (view->height + MARGIN) * a.z - a.y, (view->height + MARGIN) * b.z - b.y);
  first = orr_vec_mix (a, b, span[0]);
  last = orr_vec_mix (a, b, span[1]);
  if (!(span[0] < span[1]) || !isfinite (orr_vec_dot (first, last)))
    return;
  orr_liner_add_flat (self, orr_vec_scale (first, 1 / first.z), orr_vec_scale (last, 1 / last.z));
}

void
orr_liner_add_flat (OrrLiner *self, OrrVec from, OrrVec to)
{
  OrrScreenLine line = {
    { (float) from.x, (float) from.y }, { (float) to.x, (float) to.y }, (float) self->travelled, self->style
  };

  self->travelled += hypotf (line.to[0] - line.from[0], line.to[1] - line.from[1]);
  g_array_append_val (self->lines, line);
}
