#include "orr-table-dialog.h"

#include "base/orr-sentence.h"
#include "orr-name-entry.h"
#include "orr-table-preview.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

/* Long enough not to read the file again at each key. */
#define REFRESH_MS 150

struct _OrrTableDialog
{
  AdwWindow parent_instance;
  AdwWindowTitle *title;
  GtkDropDown *separator, *decimal, *dates, *motion;
  GtkSpinButton *header, *interval;
  OrrNameEntry *model;
  OrrTablePreview *preview;
  GtkWidget *apply, *summary, *problem, *problem_text, *dates_field;

  OrrSession *session;
  OrrMapping *mapping;
  gboolean is_showing;
  guint refresh_source;
};

G_DEFINE_FINAL_TYPE (OrrTableDialog, orr_table_dialog, ADW_TYPE_WINDOW)

static const OrrProperty *
get_property (const char *name)
{
  return &orr_table_type.properties[orr_type_find (&orr_table_type, name)];
}

static void
fill_choices (GtkDropDown *list, const char *name)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  for (const OrrChoice *choice = get_property (name)->choices; choice->name; choice++)
    gtk_string_list_append (labels, _(choice->label));
  gtk_drop_down_set_model (list, G_LIST_MODEL (labels));
}

static void
show_problem (OrrTableDialog *self, const GError *error)
{
  const OrrProblem *problem = orr_mapping_find_problem (self->mapping, 0);
  g_autofree char *cause =
      error || problem ? orr_sentence_from_message (error ? error->message : problem->message) : NULL;
  g_autofree char *text = !error && problem && problem->line > 0
      ? g_strdup_printf (_("Line %u: %s"), (guint) problem->line, cause)
      : g_strdup (cause);

  gtk_widget_set_visible (self->problem, text != NULL);
  orr_update_label (self->problem_text, text ? text : "");
  orr_set_tooltip (self->problem_text, text);
}

static gboolean
has_dates (const OrrTablePlan *plan)
{
  for (guint i = 0; i < plan->columns->len; i++)
    if (orr_table_plan_get_column (plan, i)->stamps == ORR_STAMP_DATE)
      return TRUE;
  return FALSE;
}

/* What was guessed stands where nothing was chosen. */
static void
show_mapping (OrrTableDialog *self, const GError *error)
{
  const OrrTableSettings *settings = self->mapping->settings;
  const OrrTablePlan *plan = self->mapping->plan;
  g_autofree char *summary = orr_mapping_describe (self->mapping);

  self->is_showing = TRUE;
  gtk_drop_down_set_selected (self->separator, plan->separator);
  gtk_drop_down_set_selected (self->decimal, plan->decimal);
  gtk_drop_down_set_selected (self->dates, settings->dates);
  gtk_drop_down_set_selected (self->motion, settings->motion);
  gtk_spin_button_set_value (self->header, MAX (settings->header ? settings->header : plan->header, 0));
  gtk_spin_button_set_value (self->interval, settings->interval);
  orr_name_entry_show (self->model, settings->model, plan->model,
                       orr_mapping_list_choices (self->mapping, ORR_COLUMN_VALUE, "model"));
  self->is_showing = FALSE;
  gtk_widget_set_visible (self->dates_field, has_dates (plan));
  orr_table_preview_show (self->preview, self->mapping);
  orr_update_label (self->summary, summary);
  gtk_widget_set_sensitive (self->apply, !error && orr_mapping_is_usable (self->mapping));
  show_problem (self, error);
}

static gboolean
refresh (gpointer data)
{
  OrrTableDialog *self = data;
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->refresh_source, g_source_remove);
  orr_mapping_refresh (self->mapping, &error);
  show_mapping (self, error);
  return G_SOURCE_REMOVE;
}

static void
refresh_later (OrrTableDialog *self)
{
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  self->refresh_source = g_timeout_add (REFRESH_MS, refresh, self);
}

static void
on_option_changed (gpointer option, GParamSpec *unused, OrrTableDialog *self)
{
  OrrTableSettings *settings = self->mapping ? self->mapping->settings : NULL;

  if (!settings || self->is_showing)
    return;
  if (option == self->separator)
    settings->separator = (OrrSeparator) gtk_drop_down_get_selected (option);
  else if (option == self->decimal)
    settings->decimal = (OrrDecimalMark) gtk_drop_down_get_selected (option);
  else if (option == self->dates)
    settings->dates = (OrrDateOrder) gtk_drop_down_get_selected (option);
  else if (option == self->motion)
    settings->motion = (OrrTableMotion) gtk_drop_down_get_selected (option);
  else if (option == self->header)
    settings->header =
        gtk_spin_button_get_value (option) < 1 ? ORR_NO_HEADER : gtk_spin_button_get_value_as_int (option);
  else
    settings->interval = gtk_spin_button_get_value (option);
  refresh_later (self);
}

