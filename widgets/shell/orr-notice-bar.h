#pragma once

#include <gtk/gtk.h>

/* A line over the document that says what is amiss, with its cure. It is hidden while it has nothing to say.
 */
#define ORR_TYPE_NOTICE_BAR (orr_notice_bar_get_type ())
G_DECLARE_FINAL_TYPE (OrrNoticeBar, orr_notice_bar, ORR, NOTICE_BAR, GtkBox)

#define ORR_NOTICE_BUTTONS 2

typedef struct
{
  const char *text; /* plain; NULL for nothing to say */
  struct
  {
    const char *label;  /* NULL for no button */
    const char *action; /* detailed */
  } buttons[ORR_NOTICE_BUTTONS];
} OrrNotice;

/* A notice that the user has dismissed stays away until its text is another. */
void orr_notice_bar_set (OrrNoticeBar *self, OrrNotice notice);
