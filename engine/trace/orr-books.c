#include "trace/orr-books.h"

#include "base/orr-id-map.h"
#include "model/orr-behavior-types.h"
#include "model/orr-coupling-types.h"
#include "model/orr-machine-types.h"
#include "model/orr-measures.h"
#include "model/orr-names.h"

/* That of every model without an account. It is never alive, so nothing writes to it. */
static OrrFolio blank;

static void
line_free (gpointer data)
{
  OrrAccountLine *self = data;

  g_free (self->name);
  g_free (self->unit);
  orr_summary_clear (&self->summary);
  g_clear_pointer (&self->meters, g_ptr_array_unref);
  g_free (self);
}

static void
meter_free (gpointer data)
{
  g_free (((OrrMeter *) data)->motion);
  g_free (data);
}

static void
folio_free (gpointer data)
{
  g_ptr_array_unref (((OrrFolio *) data)->meters);
  g_ptr_array_unref (((OrrFolio *) data)->more_memos);
  g_free (data);
}

static void
account_free (gpointer data)
{
  OrrAccount *self = data;

  g_free (self->path);
  g_ptr_array_unref (self->lines);
  g_ptr_array_unref (self->folios);
  g_free (self);
}

OrrBooks *
orr_books_new (OrrTime from, const char *within, guint n_models)
{
  OrrBooks *self = g_new (OrrBooks, 1);

  *self = (OrrBooks){ from,
                      g_strdup (within),
                      !within && n_models > ORR_BOOKS_MAX_MODELS,
                      g_ptr_array_new_with_free_func (account_free),
                      g_ptr_array_new (),
                      g_hash_table_new (NULL, NULL) };
  return self;
}

void
orr_books_free (OrrBooks *self)
{
  g_free (self->within);
  g_ptr_array_unref (self->accounts);
  g_ptr_array_unref (self->folios);
  g_hash_table_unref (self->pools);
  g_free (self);
}

static OrrAccountLine *
add_line (OrrAccount *self, OrrStatKind kind, const char *name, const char *unit)
{
  OrrAccountLine *line = g_new (OrrAccountLine, 1);

  *line = (OrrAccountLine){ kind, g_strdup (name), g_strdup (unit) };
  g_ptr_array_add (self->lines, line);
  return line;
}

OrrAccountLine *
orr_account_find_line (const OrrAccount *self, OrrStatKind kind, const char *name)
{
  gboolean is_port = kind == ORR_STAT_INPUT || kind == ORR_STAT_OUTPUT;

  for (guint i = 0; i < self->lines->len; i++)
    {
      OrrAccountLine *line = self->lines->pdata[i];

      if (line->kind == kind && (is_port ? g_ascii_strcasecmp : strcmp) (line->name, name) == 0)
        return line;
    }
  return NULL;
}

OrrAccountLine *
orr_account_intern_line (OrrAccount *self, OrrStatKind kind, const char *name)
{
  OrrAccountLine *line = orr_account_find_line (self, kind, name);

  return line ? line : add_line (self, kind, name, "");
}

static OrrMeter *
make_meter (const OrrBooks *self, OrrAccountLine *line)
{
  OrrMeter *meter = g_new (OrrMeter, 1);

  *meter = (OrrMeter){ line, self->from, NAN, NAN };
  if (!line->meters)
    line->meters = g_ptr_array_new_with_free_func (meter_free);
  g_ptr_array_add (line->meters, meter);
  return meter;
}

OrrMeter *
orr_books_add_meter (const OrrBooks *self, OrrFolio *folio, OrrAccountLine *line)
{
  OrrMeter *meter = make_meter (self, line);

  g_ptr_array_add (folio->meters, meter);
  return meter;
}

OrrAccount *
orr_books_add_account (OrrBooks *self, const char *path)
{
  OrrAccount *account = g_new (OrrAccount, 1);

  *account = (OrrAccount){ g_strdup (path), ORR_NONE, 0, g_ptr_array_new_with_free_func (line_free),
                           g_ptr_array_new_with_free_func (folio_free) };
  g_ptr_array_add (self->accounts, account);
  return account;
}

static OrrStatKind
get_kind (OrrMeasured measured)
{
  return measured == ORR_MEASURED_LEVEL   ? ORR_STAT_LEVEL
         : measured == ORR_MEASURED_COUNT ? ORR_STAT_COUNT
                                          : ORR_STAT_SAMPLES;
}

static OrrStatKind
get_port_kind (const OrrNode *port)
{
  return orr_node_get (port, "direction")->integer == ORR_PORT_INPUT ? ORR_STAT_INPUT : ORR_STAT_OUTPUT;
}

const OrrNode *
orr_channel_find_counted_port (const OrrDocument *document, const OrrNode *channel, OrrStatKind *kind)
{
  const OrrNode *port = orr_document_lookup (document, orr_node_get (channel, "port")->id);

  *kind = port ? get_port_kind (port) : ORR_STAT_CHANNEL;
  return port;
}

