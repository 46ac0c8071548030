#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* A popover with the ports of a model and the values seen on each. A pick sets the port of @node, and for a
 * rule or an animation its direction and value too, as one step. It is filled when it opens. */
GtkWidget *orr_port_picker_new (OrrSession *session, const OrrNode *node);
