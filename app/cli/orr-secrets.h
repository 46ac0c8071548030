#pragma once

#include <glib.h>

/* Any argument may be quoted in a message, and an address may have been mistyped or put in the wrong place.
 */

/* Notes whatever looks like a password in @arguments. */
void orr_secrets_gather (char **arguments);

/* A copy of @message without them. */
char *orr_secrets_hide (const char *message);
