#pragma once

#include <adwaita.h>

#define ORR_TYPE_WINDOW (orr_window_get_type ())
G_DECLARE_FINAL_TYPE (OrrWindow, orr_window, ORR, WINDOW, AdwApplicationWindow)

OrrWindow *orr_window_new (GtkApplication *application);

/* Opens a document, a log or a model, after asking about unsaved changes. */
void orr_window_open (OrrWindow *self, const char *path);

/* For the first window of a run that does not stay at the welcome page: it offers any work there is to
 * recover. */
void orr_window_skip_welcome (OrrWindow *self);

/* Whether it shows nothing and is opening nothing. */
gboolean orr_window_is_empty (OrrWindow *self);

/* Lets a document's keys drive its run. Call it after the shortcuts are attached, since the latest goes
 * first. */
void orr_window_attach_driving (OrrWindow *self);
