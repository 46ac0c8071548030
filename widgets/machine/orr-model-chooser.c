#include "orr-model-chooser.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

#define MAX_ROWS 60
#define MODEL_KEY "orr-model"

#define ORR_TYPE_MODEL_CHOOSER (orr_model_chooser_get_type ())
G_DECLARE_FINAL_TYPE (OrrModelChooser, orr_model_chooser, ORR, MODEL_CHOOSER, GtkPopover)

struct _OrrModelChooser
{
  GtkPopover parent_instance;
  GtkWidget *search, *more;
  GtkListBox *list;
  OrrSession *session;
};

G_DEFINE_FINAL_TYPE (OrrModelChooser, orr_model_chooser, GTK_TYPE_POPOVER)

static guint
count_states (const OrrNode *model)
{
  guint count = 0;

  for (guint i = 0; i < orr_node_count_children (model); i++)
    count += orr_node_get_child (model, i)->type == &orr_state_type;
  return count;
}

static void
append_row (OrrModelChooser *self, const OrrNode *model)
{
  guint n_states = count_states (model);
  g_autofree char *path = orr_node_dup_path (model);
  g_autofree char *count = g_strdup_printf (ngettext ("%u state", "%u states", n_states), n_states);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *name = orr_make_label (orr_node_get (model, "name")->text, NULL);
  GtkListBoxRow *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", path, NULL);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_label_set_max_width_chars (GTK_LABEL (name), 28);
  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name (orr_get_node_icon (model)));
  gtk_box_append (GTK_BOX (box), name);
  if (n_states > 0)
    gtk_box_append (GTK_BOX (box), orr_make_label (count, "dim-label"));
  g_object_set_data_full (G_OBJECT (row), MODEL_KEY, g_memdup2 (&model->id, sizeof model->id), g_free);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

static gboolean
matches (const OrrNode *model, const char *folded)
{
  g_autofree char *name = *folded ? g_utf8_casefold (orr_node_get (model, "name")->text, -1) : NULL;

  return !name || strstr (name, folded);
}

static void
fill (OrrModelChooser *self)
{
  const OrrNode *root = orr_document_get_root (orr_session_get_document (self->session));
  g_autofree char *folded = g_utf8_casefold (gtk_editable_get_text (GTK_EDITABLE (self->search)), -1);
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  GPtrArray *plain = g_ptr_array_new ();

  for (const OrrNode *node = root; node && models->len <= MAX_ROWS; node = orr_node_walk (node, root))
    if (orr_node_is_model (node) && matches (node, folded))
      g_ptr_array_add (orr_node_find_child (node, &orr_state_type) ? models : plain, (gpointer) node);
  g_ptr_array_extend_and_steal (models, plain);
  while (gtk_list_box_get_row_at_index (self->list, 0))
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
  for (guint i = 0; i < MIN (models->len, MAX_ROWS); i++)
    append_row (self, models->pdata[i]);
  gtk_label_set_text (GTK_LABEL (self->more),
                      models->len > 0 ? _("Search to find the rest") : _("No model has that name"));
  gtk_widget_set_visible (self->more, models->len == 0 || models->len > MAX_ROWS);
}

static void
choose (OrrModelChooser *self, GtkListBoxRow *row)
{
  const OrrId *id = g_object_get_data (G_OBJECT (row), MODEL_KEY);

  gtk_popover_popdown (GTK_POPOVER (self));
  orr_session_select (self->session, orr_document_lookup (orr_session_get_document (self->session), *id),
                      ORR_NONE);
  g_signal_emit_by_name (self, "chosen");
}

/* The list may lag behind what was just typed. */
static void
choose_first (OrrModelChooser *self)
{
  fill (self);
  if (gtk_list_box_get_row_at_index (self->list, 0))
    choose (self, gtk_list_box_get_row_at_index (self->list, 0));
}

static void
orr_model_chooser_show (GtkWidget *widget)
{
  OrrModelChooser *self = ORR_MODEL_CHOOSER (widget);

  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  fill (self);
  GTK_WIDGET_CLASS (orr_model_chooser_parent_class)->show (widget);
}

static void
orr_model_chooser_finalize (GObject *object)
{
  g_object_unref (ORR_MODEL_CHOOSER (object)->session);
  G_OBJECT_CLASS (orr_model_chooser_parent_class)->finalize (object);
}

static void
orr_model_chooser_class_init (OrrModelChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_model_chooser_finalize;
  GTK_WIDGET_CLASS (klass)->show = orr_model_chooser_show;
  g_signal_new ("chosen", ORR_TYPE_MODEL_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_model_chooser_init (OrrModelChooser *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                               _("Find a model"), "width-request", 260, NULL);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  self->more = orr_make_label (NULL, "dim-label");
  orr_set_accessible_name (self->search, _("Find a model"));
  orr_set_accessible_name (self->list, _("Models"));
  gtk_widget_add_css_class (GTK_WIDGET (self), "model-chooser");
  gtk_box_append (GTK_BOX (box), self->search);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height", 320,
                                NULL));
  gtk_box_append (GTK_BOX (box), self->more);
  gtk_popover_set_child (GTK_POPOVER (self), box);
  g_signal_connect_swapped (self->search, "search-changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (choose_first), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (gtk_popover_popdown), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (choose), self);
}

GtkWidget *
orr_model_chooser_new (OrrSession *session)
{
  OrrModelChooser *self = g_object_new (ORR_TYPE_MODEL_CHOOSER, NULL);

  self->session = g_object_ref (session);
  return GTK_WIDGET (self);
}
