#pragma once

#include <gtk/gtk.h>

/* An entry whose number can also be dragged sideways while it does not have the focus, and stepped by the
 * arrow keys. Shift makes either ten times finer, and Control ten times coarser. It holds no number itself.
 *
 * Its signal "stepped" carries the steps of one key. "scrubbed" carries an OrrScrub and the steps since the
 * press. */
#define ORR_TYPE_NUMBER_FIELD (orr_number_field_get_type ())
G_DECLARE_FINAL_TYPE (OrrNumberField, orr_number_field, ORR, NUMBER_FIELD, GtkEntry)

typedef enum
{
  ORR_SCRUB_BEGIN,
  ORR_SCRUB_MOVE,
  ORR_SCRUB_END,
  ORR_SCRUB_CANCEL
} OrrScrub;

/* With @whole, it reports only whole steps. */
GtkWidget *orr_number_field_new (gboolean whole);

/* Calls off a drag, if there is one. */
gboolean orr_number_field_cancel (OrrNumberField *self);
