#pragma once

#include "world/orr-address.h"

#include <adwaita.h>

/* Asks where a world is, or is to be, and who the user is. Its signal "accepted" carries an OrrAddress and
 * the name; it then shows progress until it is told of a failure, or destroyed. "stopped" asks for that work
 * to be cancelled. */
#define ORR_TYPE_WORLD_DIALOG (orr_world_dialog_get_type ())
G_DECLARE_FINAL_TYPE (OrrWorldDialog, orr_world_dialog, ORR, WORLD_DIALOG, AdwWindow)

/* To share a document, with the path of a .world file as a @suggestion; or for NULL, to join. */
OrrWorldDialog *orr_world_dialog_new (GtkWindow *parent, const char *suggestion);
gboolean orr_world_dialog_is_sharing (OrrWorldDialog *self);
void orr_world_dialog_set_address (OrrWorldDialog *self, const OrrAddress *address);
void orr_world_dialog_set_progress (OrrWorldDialog *self, double fraction);

/* Ends the progress. @error is NULL for work that was cancelled. */
void orr_world_dialog_fail (OrrWorldDialog *self, const GError *error);

/* The name that was last given, or else the user's. */
char *orr_world_dialog_dup_usual_name (void);
