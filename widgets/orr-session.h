#pragma once

#include "project/orr-player.h"

#include <gio/gio.h>

/* What the views of one window share: a project, a selection and a player.
 *
 * Its signal "changed" carries the OrrChanged flags of all that has happened since the last one, and comes at
 * most once before each frame. Its signal "notice" carries a line for the user. Its signal "edited" carries
 * each OrrChange as it is made, for a view that keeps up without looking at the whole document; a handler
 * must only take note. Its signal "reveal" carries a node and the name of a property or NULL, to bring into
 * view. Its signal "hit" carries the OrrBreak that playing has just stopped at, and "refused" comes when a
 * run or an input is. */
#define ORR_TYPE_SESSION (orr_session_get_type ())
G_DECLARE_FINAL_TYPE (OrrSession, orr_session, ORR, SESSION, GObject)

typedef enum
{
  ORR_CHANGED_PROJECT = 1 << 0,    /* another file is open; every other flag comes with it */
  ORR_CHANGED_REPLAY = 1 << 1,     /* more of the log, or another */
  ORR_CHANGED_STRUCTURE = 1 << 2,  /* nodes came, went or moved */
  ORR_CHANGED_PROPERTIES = 1 << 3, /* also the history, or whether it is saved */
  ORR_CHANGED_STATES = 1 << 4,     /* visual states are known further, or the theme is another */
  ORR_CHANGED_PLAYHEAD = 1 << 5,
  ORR_CHANGED_PLAYER = 1 << 6,
  ORR_CHANGED_SELECTION = 1 << 7, /* also the chosen entity */
  ORR_CHANGED_RUN =
      1 << 8, /* a run began, ended, was refused or stopped at a breakpoint, or has an outlook */

  ORR_CHANGED_GREW =
      1 << 9, /* the run is longer, and what was borrowed from its trace or its stage is gone */

  ORR_CHANGED_DOCUMENT = ORR_CHANGED_REPLAY | ORR_CHANGED_STRUCTURE | ORR_CHANGED_PROPERTIES,
  ORR_CHANGED_ALL = (1 << 10) - 1,
} OrrChanged;

OrrSession *orr_session_new (void);

/* NULL until a file is open. */
OrrProject *orr_session_get_project (OrrSession *self);
OrrDocument *orr_session_get_document (OrrSession *self);

/* Takes @project. */
void orr_session_set_project (OrrSession *self, OrrProject *project);
void orr_session_set_replay (OrrSession *self, OrrReplay *replay);

/* After changing it, or the playhead, call orr_session_changed(). Changes to the document are noticed. */
OrrPlayer *orr_session_get_player (OrrSession *self);
void orr_session_changed (OrrSession *self, OrrChanged what);

/* The same goes for the pilot, which is NULL until a file is open. The session advances it, except that while
 * it plays a view must call orr_session_advance() in each frame. */
struct _OrrPilot *orr_session_get_pilot (OrrSession *self);
gboolean orr_session_is_playing (OrrSession *self);
void orr_session_advance (OrrSession *self, double seconds);

/* After asking the project for something that its run has to work out. */
void orr_session_wake (OrrSession *self);
void orr_session_reset_run (OrrSession *self);

/* Emits "changed" now, if it is due. */
void orr_session_flush (OrrSession *self);

/* Calls @func (@view, flags) on every change while there is a project, for as long as @view lives. */
void orr_session_watch (OrrSession *self, GCallback func, gpointer view);

/* These pause. */
void orr_session_seek (OrrSession *self, OrrTime time);
void orr_session_seek_row (OrrSession *self, OrrRow row);

/* Selects @node alone, or nothing for NULL. @cell is ORR_NONE unless one cell of a space is meant. */
void orr_session_select (OrrSession *self, const OrrNode *node, guint32 cell);

/* Selects these nodes (OrrNode), and no others. */
void orr_session_select_all (OrrSession *self, const GPtrArray *nodes);

/* Adds @node to the selection, or takes it out. */
void orr_session_toggle (OrrSession *self, const OrrNode *node);
gboolean orr_session_is_selected (OrrSession *self, const OrrNode *node);

/* A new array of the selected nodes, in the order of their selecting. */
GPtrArray *orr_session_list_selection (OrrSession *self);

/* Only the models that a move would take hold of. */
GPtrArray *orr_session_list_movable (OrrSession *self);

/* The last selected node, or NULL. */
const OrrNode *orr_session_get_selection (OrrSession *self);

/* The model that was last selected, or had a part selected. Editors show it. NULL if there is none. */
const OrrNode *orr_session_get_subject (OrrSession *self);

/* One node can stand for many entities: replicas, instances and models made in a run. The chosen one is that
 * which is being looked at. Call this after selecting its node, with its key. */
void orr_session_choose_entity (OrrSession *self, OrrId key);

/* Selects the node of an actor of the stage, and chooses its entity. */
void orr_session_select_actor (OrrSession *self, guint32 actor);

/* 0 until one is chosen. It stays when another node is selected, whose nearest entity is then meant. */
OrrId orr_session_get_chosen_key (OrrSession *self);

/* The entity of the run that is meant by @model, which may be NULL. ORR_NONE without one. */
guint32 orr_session_find_entity (OrrSession *self, const OrrNode *model);

/* Selects @node and asks the views to show it, and its @property unless that is NULL. */
void orr_session_reveal (OrrSession *self, const OrrNode *node, const char *property);
guint32 orr_session_get_selected_cell (OrrSession *self);

/* The actor that the selection is or belongs to, or ORR_NONE. */
guint32 orr_session_get_selected_actor (OrrSession *self);

void orr_session_notify (OrrSession *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
