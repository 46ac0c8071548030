#include "orr-export-dialog.h"

#include "orr-export-fields.h"
#include "orr-export-sample.h"
#include "orr-key-file.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

struct _OrrExportDialog
{
  AdwWindow parent_instance;
  GtkListBox *formats;
  GtkWidget *accept, *heading, *purpose, *options, *busy;
  OrrExportSample *sample;
  OrrExportFields *fields;

  GKeyFile *memory;
  OrrExportForm *form;
  OrrExportOrder *order; /* NULL while the form does not make one */
};

G_DEFINE_FINAL_TYPE (OrrExportDialog, orr_export_dialog, ADW_TYPE_WINDOW)

static char *
dup_memory_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "orrery", "exports.ini", NULL);
}

static void
update_button (OrrExportDialog *self)
{
  gtk_widget_set_sensitive (self->accept, self->order && !gtk_widget_get_visible (self->busy));
}

static void
refresh (OrrExportDialog *self)
{
  const char *obstacle = orr_export_form_get_obstacle (self->form, orr_export_form_get_format (self->form));
  g_autoptr (GError) error = NULL;
  g_autofree char *summary = NULL;
  OrrAsk culprit = ORR_N_ASKS;

  g_clear_pointer (&self->order, orr_export_order_unref);
  if (obstacle)
    orr_export_sample_explain (self->sample, obstacle);
  else if ((self->order = orr_export_form_read (self->form, &culprit, &error)))
    orr_export_sample_show (self->sample, self->order,
                            summary = orr_export_form_summarize (self->form, self->order));
  else
    orr_export_sample_fade (self->sample);
  gtk_widget_set_visible (self->options, orr_export_fields_arrange (self->fields, culprit, error));
  update_button (self);
}

static const OrrExportFormat *
get_row_format (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "format");
}

static void
on_format_selected (OrrExportDialog *self, GtkListBoxRow *row)
{
  const OrrExportFormat *format = row ? get_row_format (row) : NULL;

  if (!format)
    return;
  orr_export_form_set_format (self->form, format);
  orr_update_label (self->heading, _(format->name));
  orr_update_label (self->purpose, _(format->purpose));
  orr_export_fields_fill (self->fields);
  refresh (self);
}

static void
on_accepted (OrrExportDialog *self)
{
  if (gtk_widget_get_sensitive (self->accept))
    g_signal_emit_by_name (self, "accepted");
}

static void
add_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer unused)
{
  OrrExportGroup group = get_row_format (row)->group;
  GtkWidget *label;

  if (gtk_list_box_row_get_header (row) || (before && get_row_format (before)->group == group))
    return;
  label = orr_make_label (orr_export_get_group_title (group), "caption-heading");
  gtk_widget_add_css_class (label, "dim-label");
  gtk_list_box_row_set_header (row, label);
}

/* One that cannot be written can still be chosen, to read why. */
static GtkWidget *
make_row (OrrExportDialog *self, const OrrExportFormat *format)
{
  const char *obstacle = orr_export_form_get_obstacle (self->form, format);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *name = orr_make_label (_(format->name), NULL);
  GtkWidget *extension = gtk_label_new (format->extension);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_widget_set_css_classes (extension, (const char *[]){ "dim-label", "caption", NULL });
  gtk_box_append (GTK_BOX (box), name);
  gtk_box_append (GTK_BOX (box), extension);
  orr_set_accessible_name (row, _(format->name));
  orr_set_tooltip (row, obstacle ? obstacle : _(format->purpose));
  orr_set_style (row, "barred", obstacle != NULL);
  g_object_set_data (G_OBJECT (row), "format", (gpointer) format);
  return row;
}

static void
list_formats (OrrExportDialog *self)
{
  const OrrExportFormat *chosen = orr_export_form_get_format (self->form);

  gtk_list_box_set_header_func (self->formats, add_heading, NULL, NULL);
  for (const OrrExportFormat *format = orr_export_formats; format->extension; format++)
    {
      GtkWidget *row = format->write ? make_row (self, format) : NULL;

      if (row)
        gtk_list_box_append (self->formats, row);
      if (format != chosen)
        continue;
      gtk_list_box_select_row (self->formats, GTK_LIST_BOX_ROW (row));
      gtk_window_set_focus (GTK_WINDOW (self), row);
    }
}

/* A file chooser may keep it alive for a while after it is closed. */
static void
orr_export_dialog_unmap (GtkWidget *widget)
{
  g_autofree char *path = dup_memory_path ();

  orr_key_file_store (ORR_EXPORT_DIALOG (widget)->memory, path);
  GTK_WIDGET_CLASS (orr_export_dialog_parent_class)->unmap (widget);
}

static void
orr_export_dialog_finalize (GObject *object)
{
  OrrExportDialog *self = ORR_EXPORT_DIALOG (object);

  g_clear_pointer (&self->order, orr_export_order_unref);
  orr_export_form_free (self->form);
  g_key_file_unref (self->memory);
  G_OBJECT_CLASS (orr_export_dialog_parent_class)->finalize (object);
}

static void
orr_export_dialog_class_init (OrrExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ORR_TYPE_EXPORT_SAMPLE);
  g_type_ensure (ORR_TYPE_EXPORT_FIELDS);
  G_OBJECT_CLASS (klass)->finalize = orr_export_dialog_finalize;
  widget_class->unmap = orr_export_dialog_unmap;
  g_signal_new ("accepted", ORR_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrExportDialog, formats);
  gtk_widget_class_bind_template_child (widget_class, OrrExportDialog, accept);
  gtk_widget_class_bind_template_child (widget_class, OrrExportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, OrrExportDialog, purpose);
  gtk_widget_class_bind_template_child (widget_class, OrrExportDialog, options);
  gtk_widget_class_bind_template_child (widget_class, OrrExportDialog, busy);
  gtk_widget_class_bind_template_child (widget_class, OrrExportDialog, sample);
  gtk_widget_class_bind_template_child (widget_class, OrrExportDialog, fields);
  gtk_widget_class_bind_template_callback (widget_class, on_accepted);
  gtk_widget_class_bind_template_callback (widget_class, on_format_selected);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
orr_export_dialog_init (OrrExportDialog *self)
{
  g_autofree char *path = dup_memory_path ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->memory = orr_key_file_load (path);
}

OrrExportDialog *
orr_export_dialog_new (GtkWindow *parent, OrrProject *project, const OrrExportContext *context,
                       const char *extension)
{
  OrrExportDialog *self = g_object_new (ORR_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->form = orr_export_form_new (project, context, self->memory);
  if (extension)
    orr_export_form_set_format_like (self->form, extension);
  orr_export_sample_take_project (self->sample, orr_project_copy (project));
  orr_export_fields_set_form (self->fields, self->form);
  list_formats (self);
  return self;
}

void
orr_export_dialog_set_busy (OrrExportDialog *self, const char *title)
{
  g_autofree char *text = title ? g_strdup_printf (_("This has to finish first: %s"), title) : NULL;

  orr_update_label (self->busy, text);
  gtk_widget_set_visible (self->busy, title != NULL);
  update_button (self);
}

const OrrExportForm *
orr_export_dialog_get_form (OrrExportDialog *self)
{
  return self->form;
}

OrrExportOrder *
orr_export_dialog_get_order (OrrExportDialog *self)
{
  return self->order;
}
