#include "model/orr-connector-edit.h"

#include "base/orr-number.h"
#include "model/orr-coupling-edit.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

static void cut (OrrDocument *document, const OrrNode *coupling);

/* A passage that has lost its last coupling on @side goes, with what led up to it. */
static void
prune (OrrDocument *document, OrrEnd end, OrrSide side)
{
  const OrrNode *port =
      end.model && orr_end_is_passage (document, end) ? orr_end_find_port (document, end) : NULL;
  g_autoptr (GPtrArray) left = port ? orr_end_list_couplings (document, end, side) : NULL;

  if (!left || left->len > 0)
    return;
  orr_document_remove (document, port);
  for (;;)
    {
      g_autoptr (GPtrArray) leading = orr_end_list_couplings (document, end, orr_side_flip (side));

      if (leading->len == 0)
        return;
      cut (document, leading->pdata[0]);
    }
}

static void
cut (OrrDocument *document, const OrrNode *coupling)
{
  OrrEnd ends[2];

  for (OrrSide side = ORR_SIDE_SOURCE; side <= ORR_SIDE_TARGET; side++)
    {
      ends[side] = orr_coupling_get_end (document, coupling, side);
      ends[side].port = g_intern_string (ends[side].port);
    }
  orr_document_remove (document, coupling);
  for (OrrSide side = ORR_SIDE_SOURCE; side <= ORR_SIDE_TARGET; side++)
    prune (document, ends[side], side);
}

void
orr_edit_disconnect (OrrDocument *document, OrrEnd a, OrrEnd b)
{
  g_autoptr (GArray) counterparts = orr_end_list_counterparts (document, a);

  for (guint i = 0; i < counterparts->len; i++)
    if (orr_end_equal (g_array_index (counterparts, OrrCounterpart, i).end, b))
      {
        orr_edit_begin (document, "%s", _("Disconnect"));
        cut (document, g_array_index (counterparts, OrrCounterpart, i).coupling);
        orr_document_commit (document);
        return;
      }
}

/* From all but @kept. Returns from how many. */
static guint
release (OrrDocument *document, OrrEnd end, OrrEnd kept)
{
  g_autoptr (GArray) counterparts = orr_end_list_counterparts (document, end);

  for (guint i = 0; i < counterparts->len; i++)
    if (!orr_end_equal (g_array_index (counterparts, OrrCounterpart, i).end, kept))
      orr_edit_disconnect (document, end, g_array_index (counterparts, OrrCounterpart, i).end);
  return counterparts->len;
}

/* In either order, unless they are coupled already. */
static void
couple (OrrDocument *document, OrrEnd a, OrrEnd b, gboolean is_snapped)
{
  const OrrNode *coupling = !orr_end_is_connected_to (document, a, b)
                                ? orr_edit_couple (document, a.is_input ? b : a, a.is_input ? a : b)
                                : NULL;

  if (coupling)
    orr_document_set (document, coupling, "snapped", (OrrDatum){ .integer = is_snapped });
}

gboolean
orr_edit_connect (OrrDocument *document, const OrrConnector *a, const OrrConnector *b, gboolean is_snapped,
                  GError **error)
{
  OrrEnd ends[] = { orr_connector_get_end (a), orr_connector_get_end (b) };
  g_autofree char *first = orr_end_describe (ends[0]), *second = orr_end_describe (ends[1]);

  if (!orr_connector_fits (a, b))
    return orr_refuse (
        error, _("%s does not fit %s: join an output to another model’s input that carries the same"), first,
                  second);
  orr_edit_begin (document, "%s", _("Connect"));
  for (guint i = 0; i < 2; i++)
    if (!orr_node_get ((i == 0 ? a : b)->port, "many")->integer)
      release (document, ends[i], ends[1 - i]);
  couple (document, ends[0], ends[1], is_snapped);
  orr_document_commit (document);
  return TRUE;
}

gboolean
orr_edit_isolate (OrrDocument *document, const OrrNode *model, GError **error)
{
  g_autoptr (GArray) connectors = orr_connectors_list_own (document, model);
  guint count = 0;

  orr_edit_begin (document, "%s", _("Disconnect"));
  for (guint i = 0; i < connectors->len; i++)
    count += release (document, orr_connector_get_end (&g_array_index (connectors, OrrConnector, i)),
                      (OrrEnd){ NULL });
  orr_document_commit (document);
  return count > 0 || orr_refuse (error, _("“%s” is not connected"), orr_node_get (model, "name")->text);
}

