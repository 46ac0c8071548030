#include "orr-search-results.h"

#include "base/orr-array.h"
#include "model/orr-find.h"
#include "orr-key-file.h"
#include "orr-recent.h"
#include "orr-ui.h"
#include "world/orr-address-parts.h"

#include <glib/gi18n.h>

#define MAX_RESULTS 40
#define MAX_NODES_AMONG_COMMANDS 12
#define MAX_USED 8

/* The worth of one point of a fuzzy match. */
#define POINT ORR_FUZZY_TEXT

static void
result_clear (gpointer data)
{
  OrrResult *self = data;

  g_free (self->label);
  g_free (self->place);
  g_free (self->path);
}

static char *
dup_store_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "orrery", "commands.ini", NULL);
}

/* The actions that were last chosen, the latest first. */
static GStrv
list_used (void)
{
  g_autofree char *store = dup_store_path ();
  g_autoptr (GKeyFile) file = orr_key_file_load (store);
  GStrv used = g_key_file_get_string_list (file, "commands", "used", NULL, NULL);

  return used ? used : g_new0 (char *, 1);
}

void
orr_results_note_use (const OrrMenuEntry *entry)
{
  g_autofree char *store = dup_store_path ();
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_auto (GStrv) earlier = list_used ();
  const char *used[MAX_USED] = { entry->action };
  gsize count = 1;

  for (char **action = earlier; *action && count < MAX_USED; action++)
    if (!g_str_equal (*action, entry->action))
      used[count++] = *action;
  g_key_file_set_string_list (file, "commands", "used", used, count);
  orr_key_file_store (file, store);
}

/* Up to MAX_USED for the last one used, and 0 for one that was not. */
static int
measure_recency (GStrv used, const OrrMenuEntry *entry)
{
  for (int i = 0; i < MAX_USED && used[i]; i++)
    if (g_str_equal (used[i], entry->action))
      return MAX_USED - i;
  return 0;
}

GHashTable *
orr_results_find_enabled (GtkWindow *window)
{
  GHashTable *enabled = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < orr_menus_list ()->len; i++)
    if (orr_menus_is_enabled (orr_menus_list ()->pdata[i], window))
      g_hash_table_add (enabled, orr_menus_list ()->pdata[i]);
  return enabled;
}

/* A match that needs the menu's name, as "add box" does, counts a little less. */
static int
score_command (const OrrFuzzy *query, const OrrResult *result)
{
  g_autofree char *both = g_strconcat (result->label, " ", result->place, NULL);
  int alone = orr_fuzzy_score (query, result->label, NULL);
  int placed = orr_fuzzy_score (query, both, NULL);

  return query->length == 0 ? 1 : placed == 0 ? 0 : MAX (MAX (alone, placed - 2 * POINT), 1);
}

/* Takes @result, and keeps it if it matches. */
static void
offer (GArray *results, OrrResult result)
{
  if (result.score > 0)
    g_array_append_val (results, result);
  else
    result_clear (&result);
}

static void
add_commands (GArray *results, const OrrFuzzy *query, GHashTable *enabled)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) used = list_used ();

  /* A command that is in a context menu too is listed as in the main one. */
  for (int in_main = TRUE; in_main >= FALSE; in_main--)
    for (guint i = 0; i < orr_menus_list ()->len; i++)
      {
        const OrrMenuEntry *entry = orr_menus_list ()->pdata[i];
        OrrResult result = { .entry = entry, .enabled = g_hash_table_contains (enabled, entry) };

        if ((orr_menus_get_title (entry) != NULL) != in_main || g_str_equal (entry->action, "win.search") ||
            !g_hash_table_add (seen, (gpointer) entry->action))
          continue;
        result.label = orr_menus_dup_plain (_(entry->label));
        result.place = orr_menus_describe_place (entry);
        if ((result.score = score_command (query, &result)) > 0)
          result.score += POINT * (measure_recency (used, entry) + (result.enabled ? MAX_USED + 1 : 0));
        offer (results, result);
      }
}

static void
add_nodes (GArray *results, const OrrFuzzy *query, const OrrDocument *document, guint limit)
{
  g_autoptr (GArray) found = orr_find_named (document, query, limit);

  for (guint i = 0; i < found->len; i++)
    {
      const OrrNode *node = g_array_index (found, OrrFound, i).node;

      offer (results,
             (OrrResult){
                 .label = g_utf8_make_valid (orr_node_get (node, "name")->text, -1),
                 .place = node->parent->parent ? orr_node_dup_path (node->parent)
                                               : g_strdup (_(node->type->label)),
                                                           .icon = orr_get_node_icon (node), .enabled = TRUE,
                                                           .score = g_array_index (found, OrrFound, i).score +
                                                                    POINT * MAX_USED,
                                                           .node = node->id,
                          });
    }
}

static void
add_files (GArray *results, const OrrFuzzy *query)
{
  g_autoptr (GPtrArray) paths = orr_recent_list ();

  for (guint i = 0; i < paths->len; i++)
    {
      char *name = orr_origin_dup_name (paths->pdata[i]);

      offer (results,
             (OrrResult){ name, orr_describe_folder (paths->pdata[i]), "document-open-recent-symbolic", TRUE,
                          orr_fuzzy_score (query, name, NULL), .path = g_strdup (paths->pdata[i]) });
    }
}

static int
compare_best_first (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrResult *) b)->score, ((const OrrResult *) a)->score);
}

OrrFuzzy
orr_results_parse (const char *query)
{
  return orr_fuzzy_make (query + strspn (query, "@ "));
}

GArray *
orr_results_find (const char *query, GHashTable *enabled, const OrrDocument *document)
{
  GArray *results = orr_array_new (sizeof (OrrResult), result_clear);
  OrrFuzzy fuzzy = orr_results_parse (query);
  gboolean only_nodes = *query == '@';

  if (!only_nodes)
    add_commands (results, &fuzzy, enabled);
  if (document && (only_nodes || fuzzy.length > 0))
    add_nodes (results, &fuzzy, document, only_nodes ? MAX_RESULTS : MAX_NODES_AMONG_COMMANDS);
  if (!only_nodes && fuzzy.length > 0)
    add_files (results, &fuzzy);
  g_array_sort (results, compare_best_first);
  return g_array_set_size (results, MIN (results->len, MAX_RESULTS));
}
