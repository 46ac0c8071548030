#include "orr-experiment-form.h"

#include "model/orr-edit.h"
#include "model/orr-experiment-edit.h"
#include "model/orr-experiment-types.h"
#include "model/orr-parameters.h"
#include "orr-inspector-rows.h"
#include "orr-membership.h"
#include "orr-option-button.h"
#include "orr-property-editor.h"
#include "project/orr-experiment-options.h"
#include "study/orr-design.h"

#include <glib/gi18n.h>

typedef struct
{
  OrrExperimentForm *form;
  OrrId vary;
  GtkWidget *box, *label, *entry;
} Row;

struct _OrrExperimentForm
{
  AdwBin parent_instance;

  OrrSession *session;
  OrrId experiment;
  OrrTargets *targets;
  GPtrArray *editors; /* OrrPropertyEditor */
  GPtrArray *rows;    /* Row; spare ones are hidden */
  GtkBox *varied;
  GtkWidget *add, *hint;
  gboolean is_updating;
  Row *typing; /* whose text the draft holds, or NULL */
  OrrDraft draft;
};

G_DEFINE_FINAL_TYPE (OrrExperimentForm, orr_experiment_form, ADW_TYPE_BIN)

/* NULL unless it is there and can be edited now. */
static const OrrNode *
find_editable (OrrExperimentForm *self, OrrId id)
{
  OrrDocument *document = orr_session_get_document (self->session);

  return self->is_updating || orr_document_is_editing (document) ? NULL : orr_document_lookup (document, id);
}

static void
on_typed (Row *self)
{
  OrrExperimentForm *form = self->form;
  OrrDocument *document = orr_session_get_document (form->session);

  if (!find_editable (form, self->vary))
    return;
  form->draft.has_step &= form->typing == self;
  form->typing = self;
  orr_draft_withdraw (&form->draft, document);
  orr_edit_set (document, orr_document_lookup (document, self->vary), "values",
                (OrrDatum){ .text = gtk_editable_get_text (GTK_EDITABLE (self->entry)) }, FALSE);
  orr_draft_note (&form->draft, document);
}

static void
on_left (OrrExperimentForm *self)
{
  self->typing = NULL;
}

static void
on_removed (Row *self)
{
  const OrrNode *vary = find_editable (self->form, self->vary);

  if (vary)
    orr_edit_remove (orr_session_get_document (self->form->session), vary);
}

static Row *
add_row (OrrExperimentForm *self)
{
  Row *row = g_new (Row, 1);
  GtkWidget *head = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *remove = orr_make_icon_button ("list-remove-symbolic", _("Stop Varying This Parameter"));
  GtkEventController *focus = gtk_event_controller_focus_new ();
  const OrrProperty *values = &orr_vary_type.properties[orr_type_find (&orr_vary_type, "values")];
  g_autofree char *name = g_strdup_printf ("values-%u", self->rows->len + 1);

  *row =
      (Row){ self, 0, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0), orr_make_label ("", NULL),
             g_object_new (GTK_TYPE_ENTRY, "name", name, "placeholder-text", _("1, 2, 5 or 1..10"), NULL) };
  g_object_set (row->label, "hexpand", TRUE, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  orr_set_tooltip (row->entry, _(values->help));
  g_signal_connect_swapped (row->entry, "changed", G_CALLBACK (on_typed), row);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_left), self);
  gtk_widget_add_controller (row->entry, focus);
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (on_removed), row);
  gtk_box_append (GTK_BOX (head), row->label);
  gtk_box_append (GTK_BOX (head), remove);
  gtk_box_append (GTK_BOX (row->box), head);
  gtk_box_append (GTK_BOX (row->box), row->entry);
  gtk_box_append (self->varied, row->box);
  g_ptr_array_add (self->rows, row);
  return row;
}

static void
show_row (Row *self, const OrrNode *vary)
{
  const OrrDocument *document = orr_session_get_document (self->form->session);
  const OrrNode *parameter = orr_document_lookup (document, orr_node_get (vary, "parameter")->id);
  const OrrNode *instance = orr_document_lookup (document, orr_node_get (vary, "model")->id);
  gboolean is_there = parameter && parameter->type == &orr_parameter_type;
  g_autofree char *name = is_there ? orr_factor_dup_name (instance, parameter) : g_strdup (_("Not chosen"));
  const char *unit = is_there ? orr_node_get (parameter, "unit")->text : "";
  g_autofree char *title = *unit ? g_strdup_printf ("%s (%s)", name, unit) : g_strdup (name);
  const char *values = orr_node_get (vary, "values")->text;

  if (self->vary != vary->id)
    self->form->typing = NULL;
  self->vary = vary->id;
  orr_update_label (self->label, title);
  orr_set_accessible_name (self->entry, title);
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->entry)), values))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), values);
}

