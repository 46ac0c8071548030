#pragma once

#include "world/orr-store.h"

/* A file that a document names, with its companions, in a world's assets. Each file is cut into pieces, and
 * one more asset lists them. The hash of that is a fact of the scene, which stays for as long as history may
 * need it. These calls wait for the database and the disk. */

#define ORR_FACT_FILE "@file:" /* and the token of the file's name */

/* The paths of the other files that reading @path asks for. */
typedef GPtrArray *(*OrrCompanionsFunc) (const char *path, OrrHint hint, OrrJob *job);

/* The name of the fact for the file that a world calls @name. */
char *orr_shipment_dup_fact (const char *name);

/* Returns the hash. Companions that are missing are left out. @list_companions may be NULL. */
char *orr_shipment_put (OrrStore *store, const char *path, OrrHint hint, OrrCompanionsFunc list_companions,
                        OrrJob *job, GError **error);

/* Brings the files of @fact into the cache, all or none, unless they are there. */
gboolean orr_shipment_fetch (OrrStore *store, const OrrFact *fact, GError **error);

/* Deletes from the cache what no world has asked for in a month. */
void orr_shipment_trim (void);
