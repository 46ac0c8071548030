#include "orr-command-search.h"

#include "orr-file-rows.h"
#include "orr-recent.h"
#include "orr-search-results.h"
#include "orr-shortcuts.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

#define PAGE_ROWS 9

struct _OrrCommandSearch
{
  AdwBin parent_instance;
  GtkWidget *card, *search_entry;
  GtkScrolledWindow *scroller;
  GtkListBox *list;

  /* While it is open. */
  OrrSession *session;
  GHashTable *enabled; /* as they were before it took the focus */
  GArray *results;
  GtkWidget *earlier_focus; /* weak */
  gulong focus_watch;
};

G_DEFINE_FINAL_TYPE (OrrCommandSearch, orr_command_search, ADW_TYPE_BIN)

static GtkWindow *
get_window (OrrCommandSearch *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

static void
embolden_matches (GtkWidget *label, const OrrFuzzy *query, const OrrResult *result)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *both = g_strconcat (result->label, " ", result->place, NULL);
  gboolean marks[ORR_FUZZY_TEXT];
  const char *p = result->label;

  if (!orr_fuzzy_score (query, result->label, marks))
    orr_fuzzy_score (query, both, marks);
  for (guint i = 0; *p && i < ORR_FUZZY_TEXT; i++, p = g_utf8_next_char (p))
    if (marks[i])
      {
        PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

        bold->start_index = (guint) (p - result->label);
        bold->end_index = (guint) (g_utf8_next_char (p) - result->label);
        pango_attr_list_change (attributes, bold);
      }
  gtk_label_set_attributes (GTK_LABEL (label), attributes);
}

static GtkWidget *
make_row (const OrrResult *result, const OrrFuzzy *query)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
  GtkWidget *label = orr_make_label (result->label, NULL);
  GtkWidget *place = orr_make_label (result->place, "place");

  if (result->icon)
    gtk_box_append (box, gtk_image_new_from_icon_name (result->icon));
  embolden_matches (label, query, result);
  gtk_label_set_single_line_mode (GTK_LABEL (label), TRUE);
  gtk_box_append (box, label);
  g_object_set (place, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_START, "single-line-mode", TRUE, NULL);
  gtk_box_append (box, place);
  if (result->entry && result->entry->keys)
    gtk_box_append (box, orr_keys_label_new (result->entry->keys, 1));
  orr_set_style (box, "dim-label", !result->enabled);
  orr_set_accessible_name (row, result->label);
  gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_DISABLED, !result->enabled, -1);
  return row;
}

/* The focus stays in the entry, so nothing scrolls by itself. */
static void
select_row (OrrCommandSearch *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);
  graphene_rect_t bounds;

  gtk_list_box_select_row (self->list, row);
  if (!row)
    return;
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self->search_entry),
                                  GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT, row, -1);
  if (index == 0)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  else if (gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller), bounds.origin.y,
                               bounds.origin.y + bounds.size.height + 12);
}

static void
on_query_changed (OrrCommandSearch *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->search_entry));
  OrrFuzzy query = orr_results_parse (text);

  if (!self->session)
    return;
  g_clear_pointer (&self->results, g_array_unref);
  self->results = orr_results_find (text, self->enabled, orr_session_get_document (self->session));
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->search_entry),
                                 GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT);
  orr_list_box_clear (self->list);
  for (guint i = 0; i < self->results->len; i++)
    gtk_list_box_append (self->list, make_row (&g_array_index (self->results, OrrResult, i), &query));
  select_row (self, 0);
}

static void
forget (OrrCommandSearch *self)
{
  if (get_window (self))
    g_clear_signal_handler (&self->focus_watch, get_window (self));
  g_clear_object (&self->session);
  g_clear_pointer (&self->enabled, g_hash_table_unref);
  g_clear_pointer (&self->results, g_array_unref);
  g_clear_weak_pointer (&self->earlier_focus);
}

