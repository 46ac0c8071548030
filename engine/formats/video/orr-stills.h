#pragma once

#include "base/orr-losses.h"

#include <cairo.h>

/* A film as numbered PNG files: for “run.png”, run-0001.png and on. They gather in a hidden folder, and take
 * the place of any older ones all together or not at all. */
typedef struct _OrrStills OrrStills;

/* The file of the frame @index, from 0, of @count. */
char *orr_stills_dup_path (const char *path, guint64 index, guint64 count);

OrrStills *orr_stills_new (const char *path, guint64 count, GError **error);
void orr_stills_free (OrrStills *self);

/* An OrrPictureFunc, for a conveyor. */
gboolean orr_stills_add (gpointer self, cairo_surface_t *picture, GError **error);

/* The rest of an older sequence of that name is removed. A file that is only named like a frame stays. Both
 * are told in @losses, which may be NULL. */
gboolean orr_stills_commit (OrrStills *self, OrrLosses *losses, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrStills, orr_stills_free)
