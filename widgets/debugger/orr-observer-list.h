#pragma once

#include "orr-readout-list.h"
#include "orr-session.h"

/* Lets the user add to, edit and remove from a list of watches or of breakpoints, in place. It lives as long
 * as its list. */
typedef struct _OrrObserverList OrrObserverList;

/* @property is the one of @type that holds the expression. */
OrrObserverList *orr_observer_list_attach (OrrReadoutList *list, OrrSession *session, const OrrType *type,
                                           const char *property);

/* Starts typing a new one, for the selected model or else for the whole scene. */
void orr_observer_list_draft (OrrObserverList *self);
