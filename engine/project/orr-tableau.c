#include "project/orr-tableau.h"

#include "base/orr-text.h"
#include "expr/orr-expr-format.h"
#include "model/orr-component-edit.h"
#include "model/orr-edit.h"
#include "model/orr-unrolling.h"
#include "scene/orr-stance.h"

#include <glib/gi18n-lib.h>

/* The arrays are by members of the roster, which are also the stage's actors. */
typedef struct
{
  const OrrFrame *frame;
  const OrrRoster *roster;
  OrrDocument *document;
  OrrLosses *losses;
  guint8 *is_altered; /* the run has had a say on it, or on what it holds */
  OrrId *nodes;       /* its own in the new document, or 0 */
} Tableau;

static gboolean
has_rows (const Tableau *self, guint32 model)
{
  guint n_channels = 0;
  const guint32 *channels =
      model != ORR_NONE ? orr_trace_list_entity_channels (self->frame->stage->in.trace, model, &n_channels)
                        : NULL;

  for (guint i = 0; i < n_channels; i++)
    if (orr_moment_get_code (orr_frame_get_moment (self->frame), channels[i]) != ORR_CODE_NONE)
      return TRUE;
  return FALSE;
}

static void
find_altered (Tableau *self)
{
  for (guint32 i = 0; i < self->roster->members->len; i++)
    {
      guint32 carrier = orr_frame_get_stance (self->frame, i).parent;

      if (carrier != ORR_NONE && carrier != orr_roster_get (self->roster, i)->parent)
        self->is_altered[carrier] = TRUE;
    }
  for (guint32 i = self->roster->members->len; i-- > 0;)
    {
      const OrrMember *member = orr_roster_get (self->roster, i);

      self->is_altered[i] |= has_rows (self, member->model);
      if (member->parent != ORR_NONE)
        self->is_altered[member->parent] |= self->is_altered[i];
    }
}

/* The child of @parent that is @original, or was copied from it; or NULL. */
static const OrrNode *
find_copy (const Tableau *self, const OrrNode *parent, const OrrNode *original)
{
  const OrrNode *node = orr_document_lookup (self->document, original->id);

  return node && node->parent == parent
             ? node
             : orr_node_find_named_child (parent, original->type, orr_node_get (original, "name")->text);
}

static void
name_as_in_run (const Tableau *self, const OrrNode *node, guint32 member)
{
  g_autofree char *name = orr_frame_dup_name (self->frame, member);

  orr_document_set (self->document, node, "name", (OrrDatum){ .text = name });
}

/* NULL if it cannot be copied. */
static const OrrNode *
single_out (const Tableau *self, const OrrNode *row, guint32 member)
{
  g_auto (OrrTreeEdit) edit = { self->document };
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  OrrVec position = orr_member_get_position (orr_roster_get (self->roster, member));
  const OrrNode *node = NULL;

  g_ptr_array_add (nodes, (gpointer) row);
  if (!orr_tree_edit_duplicate (&edit, nodes, NULL))
    return NULL;

  /* The couplings among the replicas came with it. */
  for (guint i = 0; i < edit.result->len; i++)
    if (orr_node_is_model (edit.result->pdata[i]))
      node = edit.result->pdata[i];
    else
      orr_document_remove (self->document, edit.result->pdata[i]);
  if (!node)
    return NULL;
  orr_document_move (self->document, node, row->parent, row);
  orr_document_set (self->document, node, "count", (OrrDatum){ .text = "" });
  orr_document_set (self->document, node, "position",
                    (OrrDatum){ .vector = { position.x, position.y, position.z } });
  name_as_in_run (self, node, member);
  return node;
}

static const OrrNode *
instantiate (const Tableau *self, const OrrNode *definition, guint32 member)
{
  OrrNode *node = orr_node_new (&orr_model_type, orr_document_make_id (self->document));

  const OrrNode *instance;

  orr_node_init (node, "instance-of", (OrrDatum){ .id = definition->id });
  orr_node_init (node, "position", *orr_node_get (definition, "position"));
  orr_node_init (node, "rotation", *orr_node_get (definition, "rotation"));
  instance = orr_edit_insert (self->document, node, definition->parent);
  name_as_in_run (self, instance, member);
  return instance;
}

