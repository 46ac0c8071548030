#pragma once

#include "formats/bundle/orr-bundle.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#define ORR_BUNDLE_GROUP "bundle"
#define ORR_BUNDLE_BLOCK_SIZE (256 << 10)

/* Whether a bundle of @packed_size bytes may hold that many entries, of that size in all. */
gboolean orr_bundle_check_limits (const char *path, guint64 n_entries, guint64 size, guint64 packed_size,
                                  GError **error);

/* Libarchive converts names to and from the locale's character set. While one of these lasts, that is UTF-8
 * on this thread. */
typedef locale_t OrrUtf8Scope;

OrrUtf8Scope orr_utf8_scope_enter (void);
void orr_utf8_scope_leave (OrrUtf8Scope outer);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (OrrUtf8Scope, orr_utf8_scope_leave, (locale_t) 0)
