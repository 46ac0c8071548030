#pragma once

#include "scene/orr-sight.h"

/* A new array of the labels (OrrLabel) of @sight that are worth finding a place for, by kind and then by
 * actor.
 *
 * It leaves out those of specks, and those whose box is beyond a side of the view, so what else a sight holds
 * makes no difference. Of a crowd it keeps the nearest in each patch of the screen, so their number is
 * bounded by the screen's size, not the scene's. @haste, from 0 to 1, makes the patches larger. The names of
 * the actors in @favoured, a set or NULL, are kept even in a crowd. */
GPtrArray *orr_shortlist_make (const OrrSight *sight, const OrrView *view, double haste,
                               GHashTable *favoured);

/* The width in pixels under which a thing's name would only hide its neighbours. */
double orr_shortlist_get_least_width (OrrLabelKind kind);
