#include "orr-window-appearance.h"

#include "model/orr-appearance.h"
#include "orr-event-menu.h"
#include "orr-proposal-dialog.h"

#include <glib/gi18n.h>

/* It is kept by the application, so that it can be pasted in another window. */
#define COPIED "orr-copied-appearance"

static const OrrAppearance *
get_copied (void)
{
  return g_object_get_data (G_OBJECT (g_application_get_default ()), COPIED);
}

static const OrrNode *
get_model (OrrWindow *self)
{
  return orr_node_get_model (orr_session_get_selection (self->session));
}

static void
update_actions (OrrWindow *self)
{
  gboolean is_free = orr_window_get_free_document (self) != NULL;
  gboolean has_events = is_free && orr_project_get_trace (orr_window_get_project (self))->n_rows > 0;

  orr_window_enable (self, "from-event", has_events);
  orr_window_enable (self, "propose-states", has_events && orr_session_get_subject (self->session));
  orr_window_enable (self, "copy-appearance", is_free && get_model (self));
  orr_window_enable (self, "paste-appearance", is_free && get_model (self) && get_copied ());
}

static void
from_event (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  orr_event_menu_run (GTK_WIDGET (self), self->session, g_variant_get_string (parameter, NULL));
}

static void
propose_states (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  const OrrNode *model = orr_session_get_subject (self->session);

  if (model)
    orr_proposal_dialog_present (GTK_WIDGET (self), self->session, model, "", ORR_DIRECTION_ANY);
}

static void
copy_appearance (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;

  if (!get_model (self))
    return;
  g_object_set_data_full (G_OBJECT (g_application_get_default ()), COPIED,
                          orr_appearance_new (get_model (self)), (GDestroyNotify) orr_appearance_free);
  orr_session_notify (self->session, _("Copied the appearance of “%s”; select other models and paste it"),
                                        orr_appearance_get_name (get_copied ()));
  update_actions (self);
}

static GPtrArray *
list_models (OrrWindow *self)
{
  g_autoptr (GPtrArray) selection = orr_session_list_selection (self->session);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GPtrArray *models = g_ptr_array_new ();

  for (guint i = 0; i < selection->len; i++)
    {
      gpointer model = (gpointer) orr_node_get_model (selection->pdata[i]);

      if (model && g_hash_table_add (listed, model))
        g_ptr_array_add (models, model);
    }
  return models;
}

static void
paste_appearance (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrrWindow *self = data;
  g_autoptr (GPtrArray) models = list_models (self);
  guint n_replaced;

  if (models->len == 0 || !get_copied ())
    return;
  n_replaced = orr_edit_set_appearance (orr_session_get_document (self->session), models, get_copied ());
  orr_session_select_all (self->session, models);
  if (n_replaced > 0)
    orr_window_offer_undo (self,
                           ngettext ("The appearance of “%s” replaced %u state, rule or other part",
                                     "The appearance of “%s” replaced %u states, rules and other parts",
                                     n_replaced),
                           orr_appearance_get_name (get_copied ()), n_replaced);
  else
    orr_window_offer_undo (self,
                           ngettext ("Pasted the appearance of “%s” on %u model",
                                     "Pasted the appearance of “%s” on %u models", models->len),
                           orr_appearance_get_name (get_copied ()), models->len);
}

void
orr_window_init_appearance (OrrWindow *self)
{
  static const GActionEntry actions[] = {
    { "from-event", from_event, "s" },
    { "propose-states", propose_states },
    { "copy-appearance", copy_appearance },
    { "paste-appearance", paste_appearance },
  };
  static const OrrMenuEntry entries[] = {
    { "machine/7", "win.propose-states", N_("Add a State for Each Value…") },
      { "machine/7", "win.from-event::value", N_("Add a Rule from the Last Event") },
        { "machine/8", "win.copy-appearance", N_("Copy Appearance"), "<Control><Shift>c" },
          { "machine/8", "win.paste-appearance", N_("Paste Appearance"), "<Control><Shift>v" },
        };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  orr_menus_add (entries, G_N_ELEMENTS (entries));
  orr_session_watch (self->session, G_CALLBACK (update_actions), self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (update_actions), NULL);
  update_actions (self);
}