void
orr_command_search_close (OrrCommandSearch *self)
{
  GtkWidget *focus = self->earlier_focus;

  if (!self->session)
    return;
  forget (self);
  gtk_window_set_focus (get_window (self), focus && gtk_widget_get_mapped (focus) ? focus : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* A key of the window's may take the focus elsewhere. */
static void
on_focus_moved (OrrCommandSearch *self, GParamSpec *spec, GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  if (!focus || gtk_widget_is_ancestor (focus, GTK_WIDGET (self)))
    return;
  forget (self);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
orr_command_search_open (OrrCommandSearch *self, OrrSession *session, const char *query)
{
  orr_command_search_close (self);
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), query);
  self->session = g_object_ref (session);
  self->enabled = orr_results_find_enabled (get_window (self));
  g_set_weak_pointer (&self->earlier_focus, gtk_window_get_focus (get_window (self)));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (self->search_entry);
  gtk_editable_set_position (GTK_EDITABLE (self->search_entry), -1);
  self->focus_watch = g_signal_connect_object (get_window (self), "notify::focus-widget",
                                               G_CALLBACK (on_focus_moved), self, G_CONNECT_SWAPPED);
  on_query_changed (self);
}

/* It closes first, since a command may depend on where the focus is. */
static void
on_row_activated (OrrCommandSearch *self, GtkListBoxRow *row)
{
  g_autoptr (GArray) results = g_array_ref (self->results);
  g_autoptr (OrrSession) session = g_object_ref (self->session);
  const OrrResult *result = &g_array_index (results, OrrResult, gtk_list_box_row_get_index (row));
  const OrrNode *node =
      result->node ? orr_document_lookup (orr_session_get_document (session), result->node) : NULL;
  g_autofree char *uri = result->path ? orr_recent_dup_uri (result->path) : NULL;

  if (!result->enabled)
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }
  orr_command_search_close (self);
  if (node)
    orr_session_reveal (session, node, NULL);
  else if (uri)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.open-recent", "s", uri);
  else if (result->entry && orr_menus_activate (result->entry, get_window (self)))
    orr_results_note_use (result->entry);
}

static void
on_entry_activated (OrrCommandSearch *self)
{
  if (self->session && gtk_list_box_get_selected_row (self->list))
    on_row_activated (self, gtk_list_box_get_selected_row (self->list));
}

static gboolean
on_key (OrrCommandSearch *self, guint key)
{
  GtkListBoxRow *row = self->session ? gtk_list_box_get_selected_row (self->list) : NULL;
  int index = row ? gtk_list_box_row_get_index (row) : 0;
  int count = row ? (int) self->results->len : 1;

  if (key == GDK_KEY_Escape)
    orr_command_search_close (self);
  else if (key == GDK_KEY_Down || key == GDK_KEY_KP_Down || key == GDK_KEY_Tab)
    select_row (self, (index + 1) % count);
  else if (key == GDK_KEY_Up || key == GDK_KEY_KP_Up || key == GDK_KEY_ISO_Left_Tab)
    select_row (self, (index + count - 1) % count);
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    select_row (self, CLAMP (index + (key == GDK_KEY_Page_Down ? PAGE_ROWS : -PAGE_ROWS), 0, count - 1));
  else
    return FALSE;
  return TRUE;
}

static void
on_pressed (OrrCommandSearch *self, int n_presses, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  if (!target || (target != self->card && !gtk_widget_is_ancestor (target, self->card)))
    orr_command_search_close (self);
}

static void
orr_command_search_dispose (GObject *object)
{
  forget (ORR_COMMAND_SEARCH (object));
  G_OBJECT_CLASS (orr_command_search_parent_class)->dispose (object);
}

static void
orr_command_search_class_init (OrrCommandSearchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_command_search_dispose;
  gtk_widget_class_set_css_name (widget_class, "commandsearch");
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-command-search.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrCommandSearch, card);
  gtk_widget_class_bind_template_child (widget_class, OrrCommandSearch, search_entry);
  gtk_widget_class_bind_template_child (widget_class, OrrCommandSearch, scroller);
  gtk_widget_class_bind_template_child (widget_class, OrrCommandSearch, list);
  gtk_widget_class_bind_template_callback (widget_class, on_query_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
}

static void
orr_command_search_init (OrrCommandSearch *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
