#include "orr-library-pane-private.h"
#include "orr-menus.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (OrrLibraryPane, orr_library_pane, ADW_TYPE_BIN)

static const OrrStockItem *
get_selected (OrrLibraryPane *self)
{
  return self->is_filled ? orr_library_pane_get_item (self, gtk_list_box_get_selected_row (self->list))
                         : NULL;
}

static gboolean
differs (OrrLibraryPane *self, const OrrStockItem *item)
{
  const OrrDocument *document = orr_session_get_document (self->session);

  return document && orr_transplant_differs (document, item->document, item->definition);
}

static gboolean
matches (GtkListBoxRow *row, gpointer data)
{
  OrrLibraryPane *self = data;

  return orr_stock_item_matches (orr_library_pane_get_item (self, row),
                                 gtk_editable_get_text (GTK_EDITABLE (self->search)));
}

static void
head_group (GtkListBoxRow *row, GtkListBoxRow *before, gpointer self)
{
  const char *group = orr_library_pane_get_item (self, row)->group;

  if (before && g_str_equal (group, orr_library_pane_get_item (self, before)->group))
    gtk_list_box_row_set_header (row, NULL);
  else if (!gtk_list_box_row_get_header (row))
    gtk_list_box_row_set_header (row, orr_make_label (group, "group"));
}

static void
mark_differences (OrrLibraryPane *self)
{
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    orr_library_row_set_differs (row, differs (self, orr_library_pane_get_item (self, row)));
}

static void
fill (OrrLibraryPane *self)
{
  const OrrStock *stock = orr_library_pane_get_stock (self);

  if (!self->is_filled)
    {
      self->is_filled = TRUE;
      for (guint i = 0; i < stock->components->len; i++)
        gtk_list_box_append (self->list, orr_library_row_new (orr_stock_get (stock, i)));
      for (guint i = 0; i < stock->problems->len; i++)
        orr_session_notify (self->session, "%s", ((const OrrProblem *) stock->problems->pdata[i])->message);
    }
  orr_library_pane_show_thumbnails (self);
  mark_differences (self);
}

/* Another window, or the user, may have added to the folder. */
static void
on_map (OrrLibraryPane *self)
{
  if (orr_stock_is_stale (orr_library_pane_get_stock (self)))
    orr_library_pane_reload (self, NULL);
  else
    fill (self);
}

static void
on_style_changed (OrrLibraryPane *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    orr_library_pane_show_thumbnails (self);
}

static void
on_session_changed (OrrLibraryPane *self, OrrChanged what)
{
  if (what & ORR_CHANGED_DOCUMENT && gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      !orr_document_is_editing (orr_session_get_document (self->session)))
    mark_differences (self);
}

static void
command (OrrLibraryPane *self, const char *action)
{
  if (get_selected (self))
    gtk_widget_activate_action (GTK_WIDGET (self), action, "s", get_selected (self)->key);
}

static void
add_selected (OrrLibraryPane *self)
{
  command (self, "win.add-component");
}

static void
open_selected (OrrLibraryPane *self)
{
  command (self, "win.open-component");
}

static void
on_row_selected (OrrLibraryPane *self, GtkListBoxRow *row)
{
  gtk_widget_set_sensitive (self->add_button, row != NULL);
  gtk_widget_set_sensitive (self->open_button, row != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->more_button), row != NULL);
}

/* A match in a title goes before one in a line of help. */
static GtkListBoxRow *
find_best_match (OrrLibraryPane *self)
{
  GtkListBoxRow *row, *first = NULL;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)); i++)
    if (g_str_match_string (gtk_editable_get_text (GTK_EDITABLE (self->search)),
                            orr_library_pane_get_item (self, row)->title, TRUE))
      return row;
    else if (!first && matches (row, self))
      first = row;
  return first;
}

static void
on_search_changed (OrrLibraryPane *self)
{
  gtk_list_box_invalidate_filter (self->list);
  gtk_list_box_select_row (self->list, find_best_match (self));
}

static void
on_search_stopped (OrrLibraryPane *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
}

/* The text stays selected, so that the next name can be typed at once. */
static void
on_search_activated (OrrLibraryPane *self)
{
  add_selected (self);
  gtk_editable_select_region (GTK_EDITABLE (self->search), 0, -1);
}

static gboolean
on_search_key (OrrLibraryPane *self, guint key)
{
  GtkListBoxRow *row = key == GDK_KEY_Down ? find_best_match (self) : NULL;

  if (row)
    gtk_list_box_select_row (self->list, row);
  return row && gtk_widget_grab_focus (GTK_WIDGET (row));
}

static void
append_command (GMenu *menu, const char *label, const char *action, const OrrStockItem *item)
{
  g_autoptr (GMenuItem) entry = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (entry, action, "s", item->key);
  g_menu_append_item (menu, entry);
}

static GMenu *
build_menu (OrrLibraryPane *self, const OrrStockItem *item)
{
  GMenu *menu = g_menu_new ();

  append_command (menu, _("Add to the Scene"), "win.add-component", item);
  append_command (menu, _("Open Its Definition"), "win.open-component", item);
  if (differs (self, item))
    append_command (menu, _("Update This Document’s Copy"), "win.update-component", item);
  if (item->is_own)
    {
      append_command (menu, _("Rename…"), "win.rename-component", item);
      append_command (menu, _("Remove from the Library…"), "win.remove-component", item);
    }
  return menu;
}

