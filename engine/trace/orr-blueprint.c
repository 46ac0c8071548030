#include "trace/orr-blueprint.h"

#include "base/orr-array.h"

static void
component_clear (gpointer data)
{
  OrrComponent *component = data;

  g_free (component->name);
  g_free (component->parent);
  g_clear_pointer (&component->initial, g_array_unref);
  g_strfreev (component->ports);
}

static void
link_clear (gpointer data)
{
  OrrLink *link = data;

  g_free (link->scope);
  g_free (link->from_model);
  g_free (link->from_port);
  g_free (link->to_model);
  g_free (link->to_port);
}

OrrBlueprint *
orr_blueprint_new (void)
{
  OrrBlueprint *self = g_new (OrrBlueprint, 1);

  self->components = orr_array_new (sizeof (OrrComponent), component_clear);
  self->links = orr_array_new (sizeof (OrrLink), link_clear);
  self->texts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  return self;
}

void
orr_blueprint_free (OrrBlueprint *self)
{
  g_array_unref (self->components);
  g_array_unref (self->links);
  g_ptr_array_unref (self->texts);
  g_free (self);
}

GHashTable *
orr_blueprint_index_names (const OrrTrace *trace)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < trace->models->len; i++)
    g_hash_table_insert (index, g_ascii_strdown (orr_trace_get_model (trace, i)->name, -1),
                         GUINT_TO_POINTER (i + 1));
  for (guint i = 0; i < trace->models->len; i++)
    g_hash_table_insert (index, g_strdup (orr_trace_get_model (trace, i)->name), GUINT_TO_POINTER (i + 1));
  return index;
}

/* The share of the component's extent that the log reaches, or 0 if it reaches outside. */
static double
measure_space (const OrrComponent *component, const OrrSpace *space)
{
  double share = 1;

  if (space->n_dims != component->n_dims)
    return 0;
  for (guint d = 0; d < space->n_dims; d++)
    {
      if (space->dims[d] > component->dims[d])
        return 0;
      share *= (double) space->dims[d] / component->dims[d];
    }
  return share;
}

double
orr_blueprint_measure_fit (const OrrBlueprint *self, const OrrTrace *trace)
{
  g_autoptr (GHashTable) names = orr_blueprint_index_names (trace);
  guint in_log = 0;
  guint in_blueprint = 0;
  double shared = 0;

  /* Every model has a top, so it is no evidence. */
  for (guint i = 0; i < trace->models->len; i++)
    in_log += !orr_trace_get_model (trace, i)->is_root &&
              !g_str_equal (orr_trace_get_model (trace, i)->name, "top");
  for (guint i = 0; i < self->components->len; i++)
    {
      const OrrComponent *component = &g_array_index (self->components, OrrComponent, i);
      guint32 model = orr_blueprint_find_name (names, component->name);
      const OrrSpace *space = model != ORR_NONE ? orr_trace_get_model (trace, model)->space : NULL;

      in_blueprint += component->parent != NULL;
      if (model == ORR_NONE || !component->parent)
        continue;
      if (space && measure_space (component, space) == 0)
        return 0;
      shared += space ? 0.9 + 0.1 * measure_space (component, space) : 1;
    }
  /* A filtered log names few of its models, so those that only the blueprint has count for little. */
  return shared > 0 ? shared / in_log * (0.9 + 0.1 * shared / in_blueprint) : 0;
}

/* Where a cell's initial value is, or ORR_NONE if it lies outside the component. */
static guint32
locate_cell (const OrrComponent *component, const guint32 *coords)
{
  guint32 index = 0;

  for (guint d = 0; d < component->n_dims; d++)
    {
      if (coords[d] >= component->dims[d])
        return ORR_NONE;
      index = index * component->dims[d] + coords[d];
    }
  return index;
}

static void
complete_space (OrrSpace *space, const OrrComponent *component)
{
  g_autofree guint8 *known = g_new0 (guint8, component->initial->len);
  guint32 coords[ORR_MAX_DIMS] = { 0 };

  space->initial = g_array_set_size (orr_array_new (sizeof (OrrValue), NULL), space->n_cells);
  space->initial_ports = g_strdupv (component->ports);
  for (guint32 cell = 0; cell < space->n_cells; cell++)
    {
      guint32 index = locate_cell (component, orr_space_get_coords (space, cell));

      if (index == ORR_NONE)
        continue;
      known[index] = TRUE;
      g_array_index (space->initial, OrrValue, cell) = g_array_index (component->initial, OrrValue, index);
    }
  for (guint32 index = 0; index < component->initial->len; index++)
    {
      if (!known[index])
        {
          orr_space_add_cell (space, coords, NULL);
          g_array_append_val (space->initial, g_array_index (component->initial, OrrValue, index));
        }
      for (guint d = component->n_dims; d-- > 0 && ++coords[d] == component->dims[d];)
        coords[d] = 0;
    }
}

OrrTrace *
orr_blueprint_apply (const OrrBlueprint *self, const OrrTrace *trace)
{
  OrrTrace *result = orr_trace_copy (trace);
  g_autoptr (GHashTable) names = orr_blueprint_index_names (trace);

  for (guint i = 0; i < self->texts->len; i++)
    g_ptr_array_add (result->borrowed, g_bytes_ref (self->texts->pdata[i]));
  for (guint i = 0; i < self->components->len; i++)
    {
      const OrrComponent *component = &g_array_index (self->components, OrrComponent, i);
      guint32 index = orr_blueprint_find_name (names, component->name);
      OrrTraceModel *model;

      if (index == ORR_NONE)
        {
          index = orr_trace_add_model (result, component->name);
          g_hash_table_insert (names, g_strdup (component->name), GUINT_TO_POINTER (index + 1));
        }
      if (component->parent)
        orr_trace_set_parent (result, index, orr_blueprint_find_name (names, component->parent));
      model = orr_trace_get_model (result, index);
      if (component->n_dims > 0 && !model->space)
        model->space = orr_space_new (model->name, component->n_dims);
      if (component->n_dims > 0 && model->space->n_dims == component->n_dims && component->initial)
        complete_space (model->space, component);
      /* Without its values it gives only a size, which is enough to lay a scene out. */
      else if (component->n_dims > 0 && model->space->n_cells == 0)
        memcpy (model->space->dims, component->dims, sizeof component->dims);
    }
  return result;
}
