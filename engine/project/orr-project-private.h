#pragma once

#include "project/orr-journal.h"
#include "project/orr-project.h"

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
  gboolean is_recording; /* its origin is one, which still is a run of the document */
  struct _OrrDerived *derived;
  struct _OrrRunning *running;
};

/* Takes @document. */
OrrProject *orr_project_wrap (OrrDocument *document, OrrHome home, const char *origin);

/* The inspector needs a node to show, even for a file that leaves these out. */
void orr_project_add_settings (OrrDocument *document);

/* A hash of its bytes, or 0 if it cannot be read. */
guint64 orr_fingerprint_file (const char *path);

/* Plays @replay from now on, and carries the playhead over to it. */
void orr_project_play_replay (OrrProject *self, OrrReplay *replay);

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
