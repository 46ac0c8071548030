#pragma once

#include "base/orr-color.h"

#include <adwaita.h>

/* The calls that GTK 4.8 and libadwaita 1.2 have, and later versions replace. Each dialog calls back only if
 * it is accepted while @owner, a widget of its window, is still there. */

typedef enum
{
  ORR_FILES_ANY,
  ORR_FILES_OPENABLE,
  ORR_FILES_LOG,
  ORR_FILES_MODEL,
  ORR_FILES_CITY,
  ORR_FILES_PALETTE,
  ORR_FILES_MESH,
  ORR_FILES_ROBOT,
  ORR_FILES_IMAGE,
  ORR_FILES_WORLD
} OrrFiles;

typedef void (*OrrPathFunc) (gpointer owner, const char *path);
typedef void (*OrrColorFunc) (gpointer owner, OrrColor color);

/* It starts in the folder of @near, which may be NULL. */
void orr_choose_file (gpointer owner, const char *title, OrrFiles files, const char *near,
                      OrrPathFunc chosen);

void orr_choose_folder (gpointer owner, const char *title, OrrPathFunc chosen);

/* A name typed without @suggestion's extension gets it. */
void orr_choose_target (gpointer owner, const char *title, const char *suggestion, OrrPathFunc chosen);
void orr_choose_color (gpointer owner, OrrColor color, OrrColorFunc chosen);

/* A dialog to add responses to and present. Its texts are plain. */
AdwMessageDialog *orr_make_dialog (gpointer owner, const char *heading, const char *body);
/* Gives @dialog an empty boxed list that scrolls, and returns that. */
GtkWidget *orr_add_dialog_list (AdwMessageDialog *dialog);

/* @body may be an error's message, which is reworded as a sentence. */
void orr_show_error (gpointer owner, const char *heading, const char *body);
void orr_show_about (gpointer owner);

/* Its text colour, and a colour that the theme names. */
OrrColor orr_widget_get_ink (GtkWidget *widget);
OrrColor orr_widget_get_named_color (GtkWidget *widget, const char *name);

/* Whether this click makes a pair with the one before. Ask once for each. GTK's own count goes wrong soon
 * after a click elsewhere. */
gboolean orr_click_is_double (gpointer gesture, double x, double y);
