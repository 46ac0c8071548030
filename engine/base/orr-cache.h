#pragma once

#include <glib.h>

/* The folders that hold what does not fit in memory, and the indexes of large logs. Files there have no name
 * until they are complete, so a program that is killed leaves nothing behind. Any thread may call these. */

#define ORR_CACHE_SUFFIX ".index"

/* From orrery/cache.ini in the user's settings, unless the environment says otherwise. */
typedef struct
{
  gboolean is_off; /* nothing goes to disk */
  char *folder;
  guint64 limit; /* of all indexes together, in bytes */
} OrrCacheSettings;

typedef struct
{
  char *path;
  guint64 size;
  gint64 used; /* when last, in nanoseconds */
} OrrCacheEntry;

OrrCacheSettings orr_cache_get_settings (void);
void orr_cache_settings_clear (OrrCacheSettings *self);

/* Each changes the saved settings. An empty @folder is the usual one, and moving empties the cache. */
gboolean orr_cache_set_folder (const char *folder, GError **error);
gboolean orr_cache_set_limit (guint64 limit, GError **error);
gboolean orr_cache_set_off (gboolean is_off, GError **error);

/* Reads "500M" or "1.5 GB". */
gboolean orr_cache_parse_size (const char *text, guint64 *size);
/* The size in the environment's @variable, or else @usual. */
guint64 orr_cache_get_size_from (const char *variable, guint64 usual);

/* A private file with no name, in the first folder that is on a disk and has @room. -1 if there is none. */
int orr_cache_create (guint64 room, char **folder, GError **error);
/* Whether the disk of @fd can take @size bytes and not be full. */
gboolean orr_cache_has_room (int fd, guint64 size);

/* Names the file @fd of @folder, in place of any other, and evicts those that were used longest ago. FALSE if
 * it is over the limit by itself. */
gboolean orr_cache_publish (int fd, const char *folder, const char *name);

/* Opens the latest file of that name for reading, and counts it as used. -1 if there is none. */
int orr_cache_open (const char *name);

/* OrrCacheEntry, the last used first. */
GArray *orr_cache_list (void);
guint64 orr_cache_measure (const GArray *entries);

/* Evicts down to @limit. Programs that are using an index can go on. */
gboolean orr_cache_trim (guint64 limit, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrCacheSettings, orr_cache_settings_clear)
