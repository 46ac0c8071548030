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
  OrrId model;         /* on show */
  gboolean is_stale;   /* the diagram must be made anew */
  OrrChanged missed;   /* while it was hidden */
  OrrId revealed;      /* waits to be brought into view */
  OrrId pending_label; /* a new rule, whose label opens once its new state is named */
  guint32 cell;        /* whose state is lit, or ORR_NONE */
  OrrRow row;          /* of the playhead, when it was last shown */
  guint fader;         /* a tick callback */
  gint64 faded_at;
};

extern const OrrGraphHandlers orr_machine_page_handlers;

/* Brings the diagram up to date now, rather than before the next frame. */
void orr_machine_page_flush (OrrMachinePage *self);

/* NULL if there is none. */
const OrrNode *orr_machine_page_get_model (OrrMachinePage *self);
