#pragma once

#include "orr-collision-list.h"
#include "orr-command-search.h"
#include "orr-debugger.h"
#include "orr-event-table.h"
#include "orr-inspector.h"
#include "orr-membership.h"
#include "orr-menus.h"
#include "orr-model-tree.h"
#include "orr-notice-bar.h"
#include "orr-play-bar.h"
#include "orr-problem-list.h"
#include "orr-run-status.h"
#include "orr-scene-view.h"
#include "orr-sequence-view.h"
#include "orr-timeline.h"
#include "orr-welcome.h"
#include "orr-window.h"
#include "orr-worker.h"

/* What takes the place of the open document. */
typedef enum
{
  ORR_NEXT_NOTHING,
  ORR_NEXT_NEW,
  ORR_NEXT_OPEN,
  ORR_NEXT_RECOVER,
  ORR_NEXT_JOIN,
  ORR_NEXT_REJOIN,
  ORR_NEXT_CLOSE
} OrrNext;

struct _OrrWindow
{
  AdwApplicationWindow parent_instance;
  GtkWidget *header, *document_start, *document_end, *undo, *redo, *editor_buttons, *save_button;
  AdwBin *presence;
  AdwWindowTitle *title;
  AdwSplitButton *open_button;
  GtkMenuButton *main_button, *export_button;
  OrrNoticeBar *file_notice, *recovery_notice, *journal_notice, *log_notice, *run_notice, *world_notice;
  AdwSplitButton *run_button;
  AdwButtonContent *run_content;
  AdwToastOverlay *toasts;
  GtkWidget *progress, *progress_label, *progress_bar;
  OrrCommandSearch *search;
  OrrWelcome *welcome;
  GtkStack *pages, *bottom;
  GtkStack *editors; /* all but the scene */
  GtkPaned *tree_split, *editor_split, *inspector_split, *bottom_split;
  GtkWidget *transport, *no_log;
  GtkButton *fold_button;
  GtkWidget *browser;
  GtkStack *browser_pages;
  OrrModelTree *tree;
  OrrSceneView *scene;
  GtkWidget *side, *side_switcher;
  GtkStack *side_pages;
  OrrInspector *inspector;
  OrrDebugger *debugger;
  OrrRunStatus *run_status;
  OrrSequenceView *sequence;
  OrrPlayBar *play_bar;
  OrrTimeline *timeline;
  OrrCollisionList *collisions;
  OrrEventTable *events;
  OrrProblemList *problems;

  OrrSession *session;
  OrrMembership *membership; /* the session's */
  OrrWorker *worker;
  OrrFinder *finder;
  AdwToast *toast;        /* weak */
  guint64 toast_revision; /* that its Undo button is for */
  gint64 work_started;
  gboolean is_refused; /* the last run that was asked for */
  gboolean was_live;   /* a run was playing, so that keys could drive it */
  GArray *held_keys;   /* that drive a run */
  gboolean skipped_welcome, was_inactive;

  /* What the panes come back to. */
  int inspector_size, bottom_size;
  const char *bottom_page;
  gboolean wants_bottom, has_nothing_to_play;

  GtkWindow *export_dialog; /* weak */
  GtkWidget *export_notes;  /* weak */
  char *export_folder;      /* where the last one went, or NULL */

  GtkWindow *world_dialog; /* weak */
  gint64 sending_deadline; /* until which what is next waits for unsent edits */
  gboolean is_demo;        /* its layout is not the user's */
  const char *seat;        /* who it is in the demo's throwaway world, or NULL */

  GPtrArray *monitors; /* of the document's file */
  guint check_source;
  char *save_path;
  guint save_source;
  AdwMessageDialog *question; /* weak */
  OrrNext next;               /* waits for its answer, or for a save */
  char *next_path;
};

