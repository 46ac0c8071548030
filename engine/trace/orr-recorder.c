#include "trace/orr-recorder.h"

#include "base/orr-array.h"
#include "trace/orr-packed.h"

/* The budget is looked at after each chunk, and after this much of the heap. */
#define HEAP_STRIDE (16 << 10)
/* These leave room for the step that passes them. */
#define MAX_ROWS 4000000000u
#define MAX_HEAP (G_GUINT64_CONSTANT (7) << 30)
/* What malloc() and a GRefString add to a name. */
#define NAME_OVERHEAD 48

OrrRecorder *
orr_recorder_new (const OrrPopulation *population, gsize budget)
{
  OrrRecorder *self = g_new0 (OrrRecorder, 1);

  orr_reel_init (&self->reel, budget > 0);
  self->budget = budget;
  self->population = population;
  self->heap = orr_heap_new ();
  self->reel.spill = orr_heap_get_spill (self->heap);
  orr_tables_init (&self->tables, population && budget > 0 ? population->entities->len : 0);
  self->deaths = orr_array_new (sizeof (OrrRow), NULL);
  self->spaces = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return self;
}

void
orr_recorder_free (OrrRecorder *self)
{
  orr_reel_clear (&self->reel);
  orr_tables_clear (&self->tables);
  orr_heap_unref (self->heap);
  g_clear_pointer (&self->shared, orr_trace_unref);
  g_array_unref (self->deaths);
  g_ptr_array_unref (self->spaces);
  g_free (self->stays);
  g_free (self);
}

static gsize
measure_heap (const OrrRecorder *self)
{
  return self->heap_size + (gsize) (self->heap_next - self->heap_start);
}

static gsize
measure (const OrrRecorder *self)
{
  const OrrTables *tables = &self->tables;

  return self->reel.size + self->name_size + measure_heap (self) +
         tables->models.len * (sizeof (OrrTraceModel) + sizeof (OrrRunEntity)) +
         tables->channels.len * sizeof (OrrChannel) + tables->steps.len * sizeof (OrrRunStep) +
         tables->links.len * sizeof (OrrRunLink);
}

static void
check_budget (OrrRecorder *self)
{
  self->is_full = self->budget > 0 && (measure (self) >= self->budget || self->reel.n_sealed >= MAX_ROWS ||
                                       measure_heap (self) >= MAX_HEAP);
}

void
orr_recorder_seal (OrrRecorder *self)
{
  orr_reel_seal (&self->reel, self->n_channels);
  check_budget (self);
}

static char *
intern (OrrRecorder *self, const char *name)
{
  char *known = g_hash_table_lookup (self->tables.names, name ? name : "");

  if (!known)
    {
      g_hash_table_add (self->tables.names, known = g_ref_string_new (name ? name : ""));
      self->name_size += NAME_OVERHEAD + g_ref_string_length (known);
    }
  return known;
}

static const OrrTraceModel *
get_model (const OrrRecorder *self, guint32 entity)
{
  return &g_array_index (&self->tables.models, OrrTraceModel, entity);
}

static const OrrRunEntity *
get_entity (const OrrRecorder *self, guint32 entity)
{
  return &g_array_index (&self->tables.entities, OrrRunEntity, entity);
}

static OrrTraceModel *
edit_model (OrrRecorder *self, guint32 entity)
{
  return orr_table_edit (&self->tables.models, self->shared ? self->shared->models : NULL, entity,
                         sizeof (OrrTraceModel));
}

static OrrRunEntity *
edit_entity (OrrRecorder *self, guint32 entity)
{
  return orr_table_edit (&self->tables.entities, self->shared ? self->shared->run->entities : NULL, entity,
                         sizeof (OrrRunEntity));
}

void
orr_recorder_add_entity (OrrRecorder *self, const OrrRunEntity *entity, const char *name, guint32 parent)
{
  gboolean is_root = self->tables.models.len == 0;
  OrrTraceModel model = { intern (self, name), parent, .logged = !is_root, .is_root = is_root };
  OrrRunEntity copy = *entity;

  copy.steps = copy.life = ORR_NONE;
  ORR_TABLE_ADD (&self->tables.models, model);
  ORR_TABLE_ADD (&self->tables.entities, copy);
  if (parent != ORR_NONE && !get_model (self, parent)->has_children)
    edit_model (self, parent)->has_children = TRUE;
}

