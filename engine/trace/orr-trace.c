#include "trace/orr-trace.h"

#include "base/orr-array.h"
#include "trace/orr-digest.h"
#include "trace/orr-run.h"

#define SAMPLED_CHUNKS 64

/* Names are GRefStrings, so that copies of a trace share them. */

OrrSpace *
orr_space_new (const char *prefix, guint n_dims)
{
  OrrSpace *self = g_new0 (OrrSpace, 1);

  self->prefix = g_ref_string_new (prefix);
  self->n_dims = n_dims;
  self->coords = orr_array_new (sizeof (guint32), NULL);
  self->names = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ref_string_release);
  return self;
}

static gpointer
acquire_string (gconstpointer string, gpointer unused)
{
  return g_ref_string_acquire ((char *) string);
}

static gpointer
acquire_box (gconstpointer box, gpointer unused)
{
  return g_atomic_rc_box_acquire ((gpointer) box);
}

static gpointer
acquire_bytes (gconstpointer bytes, gpointer unused)
{
  return g_bytes_ref ((GBytes *) bytes);
}

static OrrSpace *
space_copy (const OrrSpace *self)
{
  OrrSpace *copy = g_memdup2 (self, sizeof *self);

  g_ref_string_acquire (copy->prefix);
  copy->coords = g_array_copy (self->coords);
  copy->names = g_ptr_array_copy (self->names, acquire_string, NULL);
  copy->initial = self->initial ? g_array_copy (self->initial) : NULL;
  copy->initial_ports = g_strdupv (self->initial_ports);
  return copy;
}

static void
space_free (OrrSpace *self)
{
  g_ref_string_release (self->prefix);
  g_array_unref (self->coords);
  g_ptr_array_unref (self->names);
  g_clear_pointer (&self->initial, g_array_unref);
  g_strfreev (self->initial_ports);
  g_free (self);
}

guint32
orr_space_add_cell (OrrSpace *self, const guint32 *coords, const char *name)
{
  if (self->n_dims == 0)
    g_ptr_array_add (self->names, g_ref_string_new (name));
  g_array_append_vals (self->coords, coords, self->n_dims);
  for (guint d = 0; d < self->n_dims; d++)
    self->dims[d] = MAX (self->dims[d], coords[d] + 1);
  return self->n_cells++;
}

static void
model_clear (gpointer data)
{
  OrrTraceModel *model = data;

  g_ref_string_release (model->name);
  g_clear_pointer (&model->space, space_free);
}

static void
channel_clear (gpointer data)
{
  g_ref_string_release (((OrrChannel *) data)->port);
}

/* Takes all three. */
static OrrTrace *
wrap (GArray *models, GArray *channels, OrrHeap *heap)
{
  OrrTrace *self = g_atomic_rc_box_new0 (OrrTrace);

  self->models = models;
  self->channels = channels;
  self->chunks = g_ptr_array_new_with_free_func (g_atomic_rc_box_release);
  self->keyframes = g_ptr_array_new_with_free_func (g_atomic_rc_box_release);
  self->borrowed = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  self->heap = heap;
  return self;
}

OrrTrace *
orr_trace_new (void)
{
  return wrap (orr_array_new (sizeof (OrrTraceModel), model_clear),
               orr_array_new (sizeof (OrrChannel), channel_clear), orr_heap_new ());
}

OrrTrace *
orr_trace_new_for_run (OrrRun *run, GArray *models, GArray *channels, OrrHeap *heap)
{
  OrrTrace *self = wrap (models, channels, orr_heap_ref (heap));

  self->run = run;
  return self;
}

OrrTrace *
orr_trace_copy (const OrrTrace *self)
{
  OrrTrace *copy = orr_trace_new ();

  for (guint i = 0; i < self->models->len; i++)
    {
      OrrTraceModel model = *orr_trace_get_model (self, i);

      g_ref_string_acquire (model.name);
      model.space = model.space ? space_copy (model.space) : NULL;
      g_array_append_val (copy->models, model);
    }
  g_array_append_vals (copy->channels, self->channels->data, self->channels->len);
  for (guint i = 0; i < copy->channels->len; i++)
    g_ref_string_acquire (orr_trace_get_channel (copy, i)->port);
  g_ptr_array_extend (copy->chunks, self->chunks, acquire_box, NULL);
  g_ptr_array_extend (copy->keyframes, self->keyframes, acquire_box, NULL);
  g_ptr_array_extend (copy->borrowed, self->borrowed, acquire_bytes, NULL);
  orr_heap_unref (copy->heap);
  copy->heap = orr_heap_ref (self->heap);
  copy->digest = self->digest ? orr_digest_ref (self->digest) : NULL;
  copy->n_rows = self->n_rows;
  copy->start = self->start;
  copy->end = self->end;
  return copy;
}

