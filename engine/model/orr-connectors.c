#include "model/orr-connectors.h"

#include "base/orr-array.h"
#include "base/orr-hash.h"
#include "model/orr-fixed-value.h"
#include "model/orr-index.h"
#include "model/orr-kin.h"
#include "model/orr-names.h"
#include "model/orr-parameters.h"
#include "model/orr-placement.h"

#define TOUCHING 1e-3
#define STOREY 1.5

/* A connector in the frame of its model. */
typedef struct
{
  guint64 key;
  gboolean is_known;
  OrrVec place, way;
} Seat;

/* It is attached to a document, and follows its changes. */
typedef struct
{
  const OrrDocument *document;
  GArray *ports;     /* OrrId: those that have a place */
  GHashTable *seats; /* by their keys */
} Register;

gboolean
orr_port_has_place (const OrrNode *node)
{
  return node && node->type == &orr_port_type && *orr_node_get (node, "place")->text;
}

static void
register_free (gpointer data)
{
  Register *self = data;

  g_array_unref (self->ports);
  g_hash_table_unref (self->seats);
  g_free (self);
}

static void
follow (const OrrChange *change, gpointer data)
{
  Register *self = data;

  if (change->kind == ORR_CHANGE_MOVE || change->type == &orr_port_type ||
      change->type == &orr_parameter_type || change->type == &orr_override_type)
    g_hash_table_remove_all (self->seats);
  if (change->type != &orr_port_type)
    return;
  for (guint i = self->ports->len; i-- > 0;)
    if (g_array_index (self->ports, OrrId, i) == change->id)
      g_array_remove_index (self->ports, i);
  if (change->kind != ORR_CHANGE_REMOVE &&
      orr_port_has_place (orr_document_lookup (self->document, change->id)))
    g_array_append_val (self->ports, change->id);
}

/* Like the index, it is a cache, and asking it alters nothing in the document. */
static Register *
get_register (const OrrDocument *document)
{
  Register *self = g_datalist_get_data (orr_document_get_attachments (document), "orr-connectors");
  const OrrNode *root = orr_document_get_root (document);

  if (self)
    return self;
  self = g_new (Register, 1);
  *self = (Register){ document, orr_array_new (sizeof (OrrId), NULL),
                      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free) };
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (orr_port_has_place (node))
      g_array_append_val (self->ports, node->id);
  g_datalist_set_data_full (orr_document_get_attachments (document), "orr-connectors", self, register_free);
  orr_document_listen ((OrrDocument *) document, follow, self);
  return self;
}

static void
work_out_seat (Seat *seat, const OrrDocument *document, const OrrNode *model, const OrrNode *port)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue place = orr_fixed_value_find (document, model, port, "place", &arena);
  double heading = orr_expr_get_real (orr_fixed_value_find (document, model, port, "heading", &arena));

  heading = isfinite (heading) ? heading * ORR_DEGREE : 0;
  seat->way = (OrrVec){ cos (heading), sin (heading), 0 };
  seat->place = place.kind == ORR_EXPR_VECTOR ? orr_vec_load (place.parts) : (OrrVec){ NAN, 0, 0 };
  seat->is_known = isfinite (orr_vec_length (seat->place));
}

static gboolean
locate (const OrrDocument *document, const OrrNode *model, const OrrNode *port, OrrConnector *found)
{
  GHashTable *seats = get_register (document)->seats;
  guint64 key = orr_hash_mix (model->id, port->id);
  Seat *seat = g_hash_table_lookup (seats, &key);
  OrrPose pose;

  if (model->type != &orr_model_type || orr_component_is_definition (model) ||
      *orr_node_get (model, "count")->text)
    return FALSE;
  if (!seat)
    {
      seat = g_memdup2 (&(Seat){ key }, sizeof (Seat));
      work_out_seat (seat, document, model, port);
      g_hash_table_insert (seats, &seat->key, seat);
    }
  pose = orr_placement_get_world (model);
  *found = (OrrConnector){ model, port, orr_pose_apply (pose, seat->place),
                           orr_quat_apply (pose.rotation, seat->way) };
  return seat->is_known;
}

static void
add_connector (GArray *connectors, const OrrDocument *document, const OrrNode *model, const OrrNode *port)
{
  OrrConnector connector;

  if (locate (document, model, port, &connector))
    g_array_append_val (connectors, connector);
}

const OrrNode *
orr_connectors_find_realm (const OrrNode *model)
{
  const OrrNode *realm = model ? model->parent : NULL;

  while (realm && !orr_component_is_definition (realm))
    realm = realm->parent;
  return realm;
}

GArray *
orr_connectors_list (const OrrDocument *document, const OrrNode *realm)
{
  const GArray *ports = get_register (document)->ports;
  GArray *connectors = orr_array_new (sizeof (OrrConnector), NULL);

  for (guint i = 0; i < ports->len; i++)
    {
      const OrrNode *port = orr_document_lookup (document, g_array_index (ports, OrrId, i));
      g_autoptr (GPtrArray) models = orr_index_list_referrers ((OrrDocument *) document, port->parent->id);

      if (!models)
        models = g_ptr_array_new ();
      g_ptr_array_add (models, port->parent);
      for (guint m = 0; m < models->len; m++)
        if (orr_component_get_body (document, models->pdata[m]) == port->parent &&
            orr_connectors_find_realm (models->pdata[m]) == realm)
          add_connector (connectors, document, models->pdata[m], port);
    }
  return connectors;
}