/* Takes in the population's entities up to @last. */
static void
add_entities (OrrRecorder *self, guint32 last)
{
  g_autoptr (GString) name = self->tables.models.len <= last ? g_string_new (NULL) : NULL;

  for (guint32 i = self->tables.models.len; i <= last; i++)
    {
      const OrrEntity *entity = orr_population_get (self->population, i);
      OrrRunEntity about = { entity->key,   entity->node->id, entity->body->id,
                             entity->index, entity->count,    ORR_NONE };

      if (i >= self->population->n_authored)
        {
          guint32 before = get_entity (self, i - 1)->made;

          about.made =
              before != ORR_NONE && i < orr_population_get (self->population, before)->end ? before : i;
        }
      orr_entity_append_name (entity, g_string_truncate (name, 0));
      orr_recorder_add_entity (self, &about, name->str, entity->parent);
    }
}

static void
catch_up (OrrRecorder *self)
{
  if (self->population)
    add_entities (self, self->population->entities->len - 1);
}

static void
add_channel (OrrRecorder *self, guint32 entity, OrrEventKind kind, const char *name)
{
  OrrChannel channel = {
    kind, entity, ORR_NONE, ORR_NONE, intern (self, name), .bookkeeping = kind == ORR_EVENT_VARIABLE
  };

  ORR_TABLE_ADD (&self->tables.channels, channel);
}

guint32
orr_recorder_add_channel (OrrRecorder *self, guint32 entity, OrrEventKind kind, const char *name)
{
  guint32 index = self->n_channels;

  self->n_channels += kind == ORR_EVENT_STEP ? 2 : 1;
  if (self->budget == 0)
    return index;
  catch_up (self);
  while (self->tables.channels.len < self->n_channels)
    add_channel (self, entity, kind, name);
  if (kind == ORR_EVENT_STEP)
    edit_entity (self, entity)->steps = index;
  if (kind == ORR_EVENT_LIFE)
    edit_entity (self, entity)->life = index;
  return index;
}

static void
free_space (gpointer data)
{
  OrrSpace *space = data;

  g_ref_string_release (space->prefix);
  g_array_unref (space->coords);
  g_ptr_array_unref (space->names);
  g_array_unref (space->initial);
  g_strfreev (space->initial_ports);
  g_free (space);
}

void
orr_recorder_add_space (OrrRecorder *self, guint32 entity, const OrrSpace *space)
{
  OrrSpace *copy;

  if (self->budget == 0)
    return;
  copy = g_memdup2 (space, sizeof *space);
  copy->prefix = g_ref_string_new (space->prefix);
  copy->names = g_ptr_array_new ();
  copy->initial_ports = g_strdupv (space->initial_ports);
  g_array_ref (copy->coords);
  g_array_ref (copy->initial);
  g_ptr_array_add (self->spaces, g_bytes_new_with_free_func (copy, sizeof *copy, free_space, copy));
  catch_up (self);
  edit_model (self, entity)->space = copy;
}

guint32
orr_recorder_add_cell_channel (OrrRecorder *self, guint32 entity, OrrEventKind kind, const char *name)
{
  if (self->budget > 0)
    {
      OrrChannel channel = { kind, entity, entity, ORR_NONE, intern (self, name), .on_cell = TRUE };

      ORR_TABLE_ADD (&self->tables.channels, channel);
      orr_reel_add_cells (&self->reel, self->n_channels,
                          orr_channel_sets_cells (&channel) ? get_model (self, entity)->space->n_cells : 0);
    }
  return self->n_channels++;
}

