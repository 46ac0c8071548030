#pragma once

#include "project/orr-journal.h"
#include "project/orr-packing.h"
#include "project/orr-project.h"
#include "world/orr-address.h"

struct _OrrProject
{
  OrrJournalHead head; /* where it comes from */
  OrrDocument *document;
  GPtrArray *read_problems;
  guint64 saved_revision;
  gboolean has_unsaved_import, is_file_gone, is_saving;
  OrrJournal *journal; /* or NULL */
  GError *journal_error;
  OrrReplay *replay;
  OrrAssets *assets;
  OrrPlayhead playhead;
  gboolean dark;
  char *recording;             /* that it was opened from, alone or in a bundle; or NULL */
  gboolean is_recording;       /* that still is a run of the document */
  struct _OrrReplica *replica; /* or NULL */
  struct _OrrHistory *history; /* or NULL */
  OrrAddress *world;           /* whose history it plays, or the project that it is a copy of does; or NULL */
  struct _OrrUrdfCounts *robot_counts; /* if its origin is a robot */
  struct _OrrDerived *derived;
  struct _OrrRunning *running;
};

/* Takes @document. */
OrrProject *orr_project_wrap (OrrDocument *document, OrrHome home, const char *origin);

/* The inspector needs a node to show, even for a file that leaves these out. */
void orr_project_add_settings (OrrDocument *document);

OrrProject *orr_project_open_bundle (const char *path, OrrJob *job, GError **error);

/* Unpacks its bundle again if it has one, for a document that was recovered and names the files of that. */
void orr_project_restore_bundle (const OrrProject *self);
OrrPackingList orr_project_get_packing_list (const OrrProject *self);

/* Plays @replay from now on, and carries the playhead over to it. */
void orr_project_play_replay (OrrProject *self, OrrReplay *replay);

/* It stops following its world's history, and its document is to show the present again. */
void orr_project_drop_history (OrrProject *self);

void orr_project_init_running (OrrProject *self);
void orr_project_copy_running (OrrProject *self, const OrrProject *from);
/* Stops running and drops the inputs, but leaves what is played. */
void orr_project_forget_run (OrrProject *self);
void orr_project_free_running (OrrProject *self);

void orr_project_init_derived (OrrProject *self);

/* Before the replay or the assets are replaced. */
void orr_project_drop_derived (OrrProject *self);
/* Just after the replay has given way to a longer one of the same run, and before the old one is let go. */
void orr_project_extend_derived (OrrProject *self);
void orr_project_free_derived (OrrProject *self);