static void unfold_children (Tableau *self, guint32 first, const OrrNode *parent);

/* @node may be NULL. */
static void
unfold (Tableau *self, guint32 member, const OrrNode *node)
{
  g_auto (OrrTreeEdit) edit = { self->document };

  if (!node)
    return;
  self->nodes[member] = node->id;
  if (self->is_altered[member] && node->type == &orr_model_type && orr_node_get (node, "instance-of")->id)
    orr_tree_edit_detach (&edit, node, NULL);
  unfold_children (self, orr_roster_get (self->roster, member)->first_child, node);
}

static void
unfold_row (Tableau *self, guint32 first, const OrrNode *row)
{
  guint32 count = orr_roster_get (self->roster, first)->count;
  g_autoptr (GPtrArray) singles = g_ptr_array_new ();
  gboolean is_altered = FALSE;

  for (guint32 i = 0, member = first; i < count && member != ORR_NONE;
       i++, member = orr_roster_get (self->roster, member)->next)
    {
      is_altered |= self->is_altered[member];
      self->nodes[member] = row->id;
    }
  if (!is_altered)
    return;
  for (guint32 i = 0, member = first; i < count && member != ORR_NONE;
       i++, member = orr_roster_get (self->roster, member)->next)
    {
      const OrrNode *single = single_out (self, row, member);

      if (!single)
        continue;
      unfold (self, member, single);
      orr_unroll_replica (self->document, single, i, count);
      g_ptr_array_add (singles, (gpointer) single);
    }
  if (!orr_unroll_row (self->document, row, singles))
    orr_losses_add (
        self->losses,
        _("Replicas become single models, so expressions that named their row must be rewritten"),
           orr_node_get (row, "name")->text);
  orr_edit_remove (self->document, row);
}

/* Gives the members from @first on, which are siblings, nodes of their own in @parent. */
static void
unfold_children (Tableau *self, guint32 first, const OrrNode *parent)
{
  for (guint32 i = first; i != ORR_NONE; i = orr_roster_get (self->roster, i)->next)
    {
      const OrrMember *member = orr_roster_get (self->roster, i);
      const OrrNode *node =
          member->spare == ORR_NONE && member->index == 0 ? find_copy (self, parent, member->node) : NULL;

      if (node && member->made == i)
        unfold (self, i, orr_frame_get_stance (self->frame, i).exists ? instantiate (self, node, i) : NULL);
      else if (node && member->count > 0)
        unfold_row (self, i, node);
      else
        unfold (self, i, node);
    }
}

/* That of an entity of the run, or NULL. */
static const OrrNode *
find_node (const Tableau *self, guint32 model)
{
  guint32 member = self->frame->stage->model_actors[model];

  return model == 0           ? orr_document_get_root (self->document)
         : member != ORR_NONE ? orr_document_lookup (self->document, self->nodes[member])
                              : NULL;
}

/* It was coupled as one of a row, or by its definition, and now stands alone. */
static gboolean
is_loose (const Tableau *self, guint32 model, const OrrNode *node)
{
  const OrrRunEntity *entity = orr_run_get_entity (self->frame->stage->in.trace->run, model);

  return entity->made == model || (entity->count > 0 && !*orr_node_get (node, "count")->text);
}

/* @names are those of the end's model, port and index. */
static void
set_end (const Tableau *self, OrrNode *coupling, const char *const names[3], guint32 model, const char *port,
         gboolean is_holder)
{
  const OrrNode *node = find_node (self, model);
  g_autofree char *index =
      g_strdup_printf ("%u", orr_run_get_entity (self->frame->stage->in.trace->run, model)->index);

  orr_node_init (coupling, names[0], (OrrDatum){ .id = is_holder ? 0 : node->id });
  orr_node_init (coupling, names[1], (OrrDatum){ .text = (char *) port });
  if (!is_holder && node->type == &orr_model_type && *orr_node_get (node, "count")->text)
    orr_node_init (coupling, names[2], (OrrDatum){ .text = index });
}

