#include "model/orr-runnable.h"
#include "orr-session-run.h"
#include "orr-window-world.h"

#include <glib/gi18n.h>

/* Key nodes send inputs while a run plays, and the scene, or nothing at all, has the focus. */

#define MAX_HINTED 12

/* A key that is down, and what its release is to send. */
typedef struct
{
  guint code;
  OrrId node;
} HeldKey;

/* A definition's key is for one of its instances. */
static gboolean
is_owned_here (OrrWindow *self, const OrrNode *key)
{
  const OrrTrace *trace = orr_project_get_trace (orr_window_get_project (self));
  const OrrNode *model = key->parent;
  guint32 entity =
      orr_node_is_in_definition (model) ? orr_session_find_entity (self->session, model) : ORR_NONE;

  while (entity != ORR_NONE && (!model || orr_node_is_in_definition (model)))
    {
      model = orr_document_lookup (orr_session_get_document (self->session),
                                   orr_run_get_entity (trace->run, entity)->node);
      entity = orr_trace_get_model (trace, entity)->parent;
    }
  return orr_membership_owns (self->membership, model);
}

/* In a world, only those of the models that are owned here. */
static GPtrArray *
list_keys (OrrWindow *self)
{
  const GPtrArray *all = orr_pilot_list_nodes (orr_session_get_pilot (self->session), &orr_key_type);
  GPtrArray *keys = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++)
    if (!orr_window_get_replica (self) || is_owned_here (self, all->pdata[i]))
      g_ptr_array_add (keys, all->pdata[i]);
  return keys;
}

static gboolean
is_live (OrrWindow *self)
{
  OrrProject *project = orr_window_get_project (self);

  if (orr_window_get_replica (self))
    return orr_membership_owns_any (self->membership) && orr_membership_is_live (self->membership);
  return project && orr_project_has_run (project) && orr_session_get_player (self->session)->direction > 0 &&
         !orr_pilot_is_rushing (orr_session_get_pilot (self->session));
}

static gboolean
has_focus (OrrWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  return gtk_window_is_active (GTK_WINDOW (self)) &&
         (!focus || (gtk_widget_is_ancestor (focus, GTK_WIDGET (self->scene)) &&
                     gtk_widget_get_native (focus) == GTK_NATIVE (self)));
}

/* People write "left", "Space" or "W" as readily as GDK's own names. */
static gboolean
is_for_key (const OrrNode *node, guint key)
{
  const char *name = orr_node_get (node, "key")->text, *own = gdk_keyval_name (key);

  return (own && g_ascii_strcasecmp (name, own) == 0) ||
         (g_utf8_strlen (name, -1) == 1 &&
          g_unichar_tolower (g_utf8_get_char (name)) == g_unichar_tolower (gdk_keyval_to_unicode (key)));
}

/* Of a model's copies, the chosen one gets it. */
static void
send_value (OrrWindow *self, const OrrNode *node, const char *value)
{
  orr_session_inject (self->session, orr_session_find_entity (self->session, node->parent),
                      orr_node_get (node, "port")->text, value);
}

static gboolean
is_held (OrrWindow *self, guint code)
{
  for (guint i = 0; i < self->held_keys->len; i++)
    if (g_array_index (self->held_keys, HeldKey, i).code == code)
      return TRUE;
  return FALSE;
}

