#pragma once

#include "diagram/orr-schematic.h"
#include "orr-coupling-editor.h"
#include "orr-graph-view.h"

struct _OrrCouplingEditor
{
  AdwBin parent_instance;
  GtkWidget *tools, *crumbs, *empty, *status, *legend;
  GtkOverlay *overlay;
  OrrGraphView *view;

  OrrSession *session;
  OrrSchematic *schematic; /* NULL until it is first shown */
  gboolean is_stale;
  OrrId scope;
  gboolean has_scope;
  OrrId followed; /* the selection that the scope has been chosen for */
  guint64 cursor; /* the item that was picked last */
};

extern const OrrGraphHandlers orr_coupling_handlers;

/* Selects @node, which may be NULL, without leaving the scope, and brings the diagram up to date. Returns its
 * item, or NULL. */
OrrItem *orr_coupling_editor_pick (OrrCouplingEditor *self, const OrrNode *node);
