#pragma once

#include "orr-viewport.h"

/* A picture of another session through the camera of a viewport, beside that or as a ghost over it. It is
 * only to be looked at. */
#define ORR_TYPE_TWIN_VIEW (orr_twin_view_get_type ())
G_DECLARE_FINAL_TYPE (OrrTwinView, orr_twin_view, ORR, TWIN_VIEW, AdwBin)

/* It joins the scene view that holds @neighbor, and follows the first viewport there. */
OrrTwinView *orr_twin_view_new (OrrViewport *neighbor, OrrSession *session, gboolean is_ghost);
void orr_twin_view_set_title (OrrTwinView *self, const char *title);
void orr_twin_view_remove (OrrTwinView *self);
