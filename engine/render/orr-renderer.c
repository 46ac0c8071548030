#include "render/orr-renderer.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "render/orr-atlas.h"
#include "render/orr-cell-painter.h"
#include "render/orr-findings.h"
#include "render/orr-ghosts.h"
#include "render/orr-ground.h"
#include "render/orr-line-painter.h"
#include "render/orr-panels.h"
#include "render/orr-silhouette.h"

#include <glib/gi18n-lib.h>

#define N_SAMPLES 4
#define SURVEYED (ORR_SHOW_BOUNDS | ORR_SHOW_REGIONS)

/* The scene is drawn into a target of the renderer's own. It stays there, for outlines and labels to be put
 * on a copy. */
struct _OrrRenderer
{
  OrrSight *sight;
  OrrSolids *solids;
  OrrCellPainter *cell_painter;
  GLuint ground;
  GLuint empty_array;
  OrrSilhouette *silhouette;
  OrrLinePainter *line_painter;
  OrrAtlas *atlas;
  OrrGlTarget multisampled, plain;
  OrrGlTarget joined;       /* from strips */
  const OrrGlTarget *scene; /* the one that holds a whole scene, or NULL */
  OrrDrawCounts counts;     /* of that */
  OrrDrawCounts refined;    /* of the strips so far */
  OrrDrawCounts stated;     /* by the panel of statistics, which must read the same in every tile */
};

OrrRenderer *
orr_renderer_new (GError **error)
{
  int version = epoxy_gl_version ();
  OrrRenderer *self;

  if (version < (epoxy_is_desktop_gl () ? 33 : 30))
    {
      orr_fail (error, ORR_ERROR_GRAPHICS, NULL, 0,
                _("OpenGL 3.3 or OpenGL ES 3.0 is needed, and the graphics driver offers %d.%d"),
                   version / 10, version % 10);
      return NULL;
    }
  self = g_new0 (OrrRenderer, 1);
  self->sight = orr_sight_new ();
  self->cell_painter = orr_cell_painter_new ();
  glGenVertexArrays (1, &self->empty_array);
  if ((self->solids = orr_solids_new (error)) &&
      (self->ground = orr_gl_build_program ("ground", "", error)) &&
      (self->silhouette = orr_silhouette_new (error)) &&
      (self->line_painter = orr_line_painter_new (error)) && (self->atlas = orr_atlas_new (error)))
    return self;
  orr_renderer_free (self);
  return NULL;
}

void
orr_renderer_free (OrrRenderer *self)
{
  orr_sight_free (self->sight);
  orr_cell_painter_free (self->cell_painter);
  g_clear_pointer (&self->solids, orr_solids_free);
  g_clear_pointer (&self->silhouette, orr_silhouette_free);
  g_clear_pointer (&self->line_painter, orr_line_painter_free);
  glDeleteProgram (self->ground);
  glDeleteVertexArrays (1, &self->empty_array);
  orr_gl_target_clear (&self->multisampled);
  orr_gl_target_clear (&self->plain);
  orr_gl_target_clear (&self->joined);
  g_clear_pointer (&self->atlas, orr_atlas_free);
  g_free (self);
}

const char *const *
orr_culling_list_names (void)
{
  static const char *const names[] = {
    [ORR_CULL_AUTOMATIC] = "automatic", [ORR_CULL_NONE] = "none",     [ORR_CULL_SPHERES] = "spheres",
    [ORR_CULL_BOXES] = "boxes",         [ORR_CULL_OCTREE] = "octree", NULL
  };

  return names;
}

/* Milliseconds since *@mark, which it moves up. */
static double
take_lap (gint64 *mark)
{
  gint64 before = *mark;

  *mark = g_get_monotonic_time ();
  return (double) (*mark - before) / 1000;
}

static void
look (OrrRenderer *self, const OrrFrame *frame, const OrrShot *shot, const OrrView *view)
{
  gboolean keeps_tested = (shot->shown & SURVEYED) != 0;

  if (keeps_tested != (self->sight->tested != NULL))
    orr_sight_keep_tested (self->sight, keeps_tested);
  orr_sight_look (self->sight, frame, shot->culling_view ? shot->culling_view : view, shot->culling);
}

