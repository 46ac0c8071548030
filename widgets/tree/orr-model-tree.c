#include "orr-model-tree.h"

#include "model/orr-describe.h"
#include "orr-node-list.h"

#include <glib/gi18n.h>

/* Coupled models open by themselves until the tree has this many rows. */
#define MAX_OPENED_ROWS 200

struct _OrrModelTree
{
  AdwBin parent_instance;
  GtkListView *list;

  OrrSession *session;
  OrrNodeList *root;
  GtkTreeListModel *rows;
  GtkSingleSelection *selection;
  GHashTable *bound; /* the Row of each list item that is in use */
  gboolean updating;
};

/* The parts of one list item. */
typedef struct
{
  GtkWidget *expander, *icon, *title, *swatch;
  OrrId id;
} Row;

G_DEFINE_FINAL_TYPE (OrrModelTree, orr_model_tree, ADW_TYPE_BIN)

static OrrId
get_row_id (GtkTreeListRow *row)
{
  g_autoptr (OrrNodeList) list = row ? gtk_tree_list_row_get_item (row) : NULL;

  return list ? orr_node_list_get_id (list) : 0;
}

static const OrrNode *
lookup (OrrModelTree *self, OrrId id)
{
  return orr_document_lookup (orr_session_get_document (self->session), id);
}

/* A model shows its colour at the playhead, and a state its own. */
static void
update_swatch (OrrModelTree *self, Row *row, const OrrNode *node)
{
  const OrrFrame *frame = orr_project_get_frame (orr_session_get_project (self->session));
  guint32 index = orr_stage_find_actor (frame->stage, node);
  const OrrActor *actor = index != ORR_NONE ? orr_stage_get_actor (frame->stage, index) : NULL;
  const OrrLook *look = NULL;

  if (actor && node->type == &orr_state_type)
    look = orr_actor_find_look (actor, node->id);
  else if (actor && actor->node == node && !actor->cells && actor->looks->len > 1)
    look = orr_actor_get_look (actor, frame->states[index]);
  gtk_widget_set_visible (row->swatch, look != NULL);
  if (look)
    orr_swatch_set_color (row->swatch, orr_stage_get_swatch (frame->stage, actor, look));
}

static void
update_row (OrrModelTree *self, Row *row, gboolean whole)
{
  const OrrNode *node = lookup (self, row->id);
  g_autofree char *title =
      node && whole ? orr_describe_title (orr_session_get_document (self->session), node) : NULL;
  g_autofree char *trigger = title ? orr_describe_trigger (node) : NULL;
  gboolean is_leaf = TRUE;

  if (node)
    update_swatch (self, row, node);
  if (!title)
    return;
  orr_update_label (row->title, title);
  gtk_widget_set_tooltip_text (row->title, trigger);
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon), orr_get_node_icon (node));
  orr_set_style (row->title, "dim-label", orr_node_is_model (node) && orr_node_get (node, "hidden")->integer);
  for (guint i = 0; is_leaf && i < orr_node_count_children (node); i++)
    is_leaf = !orr_node_list_shows (orr_node_get_child (node, i));

  /* GTK 4.8 decides once whether a row can expand, so every model can, and the style hides an idle arrow. */
  orr_set_style (row->expander, "leaf", is_leaf);
}

static void
on_setup (OrrModelTree *self, GtkListItem *item)
{
  Row *row = g_new0 (Row, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  *row =
      (Row){ gtk_tree_expander_new (), gtk_image_new (), orr_make_label ("", NULL), orr_swatch_new (12), 0 };
  gtk_widget_add_css_class (row->icon, "dim-label");
  gtk_widget_set_hexpand (row->title, TRUE);
  gtk_box_append (GTK_BOX (box), row->icon);
  gtk_box_append (GTK_BOX (box), row->title);
  gtk_box_append (GTK_BOX (box), row->swatch);
  gtk_tree_expander_set_child (GTK_TREE_EXPANDER (row->expander), box);
  gtk_list_item_set_child (item, row->expander);
  g_object_set_data_full (G_OBJECT (item), "row", row, g_free);
}

static void
on_bind (OrrModelTree *self, GtkListItem *item)
{
  Row *row = g_object_get_data (G_OBJECT (item), "row");

  row->id = get_row_id (gtk_list_item_get_item (item));
  gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (row->expander), gtk_list_item_get_item (item));
  g_hash_table_add (self->bound, row);
  update_row (self, row, TRUE);
}

static void
on_unbind (OrrModelTree *self, GtkListItem *item)
{
  Row *row = g_object_get_data (G_OBJECT (item), "row");

  gtk_tree_expander_set_list_row (GTK_TREE_EXPANDER (row->expander), NULL);
  g_hash_table_remove (self->bound, row);
}