/* Each of these adds its actions and keeps them up to date. */
void orr_window_init_files (OrrWindow *self);
void orr_window_init_exporting (OrrWindow *self); /* before saving, which has the last word on closing */
void orr_window_init_saving (OrrWindow *self);
void orr_window_init_notices (OrrWindow *self);
void orr_window_init_recovery (OrrWindow *self);
void orr_window_init_panes (OrrWindow *self);
void orr_window_init_help (OrrWindow *self);
void orr_window_init_editing (OrrWindow *self);
void orr_window_init_playback (OrrWindow *self);
void orr_window_init_collisions (OrrWindow *self);
void orr_window_init_running (OrrWindow *self);
void orr_window_init_workspace (OrrWindow *self);
void orr_window_init_scene (OrrWindow *self);
void orr_window_init_machine (OrrWindow *self);
void orr_window_init_couplings (OrrWindow *self);
void orr_window_init_cells (OrrWindow *self);
void orr_window_init_tables (OrrWindow *self);
void orr_window_init_expressions (OrrWindow *self);
void orr_window_init_assets (OrrWindow *self);

/* After those, once all entries are known. */
void orr_window_init_menus (OrrWindow *self);

/* A page of the centre. The action "show-editor" takes its @name, or "scene". */
void orr_window_add_editor (OrrWindow *self, const char *name, const char *title, GtkWidget *editor);
void orr_window_show_editor (OrrWindow *self, const char *name);

/* Opens the pane on the left, at "models" or "library". */
void orr_window_show_browser (OrrWindow *self, const char *name);

/* Opens the pane on the right, at "inspector" or "debugger". */
void orr_window_show_side (OrrWindow *self, const char *name);

/* Selects the two OrrCulprit of a contact, and looks at where they touch at the playhead. */
void orr_window_show_contact (OrrWindow *self, const GArray *culprits);

/* Asks what the columns of the table at @path mean, and then plays it. FALSE if it is no such table. */
gboolean orr_window_map_table (OrrWindow *self, const char *path);

/* Lets the GUI tests find things on the screen. Only with ORRERY_TEST_PROBE set. */
void orr_window_init_probe (OrrWindow *self);
void orr_window_init_audit (OrrWindow *self);

/* The playhead and the camera are kept for each user, so that looking around never changes a document. */
void orr_window_remember_view (OrrWindow *self);
void orr_window_restore_view (OrrWindow *self);

void orr_window_remember_layout (OrrWindow *self);

/* Does @next, with @path, once unsaved changes are saved or given up. */
void orr_window_leave_document (OrrWindow *self, OrrNext next, const char *path);

/* Presents @dialog in place of any other question. */
typedef void (*OrrAnswerHandler) (OrrWindow *self, const char *answer);
void orr_window_ask (OrrWindow *self, AdwMessageDialog *dialog, OrrAnswerHandler handler);

/* Looks out for changes to the document's file, under the name that it has now. */
void orr_window_watch_file (OrrWindow *self);

/* The open file's folder and name, with another ending. */
char *orr_window_suggest_path (OrrWindow *self, const char *suffix);

/* Whether @path is one of those that come with the program, which Save must not replace. */
gboolean orr_is_example (const char *path);

/* A toast about the step just made, with a button to take it back. */
void orr_window_offer_undo (OrrWindow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A toast with a button for the detailed @action. */
void orr_window_offer (OrrWindow *self, const char *text, const char *label, const char *action);

/* @names has spaces between them. */
void orr_window_enable (OrrWindow *self, const char *names, gboolean enabled);

/* For a handler that serves several actions. */
static inline gboolean
orr_action_is (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

/* NULL while there is none, for a viewer, or while a drag holds a transaction open and nothing else may edit.
 */
static inline OrrDocument *
orr_window_get_free_document (OrrWindow *self)
{
  OrrDocument *document = orr_session_get_document (self->session);

  return document && !orr_document_is_editing (document) && !orr_membership_is_read_only (self->membership)
             ? document
             : NULL;
}

static inline OrrProject *
orr_window_get_project (OrrWindow *self)
{
  return self->session ? orr_session_get_project (self->session) : NULL;
}