GArray *
orr_connectors_list_own (const OrrDocument *document, const OrrNode *model)
{
  const OrrNode *body = orr_component_get_body (document, model);
  GArray *connectors = orr_array_new (sizeof (OrrConnector), NULL);

  for (guint i = 0; i < orr_node_count_children (body); i++)
    if (orr_port_has_place (orr_node_get_child (body, i)))
      add_connector (connectors, document, model, orr_node_get_child (body, i));
  return connectors;
}

OrrEnd
orr_connector_get_end (const OrrConnector *self)
{
  OrrEnd end = orr_port_get_end (self->port);

  end.model = self->model;
  return end;
}

gboolean
orr_end_find_connector (const OrrDocument *document, OrrEnd end, OrrConnector *found)
{
  const OrrNode *port = orr_end_find_port (document, end);

  return orr_port_has_place (port) && locate (document, end.model, port, found);
}

static const char *
get_cargo (const OrrConnector *self)
{
  const char *cargo = orr_node_get (self->port, "carries")->text;

  return *cargo ? cargo : "parts";
}

gboolean
orr_connector_fits (const OrrConnector *a, const OrrConnector *b)
{
  return orr_connector_get_end (a).is_input != orr_connector_get_end (b).is_input &&
         g_ascii_strcasecmp (get_cargo (a), get_cargo (b)) == 0 && !orr_node_is_within (a->model, b->model) &&
         !orr_node_is_within (b->model, a->model) &&
         orr_connectors_find_realm (a->model) == orr_connectors_find_realm (b->model);
}

double
orr_connector_get_gap (const OrrConnector *a, const OrrConnector *b)
{
  OrrVec gap = orr_vec_sub (a->place, b->place);

  return fabs (gap.z) < STOREY ? hypot (gap.x, gap.y) : INFINITY;
}

gboolean
orr_connector_touches (const OrrConnector *a, const OrrConnector *b)
{
  return orr_connector_get_gap (a, b) < TOUCHING;
}

gboolean
orr_end_is_passage (const OrrDocument *document, OrrEnd end)
{
  return end.model->type == &orr_model_type && !orr_component_is_definition (end.model) &&
         orr_node_holds_models (end.model) && !orr_model_has_behavior (end.model) &&
         !orr_port_has_place (orr_end_find_port (document, end));
}

GPtrArray *
orr_end_list_couplings (const OrrDocument *document, OrrEnd end, OrrSide side)
{
  g_autoptr (GPtrArray) users = NULL;
  GPtrArray *couplings;

  if (orr_end_get_side (end, end.model) == side)
    return orr_couplings_list_at (document, end, side);
  users = orr_index_list_referrers ((OrrDocument *) document, end.model->id);
  couplings = g_ptr_array_new ();
  for (guint i = 0; users && i < users->len; i++)
    if (((const OrrNode *) users->pdata[i])->type == &orr_coupling_type &&
        orr_end_equal (orr_coupling_get_end (document, users->pdata[i], side), end))
      g_ptr_array_add (couplings, users->pdata[i]);
  return couplings;
}

/* Goes on from where @way has come to. Passages may be coupled in a ring, so none of @seen is taken again. */
static void
add_counterparts (const OrrDocument *document, OrrCounterpart way, OrrSide side, GPtrArray *seen,
                  GArray *found)
{
  g_autoptr (GPtrArray) couplings = orr_end_list_couplings (document, way.end, side);

  for (guint i = 0; i < couplings->len; i++)
    {
      const OrrNode *coupling = couplings->pdata[i];
      OrrCounterpart next = { orr_coupling_get_end (document, coupling, orr_side_flip (side)), way.coupling };

      if (!next.end.model || g_ptr_array_find (seen, coupling, NULL))
        continue;
      g_ptr_array_add (seen, (gpointer) coupling);
      next.end.port = g_intern_string (next.end.port);
      if (!way.coupling || orr_node_get_depth (coupling) < orr_node_get_depth (way.coupling))
        next.coupling = coupling;
      if (orr_end_is_passage (document, next.end))
        add_counterparts (document, next, side, seen, found);
      else
        g_array_append_val (found, next);
    }
}

GArray *
orr_end_list_counterparts (const OrrDocument *document, OrrEnd end)
{
  g_autoptr (GPtrArray) seen = g_ptr_array_new ();
  GArray *found = orr_array_new (sizeof (OrrCounterpart), NULL);

  add_counterparts (document, (OrrCounterpart){ end }, end.is_input ? ORR_SIDE_TARGET : ORR_SIDE_SOURCE, seen,
                    found);
  return found;
}

gboolean
orr_end_is_connected (const OrrDocument *document, OrrEnd end)
{
  g_autoptr (GArray) counterparts = orr_end_list_counterparts (document, end);

  return counterparts->len > 0;
}

gboolean
orr_connector_is_loose (const OrrDocument *document, const OrrConnector *self)
{
  return !orr_node_get (self->port, "optional")->integer &&
         !orr_end_is_connected (document, orr_connector_get_end (self));
}

gboolean
orr_end_is_connected_to (const OrrDocument *document, OrrEnd end, OrrEnd other)
{
  g_autoptr (GArray) counterparts = orr_end_list_counterparts (document, end);

  for (guint i = 0; i < counterparts->len; i++)
    if (orr_end_equal (g_array_index (counterparts, OrrCounterpart, i).end, other))
      return TRUE;
  return FALSE;
}

gboolean
orr_connector_is_flush (const OrrDocument *document, const OrrConnector *self)
{
  g_autoptr (GArray) counterparts = orr_end_list_counterparts (document, orr_connector_get_end (self));
  OrrConnector other;

  for (guint i = 0; i < counterparts->len; i++)
    if (orr_end_find_connector (document, g_array_index (counterparts, OrrCounterpart, i).end, &other) &&
        orr_connector_touches (self, &other))
      return TRUE;
  return FALSE;
}