/* A hop starts at an input only in the model that holds the coupling, and likewise ends at an output. */
static void
recouple (const Tableau *self, const OrrRunLink *link)
{
  const OrrNode *from = find_node (self, link->from), *to = find_node (self, link->to);
  OrrNode *coupling;

  if (!from || !to ||
      !((!link->from_input && is_loose (self, link->from, from)) ||
        (link->to_input && is_loose (self, link->to, to))))
    return;
  coupling = orr_node_new (&orr_coupling_type, orr_document_make_id (self->document));
  set_end (self, coupling, (const char *[]){ "from", "from-port", "from-index" }, link->from, link->from_port,
           link->from_input);
  set_end (self, coupling, (const char *[]){ "to", "to-port", "to-index" }, link->to, link->to_port,
           !link->to_input);
  orr_edit_insert (self->document, coupling, link->from_input ? from : from->parent);
}

static void
reparent (const Tableau *self, guint32 member, const OrrNode *node)
{
  guint32 carrier = orr_frame_get_stance (self->frame, member).parent;
  const OrrNode *parent = carrier != ORR_NONE ? orr_document_lookup (self->document, self->nodes[carrier])
                                              : orr_document_get_root (self->document);
  g_auto (OrrTreeEdit) edit = { self->document };
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer) node);
  if (parent != node->parent && (!parent || !orr_tree_edit_move (&edit, nodes, parent, NULL, NULL)))
    orr_losses_add (self->losses, _("Models are not in what carried them"),
                                     orr_node_get (node, "name")->text);
}

static gboolean
append_path (GString *out, const OrrNode *node)
{
  g_autofree char *name = NULL;

  if (!node || !node->parent)
    return g_string_append (out, "scene") && node;
  name = orr_expr_quote_name (orr_node_get (node, "name")->text);
  append_path (out, node->parent);
  g_string_append_printf (out, ".%s", name);
  return node->type != &orr_model_type || !*orr_node_get (node, "count")->text;
}

/* FALSE if no expression stands for it. */
static gboolean
append_literal (const Tableau *self, GString *out, OrrExprValue value, gboolean is_member)
{
  gboolean ok = TRUE;

  if (value.kind == ORR_EXPR_MODEL)
    ok = value.length < self->frame->stage->in.trace->run->entities->len &&
         append_path (out, find_node (self, value.length));
  else if (value.kind == ORR_EXPR_STRING && is_member)
    g_string_append_len (out, value.text, value.length);
  else if (value.kind == ORR_EXPR_VECTOR)
    g_string_append_printf (out, "(%s, %s, %s)", orr_number_format (value.parts[0]).text,
                            orr_number_format (value.parts[1]).text, orr_number_format (value.parts[2]).text);
  else if (value.kind == ORR_EXPR_ARRAY || value.kind == ORR_EXPR_RECORD)
    {
      g_string_append_c (out, value.kind == ORR_EXPR_ARRAY ? '[' : '{');
      for (guint i = 0; i < value.length; i++)
        {
          g_string_append (out, i > 0 ? ", " : "");
          if (value.kind == ORR_EXPR_RECORD)
            g_string_append_printf (out, "%s: ", value.fields[i].name);
          ok &= append_literal (self, out,
                                value.kind == ORR_EXPR_ARRAY ? value.items[i] : value.fields[i].value, FALSE);
        }
      g_string_append_c (out, value.kind == ORR_EXPR_ARRAY ? ']' : '}');
    }
  else if (value.kind == ORR_EXPR_COLOR)
    g_string_append_printf (out, "#%08x", (guint32) value.integer);
  else
    orr_expr_append_json (out, value);
  return ok && value.kind != ORR_EXPR_UNDEFINED && (value.kind != ORR_EXPR_REAL || isfinite (value.real));
}

