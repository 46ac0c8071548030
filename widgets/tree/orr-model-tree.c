#include "orr-model-tree.h"

#include "model/orr-kin.h"
#include "orr-membership.h"
#include "orr-menus.h"

#include <glib/gi18n.h>

struct _OrrModelTree
{
  AdwBin parent_instance;
  GtkEditable *tree_search;
  OrrTreeView *tree_view;
  GtkMenuButton *add_button;
  GtkWidget *hint, *hint_title, *hint_text;

  OrrSession *session;
};

G_DEFINE_FINAL_TYPE (OrrModelTree, orr_model_tree, ADW_TYPE_BIN)

static gboolean
is_searching (OrrModelTree *self)
{
  return *gtk_editable_get_text (self->tree_search) != '\0';
}

static void
update_hint (OrrModelTree *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  guint n_rows = orr_tree_view_count_rows (self->tree_view);

  /* It stands below the first few rows, and must not cover others. */
  gtk_widget_set_visible (self->hint, is_searching (self)
                                          ? n_rows == 0
                                          : document && n_rows < 4 &&
                                                !orr_node_holds_models (orr_document_get_root (document)));
  orr_update_label (self->hint_title, is_searching (self) ? _("No Matches") : _("No Models Yet"));
  orr_update_label (self->hint_text, is_searching (self) ? _("Try fewer letters, or press Esc")
                                                         : _("Add one with + below, or press Shift+A"));
}

static void
on_search_changed (OrrModelTree *self)
{
  if (!self->session)
    return;
  orr_tree_view_search (self->tree_view, gtk_editable_get_text (self->tree_search));
  update_hint (self);
}

static void
end_search (OrrModelTree *self)
{
  if (is_searching (self))
    gtk_editable_set_text (self->tree_search, "");
}

static void
on_search_stopped (OrrModelTree *self)
{
  end_search (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->tree_view));
}

static void
go_to_first_match (OrrModelTree *self)
{
  if (is_searching (self))
    orr_tree_view_select_matches (self->tree_view, FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self->tree_view));
}

static gboolean
on_search_key (OrrModelTree *self, guint key)
{
  if (key == GDK_KEY_Down)
    go_to_first_match (self);
  return key == GDK_KEY_Down;
}

static void
on_session_changed (OrrModelTree *self, OrrChanged what)
{
  const OrrNode *selection = self->session ? orr_session_get_selection (self->session) : NULL;
  gboolean is_new = selection && (what & ORR_CHANGED_SELECTION) && (what & ORR_CHANGED_STRUCTURE);

  if (!self->session)
    return;
  if ((what & ORR_CHANGED_PROJECT) || (is_new && orr_tree_view_leaves_out (self->tree_view, selection)))
    end_search (self);
  if (!(what & ORR_CHANGED_DOCUMENT))
    return;
  update_hint (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->add_button),
                            !orr_membership_is_read_only (orr_membership_of (self->session)));
}

void
orr_model_tree_set_session (OrrModelTree *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_tree_view_set_session (self->tree_view, session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

OrrTreeView *
orr_model_tree_get_view (OrrModelTree *self)
{
  return self->tree_view;
}

void
orr_model_tree_start_search (OrrModelTree *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->tree_search));
  gtk_editable_select_region (self->tree_search, 0, -1);
}

void
orr_model_tree_show_add_menu (OrrModelTree *self)
{
  gtk_menu_button_popup (self->add_button);
}

void
orr_model_tree_rename (OrrModelTree *self, const OrrNode *node)
{
  orr_session_flush (self->session);
  if (orr_tree_view_leaves_out (self->tree_view, node))
    end_search (self);
  orr_tree_view_rename (self->tree_view, node);
}

/* The entries are not all known when the pane is made. */
static void
make_add_menu (GtkMenuButton *button, gpointer unused)
{
  g_autoptr (GMenu) menu = gtk_menu_button_get_popover (button) ? NULL : orr_menus_build ("add");

  if (menu)
    gtk_menu_button_set_popover (
        button, gtk_popover_menu_new_from_model_full (G_MENU_MODEL (menu), GTK_POPOVER_MENU_NESTED));
}

static gboolean
orr_model_tree_grab_focus (GtkWidget *widget)
{
  OrrModelTree *self = ORR_MODEL_TREE (widget);

  return gtk_widget_grab_focus (GTK_WIDGET (self->tree_view)) ||
         gtk_widget_grab_focus (GTK_WIDGET (self->tree_search));
}

static void
orr_model_tree_dispose (GObject *object)
{
  g_clear_object (&ORR_MODEL_TREE (object)->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), ORR_TYPE_MODEL_TREE);
  G_OBJECT_CLASS (orr_model_tree_parent_class)->dispose (object);
}

static void
orr_model_tree_class_init (OrrModelTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_model_tree_dispose;
  widget_class->grab_focus = orr_model_tree_grab_focus;
  g_type_ensure (ORR_TYPE_TREE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-model-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrModelTree, tree_search);
  gtk_widget_class_bind_template_child (widget_class, OrrModelTree, tree_view);
  gtk_widget_class_bind_template_child (widget_class, OrrModelTree, add_button);
  gtk_widget_class_bind_template_child (widget_class, OrrModelTree, hint);
  gtk_widget_class_bind_template_child (widget_class, OrrModelTree, hint_title);
  gtk_widget_class_bind_template_child (widget_class, OrrModelTree, hint_text);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, go_to_first_match);
}

static void
orr_model_tree_init (OrrModelTree *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->add_button, make_add_menu, NULL, NULL);
}
