#pragma once

#include "orr-session.h"

#include <gtk/gtk.h>

/* A quiet line over the editors that says what the run is doing, or why it stopped. It is hidden while there
 * is nothing to say. */
#define ORR_TYPE_RUN_STATUS (orr_run_status_get_type ())
G_DECLARE_FINAL_TYPE (OrrRunStatus, orr_run_status, ORR, RUN_STATUS, GtkBox)

void orr_run_status_set_session (OrrRunStatus *self, OrrSession *session);

/* What it says while the run plays and nothing else is to be said; or NULL. */
void orr_run_status_set_hint (OrrRunStatus *self, const char *hint);

/* Over an editor it leaves out that a run has ended well, which would cover the editor for good. */
void orr_run_status_set_over_editor (OrrRunStatus *self, gboolean is_over_editor);
