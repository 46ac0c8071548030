#pragma once

#include "orr-ui.h"
#include "project/orr-options.h"

/* A drop-down that asks for its options only when it opens, and can be searched when they are many. Its
 * signal "chosen" carries an OrrOption. */
#define ORR_TYPE_OPTION_BUTTON (orr_option_button_get_type ())
G_DECLARE_FINAL_TYPE (OrrOptionButton, orr_option_button, ORR, OPTION_BUTTON, AdwBin)

/* As orr_options_list(). @current gets the index of the option in force, if that is among them. */
typedef GArray *(*OrrListOptionsFunc) (gpointer data, const char *query, guint limit, guint *current);

/* A popover to open instead of the list this once, or NULL. */
typedef GtkWidget *(*OrrMakePopoverFunc) (gpointer data);

GtkWidget *orr_option_button_new (const char *name, OrrListOptionsFunc list, OrrMakePopoverFunc substitute,
                                  gpointer data);
void orr_option_button_set_label (OrrOptionButton *self, const char *label);
