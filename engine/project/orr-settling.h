#pragma once

#include "model/orr-document.h"

/* A document that came from a bundle or a world names files in the cache, which do not last. Before it is
 * written as an ordinary file, they are copied to a folder beside that. Zero it to start. */
typedef struct
{
  OrrDocument *copy;
  GPtrArray *made; /* the folders, which are deleted again unless it is finished */
} OrrSettling;

/* The document to write to @path: @document itself if it has no such files. NULL on failure. */
const OrrDocument *orr_settling_begin (OrrSettling *self, const OrrDocument *document, const char *path,
                                       GError **error);

/* Once that is written. Returns TRUE. */
gboolean orr_settling_finish (OrrSettling *self);
void orr_settling_clear (OrrSettling *self);

/* All of that, around orr_xml_save(). */
gboolean orr_save_settled (const OrrDocument *document, const char *path, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrSettling, orr_settling_clear)
