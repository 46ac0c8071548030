#include "orr-owning-menu.h"

#include "orr-membership.h"

#include <glib/gi18n.h>

static void
append_plain (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
append_giving (GMenu *menu, OrrMembership *membership)
{
  const GArray *peers = orr_membership_get_peers (membership);

  g_menu_append (menu, _("Release"), "win.release");
  for (guint i = 0; i < peers->len; i++)
    {
      const OrrPeer *peer = &g_array_index (peers, OrrPeer, i);
      g_autofree char *label = g_strdup_printf (_("Hand Over to %s"), peer->name);

      if (!orr_membership_is_me (membership, peer) && peer->rights >= ORR_RIGHTS_EDITOR)
        append_plain (menu, label, "win.hand-over", g_variant_new ("(tt)", peer->client, (guint64) 0));
    }
}

void
orr_owning_menu_prepend (GMenu *menu, OrrSession *session)
{
  OrrMembership *membership = orr_membership_of (session);
  g_autofree char *taking = orr_membership_dup_taking_label (membership);
  g_autoptr (GMenu) section = g_menu_new ();

  if (taking)
    append_plain (section, taking, "win.take-over", NULL);
  else if (orr_membership_owns (membership, orr_session_get_selection (session)))
    append_giving (section, membership);
  else
    return;
  g_menu_prepend_section (menu, NULL, G_MENU_MODEL (section));
}