static gboolean
on_pressed (OrrWindow *self, guint key, guint code, GdkModifierType modifiers)
{
  g_autoptr (GPtrArray) keys = NULL;

  if (is_held (self, code))
    return TRUE;
  if (!is_live (self) || !has_focus (self) || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return FALSE;
  keys = list_keys (self);
  for (guint i = 0; i < keys->len; i++)
    {
      const OrrNode *node = keys->pdata[i];

      if (!is_for_key (node, key))
        continue;
      g_array_append_vals (self->held_keys, &(HeldKey){ code, node->id }, 1);
      send_value (self, node, *orr_node_get (node, "press")->text ? orr_node_get (node, "press")->text : "1");
    }
  return is_held (self, code);
}

/* A @code of 0 releases all. After a pause the release still counts, or the model would drive on for ever. */
static void
on_released (OrrWindow *self, guint key, guint code)
{
  for (guint i = self->held_keys->len; i-- > 0;)
    {
      HeldKey held = g_array_index (self->held_keys, HeldKey, i);
      const OrrNode *node = orr_document_lookup (orr_session_get_document (self->session), held.node);
      OrrProject *project = orr_window_get_project (self);

      if (code != 0 && held.code != code)
        continue;
      g_array_remove_index (self->held_keys, i);
      if (node && *orr_node_get (node, "release")->text &&
          (is_live (self) || orr_window_get_replica (self) ||
           orr_project_get_playhead (project).row == orr_project_get_trace (project)->n_rows))
        send_value (self, node, orr_node_get (node, "release")->text);
    }
}

static gboolean
has_several_models (const GPtrArray *keys)
{
  return ((const OrrNode *) keys->pdata[0])->parent != ((const OrrNode *) keys->pdata[keys->len - 1])->parent;
}

static char *
dup_hint (OrrWindow *self)
{
  g_autoptr (GPtrArray) keys = list_keys (self);
  g_autoptr (GString) list = g_string_new (NULL);

  if (keys->len == 0)
    return NULL;
  if (!has_focus (self))
    return gtk_widget_get_mapped (GTK_WIDGET (self->scene))
        ? g_strdup (_("Click the scene to drive the model with its keys"))
        : NULL;
  for (guint i = 0; i < MIN (keys->len, MAX_HINTED); i++)
    {
      const OrrNode *key = keys->pdata[i];
      gboolean starts_model = i == 0 || key->parent != ((const OrrNode *) keys->pdata[i - 1])->parent;

      if (i > 0)
        g_string_append (list, starts_model ? "\n" : "   ·   ");
      if (starts_model && has_several_models (keys))
        g_string_append_printf (list, "%s  —  ", orr_node_get (key->parent, "name")->text);
      g_string_append_printf (list, "%s: %s", orr_node_get (key, "key")->text,
                              orr_node_get (key, "port")->text);
    }
  return g_strconcat (list->str, keys->len > MAX_HINTED ? "   …" : NULL, NULL);
}

static void
update (OrrWindow *self)
{
  g_autofree char *hint = NULL;

  if (!orr_window_get_project (self))
    return;
  if (!has_focus (self))
    on_released (self, 0, 0);
  hint = is_live (self) ? dup_hint (self) : NULL;
  orr_run_status_set_hint (self->run_status, hint);
}

/* A model can be handed over at any moment. */
static gboolean
is_typing (OrrWindow *self)
{
  return orr_window_get_replica (self) && GTK_IS_TEXT (gtk_window_get_focus (GTK_WINDOW (self)));
}

static const OrrNode *
find_followed (OrrWindow *self, const OrrNode *camera)
{
  return camera && camera->type == &orr_camera_type
             ? orr_document_lookup (orr_session_get_document (self->session),
                                    orr_node_get (camera, "follow")->id)
             : NULL;
}

/* A view that follows somebody else's model is no use for driving one's own. */
static void
follow_own_model (OrrWindow *self)
{
  const OrrDocument *document = orr_session_get_document (self->session);
  const OrrNode *root = orr_document_get_root (document);
  OrrId tied = orr_scene_view_get_tied_camera (self->scene);
  const OrrNode *followed = tied ? find_followed (self, orr_document_lookup (document, tied)) : NULL;

  if (!followed || orr_membership_owns (self->membership, followed))
    return;
  for (guint i = 0; i < orr_node_count_children (root); i++)
    if ((followed = find_followed (self, orr_node_get_child (root, i))) &&
        orr_membership_owns (self->membership, followed))
      {
        orr_scene_view_look_through (self->scene, orr_node_get_child (root, i));
        return;
      }
}

/* Whoever runs a model that has keys means to use them. */
static void
on_session_changed (OrrWindow *self, OrrChanged what)
{
  gboolean has_begun = !self->was_live && is_live (self);

  g_autoptr (GPtrArray) keys = has_begun ? list_keys (self) : NULL;

  self->was_live = is_live (self);
  if (has_begun && keys->len > 0 && !is_typing (self) && !has_focus (self) &&
      gtk_widget_get_mapped (GTK_WIDGET (self->scene)))
    gtk_root_set_focus (GTK_ROOT (self), NULL);
  if (has_begun && keys->len > 0 && orr_window_get_replica (self))
    follow_own_model (self);
  if (has_begun || (what & (ORR_CHANGED_DOCUMENT | ORR_CHANGED_PLAYER)))
    update (self);
}

void
orr_window_attach_driving (OrrWindow *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  self->held_keys = g_array_new (FALSE, FALSE, sizeof (HeldKey));
  orr_session_watch (self->session, G_CALLBACK (on_session_changed), self);
  g_signal_connect_object (self->scene, "map", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->scene, "unmap", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (update), NULL);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (update), NULL);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
