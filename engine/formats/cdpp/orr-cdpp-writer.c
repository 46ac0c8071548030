#include "formats/cdpp/orr-cdpp-writer.h"

#include "base/orr-output.h"
#include "trace/orr-log-words.h"
#include "trace/orr-packed.h"
#include "trace/orr-topology.h"

#define FLUSH_SIZE (256 << 10)
#define NUMBER_WIDTH 12

typedef struct
{
  const OrrTrace *trace;
  const OrrTopology *topology;
  gboolean is_classic;  /* which has no fractions of a millisecond */
  GStrv names;          /* such as "belt(04)" */
  guint32 top;          /* the model that is right under the simulator's root */
  OrrTime *roused;      /* for each model, when it got a message that it has not yet acted on; or -1 */
  guint64 *first_cells; /* for each space, the id of its first cell; 0 until it has had a line */
  guint64 next_id;
  OrrTime time;
  OrrDigits clock;
  GString *cell;
  GString *value;
  GString *text;
  OrrArena arena;
} Writer;

static void
writer_clear (Writer *self)
{
  g_strfreev (self->names);
  g_free (self->roused);
  g_free (self->first_cells);
  g_string_free (self->cell, TRUE);
  g_string_free (self->value, TRUE);
  g_string_free (self->text, TRUE);
  orr_arena_clear (&self->arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, writer_clear)

/* @port is NULL for a message without a value. */
static void
write_between (Writer *self, OrrEventKind kind, const char *below, const char *above, const char *port)
{
  gboolean goes_up = kind == ORR_EVENT_OUTPUT;

  g_string_append_printf (self->text, "%s %c / %s%s / %s", self->is_classic ? "Mensaje" : "0 / L /",
                          orr_event_kind_get_letter (kind), self->clock.text,
                          self->is_classic || self->time % ORR_MILLISECOND ? "" : ":0",
                          goes_up ? below : above);
  if (port)
    {
      orr_log_append_word (g_string_append (self->text, " / "), orr_span (port), TRUE);
      g_string_append (g_string_append (self->text, " / "), self->value->str);
    }
  g_string_append_printf (self->text, " %s %s\n", self->is_classic ? "para" : "/", goes_up ? above : below);
}

/* Between @model and its parent. */
static void
write_line (Writer *self, OrrEventKind kind, guint32 model, const char *port)
{
  guint32 parent = orr_trace_get_model (self->trace, model)->parent;

  write_between (self, kind, self->names[model],
                 model == self->top ? "Root(00)" : self->names[parent == ORR_NONE ? 0 : parent], port);
  if (kind == ORR_EVENT_INPUT || kind == ORR_EVENT_TRANSITION)
    self->roused[model] = self->time;
}

/* A run records where a message starts, and a log has every hop of it. */
static void
write_hops (Writer *self, guint32 index)
{
  const OrrPort *port = orr_topology_get_port (self->topology, index);

  write_line (self, port->is_input ? ORR_EVENT_INPUT : ORR_EVENT_OUTPUT, port->model, port->name);
  for (guint i = 0; port->targets && i < port->targets->len; i++)
    write_hops (self, g_array_index (port->targets, guint32, i));
}

/* Between a cell and its space. */
static void
write_cell (Writer *self, OrrEventKind kind, guint32 model, guint32 cell, const char *port, OrrValue value)
{
  const OrrSpace *space = orr_trace_get_model (self->trace, model)->space;
  const char *name = self->names[model];

  orr_arena_reset (&self->arena);
  orr_log_append_value (g_string_truncate (self->value, 0),
                        value.type == ORR_VALUE_PACKED   ? orr_packed_read (value.packed, 0, &self->arena)
                        : value.type == ORR_VALUE_NUMBER ? orr_expr_real (value.number)
                                                         : ORR_EXPR_NOTHING,
                        NUMBER_WIDTH, TRUE);
  g_string_append_len (g_string_truncate (self->cell, 0), name, strchr (name, '(') - name);
  for (guint d = 0; d < space->n_dims; d++)
    g_string_append_printf (self->cell, "%c%u", d ? ',' : '(', orr_space_get_coords (space, cell)[d]);
  g_string_append_printf (self->cell, ")(%02" G_GUINT64_FORMAT ")", self->first_cells[model] + cell);
  write_between (self, kind, self->cell->str, name, port);
}

/* As in CD++ 4, cells first output their initial values, so that the log needs no model beside it. */
static void
begin_space (Writer *self, guint32 model)
{
  const OrrSpace *space = orr_trace_get_model (self->trace, model)->space;

  self->first_cells[model] = self->next_id;
  self->next_id += space->n_cells;
  for (guint32 cell = 0; cell < space->n_cells; cell++)
    for (char **port = space->initial_ports; *port; port++)
      write_cell (self, ORR_EVENT_OUTPUT, model, cell, *port, g_array_index (space->initial, OrrValue, cell));
}

static void
write_message (Writer *self, const OrrChannel *channel, OrrEvent event)
{
  orr_arena_reset (&self->arena);
  orr_log_append_value (g_string_truncate (self->value, 0),
                        orr_run_decode (self->trace, event.code, self->time, &self->arena), NUMBER_WIDTH,
                        FALSE);
  if (channel->kind != ORR_EVENT_MEETING)
    {
      write_hops (self, self->topology->channel_ports[event.channel]);
      return;
    }
  write_line (self, ORR_EVENT_OUTPUT, channel->model, channel->port);
  write_line (self, ORR_EVENT_INPUT, orr_run_decode_receiver (self->trace, event.code), channel->port);
}

static void
write_row (Writer *self, OrrRow row)
{
  OrrEvent event = orr_trace_get_event (self->trace, row);
  const OrrChannel *channel = orr_trace_get_channel (self->trace, event.channel);
  const OrrSpace *space = orr_trace_get_model (self->trace, channel->model)->space;
  OrrTime time = orr_trace_get_time (self->trace, row);

  if (channel->kind == ORR_EVENT_VARIABLE || channel->kind == ORR_EVENT_LIFE ||
      channel->kind == ORR_EVENT_CONTACT ||
      (channel->kind == ORR_EVENT_STEP && row < self->trace->run->n_opening))
    return;
  if (time != self->time)
    self->clock = orr_time_format (self->time = time);
  if (channel->kind != ORR_EVENT_INPUT && self->roused[channel->model] != time)
    write_line (self, ORR_EVENT_TRANSITION, channel->model, NULL);
  if (space && !self->first_cells[channel->model])
    begin_space (self, channel->model);
  if (channel->kind == ORR_EVENT_STEP)
    self->roused[channel->model] = -1;
  else if (space && channel->on_cell)
    write_cell (self, channel->kind, channel->model, event.cell, channel->port,
                orr_trace_decode (self->trace, event.code));
  else
    write_message (self, channel, event);
}

static gboolean
has_whole_milliseconds (const OrrTrace *trace)
{
  for (OrrRow row = 0; row < trace->n_rows; row++)
    if (orr_trace_get_time (trace, row) % ORR_MILLISECOND != 0 &&
        orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row))->kind != ORR_EVENT_VARIABLE)
      return FALSE;
  return TRUE;
}

