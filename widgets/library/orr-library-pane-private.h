#pragma once

#include "orr-library-pane.h"
#include "orr-viewport.h"

/* The thread that draws missing thumbnails. */
typedef struct
{
  GThread *thread;
  OrrJob job;
  gboolean is_dark;
  int n_drawn, is_done; /* atomic */
  int n_shown;
  guint source;
} OrrPortraying;

typedef struct
{
  const OrrStockItem *item; /* NULL unless one is pressed */
  gboolean is_dragged;
  OrrViewport *viewport;    /* that it is over; weak */
  GtkEventController *keys; /* on the window */
} OrrCarrying;

struct _OrrLibraryPane
{
  AdwBin parent_instance;
  GtkWidget *search, *add_button, *open_button;
  GtkMenuButton *more_button;
  GtkListBox *list;
  OrrSession *session;
  char *folder;
  OrrStock *stock;
  gboolean is_filled;
  OrrPortraying portraying;
  OrrCarrying carrying;
};

/* A row for each item of the stock, in its order. */
static inline const OrrStockItem *
orr_library_pane_get_item (OrrLibraryPane *self, GtkListBoxRow *row)
{
  return row ? orr_stock_get (self->stock, (guint) gtk_list_box_row_get_index (row)) : NULL;
}

/* orr-library-row.c */

GtkWidget *orr_library_row_new (const OrrStockItem *item);
void orr_library_row_set_differs (GtkListBoxRow *row, gboolean differs);

/* Shows the thumbnails that are cached, and has the others drawn. */
void orr_library_pane_show_thumbnails (OrrLibraryPane *self);
void orr_library_pane_stop_thumbnails (OrrLibraryPane *self);

/* orr-library-drag.c */

void orr_library_pane_init_drag (OrrLibraryPane *self);
void orr_library_pane_cancel_drag (OrrLibraryPane *self);
