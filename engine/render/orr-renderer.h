#pragma once

#include "render/orr-overlay.h"
#include "scene/orr-cull.h"

/* Draws frames, for the window and for files alike. Every call needs the same GL context to be current. */
typedef struct _OrrRenderer OrrRenderer;

typedef struct
{
  OrrCamera camera;
  double width, height; /* in logical pixels */
  double scale;
  gboolean smooth; /* multisampled */
  OrrCulling culling;
  const GArray *outlines; /* rods (OrrInstance) that mark the selection, or NULL */
} OrrShot;

typedef struct
{
  guint64 drawn, culled; /* instances */
  guint64 tests;
  guint calls;
} OrrDrawCounts;

OrrRenderer *orr_renderer_new (GError **error);
void orr_renderer_free (OrrRenderer *self);

/* Draws into the bound framebuffer, which needs depth. */
OrrDrawCounts orr_renderer_draw (OrrRenderer *self, const OrrFrame *frame, OrrOverlay *overlay,
                                 const OrrShot *shot);
