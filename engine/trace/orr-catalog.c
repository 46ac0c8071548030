#include "trace/orr-catalog.h"

#include "base/orr-hash.h"

void
orr_name_clear (OrrName *self)
{
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->label, g_free);
}

void
orr_channel_name_clear (OrrChannelName *self)
{
  orr_name_clear (&self->model);
  orr_name_clear (&self->peer);
  g_clear_pointer (&self->port, g_free);
}

void
orr_catalog_init (OrrCatalog *self, OrrTrace *trace)
{
  self->trace = trace;
  orr_id_map_init (&self->models);
  orr_id_map_init (&self->cells);
  orr_id_map_init (&self->channels);
}

void
orr_catalog_clear (OrrCatalog *self)
{
  orr_id_map_clear (&self->models);
  orr_id_map_clear (&self->cells);
  orr_id_map_clear (&self->channels);
}

static guint32
intern_model (OrrCatalog *self, const char *name)
{
  guint64 key = orr_hash_text (name, 0);
  guint32 index = orr_id_map_lookup (&self->models, key);

  if (index == ORR_NONE)
    {
      index = orr_trace_add_model (self->trace, name);
      orr_id_map_insert (&self->models, key, index);
    }
  return index;
}

/* The model named @space_name, as the space of @cell. Cells of another shape get a space of their own. */
static guint32
intern_space (OrrCatalog *self, const char *space_name, const OrrName *cell)
{
  guint32 index = intern_model (self, space_name);
  OrrTraceModel *model = orr_trace_get_model (self->trace, index);
  g_autofree char *other_name = NULL;

  if (!model->space)
    model->space = orr_space_new (cell->name, cell->n_dims);
  if (model->space->n_dims == cell->n_dims)
    return index;
  other_name = g_strdup_printf ("%s-%uD", space_name, cell->n_dims);
  return intern_space (self, other_name, cell);
}

static guint32
intern_owner (OrrCatalog *self, const OrrName *name)
{
  guint32 index;

  if (!name->name)
    return ORR_NONE;
  if (orr_name_is_cell (name))
    return intern_space (self, *name->name ? name->name : "cells", name);
  index = intern_model (self, name->name);
  orr_trace_get_model (self->trace, index)->logged = TRUE;
  orr_trace_get_model (self->trace, index)->is_root |= name->is_root;
  return index;
}

guint32
orr_catalog_intern_cell (OrrCatalog *self, const OrrName *name)
{
  guint32 model = intern_owner (self, name);
  guint64 key = name->label
                    ? orr_hash_text (name->label, orr_hash_count (model))
                    : orr_hash_bytes (name->coords, name->n_dims * sizeof (guint32), orr_hash_count (model));
  guint32 hint = name->label ? (guint32) key : model;
  guint32 cell;

  /* Logs name cells row by row, and this keeps a row together in memory. */
  for (guint d = 0; d < name->n_dims; d++)
    hint = hint * 1031 + name->coords[d];
  cell = orr_id_map_get (&self->cells, key, hint);
  if (cell == ORR_NONE)
    {
      OrrSpace *space = orr_trace_get_model (self->trace, model)->space;

      cell = orr_space_add_cell (space, name->coords, name->label);
      space->n_logged = space->n_cells;
      orr_id_map_set (&self->cells, key, hint, cell);
    }
  return cell;
}

guint32
orr_catalog_intern_channel (OrrCatalog *self, const OrrChannelName *name)
{
  guint32 peer = intern_owner (self, &name->peer);
  guint32 model = intern_owner (self, &name->model);
  OrrChannel channel = {
    .kind = name->kind,
    .model = model,
    .peer = peer,
    .peer_cell = orr_name_is_cell (&name->peer) ? orr_catalog_intern_cell (self, &name->peer) : ORR_NONE,
    .port = name->port,
    .on_cell = orr_name_is_cell (&name->model),
    .bookkeeping = name->bookkeeping != FALSE,
  };
  guint32 identity[] = { channel.kind, channel.model, channel.peer, channel.peer_cell, channel.on_cell };
  guint64 key = orr_hash_text (name->port, orr_hash_bytes (identity, sizeof identity, 0));
  guint32 index = orr_id_map_lookup (&self->channels, key);

  if (index != ORR_NONE)
    return index;
  if (peer != ORR_NONE && !channel.on_cell && channel.peer_cell == ORR_NONE)
    orr_trace_set_parent (self->trace, model, peer);
  index = orr_trace_add_channel (self->trace, &channel);
  orr_id_map_insert (&self->channels, key, index);
  return index;
}
