#pragma once

#include "model/orr-document.h"

/* Documents as the command line names them. */

/* @address is a path such as "top/auth/pinver", or any end of one that is unique; "playback" is the node of
 * that type, and "/" the root. A last step such as "rule[2]" counts the children of a type from 1. */
const OrrNode *orr_address_find (const OrrDocument *document, const char *address, GError **error);

/* Carries out "PROPERTY=VALUE" on @node as an edit. A reference is given by an address, or by the name of a
 * part of the same model. */
gboolean orr_assign_to (OrrDocument *document, const OrrNode *node, const char *assignment, GError **error);

/* The same for "ADDRESS.PROPERTY=VALUE", "ADDRESS.PARAMETER=VALUE", "PARAMETER=VALUE" or "JOINT=VALUE". */
gboolean orr_assign (OrrDocument *document, const char *assignment, GError **error);
