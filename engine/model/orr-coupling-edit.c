#include "model/orr-coupling-edit.h"

#include "base/orr-array.h"
#include "base/orr-id-map.h"
#include "model/orr-index.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

static gboolean
is_taken (OrrDocument *document, OrrEnd end)
{
  g_autoptr (GPtrArray) outside =
      orr_couplings_list_at (document, end, end.is_input ? ORR_SIDE_TARGET : ORR_SIDE_SOURCE);

  return outside->len > 0 || orr_index_has_name (document, &orr_port_type,
                                                 orr_component_get_body (document, end.model), end.port);
}

const OrrNode *
orr_edit_add_port (OrrDocument *document, const OrrNode *model, const char *name, gboolean is_input)
{
  const char *stem = name && *name ? name : is_input ? "in" : "out";
  g_autofree char *free_name = g_strdup (stem);
  OrrNode *port = orr_node_new (&orr_port_type, orr_document_make_id (document));
  const OrrNode *inserted;

  for (guint number = 2; is_taken (document, (OrrEnd){ model, free_name, is_input }); number++)
    {
      g_free (free_name);
      free_name = g_strdup_printf ("%s%u", stem, number);
    }
  orr_node_init (port, "name", (OrrDatum){ .text = free_name });
  orr_node_init (port, "direction", (OrrDatum){ .integer = is_input ? ORR_PORT_INPUT : ORR_PORT_OUTPUT });
  orr_edit_begin (document, _("Add %s"), _(orr_port_type.label));
  inserted = orr_edit_insert (document, port, orr_component_get_body (document, model));
  orr_document_commit (document);
  return inserted;
}

/* The node in which couplings that have @end on @side lie. */
static const OrrNode *
get_scope (OrrEnd end, OrrSide side)
{
  return orr_end_get_side (end, end.model) == side ? end.model : end.model->parent;
}

static void
set_ends (OrrDocument *document, const OrrNode *coupling, const OrrNode *from, const OrrNode *to)
{
  orr_document_set (document, coupling, "from", (OrrDatum){ .id = from == coupling->parent ? 0 : from->id });
  orr_document_set (document, coupling, "to", (OrrDatum){ .id = to == coupling->parent ? 0 : to->id });
}

/* The innermost node that can hold a coupling between them. */
static const OrrNode *
find_common_scope (const OrrNode *a, const OrrNode *b)
{
  const OrrNode *scope = a == b ? a->parent : a;

  while (!orr_node_is_within (b, scope))
    scope = scope->parent;
  return scope;
}

const OrrNode *
orr_edit_link (OrrDocument *document, OrrEnd from, OrrEnd to)
{
  OrrNode *node = orr_node_new (&orr_coupling_type, orr_document_make_id (document));
  const OrrNode *coupling;

  orr_node_init (node, "from-port", (OrrDatum){ .text = from.port });
  orr_node_init (node, "to-port", (OrrDatum){ .text = to.port });
  orr_edit_begin (document, _("Add %s"), _(orr_coupling_type.label));
  coupling = orr_edit_insert (document, node, find_common_scope (from.model, to.model));
  set_ends (document, coupling, from.model, to.model);
  orr_document_commit (document);
  return coupling;
}

static const OrrNode *
join (OrrDocument *document, OrrEnd from, OrrEnd to)
{
  const OrrNode *known = orr_couplings_find (document, from, to);

  return known ? known : orr_edit_link (document, from, to);
}

/* A port of the parent of @end's model that stands for @end alone, made if there is none. */
static OrrEnd
export_end (OrrDocument *document, OrrEnd end, OrrSide side)
{
  const OrrNode *parent = end.model->parent;
  g_autoptr (GPtrArray) couplings = orr_couplings_list_at (document, end, side);
  g_autofree char *name = NULL;
  OrrEnd outer;

  for (guint i = 0; i < couplings->len; i++)
    {
      g_autoptr (GPtrArray) sharing = NULL;

      outer = orr_coupling_get_end (document, couplings->pdata[i], orr_side_flip (side));
      if (outer.model != parent || outer.is_input != end.is_input ||
          orr_coupling_is_indexed (couplings->pdata[i]))
        continue;
      sharing = orr_couplings_list_at (document, outer, orr_side_flip (side));
      if (sharing->len == 1)
        return outer;
    }
  /* Where the name is in use, that of the model says more than a number would. */
  name =
      is_taken (document, (OrrEnd){ parent, end.port, end.is_input })
          ? g_strdelimit (g_strconcat (orr_node_get (end.model, "name")->text, "_", end.port, NULL), " ", '_')
          : g_strdup (end.port);
  outer = orr_port_get_end (orr_edit_add_port (document, parent, name, end.is_input));
  join (document, side == ORR_SIDE_SOURCE ? end : outer, side == ORR_SIDE_SOURCE ? outer : end);
  return outer;
}