void
orr_recorder_write_cells (OrrRecorder *self, guint32 channel, const guint32 *cells, const OrrCode *codes,
                          guint count)
{
  for (guint done = 0, length; done < count; done += length)
    {
      length = MIN (count - done, ORR_CHUNK_ROWS - self->reel.open.n_rows);
      orr_reel_write_cells (&self->reel, channel, cells ? cells + done : NULL, codes ? codes + done : NULL,
                            length);
      if (self->reel.open.n_rows == ORR_CHUNK_ROWS)
        orr_recorder_seal (self);
    }
}

guint32
orr_recorder_add_step (OrrRecorder *self, const OrrRunStep *step)
{
  OrrRunStep copy = *step;

  if ((self->n_steps & (self->n_steps - 1)) == 0)
    self->stays = g_realloc (self->stays, MAX ((gsize) 2 * self->n_steps, 1));
  self->stays[self->n_steps] = !step->enters;
  if (self->budget > 0)
    {
      copy.state_name = intern (self, step->state_name);
      copy.label = intern (self, step->label);
      ORR_TABLE_ADD (&self->tables.steps, copy);
    }
  return self->n_steps++;
}

void
orr_recorder_add_link (OrrRecorder *self, guint32 from, const char *from_port, gboolean from_input,
                       guint32 to, const char *to_port, gboolean to_input)
{
  OrrRunLink link;

  if (self->budget == 0)
    return;
  link = (OrrRunLink){ from, to, intern (self, from_port), intern (self, to_port), from_input, to_input };
  catch_up (self);
  ORR_TABLE_ADD (&self->tables.links, link);
}

void
orr_recorder_end_opening (OrrRecorder *self)
{
  self->n_opening = orr_recorder_count_rows (self);
  if (self->budget > 0)
    catch_up (self);
}

static gboolean
make_room (OrrRecorder *self, gsize size)
{
  gsize used = (gsize) (self->heap_next - self->heap_start);

  if (!self->heap_start || used + size > ORR_PACKED_MAX_SIZE)
    {
      char *segment =
          size <= ORR_PACKED_MAX_SIZE ? orr_heap_open_segment (self->heap, &self->heap_code) : NULL;

      if (!segment)
        return FALSE;
      self->heap_size += used;
      self->heap_start = self->heap_next = segment;
      used = 0;
    }
  self->heap_limit = self->heap_start + MIN (used + size + HEAP_STRIDE, ORR_PACKED_MAX_SIZE);
  check_budget (self);
  return TRUE;
}

/* Where to pack @size bytes. NULL, with an undefined @code, if rows are only counted or it cannot fit. */
static inline char *
reserve (OrrRecorder *self, gsize size, OrrCode *code)
{
  *code = ORR_CODE_UNDEFINED;
  if (G_UNLIKELY ((gsize) (self->heap_limit - self->heap_next) < size) &&
      (self->budget == 0 || !make_room (self, size)))
    return NULL;
  *code = self->heap_code + (OrrCode) (self->heap_next - self->heap_start) / ORR_PACKED_WORD * 2;
  self->heap_next += size;
  return self->heap_next - size;
}

static const char *
get_name (guint32 entity, gboolean *is_numbered, gpointer data)
{
  OrrRecorder *self = data;

  add_entities (self, entity);
  *is_numbered = get_entity (self, entity)->made == entity;
  return get_model (self, entity)->name;
}

/* A whole number with one decimal is a real, and with none an integer. */
static OrrCode
encode_real (OrrRecorder *self, double real)
{
  OrrCode code;
  char *out;

  if (fabs (real) < 1e7 && (double) (gint32) real == real && (real != 0 || !signbit (real)))
    return orr_code_for_decimal ((OrrDecimal){ (gint64) real * 10, 1 });
  if ((out = reserve (self, orr_packed_measure (8), &code)))
    orr_pack_real (orr_pack_head (out, ORR_TAG_REAL, 8), real);
  return code;
}

