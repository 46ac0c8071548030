#pragma once

#include "project/orr-readouts.h"

#include <gtk/gtk.h>

/* One list of the debugger. It keeps its rows for the next time that it is filled.
 *
 * Each signal carries an OrrReadout: "activated" for a click on it, "pressed" for its button, and "toggled"
 * for its check box. */
#define ORR_TYPE_READOUT_LIST (orr_readout_list_get_type ())
G_DECLARE_FINAL_TYPE (OrrReadoutList, orr_readout_list, ORR, READOUT_LIST, GtkBox)

typedef enum
{
  ORR_LIST_REMOVES = 1 << 0,  /* its buttons do; otherwise they take what is ready */
  ORR_LIST_CHECKS = 1 << 1,   /* what is not idle is ticked */
  ORR_LIST_EXPLAINS = 1 << 2, /* its rows are values that offer “Why?” */
} OrrListTraits;

/* @name tells it from the others in the GUI tests. */
OrrReadoutList *orr_readout_list_new (const char *name, OrrListTraits traits);

/* How values that differ from those shown before are marked. */
typedef enum
{
  ORR_MARK_NONE,
  ORR_MARK_ANEW,
  ORR_MARK_MORE
} OrrMarking;

/* Takes @readouts. @hint, which may be NULL, stands in for an empty list. */
void orr_readout_list_fill (OrrReadoutList *self, GArray *readouts, OrrMarking marking, const char *hint);
guint orr_readout_list_count (OrrReadoutList *self);

/* Shows @editor, which it adopts the first time, in place of the row of @node; for 0, after the last. NULL
 * takes it away. */
void orr_readout_list_edit (OrrReadoutList *self, GtkWidget *editor, OrrId node);