static gboolean
is_inside (const OrrNode *node, const OrrNode *ancestor)
{
  return node != ancestor && orr_node_is_within (node, ancestor);
}

/* Whether messages can pass between @end, on @side, and the model @other without going back on themselves. */
static gboolean
faces (OrrEnd end, OrrSide side, const OrrNode *other)
{
  return (get_scope (end, side) == end.model) == is_inside (other, end.model);
}

const OrrNode *
orr_edit_couple (OrrDocument *document, OrrEnd from, OrrEnd to)
{
  const OrrNode *coupling;

  if (!*from.port || !*to.port || !faces (from, ORR_SIDE_SOURCE, to.model) ||
      !faces (to, ORR_SIDE_TARGET, from.model))
    return NULL;
  orr_edit_begin (document, _("Add %s"), _(orr_coupling_type.label));
  while (!orr_node_is_within (get_scope (to, ORR_SIDE_TARGET), get_scope (from, ORR_SIDE_SOURCE)))
    from = export_end (document, from, ORR_SIDE_SOURCE);
  while (get_scope (to, ORR_SIDE_TARGET) != get_scope (from, ORR_SIDE_SOURCE))
    to = export_end (document, to, ORR_SIDE_TARGET);
  coupling = join (document, from, to);
  orr_document_commit (document);
  return coupling;
}

guint
orr_couplings_rename_port (OrrDocument *document, const OrrNode *port, const char *name)
{
  guint count = 0;

  for (OrrSide side = ORR_SIDE_SOURCE; side <= ORR_SIDE_TARGET; side++)
    {
      g_autoptr (GPtrArray) couplings = orr_couplings_list_naming (document, port, side);

      for (guint i = 0; i < couplings->len; i++, count++)
        orr_document_set (document, couplings->pdata[i], side == ORR_SIDE_SOURCE ? "from-port" : "to-port",
                          (OrrDatum){ .text = name });
    }
  return count;
}

guint
orr_couplings_drop_port (OrrDocument *document, const OrrNode *port)
{
  guint count = 0;

  for (OrrSide side = ORR_SIDE_SOURCE; side <= ORR_SIDE_TARGET; side++)
    {
      g_autoptr (GPtrArray) couplings = orr_couplings_list_naming (document, port, side);

      for (guint i = 0; i < couplings->len; i++, count++)
        orr_document_remove (document, couplings->pdata[i]);
    }
  return count;
}

/* Mending. A moved model may now lie on the other side of a port that its messages passed through. That port
 * is then bypassed, and removed if nothing else needs it. */

typedef struct
{
  OrrEnd ends[2]; /* by side */
  gboolean is_snapped;
} Link;

typedef struct
{
  OrrDocument *document;
  GStringChunk *names; /* links outlive the nodes that they were read from */
  GArray *pending;     /* Link */
  GArray *ready;       /* Link */
  GArray *bypassed;    /* OrrEnd */
  OrrIdMap seen;
  guint n_lost; /* links that lead nowhere now */
} Mender;

static OrrEnd
keep_end (Mender *self, const OrrNode *coupling, OrrSide side)
{
  OrrEnd end = orr_coupling_get_end (self->document, coupling, side);

  end.port = g_string_chunk_insert_const (self->names, end.port);
  return end;
}

static void
enqueue (Mender *self, Link link)
{
  guint64 key = orr_end_hash (link.ends[0]) * 3 + orr_end_hash (link.ends[1]);

  if (!link.ends[0].model || !link.ends[1].model || orr_id_map_lookup (&self->seen, key) != ORR_NONE)
    return;
  orr_id_map_insert (&self->seen, key, 0);
  g_array_append_val (self->pending, link);
}

