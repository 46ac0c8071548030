#include "trace/orr-audit-private.h"

#include "expr/orr-expr-field.h"
#include "model/orr-behavior-types.h"
#include "trace/orr-census-fields.h"

/* Counting messages, and timing them between two ports. */

#define FIELD_GROUP "state."
#define MAX_METERS 64 /* of a model, past which no more fields are taken up */

double
orr_audit_decode (const OrrAudit *self, OrrCode code)
{
  OrrValue value;

  if (code == ORR_CODE_FALSE || code == ORR_CODE_TRUE)
    return code == ORR_CODE_TRUE;
  value = orr_trace_decode (self->trace, code);
  return value.type == ORR_VALUE_NUMBER ? value.number : NAN;
}

static gpointer
get_pairing_key (const OrrAudit *self, OrrCode code)
{
  return self->options.pairs_by_value
             ? GSIZE_TO_POINTER (orr_value_hash (orr_trace_decode (self->trace, code), 0))
             : NULL;
}

static void
note_entrance (OrrAudit *self, OrrCode code)
{
  gpointer key = get_pairing_key (self, code);
  GQueue *queue = g_hash_table_lookup (self->waiting, key);

  if (!queue)
    g_hash_table_insert (self->waiting, key, queue = g_queue_new ());
  g_queue_push_tail (queue, GSIZE_TO_POINTER (self->now));
  self->n_waiting++;
}

static void
note_exit (OrrAudit *self, OrrCode code)
{
  gpointer key = get_pairing_key (self, code);
  GQueue *queue = g_hash_table_lookup (self->waiting, key);
  OrrTime entered;

  if (!queue)
    return;
  entered = (OrrTime) GPOINTER_TO_SIZE (g_queue_pop_head (queue));
  self->n_waiting--;
  if (g_queue_is_empty (queue))
    g_hash_table_remove (self->waiting, key);
  if (self->now < self->books->from)
    return;
  self->stay->count++;
  orr_summary_add (&self->stay->summary, (double) (self->now - entered) / ORR_SECOND, 1);
}

void
orr_audit_count_message (OrrAudit *self, const OrrAuditPort *port, OrrCode code)
{
  double number;

  if (G_UNLIKELY (port->is_exit))
    note_exit (self, code);
  if (G_UNLIKELY (port->is_entrance))
    note_entrance (self, code);
  if (!port->line || !(port->folio->is_alive || port->is_told_late))
    return;
  port->line->count += self->now >= self->books->from;
  if (!port->held)
    return;
  number = orr_audit_decode (self, code);
  orr_meter_set (port->held, number, self->now);
  if (self->now >= self->books->from)
    orr_summary_add (&port->line->summary, number, 1);
}

/* Whether @words, such as "queue.in", stand for that port. */
static gboolean
is_named (const OrrAudit *self, const char *words, guint32 model, const char *port)
{
  g_autofree char *path = words ? orr_audit_dup_path (model, self->trace) : NULL;
  g_autofree char *whole = words ? g_strconcat ("/", path, ".", port, NULL) : NULL;
  gsize extra = words && strlen (whole) > strlen (words) ? strlen (whole) - strlen (words) : 0;

  return extra > 0 && whole[extra - 1] == '/' && g_ascii_strcasecmp (whole + extra, words) == 0;
}

static void
look_for_pair (OrrAudit *self, OrrAuditPort *port, guint32 model, const char *name)
{
  self->has_entrance |= port->is_entrance = is_named (self, self->options.entrance, model, name);
  self->has_exit |= port->is_exit = is_named (self, self->options.exit, model, name);
  if (!self->stay && (port->is_entrance || port->is_exit))
    {
      self->stay = orr_account_intern_line (orr_books_add_account (self->books, self->options.entrance),
                                            ORR_STAT_STAY, self->options.exit);
      /* It was asked for, so it is listed first. */
      g_ptr_array_insert (self->books->accounts, 0,
                          g_ptr_array_steal_index (self->books->accounts, self->books->accounts->len - 1));
      g_free (self->stay->unit);
      self->stay->unit = g_strdup ("s");
    }
}

static OrrMeter *
add_held (OrrAudit *self, OrrFolio *folio, const char *group, const char *name)
{
  g_autofree char *title = g_strconcat (group, name, NULL);
  OrrAccountLine *line = orr_account_intern_line (folio->account, ORR_STAT_LEVEL, title);

  line->is_optional = TRUE;
  return orr_books_add_meter (self->books, folio, line);
}

static OrrAuditPort *
intern_port (OrrAudit *self, guint32 model, OrrStatKind kind, const char *name, gboolean has_values)
{
  g_autofree char *folded = g_ascii_strdown (name, -1);
  g_autofree char *key = g_strdup_printf ("%u %d %d %s", model, (int) kind, has_values, folded);
  OrrAuditPort *port = g_hash_table_lookup (self->ports, key);

  if (port)
    return port;
  port = g_new0 (OrrAuditPort, 1);
  g_hash_table_insert (self->ports, g_steal_pointer (&key), port);
  port->folio = orr_books_get_folio (self->books, model);
  look_for_pair (self, port, model, name);
  if (!port->folio->account)
    return port;
  port->line = orr_account_intern_line (port->folio->account, kind, name);
  if (has_values && self->options.is_thorough)
    port->held = add_held (self, port->folio, kind == ORR_STAT_INPUT ? "in." : "out.", name);
  return port;
}