static void
declare_lines (OrrAccount *self, const OrrNode *body)
{
  gboolean runs = orr_model_has_behavior (body);

  for (guint i = 0; i < orr_node_count_children (body); i++)
    {
      const OrrNode *part = orr_node_get_child (body, i);
      OrrMeasured measured = orr_node_get_measured (part);
      OrrStatKind kind;

      if (measured != ORR_MEASURED_NOT)
        kind = get_kind (measured);
      else if (runs && part->type == &orr_state_type)
        kind = ORR_STAT_STATE;
      else if (runs && part->type == &orr_port_type)
        kind = get_port_kind (part);
      else
        continue;
      add_line (self, kind, orr_node_get (part, "name")->text,
                measured ? orr_node_get (part, "unit")->text : "")
          ->node = part->id;
    }
}

gboolean
orr_path_is_within (const char *path, const char *part)
{
  gsize length = strlen (part);

  for (const char *start = path; start; start = strchr (start, '/'), start = start ? start + 1 : NULL)
    if (g_ascii_strncasecmp (start, part, length) == 0 && strchr ("/[", start[length]))
      return TRUE;
  return FALSE;
}

static gboolean
has_measures (const OrrNode *body)
{
  for (guint i = 0; body && i < orr_node_count_children (body); i++)
    if (orr_node_get_measured (orr_node_get_child (body, i)) != ORR_MEASURED_NOT)
      return TRUE;
  return FALSE;
}

static OrrAccount *
open_account (OrrBooks *self, const OrrFolioOwner *owner)
{
  guint32 model = self->folios->len;
  g_autofree char *path = NULL;
  OrrAccount *account;

  if (self->is_sparse && !owner->is_outermost && !has_measures (owner->body))
    return NULL;
  path =
      owner->is_made && owner->node ? orr_node_dup_path (owner->node) : owner->dup_path (model, owner->data);
  if (self->within && !orr_path_is_within (path, self->within))
    return NULL;
  account = orr_books_add_account (self, *path ? path : "scene");
  account->model = model;
  account->node = owner->node ? owner->node->id : 0;
  if (owner->body)
    declare_lines (account, owner->body);
  if (owner->is_outermost)
    {
      account->stay = add_line (account, ORR_STAT_STAY, "lifetime", "s");
      account->present = make_meter (self, add_line (account, ORR_STAT_LEVEL, "in system", ""));
      orr_meter_set (account->present, 0, 0);
    }
  return account;
}

static OrrAccount *
find_account (OrrBooks *self, const OrrFolioOwner *owner)
{
  gpointer account;

  if (!owner->is_made || !owner->node)
    return open_account (self, owner);
  if (!g_hash_table_lookup_extended (self->pools, owner->node, NULL, &account))
    g_hash_table_insert (self->pools, (gpointer) owner->node, account = open_account (self, owner));
  return account;
}

void
orr_books_add_folio (OrrBooks *self, const OrrFolioOwner *owner)
{
  OrrAccount *account = find_account (self, owner);
  OrrFolio *folio = account ? g_new0 (OrrFolio, 1) : &blank;

  g_ptr_array_add (self->folios, folio);
  if (!account)
    return;
  folio->account = account;
  folio->meters = g_ptr_array_new ();
  folio->more_memos = g_ptr_array_new ();
  g_ptr_array_add (account->folios, folio);
  for (guint i = 0; owner->body && i < orr_node_count_children (owner->body); i++)
    {
      const OrrNode *part = orr_node_get_child (owner->body, i);
      OrrMeasured measured = orr_node_get_measured (part);

      if (measured != ORR_MEASURED_NOT)
        orr_books_add_meter (
            self, folio,
            orr_account_intern_line (account, get_kind (measured), orr_node_get (part, "name")->text));
      else if (part->type == &orr_variable_type)
        g_ptr_array_add (folio->meters, NULL);
    }
}

void
orr_books_note_birth (G_GNUC_UNUSED const OrrBooks *self, OrrFolio *folio, OrrTime now)
{
  if (!folio->account)
    return;
  folio->is_alive = TRUE;
  folio->born = now;
  if (folio->account->present)
    orr_meter_set (folio->account->present, folio->account->present->latest + 1, now);
}

void
orr_books_note_state (const OrrBooks *self, OrrFolio *folio, OrrAccountLine *state, OrrTime now)
{
  if (now >= self->from && folio->state)
    folio->state->time += now - MAX (folio->entered, self->from);
  if (now >= self->from && state)
    state->count++;
  folio->state = state;
  folio->entered = now;
}

void
orr_books_note_death (const OrrBooks *self, OrrFolio *folio, OrrTime now)
{
  OrrAccount *account = folio->account;

  if (!folio->is_alive)
    return;
  folio->is_alive = FALSE;
  orr_books_note_state (self, folio, NULL, now);
  for (guint i = 0; i < folio->meters->len; i++)
    {
      OrrMeter *meter = folio->meters->pdata[i];

      if (!meter)
        continue;
      orr_meter_set (meter, NAN, now);
      meter->is_started = FALSE;
    }
  if (!account->stay)
    return;
  orr_meter_set (account->present, account->present->latest - 1, now);
  if (now >= self->from)
    {
      account->stay->count++;
      orr_summary_add (&account->stay->summary, (double) (now - folio->born) / ORR_SECOND, 1);
    }
}