/* Queues @link with its end on @side replaced by what is coupled to that end, or with @only_stale by those
 * that have moved too. Returns whether there were any. */
static gboolean
extend (Mender *self, Link link, OrrSide side, gboolean only_stale)
{
  g_autoptr (GPtrArray) beyond =
      orr_couplings_list_at (self->document, link.ends[side], orr_side_flip (side));
  gboolean was_snapped = link.is_snapped;

  for (guint i = 0; i < beyond->len; i++)
    {
      link.ends[side] = keep_end (self, beyond->pdata[i], side);
      link.is_snapped = was_snapped || orr_node_get (beyond->pdata[i], "snapped")->integer;
      if (!only_stale || !orr_coupling_is_direct (self->document, beyond->pdata[i]))
        enqueue (self, link);
    }
  return beyond->len > 0;
}

static void
resolve (Mender *self, Link link)
{
  for (OrrSide side = ORR_SIDE_SOURCE; side <= ORR_SIDE_TARGET; side++)
    {
      if (faces (link.ends[side], side, link.ends[orr_side_flip (side)].model))
        continue;
      if (extend (self, link, side, FALSE))
        g_array_append_val (self->bypassed, link.ends[side]);
      else
        self->n_lost++;
      return;
    }
  g_array_append_val (self->ready, link);
  extend (self, link, ORR_SIDE_SOURCE, TRUE);
  extend (self, link, ORR_SIDE_TARGET, TRUE);
}

static void
prune (OrrDocument *document, OrrEnd end)
{
  g_autoptr (GPtrArray) leaving = orr_couplings_list_at (document, end, ORR_SIDE_SOURCE);
  g_autoptr (GPtrArray) arriving = orr_couplings_list_at (document, end, ORR_SIDE_TARGET);
  const OrrNode *port = orr_end_find_port (document, end);

  if (!port || (leaving->len > 0 && arriving->len > 0))
    return;
  orr_couplings_drop_port (document, port);
  orr_document_remove (document, port);
}

static void
restore (OrrDocument *document, const Link *link)
{
  const OrrNode *coupling = orr_edit_couple (document, link->ends[0], link->ends[1]);

  if (coupling && link->is_snapped)
    orr_document_set (document, coupling, "snapped", (OrrDatum){ .integer = TRUE });
}

/* Returns how many could not follow. */
static guint
reroute (OrrDocument *document, const GPtrArray *stale)
{
  g_autoptr (GStringChunk) names = g_string_chunk_new (256);
  g_autoptr (GArray) pending = orr_array_new (sizeof (Link), NULL);
  g_autoptr (GArray) ready = orr_array_new (sizeof (Link), NULL);
  g_autoptr (GArray) bypassed = orr_array_new (sizeof (OrrEnd), NULL);
  Mender self = { document, names, pending, ready, bypassed };

  orr_id_map_init (&self.seen);
  for (guint i = 0; i < stale->len; i++)
    enqueue (&self, (Link){ { keep_end (&self, stale->pdata[i], ORR_SIDE_SOURCE),
                              keep_end (&self, stale->pdata[i], ORR_SIDE_TARGET) },
                            orr_node_get (stale->pdata[i], "snapped")->integer != 0 });
  for (guint i = 0; i < pending->len; i++)
    resolve (&self, g_array_index (pending, Link, i));
  for (guint i = 0; i < stale->len; i++)
    orr_document_remove (document, stale->pdata[i]);
  for (guint i = 0; i < ready->len; i++)
    restore (document, &g_array_index (ready, Link, i));
  for (guint i = 0; i < bypassed->len; i++)
    prune (document, g_array_index (bypassed, OrrEnd, i));
  orr_id_map_clear (&self.seen);
  return self.n_lost;
}

/* Whether @model lies in a definition that @coupling does not. It is then reached through instances, wherever
 * the definition is. */
static gboolean
is_defined_apart (const OrrNode *model, const OrrNode *coupling)
{
  while (model && !orr_component_is_definition (model))
    model = model->parent;
  return model && !orr_node_is_within (coupling, model);
}

