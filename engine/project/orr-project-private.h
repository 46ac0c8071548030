#pragma once

#include "project/orr-project.h"

struct _OrrProject
{
  char *path;
  char *origin;
  OrrDocument *document;
  GPtrArray *read_problems;
  guint64 saved_revision;
  gboolean has_unsaved_import;
  OrrReplay *replay;
  OrrAssets *assets;
  OrrPlayhead playhead;
  gboolean dark;
  struct _OrrDerived *derived;
};

void orr_project_init_derived (OrrProject *self);

/* Before the replay or the assets are replaced. */
void orr_project_drop_derived (OrrProject *self);
void orr_project_free_derived (OrrProject *self);