/* For each model, whether it or one inside it takes steps or has messages. The rest are mere scenery. */
static guint8 *
find_participants (const OrrTrace *trace, const OrrTopology *topology)
{
  guint8 *takes_part = g_new0 (guint8, trace->models->len);

  takes_part[0] = TRUE;
  for (guint32 i = 0; i < trace->channels->len; i++)
    takes_part[orr_trace_get_channel (trace, i)->model] |=
        orr_trace_get_channel (trace, i)->kind == ORR_EVENT_STEP;
  for (guint32 i = 0; i < topology->ports->len; i++)
    takes_part[orr_topology_get_port (topology, i)->model] = TRUE;
  for (guint32 i = trace->models->len; i-- > 1;)
    if (takes_part[i] && orr_trace_get_model (trace, i)->parent != ORR_NONE)
      takes_part[orr_trace_get_model (trace, i)->parent] = TRUE;
  return takes_part;
}

/* The scene, unless that holds just a model called "top", as when it came from a .ma file. */
static guint32
find_top (const OrrTrace *trace, const guint8 *takes_part)
{
  guint32 top = 0;

  for (guint32 i = 1; i < trace->models->len; i++)
    if (takes_part[i] && orr_trace_get_model (trace, i)->parent == 0)
      {
        if (top > 0 || !g_str_equal (orr_trace_get_model (trace, i)->name, "top"))
          return 0;
        top = i;
      }
  return top;
}

gboolean
orr_cdpp_write_log (const OrrTrace *trace, const char *path, OrrJob *job, GError **error)
{
  g_autoptr (OrrOutput) output = orr_output_open (path, error);
  g_auto (Writer) self = {
    .trace = trace,
    .topology = orr_run_get_topology (trace),
    .is_classic = has_whole_milliseconds (trace),
    .names = orr_log_make_names (trace),
    .roused = g_new (OrrTime, trace->models->len),
    .first_cells = g_new0 (guint64, trace->models->len),
    .next_id = trace->models->len + 1,
    .clock = orr_time_format (0),
    .cell = g_string_new (NULL),
    .value = g_string_new (NULL),
    .text = g_string_new (NULL),
  };

  g_autofree guint8 *takes_part = find_participants (trace, self.topology);

  if (!output)
    return FALSE;
  self.top = find_top (trace, takes_part);
  takes_part[0] = self.top == 0;
  for (guint32 i = 0; i < trace->models->len; i++)
    {
      self.roused[i] = -1;
      if (takes_part[i])
        write_line (&self, ORR_EVENT_INIT, i, NULL);
    }
  for (OrrRow row = 0; row < trace->n_rows; row++)
    {
      write_row (&self, row);
      if (self.text->len < FLUSH_SIZE)
        continue;
      orr_job_set_progress (job, (double) row / trace->n_rows);
      if (!orr_job_check (job, error) || !orr_output_write (output, self.text->str, self.text->len, error))
        return FALSE;
      g_string_truncate (self.text, 0);
    }
  return orr_output_write (output, self.text->str, self.text->len, error) &&
         orr_output_commit (output, error);
}
