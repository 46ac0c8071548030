#include "trace/orr-inference.h"

#include "base/orr-array.h"

#define OPENING_ROWS 100000
#define MAX_INSTANT_ROWS 1000000
/* Past this many equal values at once, matching them in order is all that is tried. */
#define MAX_CANDIDATES 64

/* A message arriving at, or leaving, the coupled model @via. */
typedef struct
{
  guint32 via;
  guint64 value;
  gboolean leaves;
  OrrRow row;
  guint32 port;
} Hop;

typedef struct
{
  OrrCoupling coupling;
  guint votes;
} Candidate;

typedef struct
{
  const OrrTrace *trace;
  const OrrTopology *topology;
  GArray *hops;
  GArray *candidates;
  OrrIdMap candidate_index;
  guint *arrivals; /* for each port */
} Inference;

static int
compare_hops (gconstpointer first, gconstpointer second)
{
  const Hop *a = first;
  const Hop *b = second;

  if (a->via != b->via)
    return ORR_COMPARE (a->via, b->via);
  if (a->value != b->value)
    return ORR_COMPARE (a->value, b->value);
  return a->leaves != b->leaves ? a->leaves - b->leaves : ORR_COMPARE (a->row, b->row);
}

static void
vote (Inference *self, guint32 from, guint32 to)
{
  guint64 key = (guint64) from << 32 | to;
  guint32 index = orr_id_map_get (&self->candidate_index, key, from * 31 + to);

  if (index == ORR_NONE)
    {
      index = g_array_append_vals (self->candidates, &(Candidate){ { from, to }, 0 }, 1)->len - 1;
      orr_id_map_set (&self->candidate_index, key, from * 31 + to, index);
    }
  g_array_index (self->candidates, Candidate, index).votes++;
}

static guint
count_shared_letters (const char *a, const char *b)
{
  guint count = 0;

  while (a[count] && a[count] == b[count])
    count++;
  return count;
}

/* Which of @arrivals the @rank'th of @n_departures passes on. */
static guint
choose_arrival (Inference *self, const Hop *arrivals, guint n_arrivals, const Hop *departure, guint rank,
                guint n_departures)
{
  const OrrPort *to = orr_topology_get_port (self->topology, departure->port);
  guint best = (guint) ((guint64) rank * n_arrivals / n_departures);
  guint best_letters = 2;

  if (n_arrivals == n_departures || n_arrivals > MAX_CANDIDATES)
    return best;

  /* Something fans out or goes nowhere, so order alone cannot tell. People name coupled ports alike. */
  for (guint i = 0; i < n_arrivals; i++)
    {
      guint candidate = (guint) (((guint64) rank * n_arrivals / n_departures + i) % n_arrivals);
      guint letters = count_shared_letters (
          orr_topology_get_port (self->topology, arrivals[candidate].port)->name, to->name);

      if (letters > best_letters)
        {
          best = candidate;
          best_letters = letters;
        }
    }
  return best;
}

/* @hops share a model and a value, and arrivals come first. */
static void
match_group (Inference *self, const Hop *hops, guint count)
{
  guint n_arrivals = 0;

  for (; n_arrivals < count && !hops[n_arrivals].leaves; n_arrivals++)
    self->arrivals[hops[n_arrivals].port]++;
  for (guint i = n_arrivals; n_arrivals > 0 && i < count; i++)
    {
      guint chosen = choose_arrival (self, hops, n_arrivals, &hops[i], i - n_arrivals, count - n_arrivals);

      /* A split log loses the order between parts, so an arrival may follow its own departure. */
      while (chosen > 0 && hops[chosen].row > hops[i].row && hops[0].row < hops[i].row)
        chosen--;
      vote (self, hops[chosen].port, hops[i].port);
    }
}

static void
add_hop (Inference *self, guint32 via, Hop hop)
{
  if (via == ORR_NONE || !orr_trace_get_model (self->trace, via)->has_children ||
      orr_trace_get_model (self->trace, via)->is_root)
    return;
  hop.via = via;
  g_array_append_val (self->hops, hop);
}

/* Where messages only arrive, the count is all that matters, and a million of them need no sorting. */
static gboolean
count_if_none_leaves (Inference *self)
{
  const Hop *hops = (const Hop *) self->hops->data;

  for (guint i = 0; i < self->hops->len; i++)
    if (hops[i].leaves)
      return FALSE;
  for (guint i = 0; i < self->hops->len; i++)
    self->arrivals[hops[i].port]++;
  return TRUE;
}

