/* Connecting, writing, and who is there. */

#include "base/orr-array.h"
#include "world/orr-store-private.h"

#include <glib/gi18n-lib.h>

#define PATIENCE (8 * G_USEC_PER_SEC)
#define LONG_PATIENCE (300 * G_USEC_PER_SEC)
#define PATIENCE_PER_ROW G_TIME_SPAN_MILLISECOND

static const char *const rights_names[] = { "none", "viewer", "editor", "owner" };

const char *
orr_rights_get_name (OrrRights rights)
{
  return rights_names[rights];
}

OrrRights
orr_rights_parse (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (rights_names); i++)
    if (g_strcmp0 (name, rights_names[i]) == 0)
      return (OrrRights) i;
  return ORR_RIGHTS_NONE;
}

gboolean
orr_store_ask (OrrStore *self, const char *statement, const OrrSqlValue *values, OrrSqlRowFunc func,
               gpointer data, GError **error)
{
  self->sql->patience = PATIENCE;
  return self->sql->class->query (self->sql, statement, values, func, data, error);
}

gboolean
orr_store_ask_long (OrrStore *self, const char *statement, const OrrSqlValue *values, OrrSqlRowFunc func,
                    gpointer data, GError **error)
{
  self->sql->patience = LONG_PATIENCE;
  return self->sql->class->query (self->sql, statement, values, func, data, error);
}

void
orr_store_take_fact (const OrrSqlRow *row, gpointer data)
{
  if (row->texts[1])
    orr_facts_add (data, (OrrId) row->integers[0], row->texts[1], row->texts[2]);
}

typedef struct
{
  char *word, *detail;
} Verdict;

static void
take_verdict (const OrrSqlRow *row, gpointer data)
{
  Verdict *verdict = data;

  if (!verdict->word)
    *verdict = (Verdict){ g_strdup (row->texts[0]), g_strdup (row->texts[1]) };
}

static gboolean
judge (const char *address, const char *word, const char *detail, GError **error)
{
  if (g_strcmp0 (word, "done") == 0)
    return TRUE;
  if (g_strcmp0 (word, "lapsed") == 0)
    return orr_world_fail (error, ORR_WORLD_ERROR_LAPSED, address, "%s",
                           _("this client’s lease has lapsed"));
  if (g_strcmp0 (word, "taken") == 0)
    return orr_world_fail (error, ORR_WORLD_ERROR_TAKEN, address, _("%s owns that model"), detail);
  if (g_strcmp0 (word, "absent") == 0)
    return orr_world_fail (error, ORR_WORLD_ERROR_FAILED, address, "%s",
                           _("a model can be handed only to an editor who is connected"));
  return orr_world_fail (error, ORR_WORLD_ERROR_DENIED, address, "%s",
                         _("it does not know this client under this login"));
}

gboolean
orr_store_call (OrrStore *self, const char *procedure, const OrrSqlValue *values, guint size, char **detail,
                GError **error)
{
  Verdict verdict = { NULL };
  gboolean ok;

  self->sql->patience = PATIENCE + size * PATIENCE_PER_ROW;
  ok = self->sql->class->call (self->sql, procedure, values, take_verdict, &verdict, error) &&
       judge (self->sql->name, verdict.word, verdict.detail, error);
  if (detail)
    *detail = g_steal_pointer (&verdict.detail);
  g_free (verdict.word);
  g_free (verdict.detail);
  return ok;
}

static gboolean
is_one_transaction (const OrrStore *self)
{
  return self->is_draft && self->is_server;
}

gboolean
orr_store_begin (OrrStore *self, gboolean writing, GError **error)
{
  const OrrSqlClass *class = self->sql->class;

  return is_one_transaction (self) ||
         orr_store_ask (self, writing ? class->begin_writing : class->begin_reading, ORR_SQL_NOTHING, NULL,
                        NULL, error);
}

gboolean
orr_store_end (OrrStore *self, gboolean ok, GError **error)
{
  if (is_one_transaction (self))
    return ok;
  if (ok && orr_store_ask (self, "COMMIT", ORR_SQL_NOTHING, NULL, NULL, error))
    return TRUE;
  orr_store_ask (self, "ROLLBACK", ORR_SQL_NOTHING, NULL, NULL, NULL);
  return FALSE;
}

char *
orr_store_format_ids (const GArray *ids)
{
  GString *text = g_string_new ("[");

  for (guint i = 0; i < ids->len; i++)
    g_string_append_printf (text, "%s%" G_GINT64_FORMAT, i > 0 ? "," : "", g_array_index (ids, gint64, i));
  return g_string_free (g_string_append_c (text, ']'), FALSE);
}

static OrrStore *
store_new (const OrrAddress *address, gboolean creating, const OrrJob *job, GError **error)
{
  OrrStore store = { (address->is_server ? orr_postgres_open : orr_sqlite_open) (address, creating, job,
                                                                                 error),
                     creating, address->is_server };

  return store.sql ? g_memdup2 (&store, sizeof store) : NULL;
}