/* Ports on the way would blur which replica is meant, and a model's own behaviour has none to pass through.
 * Such a coupling goes as it is to the scope that holds both ends now. */
static void
rehouse (OrrDocument *document, const OrrNode *coupling)
{
  const OrrNode *from = orr_coupling_get_end (document, coupling, ORR_SIDE_SOURCE).model;
  const OrrNode *to = orr_coupling_get_end (document, coupling, ORR_SIDE_TARGET).model;
  const OrrNode *scope = from && to ? find_common_scope (from, to) : coupling->parent;

  if (scope == coupling->parent || (orr_coupling_is_sound (document, coupling) &&
                                    (is_defined_apart (from, coupling) || is_defined_apart (to, coupling))))
    return;
  orr_document_move (document, coupling, scope, orr_edit_find_place (scope, coupling->type, NULL));
  set_ends (document, coupling, from, to);
}

static gboolean
is_plain (const OrrDocument *document, const OrrNode *coupling)
{
  return !orr_coupling_is_indexed (coupling) &&
         !orr_coupling_has_own_end (document, coupling, ORR_SIDE_SOURCE) &&
         !orr_coupling_has_own_end (document, coupling, ORR_SIDE_TARGET);
}

/* Those of @moved and of the models in it that no longer join neighbours. */
static void
sort_stale (OrrDocument *document, const OrrNode *moved, GHashTable *listed, GPtrArray *stale,
            GPtrArray *homeless)
{
  for (const OrrNode *node = moved; node; node = orr_node_walk (node, moved))
    {
      g_autoptr (GPtrArray) users =
          orr_node_is_model (node) ? orr_index_list_referrers (document, node->id) : NULL;

      for (guint i = 0; users && i < users->len; i++)
        {
          const OrrNode *user = users->pdata[i];

          if (user->type == &orr_coupling_type && !orr_coupling_is_direct (document, user) &&
              g_hash_table_add (listed, (gpointer) user))
            g_ptr_array_add (node == moved && is_plain (document, user) && !orr_component_is_definition (node)
                                 ? stale
                                 : homeless,
                             (gpointer) user);
        }
    }
}

void
orr_couplings_thread (OrrDocument *document, const OrrNode *coupling, const OrrNode *border)
{
  for (OrrSide side = ORR_SIDE_SOURCE; side <= ORR_SIDE_TARGET; side++)
    {
      OrrEnd end = orr_coupling_get_end (document, coupling, side);
      gboolean is_source = side == ORR_SIDE_SOURCE;
      const char *index = is_source ? "from-index" : "to-index";

      if (!is_inside (end.model, border))
        continue;
      if (*orr_node_get (coupling, index)->text)
        {
          OrrEnd outer = orr_port_get_end (orr_edit_add_port (document, border, end.port, end.is_input));

          orr_document_set (document,
                            orr_edit_link (document, is_source ? end : outer, is_source ? outer : end), index,
                            *orr_node_get (coupling, index));
          orr_document_set (document, coupling, index, (OrrDatum){ .text = "" });
          end = outer;
        }
      while (end.model != border)
        end = export_end (document, end, side);
      orr_document_set (document, coupling, is_source ? "from" : "to", (OrrDatum){ .id = border->id });
      orr_document_set (document, coupling, is_source ? "from-port" : "to-port",
                        (OrrDatum){ .text = end.port });
    }
}

void
orr_couplings_mend (OrrDocument *document, const GPtrArray *nodes, OrrMended *mended)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) stale = g_ptr_array_new ();
  g_autoptr (GPtrArray) homeless = g_ptr_array_new ();
  guint n_removed;

  for (guint i = 0; i < nodes->len; i++)
    sort_stale (document, nodes->pdata[i], listed, stale, homeless);
  if (stale->len + homeless->len == 0)
    return;
  orr_edit_begin (document, "%s", _("Mend Couplings"));
  for (guint i = 0; i < homeless->len; i++)
    rehouse (document, homeless->pdata[i]);
  n_removed = reroute (document, stale);
  n_removed = MIN (n_removed, stale->len);
  orr_document_commit (document);
  if (!mended)
    return;
  mended->n_removed += n_removed;
  mended->n_rerouted += stale->len - n_removed;
}
