#include "trace/orr-audit-private.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "model/orr-joints.h"
#include "model/orr-motion-types.h"
#include "model/orr-population.h"

#include <glib/gi18n-lib.h>

OrrAudit *
orr_audit_new (const OrrDocument *document, const OrrAuditOptions *options)
{
  OrrAudit *self = g_new0 (OrrAudit, 1);

  self->document = document;
  self->options = *options;
  self->options.within = g_strdup (options->within);
  self->options.entrance = g_strdup (options->entrance);
  self->options.exit = g_strdup (options->exit);
  self->taps = orr_array_new (sizeof (OrrAuditTap), NULL);
  self->ports = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->receivers = g_ptr_array_new ();
  self->cell_counts = g_ptr_array_new_with_free_func ((GDestroyNotify) orr_cell_count_free);
  self->steps = orr_array_new (sizeof (OrrAuditStep), NULL);
  orr_id_map_init (&self->step_places);
  self->moved = g_byte_array_new ();
  self->waiting = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_queue_free);
  return self;
}

void
orr_audit_free (OrrAudit *self)
{
  g_free ((char *) self->options.within);
  g_free ((char *) self->options.entrance);
  g_free ((char *) self->options.exit);
  g_clear_pointer (&self->books, orr_books_free);
  g_clear_pointer (&self->topology, orr_topology_unref);
  orr_arena_clear (&self->arena);
  g_array_unref (self->taps);
  g_hash_table_unref (self->ports);
  g_ptr_array_unref (self->receivers);
  g_ptr_array_unref (self->cell_counts);
  g_array_unref (self->steps);
  orr_id_map_clear (&self->step_places);
  g_byte_array_unref (self->moved);
  g_hash_table_unref (self->waiting);
  g_free (self);
}

char *
orr_audit_dup_path (guint32 model, gconstpointer trace)
{
  gboolean is_run = ((const OrrTrace *) trace)->run != NULL;
  GString *path = g_string_new (NULL);

  /* The names in a log are unique by themselves. */
  for (; model != ORR_NONE && !(is_run && model == 0);
       model = is_run ? orr_trace_get_model (trace, model)->parent : ORR_NONE)
    g_string_prepend (g_string_prepend (path, path->len > 0 ? "/" : ""),
                      orr_trace_get_model (trace, model)->name);
  return g_string_free (path, FALSE);
}

static void
add_folios (OrrAudit *self)
{
  const OrrTrace *trace = self->trace;

  for (guint32 model = self->books->folios->len; model < trace->models->len; model++)
    {
      const OrrRunEntity *about = trace->run ? orr_run_get_entity (trace->run, model) : NULL;
      OrrFolioOwner owner = { .dup_path = orr_audit_dup_path, .data = trace };

      if (about)
        {
          owner.node = orr_document_lookup (self->document, about->node);
          owner.body = orr_document_lookup (self->document, about->body);
          owner.is_made = about->made != ORR_NONE;
          owner.is_outermost = about->made == model;
        }
      orr_books_add_folio (self->books, &owner);
      g_byte_array_append (self->moved, &(guint8){ FALSE }, 1);
      if (!owner.is_made)
        orr_books_note_birth (self->books, orr_books_get_folio (self->books, model), 0);
    }
}

static OrrAuditStep
work_out_step (OrrAudit *self, const OrrAuditTap *tap, const OrrRunStep *step)
{
  const OrrAccount *account = tap->folio->account;
  OrrAuditStep found = { NULL, orr_audit_find_meeting_port (self, tap->model, step->transition) };

  for (guint i = 0; account && step->enters && step->state && i < account->lines->len; i++)
    if (((const OrrAccountLine *) account->lines->pdata[i])->node == step->state)
      found.state = account->lines->pdata[i];
  return found;
}

static void
read_step (OrrAudit *self, OrrAuditTap *tap, OrrEvent event)
{
  guint64 key = orr_hash_mix (tap->model, event.code);
  guint32 place = orr_id_map_lookup (&self->step_places, key);
  OrrAuditStep step;

  if (G_UNLIKELY (place == ORR_NONE))
    {
      step = work_out_step (self, tap, orr_run_decode_step (self->trace, event.code));
      orr_id_map_insert (&self->step_places, key, place = g_array_append_val (self->steps, step)->len - 1);
    }
  step = g_array_index (self->steps, OrrAuditStep, place);
  if (step.state && tap->folio->is_alive)
    orr_books_note_state (self->books, tap->folio, step.state, self->now);
  if (step.port)
    orr_audit_count_message (self, step.port, self->passed);
}

static void
read_meeting (OrrAudit *self, G_GNUC_UNUSED OrrAuditTap *tap, OrrEvent event)
{
  self->passed = event.code;
}

