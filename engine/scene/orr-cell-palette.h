#pragma once

#include "scene/orr-cell-dress.h"

/* A form is a height in so many steps, with flags above it. */
#define ORR_FORM_HEIGHT 0x0fff
#define ORR_FORM_IS_CAPTIONED 0x4000
#define ORR_FORM_IS_SHAPED 0x8000

/* How a cell looks, in brief. All of it is 0 for a hidden one. */
typedef struct
{
  guint32 color; /* red, green, blue and alpha in memory, multiplied by the alpha */
  guint32 form;
} OrrTexel;

/* Remembers what the values of one space look like, so that few are ever decoded. */
typedef struct _OrrCellPalette OrrCellPalette;

OrrCellPalette *orr_cell_palette_new (const OrrActor *actor);
void orr_cell_palette_free (OrrCellPalette *self);

/* Sets @texels for @count @cells, of which any may be ORR_NONE. @states has that of every cell, or is NULL.
 */
void orr_cell_palette_paint (OrrCellPalette *self, const OrrFrame *frame, const OrrActor *actor,
                             const guint32 *states, const guint32 *cells, guint count, OrrTexel *texels);

OrrTexel orr_texel_make (const OrrCellDress *dress, const OrrLook *look);

/* Not multiplied. */
OrrColor orr_texel_get_color (OrrTexel self);

static inline double
orr_texel_get_height (OrrTexel self)
{
  return (double) (self.form & ORR_FORM_HEIGHT) / ORR_FORM_HEIGHT;
}

static inline gboolean
orr_texel_equal (OrrTexel a, OrrTexel b)
{
  return a.color == b.color && a.form == b.form;
}