static void
set_part (const Tableau *self, const OrrNode *part, guint32 model)
{
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GString) text = g_string_new (NULL);
  const char *name = orr_node_get (part, "name")->text;
  OrrExprValue value = orr_moment_read (orr_frame_get_moment (self->frame), model, name, &arena);

  if (value.kind == ORR_EXPR_UNDEFINED)
    return;
  if (part->type == &orr_joint_type)
    orr_document_set (self->document, part, "value", (OrrDatum){ .real = orr_expr_get_real (value) });
  else if (append_literal (self, text, value, *orr_node_get (part, "members")->text != '\0'))
    orr_document_set (self->document, part, "initial", (OrrDatum){ .text = text->str });
  else
    orr_losses_add (self->losses, _("Some variables that held models start as they first did"), name);
}

static void
set_vector (const Tableau *self, const OrrNode *node, guint32 member, const char *name)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value = orr_moment_read (orr_frame_get_moment (self->frame),
                                        orr_roster_get (self->roster, member)->model, name, &arena);
  OrrBound authored = orr_stage_read_unbound (self->frame->stage, member);
  gboolean is_turn = g_str_equal (name, "rotation");
  const double *parts = value.kind == ORR_EXPR_VECTOR ? value.parts
                        : is_turn                     ? authored.rotation
                                                      : authored.position;
  OrrDatum datum;

  for (guint i = 0; i < 3; i++)
    datum.vector[i] = is_turn ? fmod (parts[i], 360) : parts[i];
  orr_document_set (self->document, node, name, datum);
}

static void
pose (const Tableau *self, guint32 member, const OrrNode *node)
{
  guint32 model = orr_roster_get (self->roster, member)->model;
  const OrrRunStep *step = orr_moment_get_step (orr_frame_get_moment (self->frame), model);
  const OrrNode *state = step ? orr_document_lookup (self->frame->stage->in.document, step->state) : NULL;

  reparent (self, member, node);
  set_vector (self, node, member, "position");
  set_vector (self, node, member, "rotation");
  if (state && state->type == &orr_state_type && (state = find_copy (self, node, state)))
    orr_document_set (self->document, node, "initial", (OrrDatum){ .id = state->id });
}

/* Variables may hold models, which must be where they will stay. */
static void
set_parts (const Tableau *self, guint32 member)
{
  const OrrNode *node =
      self->is_altered[member] ? orr_document_lookup (self->document, self->nodes[member]) : NULL;
  guint32 model = orr_roster_get (self->roster, member)->model;

  for (guint i = 0; node && model != ORR_NONE && i < orr_node_count_children (node); i++)
    if (orr_node_get_child (node, i)->type == &orr_variable_type ||
        orr_node_get_child (node, i)->type == &orr_joint_type)
      set_part (self, orr_node_get_child (node, i), model);
}

/* What a destroyed model held may have left it first, so those go last. */
static void
settle (const Tableau *self, gboolean existing)
{
  for (guint32 i = 0; i < self->roster->members->len; i++)
    {
      const OrrNode *node = self->is_altered[i] ? orr_document_lookup (self->document, self->nodes[i]) : NULL;

      if (!node || orr_frame_get_stance (self->frame, i).exists != existing)
        continue;
      if (!existing)
        orr_edit_remove (self->document, node);
      else if (orr_roster_get (self->roster, i)->model != ORR_NONE)
        pose (self, i, node);
    }
}

OrrDocument *
orr_tableau_new (const OrrFrame *frame, OrrLosses *losses)
{
  Tableau self = { frame, frame->stage->roster, orr_document_copy (frame->stage->in.document), losses };

  if (!frame->stage->in.trace->run)
    return self.document;
  self.is_altered = g_new0 (guint8, self.roster->members->len);
  self.nodes = g_new0 (OrrId, self.roster->members->len);
  find_altered (&self);
  orr_document_begin (self.document, NULL, ORR_ORIGIN_IMPORT);
  unfold_children (&self, self.roster->first, orr_document_get_root (self.document));
  for (guint i = 0; i < frame->stage->in.trace->run->links->len; i++)
    recouple (&self, &g_array_index (frame->stage->in.trace->run->links, OrrRunLink, i));
  settle (&self, TRUE);
  settle (&self, FALSE);
  for (guint32 i = 0; i < self.roster->members->len; i++)
    set_parts (&self, i);
  orr_document_commit (self.document);
  g_free (self.is_altered);
  g_free (self.nodes);
  return self.document;
}
