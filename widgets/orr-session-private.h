#pragma once

#include "orr-session.h"
#include "project/orr-pilot.h"

struct _OrrSession
{
  GObject parent_instance;
  OrrProject *project;
  OrrPlayer player;
  OrrPilot *pilot;
  GArray *selection;    /* OrrId */
  GHashTable *selected; /* the same, as a set of pointers into that array */
  OrrId subject;
  OrrId chosen; /* an entity's key */
  struct
  {
    OrrId model;
    guint32 entity;
  } found; /* the last answer of orr_session_find_entity() */
  guint32 cell;
  OrrChanged pending;
  guint flush_source;
  guint states_source;
  guint pilot_source;
};

void orr_session_set_cell (OrrSession *self, guint32 cell);

/* Takes the nodes that are gone out of the selection. */
void orr_session_forget_removed (OrrSession *self);

/* No view may see a playhead before the document is as it was then. Returns what was played, which they may
 * still hold parts of; or NULL. */
OrrReplay *orr_session_settle_history (OrrSession *self);
