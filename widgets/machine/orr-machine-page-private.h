#pragma once

#include "orr-graph-view.h"
#include "orr-machine-page.h"

struct _OrrMachinePage
{
  GtkWidget parent_instance;
  GtkWidget *toolbar, *model_name, *scope, *zoom;
  GtkMenuButton *chooser, *other_chooser, *more;
  GtkOverlay *overlay;
  GtkWidget *empty, *empty_title, *empty_text, *state_buttons, *add_model, *hint;
  OrrGraphView *graph;

  OrrSession *session;
  OrrId model;              /* on show */
  gboolean is_stale;        /* the diagram must be made anew */
  OrrChanged missed;        /* while it was hidden */
  OrrId revealed;           /* waits to be brought into view */
  OrrId pending_label;      /* a new rule, whose label opens once its new state is named */
  const OrrType *asked;     /* what the arrow that a command began is to be, or NULL */
  gboolean prefers_channel; /* for a new name in the label that is being typed */
  OrrId last_step;          /* the transition that led to the playhead, when it was last shown */
  guint32 cell;             /* whose state is lit, or ORR_NONE */
  OrrRow row;               /* of the playhead, when it was last shown */
  guint fader;              /* a tick callback */
  gint64 faded_at;
};

extern const OrrGraphHandlers orr_machine_page_handlers;

/* Brings the diagram up to date now, rather than before the next frame. */
void orr_machine_page_flush (OrrMachinePage *self);

/* Opens an entry for the label of a transition over its @item. */
void orr_machine_page_edit_transition (OrrMachinePage *self, const OrrItem *item, const OrrNode *transition);

/* For an instance, its definition. NULL if there is none. */
const OrrNode *orr_machine_page_get_model (OrrMachinePage *self);
