#include "orr-window-classes.h"

#include "model/orr-class-edit.h"
#include "model/orr-mapping-names.h"
#include "model/orr-part-edit.h"
#include "orr-menus.h"
#include "orr-window-editing.h"

#include <glib/gi18n.h>

/* Adding classes, their fields and objects, and mappings. */

/* The <class> that is selected, or that of the selected field; or NULL. */
static const OrrNode *
find_declaration (OrrWindow *self)
{
  const OrrNode *node = orr_session_get_selection (self->session);

  if (node && node->type == &orr_field_type)
    return node->parent;
  return node && node->type == &orr_class_type ? node : NULL;
}

/* The classes (OrrClass) that an object could be added of: the selected one, or else all. */
static GPtrArray *
list_candidates (OrrWindow *self, const OrrDocument *document)
{
  const GPtrArray *all = orr_classes_list (document);
  const OrrNode *declaration = find_declaration (self);
  GPtrArray *classes = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++)
    {
      const OrrClass *class = all->pdata[i];

      if (!class->is_built_in &&
          (!declaration || g_str_equal (class->name, orr_node_get (declaration, "name")->text)))
        g_ptr_array_add (classes, (gpointer) class);
    }
  return classes;
}

/* Someone else may have dropped the class while it was being chosen. */
static void
add_object_of (OrrWindow *self, const char *name)
{
  OrrDocument *document = orr_window_get_free_document (self);
  const OrrClass *class = document ? orr_classes_find (document, name) : NULL;
  const OrrNode *selection = orr_session_get_selection (self->session);

  if (class)
    orr_session_reveal (
        self->session,
        orr_edit_add_object (document, class, orr_edit_find_object_home (document, class, selection)),
        "name");
}

static void
on_class_chosen (OrrWindow *self, const char *response, AdwMessageDialog *dialog)
{
  const GPtrArray *names = g_object_get_data (G_OBJECT (dialog), "names");

  add_object_of (
      self,
      names->pdata[gtk_drop_down_get_selected (GTK_DROP_DOWN (adw_message_dialog_get_extra_child (dialog)))]);
}

static void
ask_for_class (OrrWindow *self, const GPtrArray *classes, const OrrClass *likely)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _("Add an Object"), NULL));
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  GtkStringList *labels = gtk_string_list_new (NULL);
  GtkWidget *choice = gtk_drop_down_new (G_LIST_MODEL (labels), NULL);

  for (guint i = 0; i < classes->len; i++)
    {
      const OrrClass *class = classes->pdata[i];

      g_ptr_array_add (names, g_strdup (class->name));
      gtk_string_list_append (labels, class->label);
      if (class == likely)
        gtk_drop_down_set_selected (GTK_DROP_DOWN (choice), i);
    }
  orr_set_accessible_name (choice, _("Class"));
  adw_message_dialog_set_extra_child (dialog, choice);
  adw_message_dialog_add_responses (dialog, "cancel", _("_Cancel"), "add", _("_Add"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "add", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "add");
  g_object_set_data_full (G_OBJECT (dialog), "names", names, (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_object (dialog, "response::add", G_CALLBACK (on_class_chosen), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
add_object (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrDocument *document = orr_window_get_free_document (self);
  const OrrNode *selection = document ? orr_session_get_selection (self->session) : NULL;
  g_autoptr (GPtrArray) classes = document ? list_candidates (self, document) : g_ptr_array_new ();

  if (classes->len == 1)
    add_object_of (self, ((const OrrClass *) classes->pdata[0])->name);
  else if (classes->len > 1)
    ask_for_class (self, classes, selection ? orr_classes_get (document, selection) : NULL);
}

static void
add_declaration (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_window_get_free_document (self);
  const OrrType *type = orr_action_is (action, "add-class") ? &orr_class_type : &orr_field_type;
  const OrrNode *holder = !document                 ? NULL
                          : type == &orr_class_type ? orr_document_get_root (document)
                                                    : find_declaration (self);

  if (holder)
    orr_session_reveal (self->session, orr_edit_add_part (document, type, holder), "name");
}

static void
add_mapping (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  OrrDocument *document = orr_window_get_free_document (self);

  if (document)
    orr_session_reveal (self->session,
                        orr_edit_add_mapping (document, orr_session_get_selection (self->session)), "name");
}

static void
update_actions (OrrWindow *self, OrrChanged what)
{
  const OrrDocument *document = orr_window_get_free_document (self);
  g_autoptr (GPtrArray) classes = NULL;

  if (!(what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_SELECTION)))
    return;
  classes = document ? list_candidates (self, document) : NULL;
  orr_window_enable (self, "add-class add-mapping", document != NULL);
  orr_window_enable (self, "add-field", document && find_declaration (self));
  orr_window_enable (self, "add-object", classes && classes->len > 0);
}

void
orr_window_init_classes (OrrWindow *self)
{
  static const GActionEntry actions[] = { { "add-object", add_object },
                                          { "add-class", add_declaration },
                                          { "add-field", add_declaration },
                                          { "add-mapping", add_mapping } };
  /* clang-format off */
  static const OrrMenuEntry entries[] = {
    { N_("add/9/_Data"), "win.add-object", N_("Object of a Class…") },
    { N_("add/9/_Data"), "win.add-class", N_("Class") },
    { N_("add/9/_Data"), "win.add-field", N_("Field") },
    { N_("add/9/_Data"), "win.add-mapping", N_("Mapping") },
  };
  /* clang-format on */

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  update_actions (self, ORR_CHANGED_ALL);
}
