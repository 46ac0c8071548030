#pragma once

#include "scene/orr-sight.h"

/* The shapes and captions of pictured cells, for those that are near enough in one view. */
typedef struct _OrrCloseups OrrCloseups;

OrrCloseups *orr_closeups_new (void);
void orr_closeups_free (OrrCloseups *self);

/* Adds them for each of the spaces of @sight, to its batches and labels. The labels last until the next call.
 * Returns whether it added to the batches. */
gboolean orr_closeups_gather (OrrCloseups *self, OrrSight *sight, const OrrView *view);

/* For the sight's space at @index: the cells with shapes whose bases are less deep in the view than this have
 * instances. The picture must show the others. */
double orr_closeups_get_reach (const OrrCloseups *self, guint index);
