#pragma once

#include "model/orr-document.h"
#include "world/orr-facts.h"

/* Which objects can be loaded by area, and where they are. Only a child of the scene has an extent, and it
 * comes and goes with all that it holds. So whatever a client can move or delete, it has the whole of. */

#define ORR_FACT_BY_AREA "@by-area" /* of the scene: its still models are given extents */

/* A world with fewer still models than this has no extents. */
#define ORR_EXTENTS_THRESHOLD 200

typedef struct
{
  double x0, y0, x1, y1;
} OrrExtent;

/* FALSE unless @node is a child of the scene that holds only shapes and attributes, and that nothing refers
 * to. The extent is in whole metres. */
gboolean orr_extent_measure (OrrDocument *document, const OrrNode *node, OrrExtent *extent);

char *orr_extent_format (OrrExtent self);

/* FALSE for NULL. */
gboolean orr_extent_parse (const char *text, OrrExtent *extent);
gboolean orr_extent_covers (OrrExtent self, OrrExtent other);
gboolean orr_extent_meets (OrrExtent self, OrrExtent other);

/* Adds the facts that let @document be loaded by area, if it is large enough and plays no log. */
void orr_extents_describe (OrrDocument *document, OrrFacts *facts);