static GListModel *
list_children (gpointer item, gpointer data)
{
  OrrModelTree *self = data;
  const OrrNode *node = lookup (self, orr_node_list_get_id (item));

  if (!node || !node->type->children)
    return NULL;
  orr_node_list_update (item, orr_session_get_document (self->session));
  return g_object_ref (item);
}

static void
on_selected (OrrModelTree *self)
{
  const OrrNode *node =
      self->updating ? NULL
                     : lookup (self, get_row_id (gtk_single_selection_get_selected_item (self->selection)));

  if (node)
    orr_session_select (self->session, node, ORR_NONE);
}

/* A click on the row of a space whose cell is selected changes nothing in the list, yet means the whole
 * space. */
static void
on_pressed (OrrModelTree *self)
{
  orr_session_select (self->session, orr_session_get_selection (self->session), ORR_NONE);
}

static void
on_activate (OrrModelTree *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.frame-selection", NULL);
}

static void
open_coupled_models (OrrModelTree *self)
{
  GListModel *rows = G_LIST_MODEL (self->rows);

  for (guint i = 0; i < g_list_model_get_n_items (rows) && g_list_model_get_n_items (rows) < MAX_OPENED_ROWS;
       i++)
    {
      g_autoptr (GtkTreeListRow) row = gtk_tree_list_model_get_row (self->rows, i);
      const OrrNode *node = lookup (self, get_row_id (row));

      if (node &&
          (orr_node_find_child (node, &orr_model_type) || orr_node_find_child (node, &orr_cell_space_type)))
        gtk_tree_list_row_set_expanded (row, TRUE);
    }
}

/* The row of @node, with its ancestors opened. */
static GtkTreeListRow *
reveal (OrrModelTree *self, const OrrNode *node)
{
  g_autoptr (GtkTreeListRow) parent = node->parent->parent ? reveal (self, node->parent) : NULL;
  guint index = 0;

  for (guint i = 0; orr_node_get_child (node->parent, i) != node; i++)
    index += (guint) orr_node_list_shows (orr_node_get_child (node->parent, i));
  if (parent)
    gtk_tree_list_row_set_expanded (parent, TRUE);
  return parent ? gtk_tree_list_row_get_child_row (parent, index)
                : gtk_tree_list_model_get_child_row (self->rows, index);
}

static void
show_selection (OrrModelTree *self)
{
  const OrrNode *node = orr_session_get_selection (self->session);
  g_autoptr (GtkTreeListRow) row = node && node->parent ? reveal (self, node) : NULL;
  guint position = row ? gtk_tree_list_row_get_position (row) : GTK_INVALID_LIST_POSITION;

  if (position == gtk_single_selection_get_selected (self->selection))
    return;
  gtk_single_selection_set_selected (self->selection, position);
  if (row)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
}

static void
reset (OrrModelTree *self)
{
  gtk_single_selection_set_model (self->selection, NULL);
  g_clear_object (&self->rows);
  g_clear_object (&self->root);
  self->root = orr_node_list_new (orr_document_get_root (orr_session_get_document (self->session))->id);
  self->rows = gtk_tree_list_model_new (g_object_ref (G_LIST_MODEL (self->root)), FALSE, FALSE, list_children,
                                        self, NULL);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->rows));
}

static void
on_session_changed (OrrModelTree *self, OrrChanged what)
{
  GHashTableIter iter;
  gpointer row;

  self->updating = TRUE;
  if (what & ORR_CHANGED_PROJECT)
    reset (self);
  if (what & ORR_CHANGED_STRUCTURE)
    orr_node_list_update (self->root, orr_session_get_document (self->session));
  if ((what & ORR_CHANGED_STRUCTURE) && (what & ORR_CHANGED_REPLAY))
    open_coupled_models (self);
  if (what & (ORR_CHANGED_STRUCTURE | ORR_CHANGED_SELECTION))
    show_selection (self);
  self->updating = FALSE;
  for (g_hash_table_iter_init (&iter, self->bound); g_hash_table_iter_next (&iter, &row, NULL);)
    update_row (self, row, (what & ORR_CHANGED_DOCUMENT) != 0);
}

void
orr_model_tree_set_session (OrrModelTree *self, OrrSession *session)
{
  self->session = g_object_ref (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
}

static void
orr_model_tree_dispose (GObject *object)
{
  OrrModelTree *self = ORR_MODEL_TREE (object);

  self->updating = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), ORR_TYPE_MODEL_TREE);
  G_OBJECT_CLASS (orr_model_tree_parent_class)->dispose (object);
  g_clear_object (&self->selection);
  g_clear_object (&self->rows);
  g_clear_object (&self->root);
  g_clear_object (&self->session);
  g_clear_pointer (&self->bound, g_hash_table_unref);
}

static void
orr_model_tree_class_init (OrrModelTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_model_tree_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-model-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrModelTree, list);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
orr_model_tree_init (OrrModelTree *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  self->selection = g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (self->selection));
  g_signal_connect_swapped (self->selection, "selection-changed", G_CALLBACK (on_selected), self);
}
