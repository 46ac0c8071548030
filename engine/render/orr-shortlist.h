#pragma once

#include "scene/orr-sight.h"

/* A new array of the labels (OrrLabel) of @sight that are worth finding a place for, by kind and then by
 * actor.
 *
 * It leaves out those off the screen and those of specks. Of a crowd it keeps the nearest in each patch of
 * the screen, so their number is bounded by the screen's size, not the scene's. */
GPtrArray *orr_shortlist_make (const OrrSight *sight, const OrrView *view);

/* The width in pixels under which a thing's name would only hide its neighbours. */
double orr_shortlist_get_least_width (OrrLabelKind kind);
