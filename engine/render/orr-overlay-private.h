#pragma once

#include "render/orr-occluders.h"
#include "render/orr-overlay.h"
#include "render/orr-sprite.h"

typedef struct
{
  char *text;
  OrrVec pixel;
  double room;
  OrrColor color;
} OrrTag;

struct _OrrOverlay
{
  PangoFontMap *fonts;
  PangoContext *context;
  GHashTable *images; /* by a hash of all that they depend on */
  GArray *placements;
  double corner_width, corner_height;
  GPtrArray *panels, *placed_panels; /* images, of the next arrangement and of the last */
  GArray *tags, *placed_tags;        /* likewise */
  gboolean moving;
  double haste;
  GHashTable *sides; /* from each actor that was named in the last arrangement to the side of its name */

  /* Of the arrangement being made. */
  GArray *bodies; /* OrrPlacement: the models, which labels keep off while they can */
  GHashTable *old_sides;
  OrrOccluders *occluders;
  gboolean spare_bodies;
  guint n_messages;
  const OrrTheme *theme;
  double width, height, scale;
};

OrrPlacement orr_overlay_make_text (OrrOverlay *self, const char *text, OrrTextLook look);
double orr_overlay_place_legends (OrrOverlay *self, const OrrStage *stage);
void orr_overlay_start (OrrOverlay *self, const OrrStage *stage, double width, double height, double scale);
