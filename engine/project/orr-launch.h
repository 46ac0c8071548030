#pragma once

#include "base/orr-losses.h"
#include "project/orr-follower.h"
#include "project/orr-project.h"

/* A run of an outside CD++ program on a project's model. Only a user's command may make one: nothing in a
 * document names a program. */
typedef struct _OrrLaunch OrrLaunch;

typedef struct
{
  const char *program; /* a path, or a name to look for in PATH */
  const char *model;   /* a .ma file, or NULL to export the document */
  OrrTime until;       /* or ORR_TIME_END */
  const char *events;  /* NULL for those of an exported document, or else none */
  const char *log;     /* NULL for a temporary one, which goes with the launch */
} OrrLaunchOrder;

/* The program that the user last chose, or NULL. */
char *orr_launch_recall_program (void);
void orr_launch_remember_program (const OrrLaunch *self);

/* The .ma file that says all that @project does. NULL if there is none, as after an edit. */
const char *orr_launch_get_model_file (const OrrProject *project);

/* Gets the model ready, and starts nothing. @project and @losses are used only for an export. */
OrrLaunch *orr_launch_new (const OrrProject *project, const OrrLaunchOrder *order, OrrLosses *losses,
                           GError **error);

/* Kills what is left of the program and of those that it started. */
void orr_launch_free (OrrLaunch *self);

/* Starts the program, which cannot outlive the calling thread, and returns a follower of its log. */
OrrFollower *orr_launch_start (OrrLaunch *self, GError **error);

/* Asks it to stop; a second later, orr_launch_poll() forces it. */
void orr_launch_stop (OrrLaunch *self);

/* Whether it still runs. */
gboolean orr_launch_poll (OrrLaunch *self);

/* Whether it has written anything to its log. */
gboolean orr_launch_has_log (const OrrLaunch *self);

/* Once it has ended: whether that was other than well or on request, and a sentence that says how. */
gboolean orr_launch_has_failed (const OrrLaunch *self);
char *orr_launch_describe_end (const OrrLaunch *self);

/* The command, quoted for a reader. */
char *orr_launch_describe_command (const OrrLaunch *self);

/* What it has printed since the last call, as UTF-8; at most the last 64 KB. */
char *orr_launch_take_output (OrrLaunch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLaunch, orr_launch_free)
