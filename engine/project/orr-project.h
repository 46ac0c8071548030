#pragma once

#include "project/orr-project-derived.h"
#include "project/orr-replay.h"
#include "scene/orr-camera.h"

/* An open file: a document, the log that it plays, and a playhead. All that is derived from those is made
 * when it is first asked for, and is borrowed until the next change to any of them. It belongs to one thread
 * at a time. */
typedef struct _OrrProject OrrProject;

/* Reads a document, or starts one for a log or a .ma model. The log itself is not read yet, nor the run in a
 * recording. */
OrrProject *orr_project_new (const char *path, GError **error);

/* An empty document without a file or a log. Its origin is “Untitled” in the home folder. */
OrrProject *orr_project_new_empty (void);

/* Reads the log that the document asks for, and works out its visual states, so that even the first seek is
 * quick. */
gboolean orr_project_load (OrrProject *self, OrrJob *job, GError **error);

/* Both of those. */
OrrProject *orr_project_open (const char *path, GError **error);

/* The same scene and playhead, for another thread. It has no history. */
OrrProject *orr_project_copy (const OrrProject *self);
void orr_project_free (OrrProject *self);

/* What must be read for the document. FALSE, with ORR_ERROR_MISSING_LOG, if a saved document's log is gone.
 */
gboolean orr_project_make_request (const OrrProject *self, OrrReplayRequest *request, GError **error);

/* Plays @replay from now on, in place of any run. The scene is kept, and gains the models that are new. */
void orr_project_set_replay (OrrProject *self, OrrReplay *replay);

/* Sets a property of the log node, as an import rather than an edit. "model" may be "none". */
void orr_project_override_log (OrrProject *self, const char *property, const char *value);

/* NULL until it has been saved. */
const char *orr_project_get_path (const OrrProject *self);

/* The document's file, or else the log or model that it was started for. */
const char *orr_project_get_origin (const OrrProject *self);
gboolean orr_project_is_untitled (const OrrProject *self);
gboolean orr_project_is_modified (const OrrProject *self);
gboolean orr_project_save (OrrProject *self, const char *path, GError **error);

OrrDocument *orr_project_get_document (const OrrProject *self);
const OrrReplay *orr_project_get_replay (const OrrProject *self);
const OrrTrace *orr_project_get_trace (const OrrProject *self);

/* The first child of the root with that type; there always is a log and a playback node. */
const OrrNode *orr_project_get_setting (const OrrProject *self, const OrrType *type);

/* What was wrong with its file when it was read. */
const GPtrArray *orr_project_get_read_problems (const OrrProject *self);

/* Those of reading the files, and then those of the document as it is now. */
GPtrArray *orr_project_list_problems (OrrProject *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrProject, orr_project_free)
