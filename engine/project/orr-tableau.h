#pragma once

#include "base/orr-losses.h"
#include "scene/orr-frame.h"

/* A copy of the document that starts as @frame is: its models stand where the run has put them, in its states
 * and with its values. Those that it has made are there, and those that it has destroyed are not. An instance
 * or a row of replicas that it has altered becomes ordinary models. @losses may be NULL. */
OrrDocument *orr_tableau_new (const OrrFrame *frame, OrrLosses *losses);
