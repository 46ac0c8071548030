#pragma once

#include <glib.h>

/* A folder that holds a file from someone else, with its companions. It is known by its name, wherever it is,
 * and no reference that is read in it leads out of it: see orr_path_resolve(). */

#define ORR_ENCLOSURE_TOKEN_LENGTH 32 /* hexadecimal digits, which start its name */
#define ORR_ENCLOSURE_SUFFIX ".shared"
#define ORR_ENCLOSURE_EDITION ".edition" /* a file in it, which changes with the others */

/* The outermost that the absolute @path is, or is inside; or NULL. */
char *orr_enclosure_find (const char *path);

/* The folder of the cache that has them. It need not exist, and is then never made. */
const char *orr_enclosure_get_cache (void);

/* The one for @token in the cache. */
char *orr_enclosure_dup_cached (const char *token);

/* What follows the cache's folder and a slash in @path, or NULL if it is elsewhere. */
const char *orr_enclosure_skip_cache (const char *path);

/* "" if it has none. */
char *orr_enclosure_dup_edition (const char *enclosure);

/* The user's own folder @name in the cache, or else among the temporary files. NULL if neither can be made.
 */
char *orr_dup_private_folder (const char *name);
