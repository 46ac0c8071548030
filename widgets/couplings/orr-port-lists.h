#pragma once

#include "orr-file-rows.h"
#include "orr-session.h"
#include "orr-ui.h"
#include "visual/orr-fields.h"
#include "visual/orr-ports.h"

/* The two lists that the port picker and the dialog of proposed states share. */

static inline OrrWiring *
orr_session_get_wiring (OrrSession *session)
{
  return orr_visual_get_wiring (orr_project_get_visual (orr_session_get_project (session)));
}

/* An empty GtkListBox, which is put in a scrolled window under @title at the end of @box. */
GtkListBox *orr_port_lists_add_column (GtkBox *box, const char *title, int width);

/* Fills @list with the ports that @model's rules can hear. Returns the row that is @port, or else the
 * busiest; NULL if there are none. */
GtkListBoxRow *orr_port_list_fill (GtkListBox *list, OrrSession *session, const OrrNode *model,
                                   const char *port, OrrDirection direction);

/* Appends the fields of @model's state text. Returns the row of the one that @condition starts with, or NULL.
 */
GtkListBoxRow *orr_port_list_add_fields (GtkListBox *list, OrrSession *session, const OrrNode *model,
                                         const char *condition);

/* What a row of that list stands for. The field is NULL for a port. */
const char *orr_port_row_get_field (GtkListBoxRow *row);
const char *orr_port_row_get_name (GtkListBoxRow *row);
OrrDirection orr_port_row_get_direction (GtkListBoxRow *row);
const OrrHistogram *orr_port_row_count_values (GtkListBoxRow *row, OrrSession *session, const OrrNode *model);

/* Appends a row with a bar for @count's share of @histogram's events. A @count of 0 is not shown, nor a
 * @color of 0. */
GtkListBoxRow *orr_value_list_append (GtkListBox *list, const char *text, OrrColor color, guint64 count,
                                      const OrrHistogram *histogram);
