#pragma once

#include "orr-session.h"
#include "trace/orr-cell-dossier.h"

/* Which rule fired for the selected cell. The views of one session share it, and it works only when asked.
 * Its signal "changed" says to ask again, though the session is as it was. */
#define ORR_TYPE_CELL_INQUIRY (orr_cell_inquiry_get_type ())
G_DECLARE_FINAL_TYPE (OrrCellInquiry, orr_cell_inquiry, ORR, CELL_INQUIRY, GObject)

typedef struct
{
  const OrrCellAccount *account; /* or NULL */
  const char *excuse; /* for the lack of one; NULL too if no cell of a space with rules is selected */
  guint slot;         /* that was asked about */
  gboolean is_of_value;
  guint serial; /* differs whenever the account does */
} OrrCellAnswer;

/* The session owns it. */
OrrCellInquiry *orr_cell_inquiry_get (OrrSession *session);

/* The port or variable that is asked about: the chosen one if the selected cell has that, or else the one
 * that is shown. NULL if there is none. */
const OrrCellPort *orr_cell_inquiry_get_port (OrrCellInquiry *self);
void orr_cell_inquiry_choose_port (OrrCellInquiry *self, const char *name);

/* Asks for the cell's latest trial of the rules, in place of the one that gave it its value. */
void orr_cell_inquiry_set_latest (OrrCellInquiry *self, gboolean is_latest);

/* At the playhead. It is borrowed until the next call. */
OrrCellAnswer orr_cell_inquiry_ask (OrrCellInquiry *self);
