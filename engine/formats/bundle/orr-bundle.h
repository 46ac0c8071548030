#pragma once

#include "base/orr-job.h"

/* A document with the files that it needs, as one zip file; see docs/exports.md. */

#define ORR_BUNDLE_EXTENSION ".orrpack"
#define ORR_BUNDLE_VERSION 1

/* The name of the entry that says what the others are. */
#define ORR_BUNDLE_MANIFEST "orrery-bundle.ini"

typedef struct
{
  char *name; /* in the bundle */
  char *path; /* that it is copied from */
} OrrBundleFile;

typedef struct
{
  const char *document;  /* its name, which has no folder */
  const GString *text;   /* of that */
  const char *recording; /* the name of the file that it plays, or NULL */
  const GArray *files;   /* OrrBundleFile */
} OrrBundleContents;

/* The file is replaced atomically. */
gboolean orr_bundle_write (const char *path, const OrrBundleContents *contents, OrrJob *job, GError **error);

/* Whether a bundle can hold a file of that name: it is UTF-8, and leads nowhere but down. */
gboolean orr_bundle_allows_name (const char *name);

/* Whether @path is named or starts as a bundle does. */
gboolean orr_bundle_sniff (const char *path);

/* Where a bundle has been unpacked. */
typedef struct
{
  char *folder;
  char *document;
  char *recording; /* or NULL */
} OrrUnpacked;

/* Unpacks it on the shelf, unless it is there already. @key is a hash of its bytes. Clear @unpacked either
 * way. */
gboolean orr_bundle_unpack (const char *path, guint64 key, OrrUnpacked *unpacked, OrrJob *job,
                            GError **error);
void orr_unpacked_clear (OrrUnpacked *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrUnpacked, orr_unpacked_clear)