gboolean
orr_connector_is_free (const OrrDocument *document, const OrrConnector *self)
{
  return orr_node_get (self->port, "many")->integer
             ? !orr_connector_is_flush (document, self)
             : !orr_end_is_connected (document, orr_connector_get_end (self));
}

static int
rate (const OrrDocument *document, const OrrConnector *connector, const char *wanted)
{
  OrrEnd end = orr_connector_get_end (connector);

  if (wanted && g_ascii_strcasecmp (wanted, end.port) != 0)
    return -100;
  return 16 * orr_connector_is_free (document, connector) + 4 * !orr_end_is_connected (document, end) +
         !orr_node_get (connector->port, "optional")->integer;
}

gboolean
orr_connectors_match (const OrrDocument *document, OrrEnd from, OrrEnd to, OrrConnector pair[2])
{
  g_autoptr (GArray) firsts = orr_connectors_list_own (document, from.model);
  g_autoptr (GArray) seconds = orr_connectors_list_own (document, to.model);
  int best = -1;

  for (guint i = 0; i < firsts->len; i++)
    for (guint j = 0; j < seconds->len; j++)
      {
        OrrConnector a = g_array_index (firsts, OrrConnector, i),
                     b = g_array_index (seconds, OrrConnector, j);
        int rating = 2 * (rate (document, &a, from.port) + rate (document, &b, to.port)) +
                     !orr_connector_get_end (&a).is_input;

        if (rating > best && orr_connector_fits (&a, &b))
          {
            best = rating;
            pair[0] = a;
            pair[1] = b;
          }
      }
  return best >= 0;
}

static gboolean
leads_inside (const OrrDocument *document, OrrEnd end, const OrrNode *group)
{
  g_autoptr (GArray) counterparts = orr_end_list_counterparts (document, end);

  for (guint i = 0; i < counterparts->len; i++)
    if (orr_node_is_within (g_array_index (counterparts, OrrCounterpart, i).end.model, group))
      return TRUE;
  return FALSE;
}

static const OrrNode *
bring_out (OrrDocument *document, OrrEnd end, const OrrNode *group)
{
  const OrrNode *port = orr_edit_add_port (document, group, end.port, end.is_input);

  orr_edit_couple (document, end.is_input ? orr_port_get_end (port) : end,
                   end.is_input ? end : orr_port_get_end (port));
  return port;
}

static void
set_place (OrrDocument *document, const OrrNode *port, OrrVec place, OrrVec way)
{
  double numbers[] = { place.x, place.y, place.z, atan2 (way.y, way.x) / ORR_DEGREE };
  g_autofree char *text = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = round (numbers[i] * 1e6) / 1e6 + 0.0;
  text = g_strdup_printf ("(%s, %s, %s)", orr_number_format (numbers[0]).text,
                          orr_number_format (numbers[1]).text, orr_number_format (numbers[2]).text);
  orr_document_set (document, port, "place", (OrrDatum){ .text = text });
  orr_document_set (document, port, "heading", (OrrDatum){ .text = orr_number_format (numbers[3]).text });
}

static void
expose (OrrDocument *document, const OrrConnector *connector, const OrrNode *group)
{
  OrrPose inward = orr_pose_invert (orr_placement_get_world (group));
  OrrEnd end = orr_connector_get_end (connector);
  const OrrNode *port;

  release (document, end, (OrrEnd){ NULL });
  port = bring_out (document, end, group);
  set_place (document, port, orr_pose_apply (inward, connector->place),
             orr_quat_apply (inward.rotation, connector->way));
  for (const char *const *name = (const char *const[]){ "carries", "optional", "many", NULL }; *name; name++)
    orr_document_set (document, port, *name, *orr_node_get (connector->port, *name));
}

void
orr_edit_expose_connectors (OrrDocument *document, const OrrNode *group)
{
  g_autoptr (GArray) all = orr_connectors_list (
      document, orr_node_get (group, "definition")->integer ? group : orr_connectors_find_realm (group));

  orr_edit_begin (document, "%s", _("Connect"));
  for (guint i = 0; i < all->len; i++)
    {
      const OrrConnector *connector = &g_array_index (all, OrrConnector, i);

      if (connector->model != group && orr_node_is_within (connector->model, group) &&
          !leads_inside (document, orr_connector_get_end (connector), group))
        expose (document, connector, group);
    }
  orr_document_commit (document);
}