OrrTrace *
orr_trace_ref (OrrTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
trace_clear (gpointer data)
{
  OrrTrace *self = data;

  if (!self->run)
    {
      g_array_unref (self->models);
      g_array_unref (self->channels);
    }
  g_ptr_array_unref (self->chunks);
  g_ptr_array_unref (self->keyframes);
  g_ptr_array_unref (self->borrowed);
  g_clear_pointer (&self->digest, orr_digest_unref);
  orr_heap_unref (self->heap);
  g_clear_pointer (&self->run, orr_run_free);
}

void
orr_trace_unref (OrrTrace *self)
{
  g_atomic_rc_box_release_full (self, trace_clear);
}

guint32
orr_trace_add_model (OrrTrace *self, const char *name)
{
  OrrTraceModel model = { .name = g_ref_string_new (name), .parent = ORR_NONE };

  return g_array_append_val (self->models, model)->len - 1;
}

guint32
orr_trace_add_channel (OrrTrace *self, const OrrChannel *channel)
{
  OrrChannel copy = *channel;

  copy.port = g_ref_string_new (channel->port);
  copy.first_row = copy.n_rows = 0;
  return g_array_append_val (self->channels, copy)->len - 1;
}

void
orr_trace_set_parent (OrrTrace *self, guint32 child, guint32 parent)
{
  /* Deeper than any real model, and shallow enough for recursion and for XML readers. */
  const guint max_depth = 200;
  guint depth = 0;

  if (orr_trace_get_model (self, child)->parent != ORR_NONE || orr_trace_get_model (self, child)->is_root)
    return;
  for (guint32 above = parent; above != ORR_NONE; above = orr_trace_get_model (self, above)->parent)
    if (above == child || ++depth > max_depth)
      return;
  orr_trace_get_model (self, child)->parent = parent;
  orr_trace_get_model (self, parent)->has_children = TRUE;
}

OrrTime
orr_trace_get_time (const OrrTrace *self, OrrRow row)
{
  const OrrChunk *chunk = orr_trace_get_rows (self, row / ORR_CHUNK_ROWS);

  return orr_chunk_get_time (chunk, orr_chunk_find_row (chunk, row % ORR_CHUNK_ROWS));
}

OrrRow
orr_trace_count_rows (const OrrTrace *self, OrrTime time)
{
  const OrrChunk *chunk;
  guint index;

  ORR_PARTITION (index, self->chunks->len, orr_trace_peek_chunk (self, index)->time_base <= time);
  if (index-- == 0)
    return 0;
  chunk = orr_trace_get_rows (self, index);
  return index * ORR_CHUNK_ROWS + orr_chunk_get_start (chunk, orr_chunk_count_instants (chunk, time));
}

OrrPlayhead
orr_trace_locate_time (const OrrTrace *self, OrrTime time)
{
  time = time == ORR_TIME_END ? self->end : MAX (time, 0);
  return (OrrPlayhead){ time, orr_trace_count_rows (self, time) };
}

OrrPlayhead
orr_trace_locate_row (const OrrTrace *self, OrrRow row)
{
  row = MIN (row, self->n_rows);
  return (OrrPlayhead){ row > 0 ? orr_trace_get_time (self, row - 1) : self->start, row };
}

/* The rows of a run, whose channels keep no count. Of the chunks that have no tallies, at most about
 * @max_read are read and stand for the rest. */
static guint64
count_wanted (const OrrTrace *self, const guint8 *wanted, guint max_read)
{
  guint stride = self->chunks->len / max_read + 1;
  guint64 count = 0;

  for (guint index = 0; self->run && index < self->chunks->len; index++)
    {
      const OrrChunk *chunk = orr_trace_get_outline (self, index);

      for (guint i = 0; i < chunk->n_tallies; i++)
        count += wanted[chunk->tallies[i].channel] ? chunk->tallies[i].count : 0;
      if (chunk->n_tallies > 0 || index % stride != 0)
        continue;
      chunk = orr_trace_get_rows (self, index);
      for (guint i = 0; i < chunk->n_rows; i++)
        count += wanted[orr_column_get (chunk->channels, i)] ? MIN (stride, self->chunks->len - index) : 0;
    }
  return count;
}

guint64
orr_trace_count_kind (const OrrTrace *self, OrrEventKind kind)
{
  g_autofree guint8 *wanted = g_new0 (guint8, self->channels->len + 1);
  guint64 count = 0;

  for (guint i = 0; i < self->channels->len; i++)
    if ((wanted[i] = orr_trace_get_channel (self, i)->kind == kind))
      count += orr_trace_get_channel (self, i)->n_rows;
  return count + count_wanted (self, wanted, G_MAXUINT);
}

guint64
orr_trace_count_on (const OrrTrace *self, const GArray *channels)
{
  g_autofree guint8 *wanted =
      self->run && channels->len > 0 ? g_new0 (guint8, self->channels->len + 1) : NULL;
  guint64 count = 0;

  for (guint i = 0; i < channels->len; i++)
    {
      if (wanted)
        wanted[g_array_index (channels, guint32, i)] = TRUE;
      count += orr_trace_get_channel (self, g_array_index (channels, guint32, i))->n_rows;
    }
  return wanted ? count + count_wanted (self, wanted, SAMPLED_CHUNKS) : count;
}

guint64
orr_trace_count_logged (const OrrTrace *self)
{
  guint64 count = 0;

  for (guint i = 0; i < self->models->len; i++)
    {
      const OrrTraceModel *model = orr_trace_get_model (self, i);

      count += (model->logged ? 1 : 0) + (model->space ? model->space->n_logged : 0);
    }
  return count;
}

void
orr_trace_append_name (const OrrTrace *self, GString *out, guint32 model, guint32 cell)
{
  const OrrSpace *space = orr_trace_get_model (self, model)->space;

  if (cell == ORR_NONE || !space)
    g_string_append (out, orr_trace_get_model (self, model)->name);
  else if (space->n_dims == 0)
    g_string_append (out, space->names->pdata[cell]);
  else
    {
      g_string_append (out, space->prefix);
      for (guint d = 0; d < space->n_dims; d++)
        g_string_append_printf (out, "%c%u", d ? ',' : '(', orr_space_get_coords (space, cell)[d]);
      g_string_append_c (out, ')');
    }
}