static void
prepare_menu (GtkMenuButton *button, gpointer self)
{
  g_autoptr (GMenu) menu = get_selected (self) ? build_menu (self, get_selected (self)) : g_menu_new ();

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
pop_up_menu (OrrLibraryPane *self, GtkWidget *over, double x, double y)
{
  g_autoptr (GMenu) menu = get_selected (self) ? build_menu (self, get_selected (self)) : NULL;

  if (menu && gtk_widget_translate_coordinates (over, GTK_WIDGET (self), x, y, &x, &y))
    orr_menus_pop_up (GTK_WIDGET (self), G_MENU_MODEL (menu), x, y);
}

static void
on_secondary_click (OrrLibraryPane *self, int n_presses, double x, double y)
{
  if (self->carrying.is_dragged)
    return;
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_y (self->list, (int) y));
  pop_up_menu (self, GTK_WIDGET (self->list), x, y);
}

static gboolean
on_list_key (OrrLibraryPane *self, guint key, guint code, GdkModifierType modifiers)
{
  if (!get_selected (self))
    return FALSE;
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK)))
    pop_up_menu (self, GTK_WIDGET (gtk_list_box_get_selected_row (self->list)), 60, 30);
  else if (key == GDK_KEY_F12)
    open_selected (self);
  else
    return FALSE;
  return TRUE;
}

const OrrStock *
orr_library_pane_get_stock (OrrLibraryPane *self)
{
  if (!self->stock)
    self->stock = orr_stock_new (self->folder);
  return self->stock;
}

/* The focus scrolls to it. */
static gboolean
focus_when_placed (GtkWidget *row, GdkFrameClock *clock, gpointer unused)
{
  if (gtk_widget_get_height (row) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_grab_focus (row);
  return G_SOURCE_REMOVE;
}

void
orr_library_pane_reload (OrrLibraryPane *self, const char *name)
{
  const OrrStockItem *shown;
  GtkListBoxRow *row;
  guint index;

  orr_library_pane_cancel_drag (self);
  orr_library_pane_stop_thumbnails (self);
  on_search_stopped (self);
  gtk_list_box_unselect_all (self->list);

  /* From the back, since a row finds its item by its index. */
  for (int i = self->is_filled ? (int) self->stock->components->len : 0; i-- > 0;)
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, i)));
  self->is_filled = FALSE;
  g_clear_pointer (&self->stock, orr_stock_free);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  fill (self);
  shown = name ? orr_stock_find (self->stock, name, NULL) : NULL;
  if (!shown || !g_ptr_array_find (self->stock->components, shown, &index))
    return;
  row = gtk_list_box_get_row_at_index (self->list, (int) index);
  gtk_list_box_select_row (self->list, row);
  gtk_widget_add_tick_callback (GTK_WIDGET (row), focus_when_placed, NULL, NULL);
}

static gboolean
orr_library_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (ORR_LIBRARY_PANE (widget)->search);
}

static void
orr_library_pane_dispose (GObject *object)
{
  OrrLibraryPane *self = ORR_LIBRARY_PANE (object);

  orr_library_pane_stop_thumbnails (self);
  if (self->list)
    {
      g_signal_handlers_disconnect_by_data (self->list, self);
      gtk_list_box_set_header_func (self->list, NULL, NULL, NULL);
    }
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_LIBRARY_PANE);
  G_OBJECT_CLASS (orr_library_pane_parent_class)->dispose (object);
  g_clear_pointer (&self->stock, orr_stock_free);
  g_clear_pointer (&self->folder, g_free);
  g_clear_object (&self->session);
}

static void
orr_library_pane_class_init (OrrLibraryPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_library_pane_dispose;
  widget_class->grab_focus = orr_library_pane_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "library");
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-library-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrLibraryPane, search);
  gtk_widget_class_bind_template_child (widget_class, OrrLibraryPane, list);
  gtk_widget_class_bind_template_child_full (widget_class, "library_add", FALSE,
                                             offsetof (OrrLibraryPane, add_button));
  gtk_widget_class_bind_template_child_full (widget_class, "library_open", FALSE,
                                             offsetof (OrrLibraryPane, open_button));
  gtk_widget_class_bind_template_child_full (widget_class, "library_more", FALSE,
                                             offsetof (OrrLibraryPane, more_button));
  gtk_widget_class_bind_template_callback (widget_class, on_map);
  gtk_widget_class_bind_template_callback (widget_class, orr_library_pane_cancel_drag);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, on_list_key);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_click);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, add_selected);
  gtk_widget_class_bind_template_callback (widget_class, open_selected);
}

static void
orr_library_pane_init (OrrLibraryPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_filter_func (self->list, matches, self, NULL);
  gtk_list_box_set_header_func (self->list, head_group, self, NULL);
  gtk_menu_button_set_create_popup_func (self->more_button, prepare_menu, self, NULL);
  orr_menus_claim_keys (self->list, "Up Down Home End Page_Up Page_Down Return Menu <Shift>F10 F12");
  orr_library_pane_init_drag (self);
  on_row_selected (self, NULL);
}

OrrLibraryPane *
orr_library_pane_new (OrrSession *session, const char *folder)
{
  OrrLibraryPane *self = g_object_new (ORR_TYPE_LIBRARY_PANE, NULL);

  self->session = g_object_ref (session);
  self->folder = g_strdup (folder);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (on_style_changed),
                           self, G_CONNECT_SWAPPED);
  return self;
}
