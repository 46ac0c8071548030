#pragma once

#include "orr-session.h"
#include "project/orr-why.h"

#include <gtk/gtk.h>

/* A chain of causes, latest first. It stays as it is while the playhead and the selection go to its steps.
 * Its signal "closed" comes when it has been emptied. */
#define ORR_TYPE_WHY_PANE (orr_why_pane_get_type ())
G_DECLARE_FINAL_TYPE (OrrWhyPane, orr_why_pane, ORR, WHY_PANE, GtkBox)

GtkWidget *orr_why_pane_new (OrrSession *session);

/* Takes @head, which is of the session's project as it is now, and finds what follows from it. */
void orr_why_pane_show (OrrWhyPane *self, OrrWhyStep *head);
