#include "world/orr-vigil.h"

#include "world/orr-store-private.h"

#include <glib/gi18n-lib.h>

#define INTERVAL (25 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  gint64 expires, serial, wall;
} Pulse;

static void
take_pulse (const OrrSqlRow *row, gpointer data)
{
  *(Pulse *) data = (Pulse){ row->integers[0], row->integers[1], row->integers[2] };
}

static gboolean
read_pulse (OrrStore *store, const OrrClient *client, Pulse *pulse, GError **error)
{
  *pulse = (Pulse){ 0 };
  return orr_store_ask (store, "SELECT expires, serial, wall FROM client, present WHERE id = $1",
                        ORR_SQL_VALUES (ORR_SQL_INT (client->id)), take_pulse, pulse, error);
}

static gboolean
await_lapse (OrrStore *store, const OrrClient *client, const OrrNode *model, const OrrJob *job,
             GError **error)
{
  g_autofree char *path = model->parent ? orr_node_dup_path (model) : g_strdup ("/");
  Pulse first, pulse;

  if (!read_pulse (store, client, &first, error))
    return FALSE;
  for (pulse = first; pulse.expires > pulse.wall;)
    {
      g_usleep (INTERVAL);
      if (!orr_job_check (job, error) || !read_pulse (store, client, &pulse, error))
        return FALSE;
      if (pulse.expires != 0 && (pulse.expires != first.expires || pulse.serial != first.serial))
        return orr_world_fail (error, ORR_WORLD_ERROR_TAKEN, store->sql->name,
                               _("%s owns “%s”"), client->name, path);
    }
  return TRUE;
}

gboolean
orr_vigil_keep (OrrStore *store, const OrrDocument *document, OrrId model, const OrrJob *job, GError **error)
{
  g_autoptr (OrrPresence) presence = orr_store_read_presence (store, error);
  const OrrNode *wanted = orr_document_lookup (document, model);

  for (guint i = 0; presence && wanted && i < presence->clients->len; i++)
    {
      const OrrClient *client = &g_array_index (presence->clients, OrrClient, i);

      for (guint j = 0; j < client->leases->len; j++)
        {
          const OrrNode *held = orr_document_lookup (document, g_array_index (client->leases, OrrId, j));

          if (held && (orr_node_is_within (held, wanted) || orr_node_is_within (wanted, held)) &&
              !await_lapse (store, client, held, job, error))
            return FALSE;
        }
    }
  return presence != NULL;
}
