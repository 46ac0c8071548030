#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* Shows the states that the values of each of @model's ports would make, and adds those of one port. It
 * starts on @port, or for "" on the busiest. */
void orr_proposal_dialog_present (GtkWidget *owner, OrrSession *session, const OrrNode *model,
                                  const char *port, OrrDirection direction);
