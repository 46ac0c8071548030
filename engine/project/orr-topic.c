#include "project/orr-topics.h"

#include "model/orr-edit.h"
#include "model/orr-measures.h"
#include "model/orr-parameters.h"
#include "project/orr-entities.h"
#include "project/orr-inspect.h"

#include <glib/gi18n-lib.h>

gboolean
orr_node_is_chart (const OrrNode *node)
{
  return node->type == &orr_chart_type;
}

OrrTopic
orr_topic_make (const OrrStage *stage, guint32 actor, OrrShows shows, const char *name, guint32 cell)
{
  const OrrActor *model = orr_stage_get_actor (stage, actor);
  const OrrSpace *space =
      model->model != ORR_NONE ? orr_trace_get_model (stage->in.trace, model->model)->space : NULL;
  const OrrSpace *cells = space ? space : model->cells ? model->cells->stand_in : NULL;
  g_autofree char *cell_name = cells && cell < cells->n_cells ? orr_cell_dup_name (cells, cell) : NULL;
  const char *nothing = g_intern_static_string ("");

  return (OrrTopic){ model->node->id,
                     model->key != model->node->id && !model->is_spare ? model->key : 0,
                     shows,
                     name ? g_intern_string (name) : nothing,
                     cell_name ? g_intern_string (cell_name) : nothing,
                     nothing,
                     nothing };
}

static const char *
intern (const OrrNode *node, const char *property)
{
  return g_intern_string (orr_node_get (node, property)->text);
}

OrrTopic
orr_topic_from_series (const OrrDocument *document, const OrrNode *series)
{
  const OrrNode *part = orr_document_lookup (document, orr_node_get (series, "part")->id);
  gboolean follows = part && !*intern (series, "of") && orr_type_find (part->type, "name") >= 0;

  return (OrrTopic){ orr_node_get (series, "model")->id,
                     g_ascii_strtoull (intern (series, "copy"), NULL, 16),
                     (OrrShows) orr_node_get (series, "shows")->integer,
                     follows ? intern (part, "name") : intern (series, "of"),
                     intern (series, "cell"),
                     intern (series, "label"),
                     intern (series, "unit"),
                     (guint) orr_node_get (series, "element")->integer,
                     (OrrPortChart) orr_node_get (series, "port-as")->integer };
}

guint32
orr_topic_find_actor (const OrrTopic *self, const OrrStage *stage)
{
  const OrrNode *node = orr_document_lookup (stage->in.document, self->model);
  guint32 first = ORR_NONE;

  if (!node || !orr_node_is_model (node))
    return ORR_NONE;

  /* The stage would choose among copies by what is selected. */
  for (guint32 i = 0; stage->roster && i < stage->actors->len; i++)
    {
      const OrrActor *actor = orr_stage_get_actor (stage, i);

      if (actor->node != node || actor->is_spare)
        continue;
      if (!self->copy || actor->key == self->copy)
        return i;
      first = MIN (first, i);
    }
  return first != ORR_NONE ? first : orr_stage_find_performer (stage, node);
}

const OrrNode *
orr_topic_find_part (const OrrTopic *self, const OrrDocument *document)
{
  const OrrNode *model = orr_document_lookup (document, self->model);
  const OrrNode *body = model ? orr_component_get_body (document, model) : NULL;

  for (guint i = 0; body && i < orr_node_count_children (body); i++)
    {
      const OrrNode *part = orr_node_get_child (body, i);
      gboolean fits = self->shows == ORR_SHOWS_VARIABLE
                          ? part->type == &orr_variable_type || part->type == &orr_joint_type
                          : part->type == &orr_port_type &&
                                self->shows == (orr_node_get (part, "direction")->integer == ORR_PORT_INPUT
                                                    ? ORR_SHOWS_INPUT
                                                    : ORR_SHOWS_OUTPUT);

      if (fits && g_str_equal (orr_node_get (part, "name")->text, self->name))
        return part;
    }
  return NULL;
}

/* With as much of its path as tells it from other copies. */
static void
append_model (GString *out, const OrrStage *stage, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  g_autofree char *name = orr_stage_dup_name (stage, index);

  if (actor->parent != ORR_NONE && !actor->is_made &&
      (actor->is_inner || orr_stage_get_actor (stage, actor->parent)->key !=
                              orr_stage_get_actor (stage, actor->parent)->node->id))
    {
      append_model (out, stage, actor->parent);
      g_string_append_c (out, '/');
    }
  g_string_append (out, name);
}

