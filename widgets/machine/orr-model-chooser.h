#pragma once

#include "orr-session.h"

#include <gtk/gtk.h>

/* A popover that lists and searches the models, those with visual states first. Choosing one selects it, and
 * emits "chosen". */
GtkWidget *orr_model_chooser_new (OrrSession *session);
