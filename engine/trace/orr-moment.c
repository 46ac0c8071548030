#include "trace/orr-moment.h"

/* Deeper than models nest. It bounds the walks upward, whatever a recording holds. */
#define MAX_DEPTH 4096

/* One past the latest row on @channel, which may be ORR_NONE; or 0. */
static OrrRow
get_after (OrrMoment self, guint32 channel)
{
  return channel != ORR_NONE ? self.values->tracks[channel].after : 0;
}

static OrrRunLife
get_own_life (OrrMoment self, guint32 entity)
{
  const OrrRunEntity *about = orr_run_get_entity (self.trace->run, entity);

  if (get_after (self, about->life) > 0)
    return orr_run_decode_life (self.trace, orr_values_get (self.values, about->life, 0));
  return (OrrRunLife){ about->made == entity ? ORR_NONE : orr_trace_get_model (self.trace, entity)->parent };
}

/* The rows up to this are of the models that had the place of @entity before. */
static OrrRow
get_since (OrrMoment self, guint32 entity)
{
  guint32 made = orr_run_get_entity (self.trace->run, entity)->made;

  return made != ORR_NONE ? get_own_life (self, made).since : 0;
}

/* ORR_NONE once it is destroyed. */
static guint32
find_parent (OrrMoment self, guint32 entity)
{
  const OrrRunEntity *about = orr_run_get_entity (self.trace->run, entity);

  if (about->made != entity && get_after (self, about->life) <= get_since (self, entity))
    return orr_trace_get_model (self.trace, entity)->parent;
  return get_own_life (self, entity).parent;
}

/* Whether @entity was made with a model that has gone, or was moved into one whose place @parent now is. */
static gboolean
is_orphan (OrrMoment self, guint32 entity, guint32 parent)
{
  const OrrRunEntity *about = orr_run_get_entity (self.trace->run, entity);
  OrrRow moved = get_after (self, about->life);

  return (about->made != ORR_NONE && get_own_life (self, about->made).parent == ORR_NONE) ||
         (moved > get_since (self, entity) && moved <= get_since (self, parent));
}

gboolean
orr_moment_exists (OrrMoment self, guint32 entity)
{
  for (guint depth = 0; entity != 0; depth++)
    {
      guint32 parent = find_parent (self, entity);

      if (parent == ORR_NONE || depth == MAX_DEPTH || is_orphan (self, entity, parent))
        return FALSE;
      entity = parent;
    }
  return TRUE;
}

guint32
orr_moment_get_parent (OrrMoment self, guint32 entity)
{
  guint32 parent = find_parent (self, entity);

  return parent != ORR_NONE ? parent : orr_trace_get_model (self.trace, entity)->parent;
}

guint64
orr_moment_get_serial (OrrMoment self, guint32 entity)
{
  guint32 made = orr_run_get_entity (self.trace->run, entity)->made;

  return made != ORR_NONE ? get_own_life (self, made).serial : 0;
}

OrrCode
orr_moment_get_code (OrrMoment self, guint32 channel)
{
  if (channel == ORR_NONE ||
      get_after (self, channel) <= get_since (self, orr_trace_get_channel (self.trace, channel)->model))
    return ORR_CODE_NONE;
  return orr_values_get (self.values, channel, 0);
}

const OrrRunStep *
orr_moment_get_step (OrrMoment self, guint32 entity)
{
  guint32 channel = orr_run_get_entity (self.trace->run, entity)->steps;
  OrrCode code;

  if (channel == ORR_NONE)
    return NULL;
  code = orr_moment_get_code (self, channel + (get_after (self, channel + 1) > get_after (self, channel)));
  return code != ORR_CODE_NONE ? orr_run_decode_step (self.trace, code) : NULL;
}

OrrTime
orr_moment_get_entry_time (OrrMoment self, guint32 entity)
{
  guint32 channel = orr_run_get_entity (self.trace->run, entity)->steps;

  return orr_moment_get_code (self, channel) != ORR_CODE_NONE
             ? orr_trace_get_time (self.trace, get_after (self, channel) - 1)
             : 0;
}

guint32
orr_trace_find_entity_channel (const OrrTrace *trace, guint32 entity, OrrEventKind kind, const char *name)
{
  guint n_channels;
  const guint32 *channels = orr_trace_list_entity_channels (trace, entity, &n_channels);

  for (guint i = 0; i < n_channels; i++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, channels[i]);

      if (channel->kind == kind && !channel->on_cell && g_str_equal (channel->port, name))
        return channels[i];
    }
  return ORR_NONE;
}

OrrExprValue
orr_moment_read (OrrMoment self, guint32 entity, const char *name, OrrArena *arena)
{
  return orr_moment_read_channel (
      self, orr_trace_find_entity_channel (self.trace, entity, ORR_EVENT_VARIABLE, name), arena);
}

OrrExprValue
orr_moment_read_channel (OrrMoment self, guint32 channel, OrrArena *arena)
{
  return orr_run_decode (self.trace, orr_moment_get_code (self, channel), self.time, arena);
}

void
orr_moment_append_name (OrrMoment self, guint32 entity, GString *out)
{
  g_string_append (out, orr_trace_get_model (self.trace, entity)->name);
  if (orr_run_get_entity (self.trace->run, entity)->made == entity &&
      orr_moment_get_serial (self, entity) > 0)
    g_string_append_printf (out, "#%" G_GUINT64_FORMAT, orr_moment_get_serial (self, entity));
}

static void
append_path (OrrMoment self, guint32 entity, guint depth, GString *out)
{
  guint32 parent = orr_moment_get_parent (self, entity);

  if (parent != ORR_NONE && parent != 0 && depth < MAX_DEPTH)
    {
      append_path (self, parent, depth + 1, out);
      g_string_append_c (out, '/');
    }
  orr_moment_append_name (self, entity, out);
}

char *
orr_moment_dup_path (OrrMoment self, guint32 entity)
{
  GString *path = g_string_new (NULL);

  append_path (self, entity, 0, path);
  return g_string_free (path, FALSE);
}