static void
on_model_edited (OrrTableDialog *self, const char *text)
{
  g_free (self->mapping->settings->model);
  self->mapping->settings->model = g_strdup (text);
  refresh_later (self);
}

static gboolean
write_header (GtkSpinButton *header)
{
  if (gtk_spin_button_get_value (header) >= 1)
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (header), C_("header line", "None"));
  return TRUE;
}

static gboolean
write_interval (GtkSpinButton *interval)
{
  g_autofree char *text = g_strdup_printf ("%.9g", gtk_spin_button_get_value (interval));

  gtk_editable_set_text (GTK_EDITABLE (interval), text);
  return TRUE;
}

static void
on_reset (OrrTableDialog *self)
{
  orr_mapping_reset (self->mapping, orr_session_get_document (self->session));
  refresh (self);
}

static void
on_apply (OrrTableDialog *self)
{
  gtk_spin_button_update (self->header);
  gtk_spin_button_update (self->interval);
  if (self->refresh_source)
    refresh (self);
  if (!gtk_widget_get_sensitive (self->apply))
    return;
  orr_mapping_apply (self->mapping, orr_session_get_project (self->session));
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_session_changed (OrrTableDialog *self, OrrChanged what)
{
  if (what & ORR_CHANGED_PROJECT)
    gtk_window_close (GTK_WINDOW (self));
}

static void
orr_table_dialog_dispose (GObject *object)
{
  OrrTableDialog *self = ORR_TABLE_DIALOG (object);

  self->is_showing = TRUE;
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  G_OBJECT_CLASS (orr_table_dialog_parent_class)->dispose (object);
}

static void
orr_table_dialog_finalize (GObject *object)
{
  OrrTableDialog *self = ORR_TABLE_DIALOG (object);

  orr_mapping_free (self->mapping);
  g_object_unref (self->session);
  G_OBJECT_CLASS (orr_table_dialog_parent_class)->finalize (object);
}

static void
orr_table_dialog_class_init (OrrTableDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = orr_table_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = orr_table_dialog_finalize;
  g_type_ensure (ORR_TYPE_NAME_ENTRY);
  g_type_ensure (ORR_TYPE_TABLE_PREVIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ORR_RESOURCE_PATH "/orr-table-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, title);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, separator);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, decimal);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, dates);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, dates_field);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, motion);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, header);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, interval);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, model);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, apply);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, OrrTableDialog, problem_text);
  gtk_widget_class_bind_template_callback (widget_class, on_option_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_model_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_bind_template_callback (widget_class, refresh_later);
  gtk_widget_class_bind_template_callback (widget_class, write_header);
  gtk_widget_class_bind_template_callback (widget_class, write_interval);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
orr_table_dialog_init (OrrTableDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fill_choices (self->separator, "separator");
  fill_choices (self->decimal, "decimal");
  fill_choices (self->dates, "dates");
  fill_choices (self->motion, "motion");
  gtk_spin_button_set_range (self->header, 0, get_property ("header")->max);
  gtk_spin_button_set_range (self->interval, get_property ("interval")->min, get_property ("interval")->max);
}

void
orr_table_dialog_present (GtkWindow *parent, OrrSession *session, OrrMapping *mapping)
{
  OrrTableDialog *self = g_object_new (ORR_TYPE_TABLE_DIALOG, "transient-for", parent, NULL);
  g_autofree char *name = g_filename_display_basename (mapping->path);

  self->session = g_object_ref (session);
  self->mapping = mapping;
  adw_window_title_set_subtitle (self->title, name);
  show_mapping (self, NULL);

  /* The file may have been opened just now, which is no reason to close. */
  orr_session_flush (session);
  orr_session_watch (session, G_CALLBACK (on_session_changed), self);
  gtk_window_set_focus (GTK_WINDOW (self), orr_mapping_is_usable (mapping) ? self->apply : NULL);
  gtk_window_present (GTK_WINDOW (self));
}
