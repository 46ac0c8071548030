#pragma once

#include "formats/log/orr-log.h"

/* Tells when the files of a log have changed, and whether their writer still has them open. */
typedef struct _OrrLogVigil OrrLogVigil;

/* @path need not exist yet. */
OrrLogVigil *orr_log_vigil_new (const char *path);
void orr_log_vigil_free (OrrLogVigil *self);

/* Also minds @files from now on, in place of those before. */
void orr_log_vigil_set_files (OrrLogVigil *self, const OrrLogFiles *files);

/* Changes whenever one of the files does, or comes or goes. */
guint64 orr_log_vigil_stamp (const OrrLogVigil *self);

/* Whether one is open for writing. FALSE where that cannot be known, as over a
 * network. */
gboolean orr_log_vigil_sees_writer (OrrLogVigil *self);
