#pragma once

#include "model/orr-type.h"

#include <gio/gio.h>

/* The user's preferences, which all windows share. Each is a row like a node's property, so its range, its
 * line in orrery/preferences.ini and its place in the preferences window all come from that row. A row is a
 * boolean, a number or a choice, and is listed under its section unless it is ORR_PROPERTY_UNLISTED. */

/* @rows are static. Adding the same table again does nothing. */
void orr_preferences_add (const OrrProperty *rows, guint n_rows);

/* Of OrrProperty, borrowed. */
const GPtrArray *orr_preferences_list (void);

/* @name must have been added. */
OrrDatum orr_preferences_get (const char *name);
void orr_preferences_set (const char *name, OrrDatum value);

/* Calls @func (@owner) after any of them changes, for as long as @owner, an object, lives. */
void orr_preferences_watch (GCallback func, gpointer owner);
