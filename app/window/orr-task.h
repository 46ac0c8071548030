#pragma once

#include "project/orr-export-order.h"
#include "world/orr-address.h"

typedef enum
{
  ORR_TASK_OPEN,
  ORR_TASK_RELOAD,
  ORR_TASK_EXPORT,
  ORR_TASK_CHORE
} OrrTaskKind;

/* What to open. */
typedef struct
{
  const char *path;
  const char *log, *model; /* in place of those that the file names, or NULL */
  gboolean is_journal;     /* @path is one that was left behind */
  gboolean without_log;    /* a document's log is not read */
                           /* For a world, whose @path has no password. */
  const OrrAddress *address;
  const char *name;         /* of the person */
  const OrrProject *shared; /* that the world is first made of, or NULL */
} OrrOpening;

/* Any other slow work. */
typedef struct
{
  void (*run) (gpointer data, OrrJob *job, GError **error); /* on a thread */
  void (*done) (gpointer owner, gpointer data, const GError *error);
  gpointer owner, data;
  GDestroyNotify free_data; /* on either thread; may be NULL */
} OrrChore;

/* One piece of slow work on a thread of its own, which the main thread polls. */
typedef struct
{
  OrrTaskKind kind;
  char *path; /* for a chore, its title */
  OrrJob job;

  /* The thread's, until it has published them. */
  char *log, *model, *name;
  OrrAddress *address;
  OrrProject *shared;
  gboolean is_journal, without_log, dark, has_published;
  OrrChore chore;
  OrrReplayRequest request;
  OrrExportOrder *order;
  OrrProject *project;
  GPtrArray *logs; /* that fit an opened model */
  GError *error;

  GMutex lock;
  OrrReplay *replay; /* the latest that was not taken yet */
  gboolean done;
} OrrTask;

OrrTask *orr_task_start_opening (const OrrOpening *opening);
OrrTask *orr_task_start_chore (const char *title, const OrrChore *chore);

/* Takes @request. */
OrrTask *orr_task_start_reloading (OrrReplayRequest request);
OrrTask *orr_task_start_exporting (const OrrProject *project, const char *path, OrrExportOrder *order);

/* The latest replay, or NULL. Once there has been one, the project and the request are the caller's to take;
 * once it is @done, so is the rest. */
OrrReplay *orr_task_poll (OrrTask *self, gboolean *done);

/* Cancels it, and lets go of it without waiting. */
void orr_task_abandon (OrrTask *self);