/* Into the bound target. */
static OrrDrawCounts
draw_scene (OrrRenderer *self, const OrrGlTarget *target, const OrrShot *shot, const OrrSight *unculled)
{
  OrrColorParts ground = orr_color_split (self->sight->frame->stage->in.theme->ground);
  OrrPass pass;

  orr_pass_init (&pass, self->sight, shot);
  glViewport (0, 0, target->width, target->height);
  glDepthMask (GL_TRUE);
  glClearColor ((float) ground.red, (float) ground.green, (float) ground.blue, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable (GL_BLEND);
  glDisable (GL_DEPTH_TEST);
  glBindVertexArray (self->empty_array);
  orr_ground_draw (&pass, self->ground);
  orr_solids_draw_opaque (self->solids, &pass);
  orr_cell_painter_draw (self->cell_painter, &pass);
  orr_solids_draw_translucent (self->solids, &pass);
  if (unculled)
    orr_ghosts_draw (self->solids, &pass, unculled);
  return pass.counts;
}

static void
draw_whole_scene (OrrRenderer *self, const OrrShot *shot, const OrrSight *unculled)
{
  OrrShot scaled = *shot;
  OrrTile tile;

  scaled.scale *= shot->smooth ? 1 : 1 - shot->coarseness;
  tile = orr_shot_get_tile (&scaled);
  self->scene = &self->multisampled;
  if (!shot->smooth || !orr_gl_target_bind (&self->multisampled, tile.width, tile.height, N_SAMPLES))
    {
      orr_gl_target_bind (&self->plain, tile.width, tile.height, 0);
      self->scene = &self->plain;
    }
  self->counts = draw_scene (self, self->scene, &scaled, unculled);
  self->counts.strips = 1;
}

/* What the shot's own camera would keep, if another view culls for it. */
static OrrSight *
look_unculled (const OrrFrame *frame, const OrrShot *shot, const OrrView *view)
{
  OrrSight *sight = shot->culling_view ? orr_sight_new () : NULL;

  if (sight)
    orr_sight_look (sight, frame, view, ORR_CULL_AUTOMATIC);
  return sight;
}

/* A view that takes in all that @view sees from the pixel @left to @right, and little else. */
static OrrView
narrow_view (const OrrView *view, double left, double right)
{
  OrrView strip = *view;
  double first = atan ((left - view->width / 2) / view->focal);
  double last = atan ((right - view->width / 2) / view->focal);
  double turn = (first + last) / 2;

  if (view->orthographic)
    {
      strip.eye = orr_vec_madd (view->eye, view->right,
                                (left + right - view->width) / 2 * view->distance / view->focal);
      strip.width = right - left;
      return strip;
    }
  strip.forward = orr_vec_madd (orr_vec_scale (view->forward, cos (turn)), view->right, sin (turn));
  strip.right = orr_vec_madd (orr_vec_scale (view->right, cos (turn)), view->forward, -sin (turn));
  strip.width = 2 * view->focal * tan (last - turn);
  strip.height = view->height / cos (last - turn);
  return strip;
}

static void
add_costs (OrrDrawCounts *sum, const OrrDrawCounts *part)
{
  sum->calls += part->calls;
  sum->triangles += part->triangles;
  sum->uploaded += part->uploaded;
  sum->cull_ms += part->cull_ms;
  sum->draw_ms += part->draw_ms;
  sum->strips++;
}

/* The columns from @left up to @right. Software GL blurs a scissor's edge by half a pixel when it
 * multisamples, so more is drawn than is kept. */
static OrrDrawCounts
draw_strip (OrrRenderer *self, const OrrFrame *frame, const OrrShot *shot, int left, int right)
{
  OrrView whole = orr_camera_get_view (&shot->camera, shot->width, shot->height);
  OrrView view = narrow_view (&whole, left / shot->scale - 1, right / shot->scale + 1);
  g_autoptr (OrrSight) unculled = look_unculled (frame, shot, &view);
  gint64 mark = g_get_monotonic_time ();
  int height = self->joined.height;
  OrrDrawCounts counts;
  double cull_ms;

  look (self, frame, shot, &view);
  cull_ms = take_lap (&mark);
  glEnable (GL_SCISSOR_TEST);
  glScissor (left - 2, -2, right - left + 4, height + 4);
  counts = draw_scene (self, &self->multisampled, shot, unculled);
  glDisable (GL_SCISSOR_TEST);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, self->joined.framebuffer);
  glBlitFramebuffer (left, 0, right, height, left, 0, right, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glFinish ();
  counts.cull_ms = cull_ms;
  counts.draw_ms = take_lap (&mark);
  return counts;
}

double
orr_renderer_refine (OrrRenderer *self, const OrrFrame *frame, const OrrShot *shot, guint strip,
                     guint n_strips)
{
  int width = orr_shot_get_whole (shot).width, height = orr_shot_get_whole (shot).height;
  OrrDrawCounts counts;

  if (self->scene != &self->plain)
    self->scene = NULL;
  if (!orr_gl_target_bind (&self->joined, width, height, 0) ||
      !orr_gl_target_bind (&self->multisampled, width, height, N_SAMPLES))
    {
      self->scene = NULL;
      return 0;
    }
  counts = draw_strip (self, frame, shot, width * (int) strip / (int) n_strips,
                       width * ((int) strip + 1) / (int) n_strips);
  /* The refit was done for the picture that this replaces. */
  if (strip == 0)
    self->refined = (OrrDrawCounts){ .cull_ms = self->counts.cull_ms };
  add_costs (&self->refined, &counts);
  if (strip + 1 == n_strips)
    {
      self->scene = &self->joined;
      self->counts = self->refined;
    }
  return counts.cull_ms + counts.draw_ms;
}

static void
copy_scene (const OrrGlTarget *scene, GLuint target, int width, int height)
{
  glBindFramebuffer (GL_READ_FRAMEBUFFER, scene->framebuffer);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, target);
  glBlitFramebuffer (0, 0, scene->width, scene->height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                     scene->width == width && scene->height == height ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer (GL_FRAMEBUFFER, target);
  glViewport (0, 0, width, height);
}

static void
start_overlaying (void)
{
  glDisable (GL_DEPTH_TEST);
  glDisable (GL_CULL_FACE);
  glEnable (GL_BLEND);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

/* Returns the key to it. */
static cairo_surface_t *
draw_survey (OrrRenderer *self, const OrrPass *pass, OrrOverlay *overlay)
{
  const OrrTheme *theme = pass->frame->stage->in.theme;
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrScreenLine), NULL);
  OrrSurveyCounts counts = { 0 };

  if (self->sight->tested)
    counts = orr_survey_add_bounds (lines, self->sight->tested, pass->shot->shown, &pass->view, theme);
  if (pass->shot->culling_view)
    orr_survey_add_frustum (lines, pass->shot->culling_view, &pass->view, theme);
  orr_line_painter_draw (self->line_painter, lines, pass->shot);
  return orr_panel_new_key (overlay, theme, pass->shot, &counts);
}