/* One past the models that @model holds in the document or in its definition. */
static guint32
find_end (const OrrTrace *trace, guint32 model)
{
  guint32 end = model + 1;

  while (end < trace->models->len && orr_run_get_entity (trace->run, end)->made != end &&
         orr_trace_get_model (trace, end)->parent >= model)
    end++;
  return end;
}

/* What a model holds has no rows of its own for coming and going with it, unless it was moved. */
static void
read_life (OrrAudit *self, OrrAuditTap *tap, OrrEvent event)
{
  gboolean goes = orr_run_decode_life (self->trace, event.code).parent == ORR_NONE;
  gboolean is_whole = orr_run_get_entity (self->trace->run, tap->model)->made == tap->model;
  gboolean comes = !goes && is_whole && !self->moved->data[tap->model];
  guint32 end = goes || comes ? find_end (self->trace, tap->model) : tap->model;

  for (guint32 i = tap->model; i < end; i++)
    if (comes)
      orr_books_note_birth (self->books, orr_books_get_folio (self->books, i), self->now);
    else if (i > tap->model && self->moved->data[i])
      i = find_end (self->trace, i) - 1;
    else
      orr_books_note_death (self->books, orr_books_get_folio (self->books, i), self->now);
  self->moved->data[tap->model] = !goes;
}

static void
read_variable (OrrAudit *self, OrrAuditTap *tap, OrrEvent event)
{
  OrrSegment segment;
  gboolean moves = (event.code & 1) && orr_run_decode_segment (self->trace, event.code, &segment);
  OrrExprValue value =
      moves ? ORR_EXPR_NOTHING : orr_run_decode (self->trace, event.code, self->now, &self->arena);

  for (guint i = 0; tap->folio->is_alive && i < G_N_ELEMENTS (tap->meters) && tap->meters[i]; i++)
    if (moves && i < segment.n_parts)
      orr_meter_follow (tap->meters[i], &segment, i, self->now);
    else
      orr_meter_set (tap->meters[i],
                     tap->meters[1] && value.kind == ORR_EXPR_VECTOR ? value.parts[i]
                                                                     : orr_meter_read (value),
                     self->now);
  if (self->arena.used > 0)
    orr_arena_reset (&self->arena);
}

static OrrMeter *
find_declared (const OrrFolio *folio, const char *name)
{
  for (guint i = 0; i < folio->meters->len; i++)
    {
      OrrMeter *meter = folio->meters->pdata[i];

      if (meter && meter->line->node && g_str_equal (meter->line->name, name))
        return meter;
    }
  return NULL;
}

/* @start is the value before the first row, or NaN. */
static OrrMeter *
add_level (OrrAudit *self, OrrAuditTap *tap, const char *name, const char *suffix, const char *unit,
           double start)
{
  g_autofree char *title = g_strconcat (name, suffix, NULL);
  OrrAccountLine *line = orr_account_intern_line (tap->folio->account, ORR_STAT_LEVEL, title);
  OrrMeter *meter = orr_books_add_meter (self->books, tap->folio, line);

  line->is_optional = TRUE;
  g_free (line->unit);
  line->unit = g_strdup (unit);
  orr_meter_set (meter, start, 0);
  return meter;
}

static void
add_vector (OrrAudit *self, OrrAuditTap *tap, const char *name, const char *unit, OrrVec start)
{
  tap->meters[0] = add_level (self, tap, name, ".x", unit, start.x);
  tap->meters[1] = add_level (self, tap, name, ".y", unit, start.y);
  tap->meters[2] = add_level (self, tap, name, ".z", unit, start.z);
}

/* Whatever is a number, or a vector of a model that is always there, is taken for a level. */
static void
tap_undeclared (OrrAudit *self, OrrAuditTap *tap, const char *name)
{
  const OrrRunEntity *about = orr_run_get_entity (self->trace->run, tap->model);
  const OrrNode *node = orr_document_lookup (self->document, about->node);
  const OrrNode *body = orr_document_lookup (self->document, about->body);
  const OrrNode *variable = body ? orr_node_find_named_child (body, &orr_variable_type, name) : NULL;
  const OrrNode *joint = body ? orr_node_find_named_child (body, &orr_joint_type, name) : NULL;
  gint64 type = variable ? orr_node_get (variable, "type")->integer : -1;

  if (variable && type <= ORR_VARIABLE_BOOLEAN)
    tap->meters[0] = add_level (self, tap, name, "", "", NAN);
  else if (about->made != ORR_NONE || !node || tap->model == 0)
    return;
  else if (type == ORR_VARIABLE_VECTOR)
    add_vector (self, tap, name, "", (OrrVec){ NAN, NAN, NAN });
  else if (joint)
    tap->meters[0] = add_level (self, tap, name, "", "", orr_joint_read (joint).start);
  else if (!variable && g_str_equal (name, "position"))
    add_vector (self, tap, name, "m",
                orr_entity_get_position (&(OrrEntity){ .node = node, .index = about->index }));
  else if (!variable && g_str_equal (name, "rotation"))
    add_vector (self, tap, name, "°", orr_vec_load (orr_node_get (node, "rotation")->vector));
}