char *
orr_topic_dup_name (const OrrTopic *self, const OrrStage *stage)
{
  static const char *const prefixes[] = { ".", ".in.", ".out.", ".state", ".state.", "." };
  guint32 actor = orr_topic_find_actor (self, stage);
  GString *out = g_string_new (self->label);

  if (out->len > 0)
    return g_string_free (out, FALSE);
  if (actor != ORR_NONE)
    append_model (out, stage, actor);
  else
    g_string_append_c (out, '?');
  if (self->shows == ORR_SHOWS_CELLS)
    g_string_append (out, self->cell);
  if (self->shows != ORR_SHOWS_CELLS || *self->name)
    g_string_append_printf (out, "%s%s", prefixes[self->shows],
                            self->shows == ORR_SHOWS_STATE ? "" : self->name);
  if (self->element > 0)
    g_string_append_printf (out, "[%u]", self->element - 1);
  return g_string_free (out, FALSE);
}

const char *
orr_topic_get_unit (const OrrTopic *self, const OrrDocument *document)
{
  const OrrNode *part = orr_topic_find_part (self, document);
  const char *unit = NULL;

  if (*self->unit || self->shows != ORR_SHOWS_VARIABLE)
    return self->unit;
  if (!part)
    return g_str_equal (self->name, "position") ? "m" : g_str_equal (self->name, "rotation") ? "°" : "";
  if (part->type == &orr_joint_type)
    unit = orr_inspect_get_unit (part, &part->type->properties[orr_type_find (part->type, "value")]);
  else if (orr_type_find (part->type, "unit") >= 0)
    unit = orr_node_get (part, "unit")->text;
  return unit ? unit : "";
}

gboolean
orr_topic_is_sampled (const OrrTopic *self, const OrrDocument *document)
{
  const OrrNode *part = orr_topic_find_part (self, document);

  return part && part->type == &orr_variable_type &&
         orr_node_get (part, "measure")->integer == ORR_MEASURED_SAMPLES;
}

OrrCharted
orr_topic_choose_kind (const OrrTopic *self, const OrrDocument *document)
{
  return self->shows == ORR_SHOWS_STATE          ? ORR_CHARTED_AS_BREAKDOWN
         : orr_topic_is_sampled (self, document) ? ORR_CHARTED_AS_HISTOGRAM
                                                 : ORR_CHARTED_OVER_TIME;
}

static gboolean
is_shown (const OrrTopic *self, const OrrDocument *document, const OrrNode *chart)
{
  for (guint i = 0; chart && i < orr_node_count_children (chart); i++)
    if (orr_node_get_child (chart, i)->type == &orr_chart_series_type)
      {
        OrrTopic other = orr_topic_from_series (document, orr_node_get_child (chart, i));

        if (other.model == self->model && other.copy == self->copy && other.shows == self->shows &&
            other.name == self->name && other.cell == self->cell && other.element == self->element &&
            other.port_as == self->port_as)
          return TRUE;
      }
  return FALSE;
}

static OrrNode *
make_series (const OrrTopic *self, const OrrDocument *document)
{
  OrrNode *series = orr_node_new (&orr_chart_series_type, orr_document_make_id (document));
  const OrrNode *part = orr_topic_find_part (self, document);
  g_autofree char *copy = g_strdup_printf ("%" G_GINT64_MODIFIER "x", self->copy);

  orr_node_init (series, "model", (OrrDatum){ .id = self->model });
  orr_node_init (series, "copy", (OrrDatum){ .text = self->copy ? copy : "" });
  orr_node_init (series, "shows", (OrrDatum){ self->shows });
  orr_node_init (series, "part", (OrrDatum){ .id = part ? part->id : 0 });
  orr_node_init (series, "of", (OrrDatum){ .text = part ? "" : self->name });
  orr_node_init (series, "cell", (OrrDatum){ .text = self->cell });
  orr_node_init (series, "port-as", (OrrDatum){ self->port_as });
  return series;
}

const OrrNode *
orr_topics_add_to_chart (const GArray *topics, OrrDocument *document, const OrrNode *chart)
{
  gboolean has_added = FALSE;

  if (topics->len == 0)
    return NULL;
  orr_edit_begin (document, "%s", chart ? _("Add a Series") : _("Add a Chart"));
  if (!chart)
    {
      OrrNode *node = orr_node_new (&orr_chart_type, orr_document_make_id (document));

      orr_node_init (node, "kind",
                     (OrrDatum){ orr_topic_choose_kind (&g_array_index (topics, OrrTopic, 0), document) });
      chart = orr_edit_insert (document, node, orr_document_get_root (document));
    }
  for (guint i = 0; i < topics->len; i++)
    if (!is_shown (&g_array_index (topics, OrrTopic, i), document, chart))
      has_added = orr_edit_insert (document, make_series (&g_array_index (topics, OrrTopic, i), document),
                                   chart) != NULL;
  if (has_added)
    orr_document_commit (document);
  else
    orr_document_cancel (document);
  return has_added ? chart : NULL;
}