static void
draw_findings (OrrRenderer *self, const OrrPass *pass, OrrOverlay *overlay)
{
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrScreenLine), NULL);

  orr_findings_annotate (pass, lines, overlay);
  if (lines->len > 0)
    orr_line_painter_draw (self->line_painter, lines, pass->shot);
}

/* Puts the scene into @target, with all that lies over it but the labels and panels, which it returns. */
static const GArray *
compose (OrrRenderer *self, OrrOverlay *overlay, OrrPass *pass, GLuint target)
{
  const OrrShot *shot = pass->shot;
  copy_scene (self->scene, target, pass->tile.width, pass->tile.height);
  start_overlaying ();
  if (shot->marks || orr_findings_have_encounters (&shot->findings))
    orr_silhouette_draw (self->silhouette, self->solids, pass);
  start_overlaying ();
  draw_findings (self, pass, overlay);
  if (shot->shown & ORR_SHOW_STATISTICS)
    orr_overlay_add_panel (overlay, orr_panel_new_statistics (shot->scale));
  if ((shot->shown & SURVEYED) || shot->culling_view)
    orr_overlay_add_panel (overlay, draw_survey (self, pass, overlay));
  orr_overlay_set_pace (overlay, shot->moving, shot->haste);
  return orr_overlay_arrange (overlay, self->sight, &pass->view, shot->scale);
}

OrrDrawCounts
orr_renderer_draw (OrrRenderer *self, const OrrFrame *frame, OrrOverlay *overlay, const OrrShot *shot)
{
  OrrView view = orr_camera_get_view (&shot->camera, shot->width, shot->height);
  gboolean is_fresh = !shot->keeps_scene || !self->scene;
  g_autoptr (OrrSight) unculled = is_fresh ? look_unculled (frame, shot, &view) : NULL;
  gint64 mark = g_get_monotonic_time ();
  const GArray *placements;
  double cull_ms;
  OrrPass pass;
  GLint target;

  look (self, frame, shot, &view);
  cull_ms = shot->seek_ms + take_lap (&mark);
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &target);
  if (is_fresh)
    draw_whole_scene (self, shot, unculled);
  else if (self->counts.drawn == 0)
    {
      /* Strips share some shapes, so only a whole look counts them. */
      self->counts.drawn = self->sight->counts.drawn;
      self->counts.culled = self->sight->counts.culled;
      self->counts.tests = self->sight->counts.tests;
    }
  orr_pass_init (&pass, self->sight, shot);
  placements = compose (self, overlay, &pass, (GLuint) target);
  if (is_fresh)
    {
      glFinish ();
      self->counts.cull_ms = cull_ms;
      self->counts.draw_ms = take_lap (&mark);
    }
  if (shot->tile.x == 0 && shot->tile.y == 0)
    self->stated = self->counts;
  if (shot->shown & ORR_SHOW_STATISTICS)
    orr_panel_paint_statistics (g_array_index (placements, OrrPlacement, 0).image, overlay,
                                frame->stage->in.theme, shot, &self->stated);
  orr_atlas_draw (self->atlas, placements, pass.tile, shot->scale);
  glBindVertexArray (0);
  glFinish ();
  self->counts.draw_ms += is_fresh ? take_lap (&mark) : 0;
  return self->counts;
}
