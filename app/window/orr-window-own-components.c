/* Saving, renaming and removing the user's own components. */

#include "model/orr-lineage.h"
#include "model/orr-parameters.h"
#include "orr-ui.h"
#include "orr-window-library.h"

#include <glib/gi18n.h>

#define FORM "orr-form"

/* What a dialog asks about. */
typedef struct
{
  OrrWindow *window;
  AdwMessageDialog *dialog;
  OrrId model; /* that is to be saved */
  char *key;   /* of the component that is to be renamed or removed */
  GtkEditable *title, *group, *help;
  GtkWidget *objection;
} Form;

/* It is the thread's while that runs. */
typedef struct
{
  OrrDocument *scratch;
  OrrId model;
  char *folder, *title, *group, *help;
  OrrLosses *losses;
} Saving;

static const OrrStock *
get_stock (OrrWindow *self)
{
  return orr_library_pane_get_stock (orr_window_get_library (self));
}

static char *
dup_text (GtkEditable *field)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (field)));
}

static void
form_free (gpointer data)
{
  g_free (((Form *) data)->key);
  g_free (data);
}

static Form *
make_form (OrrWindow *self, const char *heading, const char *body, const char *verb)
{
  Form *form = g_new0 (Form, 1);

  form->window = self;
  form->dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, body));
  adw_message_dialog_add_responses (form->dialog, "cancel", _("_Cancel"), "go", verb, NULL);
  adw_message_dialog_set_close_response (form->dialog, "cancel");
  g_object_set_data_full (G_OBJECT (form->dialog), FORM, form, form_free);
  return form;
}

/* NULL if the answer was no. */
static Form *
get_answered (const char *answer, GObject *dialog)
{
  return g_str_equal (answer, "go") ? g_object_get_data (dialog, FORM) : NULL;
}

static GtkEditable *
add_field (Form *form, const char *label, const char *text)
{
  GtkWidget *box = adw_message_dialog_get_extra_child (form->dialog);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", text, "activates-default", TRUE, NULL);

  if (!box)
    adw_message_dialog_set_extra_child (form->dialog, box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  gtk_box_append (GTK_BOX (box), orr_make_label (label, "dim-label"));
  gtk_box_append (GTK_BOX (box), entry);
  orr_set_accessible_name (entry, label);
  return GTK_EDITABLE (entry);
}

static void
judge_title (Form *form)
{
  const OrrStock *stock = get_stock (form->window);
  g_autofree char *title = dup_text (form->title);
  const OrrStockItem *replaced =
      form->key ? orr_stock_find (stock, form->key, NULL) : orr_stock_find_titled (stock, title);
  g_autoptr (GError) error = NULL;

  adw_message_dialog_set_response_enabled (form->dialog, "go",
                                           orr_stock_check_title (stock, title, replaced, &error));
  gtk_widget_set_visible (form->objection, error != NULL);
  orr_update_label (form->objection, error ? error->message : "");
  if (form->key)
    return;
  adw_message_dialog_set_response_label (form->dialog, "go",
                                         replaced && !error ? _("_Replace") : _("_Save"));
  adw_message_dialog_set_response_appearance (
      form->dialog, "go", replaced && !error ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
}

static void
add_title_field (Form *form, const char *title)
{
  form->title = add_field (form, _("Name"), title);
  form->objection = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 30,
                                  "css-classes", (const char *[]){ "error", "caption", NULL }, NULL);
  gtk_box_append (GTK_BOX (adw_message_dialog_get_extra_child (form->dialog)), form->objection);
  adw_message_dialog_set_default_response (form->dialog, "go");
  g_signal_connect_swapped (form->title, "changed", G_CALLBACK (judge_title), form);
  judge_title (form);
}

static void
ask (Form *form, void (*handler) (OrrWindow *self, const char *answer, GObject *dialog))
{
  orr_window_ask (form->window, form->dialog, (OrrAnswerHandler) G_CALLBACK (handler));
  if (form->title)
    gtk_widget_grab_focus (GTK_WIDGET (form->title));
}

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  orr_document_free (saving->scratch);
  orr_losses_free (saving->losses);
  g_free (saving->folder);
  g_free (saving->title);
  g_free (saving->group);
  g_free (saving->help);
  g_free (saving);
}

static void
run_saving (gpointer data, OrrJob *job, GError **error)
{
  Saving *saving = data;
  g_autoptr (OrrStock) stock = orr_stock_new (saving->folder);

  orr_stock_save (stock, saving->scratch, orr_document_lookup (saving->scratch, saving->model),
                  &(OrrCaption){ saving->title, saving->group, saving->help }, saving->losses, job, error);
}

