#pragma once

#include "project/orr-export.h"

typedef enum
{
  ORR_TASK_OPEN,
  ORR_TASK_RELOAD,
  ORR_TASK_EXPORT
} OrrTaskKind;

/* One piece of slow work on a thread of its own, which the main thread polls. */
typedef struct
{
  OrrTaskKind kind;
  char *path;
  OrrJob job;

  /* The thread's, until it has published them. */
  char *log, *model;
  OrrReplayRequest request;
  OrrExportOptions options;
  OrrCamera camera;
  OrrProject *project;
  GPtrArray *logs; /* that fit an opened model */
  GError *error;

  GMutex lock;
  OrrReplay *replay; /* the latest that was not taken yet */
  gboolean done;
} OrrTask;

OrrTask *orr_task_start_opening (const char *path, const char *log, const char *model);

/* Takes @request. */
OrrTask *orr_task_start_reloading (OrrReplayRequest request);
OrrTask *orr_task_start_exporting (const OrrProject *project, const char *path,
                                   const OrrExportOptions *options);

/* The latest replay, or NULL. Once there has been one, the project and the request are the caller's to take;
 * once it is @done, so is the rest. */
OrrReplay *orr_task_poll (OrrTask *self, gboolean *done);

/* Cancels it, and lets go of it without waiting. */
void orr_task_abandon (OrrTask *self);
