#pragma once

#include <adwaita.h>

/* The preferences of the cache of large logs, which the command line shares; see orr-cache.h. */
AdwPreferencesGroup *orr_cache_group_new (void);