static void
read_instant (Inference *self, OrrRow from, OrrRow to)
{
  const Hop *hops;

  g_array_set_size (self->hops, 0);
  for (OrrRow row = from; row < to; row++)
    {
      OrrEvent event = orr_trace_get_event (self->trace, row);
      const OrrChannel *channel = orr_trace_get_channel (self->trace, event.channel);
      Hop hop = { .row = row, .port = self->topology->channel_ports[event.channel] };

      if (hop.port == ORR_NONE)
        continue;
      hop.value = orr_value_hash (orr_trace_decode (self->trace, event.code), 0);
      add_hop (self, orr_channel_goes_up (channel) ? channel->peer : channel->model, hop);
      hop.leaves = TRUE;
      add_hop (self, orr_channel_goes_up (channel) ? channel->model : channel->peer, hop);
    }
  if (count_if_none_leaves (self))
    return;
  g_array_sort (self->hops, compare_hops);
  hops = (const Hop *) self->hops->data;
  for (guint start = 0, end = 0; start < self->hops->len; start = end)
    {
      while (end < self->hops->len && hops[end].via == hops[start].via &&
             hops[end].value == hops[start].value)
        end++;
      match_group (self, hops + start, end - start);
    }
}

/* Classic CD++ runs one model at a time, and each such step starts at the root: that keeps the equal values
 * of one instant apart. */
static gboolean
starts_step (const OrrTrace *trace, OrrRow row)
{
  const OrrChannel *channel = orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row));

  return channel->kind == ORR_EVENT_DONE && channel->peer != ORR_NONE &&
         g_str_equal (orr_trace_get_model (trace, channel->peer)->name, "Root");
}

/* Reads the instant around @row, unless it lies before @done. Returns its end. */
static OrrRow
read_around (Inference *self, OrrRow row, OrrRow done)
{
  OrrTime time = orr_trace_get_time (self->trace, row);
  OrrRow from =
      MAX (orr_trace_count_rows (self->trace, time - 1), MAX (done, row - MIN (row, MAX_INSTANT_ROWS)));
  OrrRow to = orr_trace_count_rows (self->trace, time);

  to = MIN (to, row + MIN (to - row, MAX_INSTANT_ROWS));
  for (OrrRow next = from; next < to; next++)
    if (next + 1 == to || starts_step (self->trace, next))
      {
        read_instant (self, from, next + 1);
        from = next + 1;
      }
  return to;
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (*(const OrrRow *) a, *(const OrrRow *) b);
}

static void
read_samples (Inference *self)
{
  const OrrTrace *trace = self->trace;
  g_autoptr (GArray) firsts = orr_array_new (sizeof (OrrRow), NULL);
  OrrRow done = 0;

  for (guint i = 0; i < trace->channels->len; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, i);

      if (self->topology->channel_ports[i] != ORR_NONE && channel->peer != ORR_NONE && channel->n_rows > 0 &&
          channel->first_row < trace->n_rows)
        g_array_append_val (firsts, channel->first_row);
    }
  g_array_sort (firsts, compare_rows);
  while (firsts->len > 0 && done < MIN (trace->n_rows, OPENING_ROWS))
    done = read_around (self, done, done);
  for (guint i = 0; i < firsts->len; i++)
    if (g_array_index (firsts, OrrRow, i) >= done)
      done = read_around (self, g_array_index (firsts, OrrRow, i), done);
}

GArray *
orr_infer_couplings (const OrrTrace *trace, const OrrTopology *topology)
{
  g_autoptr (GArray) hops = orr_array_new (sizeof (Hop), NULL);
  g_autoptr (GArray) candidates = orr_array_new (sizeof (Candidate), NULL);
  g_autofree guint *arrivals = g_new0 (guint, topology->ports->len);
  Inference inference = {
    .trace = trace, .topology = topology, .hops = hops, .candidates = candidates, .arrivals = arrivals
  };
  GArray *couplings = orr_array_new (sizeof (OrrCoupling), NULL);

  orr_id_map_init (&inference.candidate_index);
  read_samples (&inference);
  orr_id_map_clear (&inference.candidate_index);
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);

      if (candidate->votes * 2 >= arrivals[candidate->coupling.from] &&
          orr_topology_get_port (topology, candidate->coupling.to)->n_sources == 0)
        g_array_append_val (couplings, candidate->coupling);
    }
  return couplings;
}
