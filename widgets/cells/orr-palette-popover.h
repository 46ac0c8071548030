#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The ranges and colours of a cell space. It starts from those that the scene shows, and the first edit makes
 * them the space's own. */
#define ORR_TYPE_PALETTE_POPOVER (orr_palette_popover_get_type ())
G_DECLARE_FINAL_TYPE (OrrPalettePopover, orr_palette_popover, ORR, PALETTE_POPOVER, GtkPopover)

/* @session must outlive it. */
OrrPalettePopover *orr_palette_popover_new (OrrSession *session);

/* Call it when @space is another or has changed. */
void orr_palette_popover_set_space (OrrPalettePopover *self, OrrId space);
