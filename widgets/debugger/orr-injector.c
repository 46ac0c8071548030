#include "orr-injector.h"

#include "orr-session-run.h"
#include "orr-ui.h"

#include <glib/gi18n.h>

struct _OrrInjector
{
  GtkBox parent_instance;
  OrrSession *session;
  guint32 entity;
  GtkStringList *ports;
  GtkWidget *chooser, *value;
};

G_DEFINE_FINAL_TYPE (OrrInjector, orr_injector, GTK_TYPE_BOX)

static void
send_input (OrrInjector *self)
{
  const char *port =
      gtk_string_list_get_string (self->ports, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->chooser)));
  const char *value = gtk_editable_get_text (GTK_EDITABLE (self->value));

  if (port)
    orr_session_inject (self->session, self->entity, port, *value ? value : "1");
}

gboolean
orr_injector_show (OrrInjector *self, guint32 entity)
{
  const OrrRun *run = orr_project_get_trace (orr_session_get_project (self->session))->run;
  const OrrNode *body = entity != ORR_NONE ? orr_document_lookup (orr_session_get_document (self->session),
                                                                  orr_run_get_entity (run, entity)->body)
                                           : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (4, NULL, TRUE);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->ports));
  gboolean differs = FALSE;

  self->entity = entity;
  for (guint i = 0; body && i < orr_node_count_children (body); i++)
    {
      const OrrNode *part = orr_node_get_child (body, i);

      if (part->type != &orr_port_type || orr_node_get (part, "direction")->integer != ORR_PORT_INPUT)
        continue;
      differs |= g_strcmp0 (gtk_string_list_get_string (self->ports, names->len),
                            orr_node_get (part, "name")->text) != 0;
      g_ptr_array_add (names, (gpointer) orr_node_get (part, "name")->text);
    }
  if (differs || count != names->len)
    gtk_string_list_splice (self->ports, 0, count, (const char *const *) names->pdata);
  return names->len > 0;
}

OrrInjector *
orr_injector_new (OrrSession *session)
{
  OrrInjector *self = g_object_new (ORR_TYPE_INJECTOR, "spacing", 4, NULL);

  self->session = g_object_ref (session);
  return self;
}

static void
orr_injector_finalize (GObject *object)
{
  g_object_unref (ORR_INJECTOR (object)->session);
  G_OBJECT_CLASS (orr_injector_parent_class)->finalize (object);
}

static void
orr_injector_class_init (OrrInjectorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_injector_finalize;
}

static void
orr_injector_init (OrrInjector *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _("Send"), "focus-on-click", FALSE, NULL);

  self->ports = gtk_string_list_new (NULL);
  self->chooser = gtk_drop_down_new (G_LIST_MODEL (self->ports), NULL);
  self->value = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", "1", "hexpand", TRUE, "width-chars", 4,
                              "name", "injected-value", NULL);
  orr_set_accessible_name (self->chooser, _("Port"));
  orr_set_accessible_name (self->value, _("Value"));
  orr_set_tooltip (self->value, _("A value such as 3, true, \"text\" or [1, 2, 0]"));
  orr_set_tooltip (button, _("Send it at the playhead. What came after is run again."));
  g_signal_connect_swapped (self->value, "activate", G_CALLBACK (send_input), self);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (send_input), self);
  gtk_box_append (GTK_BOX (self), self->chooser);
  gtk_box_append (GTK_BOX (self), self->value);
  gtk_box_append (GTK_BOX (self), button);
}