OrrAuditPort *
orr_audit_find_meeting_port (OrrAudit *self, guint32 model, OrrId transition)
{
  const OrrNode *node = self->topology ? orr_document_lookup (self->document, transition) : NULL;
  gint64 cause =
      node && node->type == &orr_transition_type ? orr_node_get (node, "on")->integer : ORR_CAUSE_TIME;
  const OrrNode *channel = cause >= ORR_CAUSE_SEND
                               ? orr_document_lookup (self->document, orr_node_get (node, "channel")->id)
                               : NULL;
  OrrStatKind kind = ORR_STAT_CHANNEL;
  const OrrNode *port = channel ? orr_channel_find_counted_port (self->document, channel, &kind) : NULL;
  OrrAuditPort *found;

  while (port && model != ORR_NONE &&
         orr_run_get_entity (self->trace->run, model)->body != channel->parent->id)
    model = orr_trace_get_model (self->trace, model)->parent;
  if (!channel || model == ORR_NONE || (cause == ORR_CAUSE_RECEIVE) != (kind == ORR_STAT_INPUT))
    return NULL;
  found = intern_port (self, model, kind, orr_node_get (port ? port : channel, "name")->text, FALSE);
  found->is_told_late = TRUE;
  return found;
}

/* A run has no rows for deliveries, and a log may have none. */
static void
deliver (OrrAudit *self, const OrrPort *origin, OrrCode code)
{
  for (guint i = 0; origin->receivers && i < origin->receivers->len; i++)
    {
      guint32 index = g_array_index (origin->receivers, guint32, i);
      const OrrPort *end = orr_topology_get_port (self->topology, index);

      if (self->trace->run ? !end->listens || orr_trace_get_model (self->trace, end->model)->space
                           : end->logged)
        continue;
      if (!self->receivers->pdata[index])
        self->receivers->pdata[index] =
            intern_port (self, end->model, end->is_input ? ORR_STAT_INPUT : ORR_STAT_OUTPUT, end->name, TRUE);
      orr_audit_count_message (self, self->receivers->pdata[index], code);
    }
}

static void
read_message (OrrAudit *self, OrrAuditTap *tap, OrrEvent event)
{
  guint32 origin = self->topology->channel_ports[event.channel];

  if (tap->port)
    orr_audit_count_message (self, tap->port, event.code);
  if (tap->cells)
    orr_cell_count_set (tap->cells, self, event.cell, event.code);
  if (origin != ORR_NONE && orr_topology_get_port (self->topology, origin)->is_origin)
    deliver (self, orr_topology_get_port (self->topology, origin), event.code);
}

static void
find_fields (OrrAudit *self, OrrFolio *folio, OrrSpan rest)
{
  OrrSpan key, content;

  while (folio->meters->len < MAX_METERS && orr_expr_next_field (&rest, &key, &content))
    {
      g_autofree char *name = orr_expr_name_field (key);
      g_autofree char *title = g_strconcat (FIELD_GROUP, name, NULL);

      if (!orr_account_find_line (folio->account, ORR_STAT_LEVEL, title))
        add_held (self, folio, FIELD_GROUP, name);
    }
}

/* What Cadmium logs of a model's state: a number, or text with fields. */
static void
read_report (OrrAudit *self, OrrAuditTap *tap, OrrEvent event)
{
  OrrValue report = orr_trace_decode (self->trace, event.code);

  orr_meter_set (tap->meters[0], orr_audit_decode (self, event.code), self->now);
  if (report.type == ORR_VALUE_TEXT || report.type == ORR_VALUE_TUPLE)
    find_fields (self, tap->folio, (OrrSpan){ report.text, report.text + report.length });
  for (guint i = 0; i < tap->folio->meters->len; i++)
    {
      OrrMeter *meter = tap->folio->meters->pdata[i];
      OrrValue field;

      if (!meter || !g_str_has_prefix (meter->line->name, FIELD_GROUP))
        continue;
      field = orr_value_get_field (report, meter->line->name + strlen (FIELD_GROUP));
      orr_meter_set (meter, field.type == ORR_VALUE_NUMBER ? field.number : NAN, self->now);
    }
}

void
orr_audit_tap_messages (OrrAudit *self, OrrAuditTap *tap, const OrrChannel *channel)
{
  if (!self->topology || channel->bookkeeping || (channel->on_cell && !self->options.is_thorough))
    return;
  tap->read = read_message;
  if (channel->kind == ORR_EVENT_OUTPUT || (channel->kind == ORR_EVENT_INPUT && !self->trace->run))
    tap->port = intern_port (self, channel->model,
                             channel->kind == ORR_EVENT_INPUT ? ORR_STAT_INPUT : ORR_STAT_OUTPUT,
                             channel->port, !channel->on_cell);
  else if (channel->kind == ORR_EVENT_STATE && !channel->on_cell && tap->folio->account)
    {
      tap->meters[0] = add_held (self, tap->folio, "", "report");
      tap->read = read_report;
    }
  else if (channel->kind != ORR_EVENT_INPUT && !tap->cells)
    tap->read = NULL;
}
