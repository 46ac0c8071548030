#pragma once

#include "render/orr-overlay.h"
#include "render/orr-survey.h"
#include "scene/orr-gap.h"
#include "scene/orr-lookout.h"
#include "scene/orr-tree-level.h"

/* Draws frames, for the window and for files alike. Every call needs the same GL context to be current. */
typedef struct _OrrRenderer OrrRenderer;

/* What is outlined. */
typedef struct
{
  const guint32 *selected; /* actors, each with all that it holds */
  guint n_selected;
  guint32 cell;                  /* of those, or ORR_NONE for the whole */
  guint32 hovered, hovered_cell; /* or ORR_NONE */
} OrrMarks;

/* What is known of the frame's geometry, and drawn over it. Each may be NULL. */
typedef struct
{
  const OrrLookout *lookout;
  const OrrGap *gap;
  const OrrTreeLevel *tree_level;
  const char *caption;
} OrrFindings;

static inline gboolean
orr_findings_have_encounters (const OrrFindings *self)
{
  return self->lookout && self->lookout->encounters->len > 0;
}

/* A part of a picture, in device pixels from its top left. */
typedef struct
{
  int x, y, width, height;
} OrrTile;

typedef struct
{
  OrrCamera camera;
  double width, height; /* in logical pixels */
  double scale;
  OrrTile tile;    /* all that is drawn of it, or zero for the whole; the one at the top left comes first */
  gboolean smooth; /* multisampled */
  double haste;    /* from 0 for full detail to 1 for the least, while something moves */
  OrrCulling culling;
  const OrrMarks *marks; /* or NULL */
  OrrFindings findings;

  gboolean moving;      /* labels then stay where they were, if they can */
  double coarseness;    /* the share of each side's pixels to do without, unless it is smooth */
  gboolean keeps_scene; /* it differs from the last only in its marks and labels */

  OrrShown shown;
  const OrrView *culling_view; /* that culls in place of the camera's own, or NULL */
  double seek_ms;              /* that the frame took to reach its playhead, to count with the culling */
} OrrShot;

typedef struct
{
  guint64 drawn, culled; /* instances */
  guint64 tests;
  guint calls;
  guint64 triangles;
  guint64 uploaded; /* bytes */
  guint strips;
  double cull_ms, draw_ms; /* the first includes the refit */
} OrrDrawCounts;

/* The whole picture, whatever tile is drawn of it. */
static inline OrrTile
orr_shot_get_whole (const OrrShot *self)
{
  return (OrrTile){ 0, 0, MAX ((int) round (self->width * self->scale), 1),
                    MAX ((int) round (self->height * self->scale), 1) };
}

static inline OrrTile
orr_shot_get_tile (const OrrShot *self)
{
  return self->tile.width > 0 ? self->tile : orr_shot_get_whole (self);
}

/* What each OrrCulling is called in a command. Ends with NULL. */
const char *const *orr_culling_list_names (void);

OrrRenderer *orr_renderer_new (GError **error);
void orr_renderer_free (OrrRenderer *self);

/* Draws into the bound framebuffer, and returns once that is done. The counts are those of its scene, also if
 * that was kept. */
OrrDrawCounts orr_renderer_draw (OrrRenderer *self, const OrrFrame *frame, OrrOverlay *overlay,
                                 const OrrShot *shot);

/* Draws one of @n_strips upright strips of the scene, multisampled, and returns the milliseconds that it
 * took. They go in order. After the last they are the scene that a shot may keep; until then, the old one is.
 */
double orr_renderer_refine (OrrRenderer *self, const OrrFrame *frame, const OrrShot *shot, guint strip,
                            guint n_strips);