static void
tap_variable (OrrAudit *self, OrrAuditTap *tap, const char *name)
{
  tap->meters[0] = find_declared (tap->folio, name);
  if (!tap->meters[0] && self->options.is_thorough)
    tap_undeclared (self, tap, name);
  tap->read = tap->meters[0] ? read_variable : NULL;
}

static void
open_tap (OrrAudit *self, OrrAuditTap *tap, const OrrChannel *channel)
{
  tap->is_known = TRUE;
  tap->model = channel->model;
  tap->folio = orr_books_get_folio (self->books, channel->model);
  if (channel->kind == ORR_EVENT_LIFE)
    tap->read = read_life;
  else if (channel->kind == ORR_EVENT_STEP)
    tap->read = tap->folio->account || self->options.entrance ? read_step : NULL;
  else if (channel->kind == ORR_EVENT_MEETING)
    tap->read = read_meeting;
  else if (channel->kind != ORR_EVENT_VARIABLE || channel->on_cell)
    orr_audit_tap_messages (self, tap, channel);
  else if (tap->folio->account && self->trace->run)
    tap_variable (self, tap, channel->port);
}

/* Up to the chunk's row @end. */
static void
read_chunk (OrrAudit *self, const OrrChunk *chunk, guint end)
{
  guint offset = self->row % ORR_CHUNK_ROWS;

  self->row += end - offset;
  for (guint instant = orr_chunk_find_row (chunk, offset); offset < end; instant++)
    {
      guint stop = MIN (orr_chunk_get_start (chunk, instant + 1), end);

      self->now = orr_chunk_get_time (chunk, instant);
      for (; offset < stop; offset++)
        {
          guint32 channel = orr_column_get (chunk->channels, offset);
          OrrAuditTap *tap = &g_array_index (self->taps, OrrAuditTap, channel);

          if (G_UNLIKELY (!tap->is_known))
            open_tap (self, tap, orr_trace_get_channel (self->trace, channel));
          if (tap->read)
            tap->read (self, tap,
                       (OrrEvent){ channel, orr_column_get (chunk->cells, offset),
                                   orr_column_get (chunk->codes, offset) });
        }
    }
}

static void
follow_trace (OrrAudit *self, const OrrTrace *trace, OrrTopology *topology)
{
  gboolean is_first = !self->books;
  guint n_authored = 0;

  self->trace = trace;
  if (topology && (!self->topology || self->topology->ports != topology->ports))
    g_ptr_array_set_size (self->receivers, 0);
  g_ptr_array_set_size (self->receivers, topology ? (int) topology->ports->len : 0);
  topology = topology ? orr_topology_ref (topology) : NULL;
  g_clear_pointer (&self->topology, orr_topology_unref);
  self->topology = topology;
  while (is_first && n_authored < trace->models->len &&
         (!trace->run || orr_run_get_entity (trace->run, n_authored)->made == ORR_NONE))
    n_authored++;
  if (is_first)
    self->books = orr_books_new (MAX (self->options.from, trace->run ? 0 : trace->start),
                                 self->options.within, n_authored);
  add_folios (self);
  g_array_set_size (self->taps, MAX (self->taps->len, trace->channels->len));
  if (is_first && self->options.is_thorough)
    orr_audit_count_cells (self);
}

gboolean
orr_audit_advance (OrrAudit *self, const OrrTrace *trace, OrrTopology *topology, OrrRow n_rows, OrrJob *job,
                   GError **error)
{
  follow_trace (self, trace, topology);
  while (self->row < n_rows)
    {
      guint index = self->row / ORR_CHUNK_ROWS;

      if (!orr_job_check (job, error))
        return FALSE;
      orr_job_set_progress (job, (double) self->row / n_rows);
      read_chunk (self, orr_trace_get_rows (trace, index),
                  MIN (n_rows - index * ORR_CHUNK_ROWS, ORR_CHUNK_ROWS));
      if (self->n_waiting > ORR_AUDIT_MAX_WAITING)
        return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
                         _("more than %u messages have passed “%s” and not yet “%s”"), ORR_AUDIT_MAX_WAITING,
                            self->options.entrance, self->options.exit);
    }
  return TRUE;
}

OrrRow
orr_audit_count_rows (const OrrAudit *self)
{
  return self->row;
}

OrrBooks *
orr_audit_get_books (const OrrAudit *self)
{
  return self->books;
}

const char *
orr_audit_find_silent_port (const OrrAudit *self)
{
  return !self->has_entrance ? self->options.entrance : !self->has_exit ? self->options.exit : NULL;
}
