#pragma once

#include "orr-membership.h"
#include "orr-window-private.h"

/* The window in a shared world. */

void orr_window_init_joining (OrrWindow *self);
void orr_window_init_presence (OrrWindow *self);
void orr_window_init_owning (OrrWindow *self);
void orr_window_init_upkeep (OrrWindow *self);

/* Takes the selected model, or else all that are free; or, if it has any, releases them. */
void orr_window_run_in_world (OrrWindow *self);
void orr_window_release_all (OrrWindow *self);

/* The file of the example with that @name. */
char *orr_dup_example_path (const char *name);

/* These replace the open document without asking about it. The first is for the address @text, or asks for
 * one if that is NULL. @name may be NULL. */
void orr_window_join (OrrWindow *self, const char *text, const char *name);
void orr_window_rejoin (OrrWindow *self);

/* TRUE if a world's failure to open is now shown in a dialog, where it can be put right. */
gboolean orr_window_show_joining_failure (OrrWindow *self, const GError *error, const char *path);

/* NULL outside a world. */
static inline OrrReplica *
orr_window_get_replica (OrrWindow *self)
{
  return self->membership ? orr_membership_get_replica (self->membership) : NULL;
}
