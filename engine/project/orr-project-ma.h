#pragma once

#include "formats/cdpp/orr-ma-import.h"
#include "project/orr-project.h"

/* A document that holds the CD++ model at @path, which is never saved over. */
OrrProject *orr_project_open_ma (const char *path, GError **error);

/* Brings that model into the scene, in place of what an earlier import brought. Models that are there already
 * keep their places and looks. It is a step of undo, unless nothing has been edited yet. */
gboolean orr_project_take_ma (OrrProject *self, const char *path, GError **error);

/* NULL unless one of those has been done. */
const OrrMaOrigin *orr_project_get_ma (const OrrProject *self);

/* The .ma that it was opened from, or else that of its log; or NULL. */
const char *orr_project_get_ma_path (const OrrProject *self);

/* Whether @model stands for a C++ class, and has no behaviour in its place. */
gboolean orr_model_is_placeholder (const OrrNode *model);
gboolean orr_project_has_placeholders (const OrrProject *self);

/* Gives the @problems of its document their places in the files of the model, if it has not been saved. */
void orr_project_locate_in_ma (const OrrProject *self, GPtrArray *problems);

/* Takes out of @problems those of a space that came without rules, if it has been given some or removed. */
void orr_project_drop_mended (const OrrProject *self, GPtrArray *problems);