gboolean
orr_store_check_format (OrrStore *self, GError **error)
{
  gint64 format = 0;

  if (!orr_store_ask (self, "SELECT format FROM world", ORR_SQL_NOTHING, orr_sql_take_integer, &format,
                      error))
    return FALSE;
  if (format > ORR_WORLD_FORMAT)
    return orr_world_fail (error, ORR_WORLD_ERROR_NEWER_FORMAT, self->sql->name,
                           _("needs a newer Orrery: its format is %d, and this one reads %d"), (int) format,
                              ORR_WORLD_FORMAT);
  return format == ORR_WORLD_FORMAT ||
         orr_world_fail (error, ORR_WORLD_ERROR_MISSING, self->sql->name, "%s", _("is not an Orrery world"));
}

OrrStore *
orr_store_open (const OrrAddress *address, const OrrJob *job, GError **error)
{
  g_autoptr (OrrStore) self = store_new (address, FALSE, job, error);

  return self && orr_store_check_format (self, error) ? g_steal_pointer (&self) : NULL;
}

OrrStore *
orr_store_create (const OrrAddress *address, const OrrJob *job, GError **error)
{
  return store_new (address, TRUE, job, error);
}

gboolean
orr_store_publish (OrrStore *self, GError **error)
{
  self->sql->patience = LONG_PATIENCE;
  return self->sql->class->publish (self->sql, error);
}

void
orr_store_free (OrrStore *self)
{
  orr_sql_free (self->sql);
  g_free (self);
}

gboolean
orr_store_beat (OrrStore *self, OrrClient *client, gint64 span, GError **error)
{
  g_autofree char *rights = NULL;

  if (!orr_store_call (self, "beat",
                       ORR_SQL_VALUES (ORR_SQL_INT (client->id), ORR_SQL_STRING (client->name),
                                       ORR_SQL_STRING (client->status ? client->status : ""),
                                       ORR_SQL_INT (span)),
                       1, &rights, error))
    return FALSE;
  client->rights = orr_rights_parse (rights);
  return TRUE;
}

gboolean
orr_store_submit (OrrStore *self, guint64 client, const OrrSubmission *batch, GError **error)
{
  return orr_store_call (self, "submit",
                         ORR_SQL_VALUES (ORR_SQL_INT (client), ORR_SQL_INT (batch->serial),
                                         ORR_SQL_INT (batch->seen),
                                         ORR_SQL_STRING (batch->label ? batch->label : ""),
                                         { ORR_SQL_FACTS, 0, batch->changes }),
                         batch->changes->items->len, NULL, error);
}

gboolean
orr_store_lease (OrrStore *self, guint64 client, guint64 holder, const GArray *objects, GError **error)
{
  g_autofree char *ids = orr_store_format_ids (objects);

  return orr_store_call (self, "lease",
                         ORR_SQL_VALUES (ORR_SQL_INT (client), ORR_SQL_INT (holder), ORR_SQL_STRING (ids)),
                         objects->len, NULL, error);
}

gboolean
orr_store_admit (OrrStore *self, const char *role, OrrRights rights, GError **error)
{
  return orr_store_call (
      self, "admit", ORR_SQL_VALUES (ORR_SQL_STRING (role), ORR_SQL_STRING (orr_rights_get_name (rights))), 1,
      NULL, error);
}

gboolean
orr_store_wait (OrrStore *self, int wake_fd, gint64 deadline)
{
  return self->sql->class->wait (self->sql, wake_fd, deadline);
}

static void
client_clear (OrrClient *self)
{
  g_free (self->name);
  g_free (self->status);
  g_free (self->login);
  g_array_unref (self->leases);
}

void
orr_presence_free (OrrPresence *self)
{
  g_array_unref (self->clients);
  g_free (self);
}

static void
take_client (const OrrSqlRow *row, gpointer data)
{
  OrrPresence *presence = data;
  GArray *clients = presence->clients;
  guint64 id = (guint64) row->integers[1];

  presence->time = row->integers[0];
  presence->stop = MAX (row->integers[7], presence->time);
  if (!row->texts[2])
    return;
  if (clients->len == 0 || g_array_index (clients, OrrClient, clients->len - 1).id != id)
    g_array_append_vals (clients,
                         &(OrrClient){ id, g_strdup (row->texts[2]), g_strdup (row->texts[3]),
                                       g_strdup (row->texts[4]), orr_rights_parse (row->texts[5]),
                                       orr_array_new (sizeof (OrrId), NULL) },
                         1);
  if (row->integers[6] != 0)
    {
      g_array_append_vals (g_array_index (clients, OrrClient, clients->len - 1).leases, &row->integers[6], 1);
      presence->is_running = TRUE;
    }
}

OrrPresence *
orr_store_read_presence (OrrStore *self, GError **error)
{
  g_autoptr (OrrPresence) presence = g_new0 (OrrPresence, 1);

  presence->clients = orr_array_new (sizeof (OrrClient), (GDestroyNotify) client_clear);
  return orr_store_ask (
             self,
             "SELECT time, id, name, status, login, rights, object,"
             " (SELECT clock + 1000 * (CASE WHEN running_until > 0 THEN running_until - clock_wall END) FROM world WHERE one = 1) FROM present"
             " LEFT JOIN client ON expires > wall LEFT JOIN lease ON lease.client = id"
             " ORDER BY name, id, object",
             ORR_SQL_NOTHING, take_client, presence, error)
             ? g_steal_pointer (&presence)
             : NULL;
}
