#pragma once

#include "world/orr-era.h"

/* The parts of a world's history that a client has: what it has seen happen, and what it has fetched. It
 * forgets those that were used least lately, so its memory is bounded. */
typedef struct _OrrArchive OrrArchive;

/* @replica is borrowed. */
OrrArchive *orr_archive_new (OrrReplica *replica);
void orr_archive_free (OrrArchive *self);

/* Takes in what was fetched. */
void orr_archive_update (OrrArchive *self);

/* Any other era may be freed from now on. */
void orr_archive_keep (OrrArchive *self, OrrEra *era);

/* The one that revisions are going into. */
OrrEra *orr_archive_get_open (const OrrArchive *self);

/* One that holds both times, or NULL. */
OrrEra *orr_archive_find (const OrrArchive *self, OrrTime from, OrrTime until);

/* Fetches an era around @time on a thread, unless it is at another or has just failed. */
void orr_archive_ask (OrrArchive *self, OrrTime time);
gboolean orr_archive_is_busy (const OrrArchive *self);

/* Why the last fetch failed, or NULL. */
const GError *orr_archive_get_error (const OrrArchive *self);

/* Fetches on this thread. NULL on failure. The era starts later than @from if history does. */
OrrEra *orr_archive_fetch (OrrArchive *self, OrrTime from, OrrTime until, OrrJob *job, GError **error);

/* Where history starts, as far as is known. */
OrrTime orr_archive_get_beginning (const OrrArchive *self);
