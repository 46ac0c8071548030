#include "base/orr-text.h"
#include "orr-probe.h"
#include "orr-window-private.h"

/* Two more questions for the GUI tests:
 *
 *   audit  what keeps a command or a control from someone who uses the keyboard or a screen reader
 *   pane   the part of the window that has the focus */

G_GNUC_PRINTF (2, 3)
static void
add_fault (GString *out, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  orr_text_append_json (g_string_append (out, out->len > 1 ? "," : ""), text);
}

static gboolean
is_for_action (gconstpointer entry, gconstpointer name)
{
  const char *action = ((const OrrMenuEntry *) entry)->action;

  return g_str_has_prefix (action, name) && strchr (":(", action[strlen (name)]);
}

/* An action with a parameter is a way for a widget to pass something on, not a command. */
static void
audit_actions (OrrWindow *self, GString *out)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  for (char **name = names; *name; name++)
    {
      g_autofree char *whole = g_strconcat ("win.", *name, NULL);

      if (!g_action_group_get_action_parameter_type (G_ACTION_GROUP (self), *name) &&
          !g_ptr_array_find_with_equal_func ((GPtrArray *) orr_menus_list (), whole, is_for_action, NULL))
        add_fault (out, "%s has no entry", whole);
    }
}

/* @owners maps each key to the action of an enabled entry. */
static void
audit_keys (OrrWindow *self, const OrrMenuEntry *entry, GHashTable *owners, GString *out)
{
  g_auto (GStrv) keys = g_strsplit (entry->keys ? entry->keys : "", " ", -1);

  for (char **text = keys; *text; text++)
    {
      GdkModifierType modifiers;
      guint key;
      g_autofree char *name =
          gtk_accelerator_parse (*text, &key, &modifiers) ? gtk_accelerator_name (key, modifiers) : NULL;
      const char *owner = name ? g_hash_table_lookup (owners, name) : NULL;

      if (!name)
        add_fault (out, "%s is not a key", *text);
      else if (!orr_menus_is_enabled (entry, GTK_WINDOW (self)))
        continue;
      else if (owner && !g_str_equal (owner, entry->action))
        add_fault (out, "%s and %s share %s", owner, entry->action, name);
      else
        g_hash_table_insert (owners, g_steal_pointer (&name), (gpointer) entry->action);
    }
}

static void
audit_entries (OrrWindow *self, GString *out)
{
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < orr_menus_list ()->len; i++)
    {
      const OrrMenuEntry *entry = orr_menus_list ()->pdata[i];
      g_autofree char *name = g_strndup (entry->action, strcspn (entry->action, ":("));

      if (g_str_has_prefix (name, "win.") &&
          !g_action_group_has_action (G_ACTION_GROUP (self), name + strlen ("win.")))
        add_fault (out, "%s has no action", entry->action);
      audit_keys (self, entry, owners, out);
    }
}

static gboolean
shows_text (GtkWidget *widget)
{
  gboolean any = GTK_IS_LABEL (widget) && *gtk_label_get_text (GTK_LABEL (widget));

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !any;
       child = gtk_widget_get_next_sibling (child))
    any = gtk_widget_get_mapped (child) && shows_text (child);
  return any;
}

static gboolean
has_name (GtkWidget *widget)
{
  return gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL) ||
         gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY) ||
         ((GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget)) &&
          shows_text (widget));
}

static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) ||
         GTK_IS_SWITCH (widget) || GTK_IS_SCALE (widget) || GTK_IS_DROP_DOWN (widget) ||
         GTK_IS_EDITABLE (widget) || GTK_IS_TEXT_VIEW (widget);
}

/* @view is the nearest widget of Orrery's own around it. */
static void
audit_widget (GtkWidget *widget, const char *view, GString *out)
{
  const char *type = G_OBJECT_TYPE_NAME (widget);
  gboolean is_own = g_str_has_prefix (type, "Orr");

  if (!gtk_widget_get_mapped (widget) || GTK_IS_WINDOW_CONTROLS (widget))
    return;
  if ((is_control (widget) || (is_own && gtk_widget_get_focusable (widget))) && !has_name (widget))
    add_fault (out, "a %s in %s has no name (tooltip: %s)", type, view,
               orr_get_tooltip (widget) ? gtk_widget_get_tooltip_text (widget) : "none");
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !is_control (widget);
       child = gtk_widget_get_next_sibling (child))
    audit_widget (child, is_own ? type : view, out);
}

static char *
audit (OrrWindow *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GString *out = g_string_new ("[");

  audit_actions (self, out);
  audit_entries (self, out);
  for (GList *link = windows; link; link = link->next)
    audit_widget (link->data, G_OBJECT_TYPE_NAME (link->data), out);
  return g_string_free (g_string_append_c (out, ']'), FALSE);
}

static char *
describe_pane (OrrWindow *self)
{
  gpointer panes[] = { self->tree,      self->scene,  self->editors, self->side,
                       self->transport, self->bottom, self->header };

  for (GtkWidget *widget = gtk_window_get_focus (GTK_WINDOW (self)); widget;
       widget = gtk_widget_get_parent (widget))
    for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
      if (widget == panes[i])
        return g_strdup_printf ("\"%s\"", gtk_buildable_get_buildable_id (panes[i]));
  return g_strdup ("null");
}

static char *
answer (gpointer self, const char *question)
{
  return g_str_equal (question, "audit")  ? audit (self)
         : g_str_equal (question, "pane") ? describe_pane (self)
                                          : NULL;
}

void
orr_window_init_audit (OrrWindow *self)
{
  static const OrrProbe probe = { .answer = answer };

  orr_probe_offer (self, &probe);
}
