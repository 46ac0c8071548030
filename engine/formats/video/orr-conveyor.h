#pragma once

#include <cairo.h>
#include <glib.h>

/* Hands pictures in order to a thread of its own, so that one is stored while the next is drawn. Only a few
 * ever wait. On that thread, writing to a closed pipe is an error and not a signal. */
typedef struct _OrrConveyor OrrConveyor;

typedef gboolean (*OrrPictureFunc) (gpointer data, cairo_surface_t *picture, GError **error);

OrrConveyor *orr_conveyor_new (OrrPictureFunc func, gpointer data);

/* Drops the pictures that wait, and waits for the one in hand. */
void orr_conveyor_free (OrrConveyor *self);

/* Takes @picture, once there is room. FALSE if an earlier one has failed. */
gboolean orr_conveyor_push (OrrConveyor *self, cairo_surface_t *picture, GError **error);

/* Waits until all are stored. */
gboolean orr_conveyor_finish (OrrConveyor *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrConveyor, orr_conveyor_free)
