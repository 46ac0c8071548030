#include "base/orr-text.h"
#include "orr-report.h"
#include "orr-world-commands.h"
#include "project/orr-project-world.h"
#include "world/orr-peers.h"

#include <glib/gi18n.h>

static char *role, *rights_name;

static int
admit (const OrrArguments *arguments, GError **error)
{
  OrrRights rights = orr_rights_parse (rights_name ? rights_name : "");
  g_autoptr (OrrAddress) address = NULL;
  g_autoptr (OrrStore) store = NULL;

  if (!role || !*role || !g_utf8_validate (role, -1, NULL))
    return !orr_fail_usage (error, "%s", _("Name a role of the server with --role"));
  if (g_strcmp0 (rights_name, orr_rights_get_name (rights)) != 0)
    return !orr_fail_usage (error, "%s", _("--rights takes viewer, editor, owner or none"));
  return (address = orr_address_parse (arguments->file, error)) &&
                 (store = orr_store_open (address, arguments->job, error)) &&
                 orr_store_admit (store, role, rights, error)
             ? ORR_EXIT_SUCCESS
             : ORR_EXIT_FAILURE;
}

/* Anyone can choose their name, so no control character of it reaches a terminal. */
static void
append_column (GString *out, const char *text, char end)
{
  for (const char *p = *text ? text : "-"; *p; p++)
    g_string_append_c (out, g_ascii_iscntrl (*p) ? ' ' : *p);
  g_string_append_c (out, end);
}

static void
append_paths (GString *out, GPtrArray *paths, char end)
{
  g_autofree char *joined = NULL;

  g_ptr_array_add (paths, NULL);
  joined = g_strjoinv (", ", (char **) paths->pdata);
  append_column (out, joined, end);
}

static void
append_peer (GString *out, const OrrPeer *peer, const OrrDocument *document, gboolean json)
{
  g_autoptr (GPtrArray) owned = orr_peers_list_paths (document, peer->owned);
  g_autoptr (GPtrArray) selected = orr_peers_list_paths (document, peer->selected);

  if (json)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      OrrReport report = { text, TRUE };

      orr_report_add_text (&report, "name", peer->name);
      orr_report_add_text (&report, "login", peer->login);
      orr_report_add_text (&report, "rights", orr_rights_get_name (peer->rights));
      orr_report_add_paths (&report, "owns", owned);
      orr_report_add_paths (&report, "selected", selected);
      g_string_append_c (g_string_append (out, text->str), '}');
      return;
    }
  append_column (out, peer->name, '\t');
  append_column (out, peer->login, '\t');
  append_column (out, orr_rights_get_name (peer->rights), '\t');
  append_paths (out, owned, '\t');
  append_paths (out, selected, '\n');
}

static int
who (const OrrArguments *arguments, GError **error)
{
  g_autoptr (OrrAddress) address = orr_address_parse (arguments->file, error);
  g_autoptr (OrrProject) project =
      address ? orr_project_open_world (&(OrrReplicaOptions){ address }, arguments->job, error) : NULL;
  g_autoptr (OrrStore) store = project ? orr_store_open (address, arguments->job, error) : NULL;
  g_autoptr (OrrPresence) presence = store ? orr_store_read_presence (store, error) : NULL;
  g_autoptr (GArray) peers = NULL;
  GString *out;

  if (!presence)
    return ORR_EXIT_FAILURE;
  peers = orr_peers_new (presence, orr_project_get_document (project));
  out = g_string_new (arguments->json ? "{\"clients\":[" : "");
  for (guint i = 0; i < peers->len; i++)
    append_peer (g_string_append (out, arguments->json && i > 0 ? "," : ""),
                 &g_array_index (peers, OrrPeer, i), orr_project_get_document (project), arguments->json);
  return orr_print (g_string_append (out, arguments->json ? "]}\n" : ""));
}

/* clang-format off */
static const GOptionEntry admit_options[] = {
  { "role", 0, 0, G_OPTION_ARG_FILENAME, &role, N_("A role of the server, or PUBLIC for all"), N_("ROLE") },
  { "rights", 0, 0, G_OPTION_ARG_STRING, &rights_name, N_("viewer, editor, owner, or none to shut it out"), N_("RIGHTS") },
  G_OPTION_ENTRY_NULL,
};

const OrrCommand orr_world_admit_command = {
  "world admit", N_("Set what a role of the server may do in a world"), ORR_TAKES_WORLD, admit, admit_options
};

const OrrCommand orr_world_who_command = {
  "world who", N_("List who is in a world: name, login, rights, what they own and have selected"),
  ORR_TAKES_WORLD | ORR_TAKES_JSON, who
};
/* clang-format on */
