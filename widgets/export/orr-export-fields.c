#include "orr-export-fields.h"

#include "orr-ui.h"

#include <glib/gi18n.h>

#define CONTROL_WIDTH 180

/* A longer list of choices can be searched. */
#define MAX_UNSEARCHED 12

typedef struct
{
  OrrExportFields *owner;
  OrrAsk ask;
  GtkWidget *row, *control, *complaint;
} Field;

struct _OrrExportFields
{
  AdwBin parent_instance;
  OrrExportForm *form;
  Field fields[ORR_N_ASKS];
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (OrrExportFields, orr_export_fields, ADW_TYPE_BIN)

static void
on_answered (Field *field)
{
  OrrExportFields *self = field->owner;

  if (self->is_filling)
    return;
  if (GTK_IS_ENTRY (field->control))
    orr_export_form_set_text (self->form, field->ask, gtk_editable_get_text (GTK_EDITABLE (field->control)));
  else if (GTK_IS_SWITCH (field->control))
    orr_export_form_set_number (self->form, field->ask,
                                (guint) gtk_switch_get_active (GTK_SWITCH (field->control)));
  else
    orr_export_form_set_number (self->form, field->ask,
                                gtk_drop_down_get_selected (GTK_DROP_DOWN (field->control)));
  g_signal_emit_by_name (self, "changed");
}

static void
set_up_choice (GtkListItemFactory *factory, GtkListItem *item, gpointer max_characters)
{
  GtkWidget *label = orr_make_label (NULL, NULL);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE, "max-width-chars",
                GPOINTER_TO_INT (max_characters), NULL);
  gtk_list_item_set_child (item, label);
}

static void
bind_choice (GtkListItemFactory *factory, GtkListItem *item)
{
  orr_update_label (gtk_list_item_get_child (item),
                    gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

/* GTK's own would be as wide as the longest name in the document. */
static GtkListItemFactory *
make_factory (int max_characters)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), GINT_TO_POINTER (max_characters));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  return factory;
}

static GtkWidget *
make_drop_down (const char *const *choices)
{
  GtkWidget *control =
      gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (choices)),
                         gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_autoptr (GtkListItemFactory) shown = make_factory (1);
  g_autoptr (GtkListItemFactory) listed = make_factory (56);

  g_object_set (control, "factory", shown, "list-factory", listed, "enable-search",
                g_strv_length ((char **) choices) > MAX_UNSEARCHED, "width-request", CONTROL_WIDTH, NULL);
  return control;
}

static GtkWidget *
make_control (OrrExportFields *self, Field *field)
{
  static const char *const signals[] = { [ORR_ASK_FOR_TEXT] = "changed",
                                         [ORR_ASK_FOR_CHOICE] = "notify::selected",
                                         [ORR_ASK_FOR_SWITCH] = "notify::active" };
  const OrrAskInfo *info = &orr_asks[field->ask];
  g_autofree char *name = g_strconcat ("export-", info->name, NULL);
  GtkWidget *control;

  if (info->kind == ORR_ASK_FOR_TEXT)
    control = g_object_new (GTK_TYPE_ENTRY, "placeholder-text",
                            info->usual ? _(info->usual) : NULL, "activates-default", TRUE, "width-chars", 1,
                                             "max-width-chars", 1, "width-request", CONTROL_WIDTH, NULL);
  else if (info->kind == ORR_ASK_FOR_CHOICE)
    control = make_drop_down (orr_export_form_list_choices (self->form, field->ask));
  else
    control = gtk_switch_new ();
  g_object_set (control, "name", name, "valign", GTK_ALIGN_CENTER, "hexpand", FALSE, NULL);
  orr_set_accessible_name (control, _(info->label));
  orr_set_tooltip (control, _(info->help));
  g_signal_connect_swapped (control, signals[info->kind], G_CALLBACK (on_answered), field);
  return control;
}

static GtkWidget *
make_row (OrrExportFields *self, OrrAsk ask)
{
  Field *field = &self->fields[ask];
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label",
                    _(orr_asks[ask].label), "xalign", 0.0, "hexpand", TRUE, "width-request", 84, NULL);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  *field = (Field){ self, ask };
  field->control = make_control (self, field);
  field->complaint = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1,
                                   "css-classes", (const char *[]){ "error", "caption", NULL }, NULL);
  field->row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "focusable", FALSE, NULL);
  gtk_box_append (GTK_BOX (line), label);
  gtk_box_append (GTK_BOX (line), field->control);
  gtk_box_append (GTK_BOX (box), line);
  gtk_box_append (GTK_BOX (box), field->complaint);
  return field->row;
}

void
orr_export_fields_set_form (OrrExportFields *self, OrrExportForm *form)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "css-classes",
                                  (const char *[]){ "boxed-list", "fields", NULL }, NULL);

  self->form = form;
  for (OrrAsk ask = 0; ask < ORR_N_ASKS; ask++)
    gtk_list_box_append (GTK_LIST_BOX (list), make_row (self, ask));
  adw_bin_set_child (ADW_BIN (self), list);
}

void
orr_export_fields_fill (OrrExportFields *self)
{
  self->is_filling = TRUE;
  for (OrrAsk ask = 0; ask < ORR_N_ASKS; ask++)
    {
      GtkWidget *control = self->fields[ask].control;
      guint number = orr_export_form_get_number (self->form, ask);

      if (GTK_IS_ENTRY (control))
        gtk_editable_set_text (GTK_EDITABLE (control), orr_export_form_get_text (self->form, ask));
      else if (GTK_IS_SWITCH (control))
        gtk_switch_set_active (GTK_SWITCH (control), number > 0);
      else
        gtk_drop_down_set_selected (GTK_DROP_DOWN (control), number);
    }
  self->is_filling = FALSE;
}

gboolean
orr_export_fields_arrange (OrrExportFields *self, OrrAsk culprit, const GError *error)
{
  gboolean any = FALSE;

  for (OrrAsk ask = 0; ask < ORR_N_ASKS; ask++)
    {
      const Field *field = &self->fields[ask];
      gboolean is_wrong = error && ask == culprit;

      gtk_widget_set_visible (field->row, orr_export_form_asks (self->form, ask));
      gtk_widget_set_visible (field->complaint, is_wrong);
      orr_update_label (field->complaint, is_wrong ? error->message : NULL);
      orr_set_style (field->control, "error", is_wrong);
      any |= gtk_widget_get_visible (field->row);
    }
  return any;
}

static void
orr_export_fields_class_init (OrrExportFieldsClass *klass)
{
  g_signal_new ("changed", ORR_TYPE_EXPORT_FIELDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
orr_export_fields_init (OrrExportFields *self)
{
}