static void
finish_saving (gpointer owner, gpointer data, const GError *error)
{
  OrrWindow *self = owner;
  Saving *saving = data;
  g_auto (GStrv) lost = orr_losses_describe (saving->losses);

  if (error)
    {
      orr_session_notify (self->session, "%s", error->message);
      return;
    }
  orr_window_show_browser (self, "library");
  orr_library_pane_reload (orr_window_get_library (self), saving->title);
  orr_session_changed (self->session, ORR_CHANGED_SELECTION);
  if (*lost)
    orr_session_notify (self->session, "%s", *lost);
  else
    orr_session_notify (self->session, _("Saved “%s” to the library"), saving->title);
}

static void
on_save_answered (OrrWindow *self, const char *answer, GObject *dialog)
{
  const OrrDocument *document = orr_window_get_free_document (self);
  Form *form = get_answered (answer, dialog);
  Saving *saving;

  if (!form || !document || !orr_document_lookup (document, form->model))
    return;
  saving = g_new (Saving, 1);
  *saving = (Saving){ orr_document_copy (document),
                      form->model,
                      g_strdup (get_stock (self)->folder),
                      dup_text (form->title),
                      dup_text (form->group),
                      dup_text (form->help),
                      orr_losses_new () };
  orr_worker_run (self->worker, _("Saving to the Library"),
                                   &(OrrChore){ run_saving, finish_saving, self, saving, saving_free });
}

static char *
suggest_title (const OrrStock *stock, const OrrStockItem *origin, const char *name)
{
  if (origin && origin->is_own)
    return g_strdup (origin->title);
  return orr_stock_find_titled (stock, name) ? g_strdup_printf (_("My %s"), name) : g_strdup (name);
}

static void
save_component (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autoptr (GPtrArray) selection = orr_session_list_selection (self->session);
  const OrrNode *model = selection->len == 1 ? selection->pdata[0] : NULL;
  g_autofree char *title = NULL;
  const OrrStockItem *origin;
  Form *form;

  if (!model || model->type != &orr_model_type)
    {
      orr_session_notify (self->session, "%s", _("Select one model, or group the selection first"));
      return;
    }
  origin = orr_stock_find_origin (get_stock (self), orr_session_get_document (self->session), model, NULL);
  form = make_form (self, _("Save to the Library"),
                             _("It is saved with its meshes, for use in any document."), "");
  form->model = model->id;
  add_title_field (form,
                   title = suggest_title (get_stock (self), origin, orr_node_get (model, "name")->text));
  form->group = add_field (form, _("Group"), origin && origin->is_own ? origin->group : _("My Components"));
  form->help = add_field (form, _("Description"), origin ? origin->help : "");
  ask (form, on_save_answered);
}

static void
on_change_answered (OrrWindow *self, const char *answer, GObject *dialog)
{
  Form *form = get_answered (answer, dialog);
  g_autoptr (GError) error = NULL;
  const OrrStockItem *item = form ? orr_stock_find (get_stock (self), form->key, &error) : NULL;
  g_autofree char *title = item && form->title ? dup_text (form->title) : NULL;

  if (item && (title ? orr_stock_rename (get_stock (self), item, title, &error)
                     : orr_stock_remove (get_stock (self), item, &error)))
    orr_library_pane_reload (orr_window_get_library (self), title);
  if (error)
    orr_session_notify (self->session, "%s", error->message);
}

static void
change_component (GSimpleAction *action, GVariant *key, gpointer self)
{
  const OrrStockItem *item = orr_stock_find (get_stock (self), g_variant_get_string (key, NULL), NULL);
  gboolean renames = orr_action_is (action, "rename-component");
  g_autofree char *heading =
      item ? g_strdup_printf (renames ? _("Rename “%s”") : _("Remove “%s” from the Library?"), item->title)
           : NULL;
  Form *form;

  if (!item)
    return;
  form = make_form (self, heading,
                    renames ? ""
                            : _("This cannot be undone. Documents that use it keep their copies."),
                                 renames ? _("_Rename") : _("_Remove"));
  form->key = g_strdup (item->key);
  adw_message_dialog_set_response_appearance (form->dialog, "go",
                                              renames ? ADW_RESPONSE_SUGGESTED : ADW_RESPONSE_DESTRUCTIVE);
  if (renames)
    add_title_field (form, item->title);
  ask (form, on_change_answered);
}

void
orr_window_init_own_components (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "save-component", save_component },
                                          { "rename-component", change_component, "s" },
                                          { "remove-component", change_component, "s" } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}
