#pragma once

#include "render/orr-overlay.h"
#include "scene/orr-sight.h"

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

typedef struct
{
  OrrCamera camera;
  double width, height; /* in logical pixels */
  double scale;
  gboolean smooth; /* multisampled */
  double haste;    /* from 0 for full detail to 1 for the least, while something moves */
  OrrCulling culling;
  const OrrMarks *marks; /* or NULL */
} OrrShot;

typedef struct
{
  guint64 drawn, culled; /* instances */
  guint64 tests;
  guint calls;
  guint64 triangles;
  guint64 uploaded; /* bytes */
} OrrDrawCounts;

OrrRenderer *orr_renderer_new (GError **error);
void orr_renderer_free (OrrRenderer *self);

/* Draws into the bound framebuffer, which needs depth. */
OrrDrawCounts orr_renderer_draw (OrrRenderer *self, const OrrFrame *frame, OrrOverlay *overlay,
                                 const OrrShot *shot);
