#pragma once

#include "orr-event-table.h"
#include "orr-inspector.h"
#include "orr-menus.h"
#include "orr-model-tree.h"
#include "orr-play-bar.h"
#include "orr-problem-list.h"
#include "orr-scene-view.h"
#include "orr-timeline.h"
#include "orr-window.h"
#include "orr-worker.h"

struct _OrrWindow
{
  AdwApplicationWindow parent_instance;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *pages, *bottom;
  GtkWidget *document_start, *document_end, *undo, *redo;
  GtkMenuButton *main_button, *export_button;
  GtkWidget *editor_buttons, *no_log;
  GtkPaned *bottom_split;
  GtkStack *editors; /* all but the scene */
  GtkWidget *progress, *progress_label, *progress_bar;
  GtkWidget *notice, *notice_label, *notice_button;
  OrrModelTree *tree;
  OrrSceneView *scene;
  OrrInspector *inspector;
  OrrPlayBar *play_bar;
  OrrTimeline *timeline;
  OrrEventTable *events;
  OrrProblemList *problems;

  OrrSession *session;
  OrrWorker *worker;
  AdwToast *toast; /* weak */
  gint64 work_started;
  char *example; /* the shipped one that was last opened, which Save must not replace */

  /* What waits for the answer to a dialog. */
  enum
  {
    ORR_NEXT_NOTHING,
    ORR_NEXT_NEW,
    ORR_NEXT_OPEN,
    ORR_NEXT_CLOSE
  } next;
  char *next_path;
};

/* Each of these adds its actions and keeps them up to date. */
void orr_window_init_files (OrrWindow *self);
void orr_window_init_editing (OrrWindow *self);
void orr_window_init_playback (OrrWindow *self);
void orr_window_init_workspace (OrrWindow *self);
void orr_window_init_scene (OrrWindow *self);
void orr_window_init_machine (OrrWindow *self);
void orr_window_init_couplings (OrrWindow *self);
void orr_window_init_cells (OrrWindow *self);
void orr_window_init_assets (OrrWindow *self);

/* After those, once all entries are known. */
void orr_window_init_menus (OrrWindow *self);

/* A page of the centre. The action "show-editor" takes its @name, or "scene". */
void orr_window_add_editor (OrrWindow *self, const char *name, const char *title, GtkWidget *editor);
void orr_window_show_editor (OrrWindow *self, const char *name);

/* Lets the GUI tests find things on the screen. Only with ORRERY_TEST_PROBE set. */
void orr_window_init_probe (OrrWindow *self);

/* The playhead and the camera are kept for each user, so that looking around never changes a document. */
void orr_window_remember_view (OrrWindow *self);
void orr_window_restore_view (OrrWindow *self);

/* @names has spaces between them. */
void orr_window_enable (OrrWindow *self, const char *names, gboolean enabled);

/* For a handler that serves several actions. */
static inline gboolean
orr_action_is (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

/* NULL while there is none, or while a drag holds a transaction open and nothing else may edit. */
static inline OrrDocument *
orr_window_get_free_document (OrrWindow *self)
{
  OrrDocument *document = orr_session_get_document (self->session);

  return document && !orr_document_is_editing (document) ? document : NULL;
}

static inline OrrProject *
orr_window_get_project (OrrWindow *self)
{
  return self->session ? orr_session_get_project (self->session) : NULL;
}