OrrCode
orr_recorder_encode (OrrRecorder *self, OrrExprValue value)
{
  OrrCode code;
  char *out;

  if (value.kind == ORR_EXPR_REAL)
    return encode_real (self, value.real);
  if (value.kind == ORR_EXPR_BOOLEAN)
    return value.integer ? ORR_CODE_TRUE : ORR_CODE_FALSE;
  if (value.kind == ORR_EXPR_UNDEFINED || self->budget == 0)
    return ORR_CODE_UNDEFINED;
  if (value.kind == ORR_EXPR_INTEGER && value.integer < 0 && value.integer >= -(1 << 27))
    return orr_code_for_decimal ((OrrDecimal){ value.integer });
  if ((out = reserve (self, orr_pack (NULL, value, get_name, self), &code)))
    orr_pack (out, value, get_name, self);
  return code;
}

void
orr_recorder_write_segment (OrrRecorder *self, guint32 channel, const OrrSegment *segment)
{
  OrrCode code;
  char *out = reserve (self, orr_pack_segment (NULL, segment), &code);

  if (out)
    orr_pack_segment (out, segment);
  orr_recorder_write_code (self, channel, code);
}

/* A meeting or a life must be read back whole, so one that does not fit has no row. */
static void
write_whole (OrrRecorder *self, guint32 channel, OrrCode code)
{
  if (code & 1 || self->budget == 0)
    orr_recorder_write_code (self, channel, code);
}

void
orr_recorder_write_meeting (OrrRecorder *self, guint32 channel, guint32 receiver, OrrExprValue value)
{
  gsize size = self->budget > 0 ? 4 + orr_pack (NULL, value, get_name, self) : 0;
  OrrCode code;
  char *out;

  if (orr_packed_measure (size) > ORR_PACKED_MAX_SIZE)
    {
      value = ORR_EXPR_NOTHING;
      size = 4 + orr_packed_measure (0);
    }
  if ((out = reserve (self, orr_packed_measure (size), &code)))
    orr_pack (orr_pack_32 (orr_pack_head (out, ORR_TAG_MEETING, size), receiver), value, get_name, self);
  write_whole (self, channel, code);
}

void
orr_recorder_write_life (OrrRecorder *self, guint32 channel, guint32 parent, guint64 serial)
{
  OrrCode code;
  char *out = reserve (self, orr_packed_measure (16), &code);

  if (out)
    {
      guint32 entity = g_array_index (&self->tables.channels, OrrChannel, channel).model;
      OrrRow *death;

      g_array_set_size (self->deaths, MAX (self->deaths->len, entity + 1));
      death = &g_array_index (self->deaths, OrrRow, entity);
      if (parent == ORR_NONE)
        *death = orr_recorder_count_rows (self) + 1;
      orr_pack_32 (orr_pack_64 (orr_pack_32 (orr_pack_head (out, ORR_TAG_LIFE, 16), parent), serial), *death);
    }
  write_whole (self, channel, code);
}

void
orr_recorder_write_packed (OrrRecorder *self, guint32 channel, OrrSpan packed)
{
  OrrCode code;
  char *out = reserve (self, orr_span_length (packed), &code);

  if (out)
    memcpy (out, packed.start, orr_span_length (packed));
  write_whole (self, channel, code);
}

OrrTrace *
orr_recorder_snapshot (OrrRecorder *self, const OrrEnding *ending, guint64 n_transitions)
{
  const OrrEnding none = { ORR_ENDING_NONE };
  g_autoptr (OrrTrace) earlier = self->shared;
  OrrTrace *trace;

  g_return_val_if_fail (self->budget > 0, NULL);

  catch_up (self);
  self->shared = orr_run_new_trace (&self->tables, self->heap, earlier, &none);
  trace = orr_run_new_trace (&self->tables, self->heap, self->shared, ending ? ending : &none);
  orr_reel_fill (&self->reel, trace);
  for (guint i = 0; i < self->spaces->len; i++)
    g_ptr_array_add (trace->borrowed, g_bytes_ref (self->spaces->pdata[i]));
  trace->run->n_transitions = n_transitions;
  trace->run->n_opening = self->n_opening;
  trace->run->size =
      measure (self) + (self->reel.open.n_rows > 0
                            ? g_atomic_rc_box_get_size (trace->chunks->pdata[trace->chunks->len - 1])
                            : 0);
  return trace;
}
