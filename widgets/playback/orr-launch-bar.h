#pragma once

#include "orr-session.h"
#include "project/orr-launch.h"

#include <gtk/gtk.h>

/* A bar over the document for a run of CD++: how it stands, what it has printed, and Stop. The program and
 * its temporary files go when the bar or the project does. */
#define ORR_TYPE_LAUNCH_BAR (orr_launch_bar_get_type ())
G_DECLARE_FINAL_TYPE (OrrLaunchBar, orr_launch_bar, ORR, LAUNCH_BAR, GtkBox)

GtkWidget *orr_launch_bar_new (OrrSession *session);

/* Takes @launch, and starts it in place of any other. @losses are those of exporting its model. */
gboolean orr_launch_bar_start (OrrLaunchBar *self, OrrLaunch *launch, const OrrLosses *losses,
                               GError **error);
void orr_launch_bar_stop (OrrLaunchBar *self);

/* Kills the program at once, and hides. */
void orr_launch_bar_clear (OrrLaunchBar *self);
