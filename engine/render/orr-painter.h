#pragma once

#include "render/orr-detail.h"
#include "render/orr-instance-store.h"
#include "render/orr-mesh-cache.h"
#include "render/orr-pool.h"

/* Of a mesh. */
typedef enum
{
  ORR_PARTS_OPAQUE = 1 << 0,
  ORR_PARTS_TRANSLUCENT = 1 << 1,
  ORR_PARTS_ALL = ORR_PARTS_OPAQUE | ORR_PARTS_TRANSLUCENT
} OrrParts;

typedef enum
{
  ORR_COAT_SOLID,
  ORR_COAT_FILM, /* it is blended, and wins over a face that it lies on */
  ORR_COAT_FLAT  /* unlit, and in the instance's colour alone */
} OrrCoat;

/* Instances that one call draws, or one for each of the mesh's parts. */
typedef struct
{
  guint mesh; /* of the stage */
  guint level;
  OrrParts parts;
  OrrCoat coat;
  guint first, count; /* in the list of a store */
} OrrLot;

/* Draws lots, each with the cheapest shader that will do. It sets the culling of faces, and leaves blending
 * and the depth test as they are. Every call needs the same GL context to be current. */
typedef struct _OrrPainter OrrPainter;

/* @cache is borrowed. */
OrrPainter *orr_painter_new (OrrMeshCache *cache, GError **error);
void orr_painter_free (OrrPainter *self);

void orr_painter_draw (OrrPainter *self, OrrPass *pass, const OrrInstanceStore *store, const OrrLot *lot);

/* What @pool shows. @lot has the mesh of any of those, and where their list starts. */
void orr_painter_draw_pool (OrrPainter *self, OrrPass *pass, const OrrInstanceStore *store, const OrrLot *lot,
                            const OrrPool *pool);

/* A lot of one, with only the @triangles of its level, in that order. Each is where its indices start. */
void orr_painter_draw_ordered (OrrPainter *self, OrrPass *pass, const OrrInstanceStore *store,
                               const OrrLot *lot, const guint32 *triangles, guint count);

static inline gboolean
orr_parts_include (OrrParts self, const OrrMeshPart *part)
{
  return (self & (part->is_translucent ? ORR_PARTS_TRANSLUCENT : ORR_PARTS_OPAQUE)) != 0;
}

guint orr_parts_count_triangles (OrrParts self, const OrrMesh *mesh);
