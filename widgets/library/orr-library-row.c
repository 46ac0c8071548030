#include "orr-library-pane-private.h"
#include "orr-ui.h"
#include "project/orr-thumbnails.h"

#include <glib/gi18n.h>

#define POLL_MS 100

static GtkWidget *
make_words (const OrrStockItem *item)
{
  GtkWidget *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
  GtkWidget *help = orr_make_label (item->help, "help");

  g_object_set (help, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2, "visible",
                *item->help != '\0', NULL);
  gtk_box_append (GTK_BOX (words), orr_make_label (item->title, NULL));
  gtk_box_append (GTK_BOX (words), help);
  return words;
}

GtkWidget *
orr_library_row_new (const OrrStockItem *item)
{
  GtkWidget *row = gtk_list_box_row_new (), *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *update = orr_make_icon_button ("view-refresh-symbolic",
                                            _("This document’s copy differs. Update it from the library."));
  GtkWidget *image = g_object_new (GTK_TYPE_IMAGE, "pixel-size", ORR_THUMBNAIL_SIZE / 2, "valign",
                                   GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  g_autofree char *name = g_strconcat ("component:", item->title, NULL);

  g_object_set (update, "visible", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (update), "s", item->key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (update), "win.update-component");
  gtk_widget_add_css_class (image, "thumbnail");
  gtk_box_append (GTK_BOX (box), image);
  gtk_box_append (GTK_BOX (box), make_words (item));
  gtk_box_append (GTK_BOX (box), update);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  gtk_widget_set_name (row, name);
  orr_set_tooltip (row, *item->help ? item->help : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, item->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, item->help, -1);
  return row;
}

void
orr_library_row_set_differs (GtkListBoxRow *row, gboolean differs)
{
  gtk_widget_set_visible (gtk_widget_get_last_child (gtk_list_box_row_get_child (row)), differs);
}

/* Returns whether any is still missing. Without OpenGL they stay so, and an icon stands in. */
static gboolean
load_thumbnails (OrrLibraryPane *self, gboolean all)
{
  gboolean is_missing = FALSE;
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    {
      GtkImage *image = GTK_IMAGE (gtk_widget_get_first_child (gtk_list_box_row_get_child (row)));
      g_autoptr (GdkTexture) texture = NULL;
      g_autofree char *path = NULL;

      if (!all && gtk_image_get_storage_type (image) == GTK_IMAGE_PAINTABLE)
        continue;
      path = orr_thumbnail_dup_path (orr_library_pane_get_item (self, row), self->portraying.is_dark);
      texture = gdk_texture_new_from_filename (path, NULL);
      is_missing |= !texture;
      orr_set_style (image, "missing", !texture);
      if (texture)
        gtk_image_set_from_paintable (image, GDK_PAINTABLE (texture));
      else
        gtk_image_set_from_icon_name (image, "orr-instance-symbolic");
    }
  return is_missing;
}

static void
count_drawn (gpointer portraying)
{
  g_atomic_int_inc (&((OrrPortraying *) portraying)->n_drawn);
}

static gpointer
draw_thumbnails (gpointer data)
{
  OrrLibraryPane *self = data;
  OrrPortraying *state = &self->portraying;

  orr_thumbnails_make (self->folder, state->is_dark, count_drawn, state, &state->job, NULL);
  g_atomic_int_set (&state->is_done, TRUE);
  return NULL;
}

static gboolean
poll_thumbnails (gpointer data)
{
  OrrLibraryPane *self = data;
  OrrPortraying *state = &self->portraying;
  gboolean is_done = g_atomic_int_get (&state->is_done);
  int n_drawn = g_atomic_int_get (&state->n_drawn);

  if (n_drawn > state->n_shown || is_done)
    load_thumbnails (self, FALSE);
  state->n_shown = n_drawn;
  if (is_done)
    orr_library_pane_stop_thumbnails (self);
  return !is_done;
}

void
orr_library_pane_stop_thumbnails (OrrLibraryPane *self)
{
  orr_job_cancel (&self->portraying.job);
  g_clear_handle_id (&self->portraying.source, g_source_remove);
  if (self->portraying.thread)
    g_thread_join (g_steal_pointer (&self->portraying.thread));
}

void
orr_library_pane_show_thumbnails (OrrLibraryPane *self)
{
  orr_library_pane_stop_thumbnails (self);
  self->portraying =
      (OrrPortraying){ .is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ()) };
  if (!load_thumbnails (self, TRUE))
    return;
  self->portraying.thread = g_thread_new ("thumbnails", draw_thumbnails, self);
  self->portraying.source = g_timeout_add (POLL_MS, poll_thumbnails, self);
}
