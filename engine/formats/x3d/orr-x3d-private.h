#pragma once

#include "formats/bake/orr-bake-store.h"
#include "formats/x3d/orr-x3d-writer.h"
#include "formats/x3d/orr-x3d.h"

/* Of a material. Both of the scene's lights add this much. */
#define ORR_X3D_AMBIENT 0.255

/* From Z up to Y up. */
#define ORR_X3D_TURN ((OrrQuat){ -G_SQRT2 / 2, 0, 0, G_SQRT2 / 2 })

/* What the files of the exporter share. */
typedef struct
{
  const OrrBake *bake;
  OrrLosses *losses;
  OrrX3dWriter *out;
  OrrView view;       /* of the first viewpoint at the start, among the roots */
  GHashTable *images; /* a number for each OrrImage that is written */
  GArray *berths;     /* OrrX3dBerth, in the order of their nodes */
  /* For each interpolator and sequencer. They come last, since converters lose nested ones. */
  OrrBakeStore *routes;
  guint n_routes;
  guint n_written; /* nodes of the bake */
  OrrJob *job;
} OrrX3d;

/* The name of the nearest of @node and its ancestors that has one, or NULL. */
const char *orr_x3d_find_owner (const OrrX3d *self, const OrrBakeNode *node);

/* Animation. */

void orr_x3d_write_clock (OrrX3d *self);
void orr_x3d_write_routes (OrrX3d *self);

/* Adds a time to a list of keys. */
void orr_x3d_add_key (const OrrX3d *self, double time, gboolean is_jump);

/* Ends the tag of an interpolator or a sequencer, which is to go between the clock and @target. */
void orr_x3d_end_driver (OrrX3d *self, const char *target, const char *field);

/* Each of these drives the X3D node @target, and writes nothing if there is no change. */
void orr_x3d_animate_transform (OrrX3d *self, const OrrBakeNode *node, const char *target);
void orr_x3d_animate_viewpoint (OrrX3d *self, const OrrBakeNode *node, const char *target);
void orr_x3d_animate_switch (OrrX3d *self, const OrrBakeNode *node, const char *target);
void orr_x3d_animate_color (OrrX3d *self, const OrrBakeNode *node, const char *target, const char *field);

/* A scale that viewers can invert, and that turns none of X3D's own solids inside out. */
OrrVec orr_x3d_mend_scale (const OrrX3d *self, const OrrBakeNode *node, OrrVec scale);

/* What a node shows at one time. */
typedef struct
{
  OrrColor color;
  guint32 content;
} OrrX3dDress;

/* Writes one X3D node. */
typedef void (*OrrX3dVariantFunc) (OrrX3d *self, OrrX3dDress dress, gconstpointer data);

/* For what X3D cannot animate: each dress that a node takes on is written once, and they are shown in turn.
 * FALSE if there are more than @most, so that the others show as the nearest in colour. */
gboolean orr_x3d_write_variants (OrrX3d *self, guint32 index, guint most, OrrX3dVariantFunc write,
                                 gconstpointer data);

/* Shapes. */

void orr_x3d_write_shape (OrrX3d *self, guint32 index);

/* An appearance that needs no light. */
void orr_x3d_write_glow (OrrX3d *self, OrrColor color);

/* Labels and legends are cards that face the viewer. They are measured in pixels of the first view, with Y
 * up. */

#define ORR_X3D_TEXT_SIZE 12.5

/* Where a label goes, from the middle of what it names. */
typedef struct
{
  guint32 node;
  float x, y;      /* of the card's anchor */
  gint8 right, up; /* the way that the card reaches from there: -1, 0 or 1 */
  gboolean is_moored;
  OrrVec
      offset;  /* of the anchor, in metres: in the label's frame if it is moored, and else in the viewer's */
  float pixel; /* in metres */
  float shown_below; /* the distance from which it is seen, or 0 for any */
} OrrX3dBerth;

GArray *orr_x3d_arrange_labels (const OrrX3d *self);

/* The width and the height of the card. */
OrrVec orr_x3d_measure_label (const OrrX3d *self, OrrLabelKind kind, guint32 content);

void orr_x3d_write_label (OrrX3d *self, guint32 index);
void orr_x3d_write_legends (OrrX3d *self, const GPtrArray *legends);