static void
show_rows (OrrExperimentForm *self, const OrrNode *experiment)
{
  guint count = 0;

  self->is_updating = TRUE;
  for (guint i = 0; i < orr_node_count_children (experiment); i++)
    if (orr_node_get_child (experiment, i)->type == &orr_vary_type)
      {
        show_row (count < self->rows->len ? self->rows->pdata[count] : add_row (self),
                  orr_node_get_child (experiment, i));
        count++;
      }
  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_set_visible (((Row *) self->rows->pdata[i])->box, i < count);
  self->is_updating = FALSE;
}

void
orr_experiment_form_show (OrrExperimentForm *self, const OrrNode *experiment)
{
  gboolean can_edit = !orr_membership_is_read_only (orr_membership_of (self->session));
  OrrId id = experiment ? experiment->id : 0;

  for (guint i = 0; i < self->editors->len && id != self->experiment; i++)
    orr_property_editor_finish (self->editors->pdata[i]);
  self->experiment = id;
  orr_targets_set_nodes (self->targets, orr_session_get_document (self->session), &experiment,
                         experiment != NULL);
  if (!experiment)
    return;
  for (guint i = 0; i < self->editors->len; i++)
    orr_property_editor_update (self->editors->pdata[i]);
  show_rows (self, experiment);
  gtk_widget_set_visible (self->hint, orr_node_get (experiment, "until")->real == 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->varied), can_edit);
  gtk_widget_set_sensitive (self->add, can_edit);
}

static GArray *
list_parameters (gpointer data, const char *query, guint limit, guint *current)
{
  OrrExperimentForm *self = data;
  const OrrDocument *document = orr_session_get_document (self->session);

  return orr_experiment_list_parameters (document, orr_document_lookup (document, self->experiment), query,
                                         limit);
}

static void
on_chosen (OrrExperimentForm *self, const OrrOption *option)
{
  const OrrNode *experiment = find_editable (self, self->experiment);

  if (experiment)
    orr_experiment_choose_parameter (orr_session_get_document (self->session), experiment, option);
}

static void
add_editors (OrrExperimentForm *self, GtkBox *box)
{
  for (guint i = 0; i < orr_experiment_type.n_properties; i++)
    if (!(orr_experiment_type.properties[i].flags & ORR_PROPERTY_INTERNAL))
      {
        GtkWidget *editor =
            orr_property_editor_new (self->session, self->targets, &orr_experiment_type.properties[i]);

        g_ptr_array_add (self->editors, editor);
        gtk_box_append (box, editor);
      }
}

OrrExperimentForm *
orr_experiment_form_new (OrrSession *session)
{
  OrrExperimentForm *self = g_object_new (ORR_TYPE_EXPERIMENT_FORM, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));

  self->session = session;
  self->hint = orr_make_hint (_("A length or warm-up of 0 is the simulation’s own."));
  self->varied = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));
  self->add = orr_option_button_new (_("Vary a Parameter"), list_parameters, NULL, self);
  orr_option_button_set_label (ORR_OPTION_BUTTON (self->add), _("Vary a Parameter"));
  gtk_widget_set_margin_top (self->add, 4);
  g_signal_connect_swapped (self->add, "chosen", G_CALLBACK (on_chosen), self);
  add_editors (self, box);
  gtk_box_append (box, self->hint);
  gtk_box_append (box, GTK_WIDGET (self->varied));
  gtk_box_append (box, self->add);
  gtk_widget_add_css_class (GTK_WIDGET (box), "content");
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                   GTK_POLICY_NEVER, "child", box, NULL));
  return self;
}

static void
orr_experiment_form_finalize (GObject *object)
{
  OrrExperimentForm *self = ORR_EXPERIMENT_FORM (object);

  orr_targets_free (self->targets);
  g_ptr_array_unref (self->editors);
  g_ptr_array_unref (self->rows);
  G_OBJECT_CLASS (orr_experiment_form_parent_class)->finalize (object);
}

static void
orr_experiment_form_class_init (OrrExperimentFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_experiment_form_finalize;
}

static void
orr_experiment_form_init (OrrExperimentForm *self)
{
  self->targets = orr_targets_new ();
  self->editors = g_ptr_array_new ();
  self->rows = g_ptr_array_new_with_free_func (g_free);
  g_object_set (self, "width-request", 240, "hexpand", FALSE, NULL);
}
