#pragma once

#include <gtk/gtk.h>

/* Something done with the pointer, or with keys that one widget handles itself. All are untranslated. */
typedef struct
{
  const char *area;
  const char *label;
  const char *how;
} OrrGesture;

/* Lists every OrrMenuEntry that has keys, and @gestures, which stand in the order of their areas. */
void orr_show_shortcuts (GtkWindow *parent, const OrrGesture *gestures, guint n_gestures);

/* Shows up to @limit of an entry's @keys. */
GtkWidget *orr_keys_label_new (const char *keys, guint limit);
