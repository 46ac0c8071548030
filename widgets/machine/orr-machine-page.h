#pragma once

#include "orr-session.h"

#include <gtk/gtk.h>

/* The states, transitions and rules of the session's subject, as a diagram to watch and to edit. */
#define ORR_TYPE_MACHINE_PAGE (orr_machine_page_get_type ())
G_DECLARE_FINAL_TYPE (OrrMachinePage, orr_machine_page, ORR, MACHINE_PAGE, GtkWidget)

OrrMachinePage *orr_machine_page_new (OrrSession *session);

/* Adds a state in a free place near the pointer, and asks for its name. */
void orr_machine_page_add_state (OrrMachinePage *self);

/* Starts a rule or a transition at a state, or for NULL at any state, for the user to end. */
void orr_machine_page_draw_arrow (OrrMachinePage *self, const OrrType *type, const OrrNode *from);

/* Opens the name of a state or the label of an arrow. */
void orr_machine_page_edit (OrrMachinePage *self, const OrrNode *node);
void orr_machine_page_fit (OrrMachinePage *self);
