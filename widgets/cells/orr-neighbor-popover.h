#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The neighbourhood of a cell space, as a small grid to click on. */
#define ORR_TYPE_NEIGHBOR_POPOVER (orr_neighbor_popover_get_type ())
G_DECLARE_FINAL_TYPE (OrrNeighborPopover, orr_neighbor_popover, ORR, NEIGHBOR_POPOVER, GtkPopover)

/* @session must outlive it. */
OrrNeighborPopover *orr_neighbor_popover_new (OrrSession *session);

/* Call it when @space is another or has changed. */
void orr_neighbor_popover_set_space (OrrNeighborPopover *self, OrrId space);
