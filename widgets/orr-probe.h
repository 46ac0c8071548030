#pragma once

#include <gtk/gtk.h>

/* What a widget that draws its own content tells the GUI tests. Only mapped widgets are asked. */

/* Where the thing called @name is within the widget. FALSE if it knows no such thing. */
typedef gboolean (*OrrLocateFunc) (gpointer widget, const char *name, double *x, double *y);

/* JSON, or NULL if the question is not for it. */
typedef char *(*OrrAnswerFunc) (gpointer widget, const char *question);

/* Either may be NULL. */
typedef struct
{
  OrrLocateFunc locate;
  OrrAnswerFunc answer;
} OrrProbe;

/* @probe is static. */
static inline void
orr_probe_offer (gpointer widget, const OrrProbe *probe)
{
  g_object_set_data (widget, "orr-probe", (gpointer) probe);
}

static inline const OrrProbe *
orr_probe_find (gpointer widget)
{
  return g_object_get_data (widget, "orr-probe");
}
