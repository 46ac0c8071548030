/* What there is to chart, and what is most worth it. */

#include "project/orr-topics.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "model/orr-measures.h"
#include "model/orr-parameters.h"
#include "trace/orr-moment.h"
#include "visual/orr-fields.h"
#include "visual/orr-ports.h"

#include <glib/gi18n-lib.h>

#define MAX_SEARCHED 2000 /* actors */

/* The most telling first. */
typedef enum
{
  RANK_CELLS,
  RANK_LEVEL,
  RANK_SAMPLES,
  RANK_FLOW,
  RANK_STATE,
  RANK_MEASURE,
  RANK_FIELD,
  RANK_VARIABLE,
  RANK_MOTION,
  RANK_OUTPUT,
  RANK_INPUT,
  RANK_REST,
} Rank;

typedef struct
{
  const OrrStage *stage;
  guint32 actor;
  GArray *topics, *ranks;
} Lister;

static GArray *
make_topics (void)
{
  return orr_array_new (sizeof (OrrTopic), NULL);
}

static void
add (Lister *self, OrrShows shows, const char *name, Rank rank)
{
  OrrTopic topic = orr_topic_make (self->stage, self->actor, shows, name, ORR_NONE);
  guint place;

  ORR_PARTITION (place, self->ranks->len, g_array_index (self->ranks, Rank, place) <= rank);
  g_array_insert_val (self->topics, place, topic);
  g_array_insert_val (self->ranks, place, rank);
}

static gboolean
is_flowing (const OrrNode *body, const char *name)
{
  for (guint i = 0; i < orr_node_count_children (body); i++)
    if (orr_node_get_child (body, i)->type == &orr_flow_type)
      {
        const char *of = orr_node_get (orr_node_get_child (body, i), "of")->text;

        if (g_str_has_prefix (of, name) && strchr (".", of[strlen (name)]))
          return TRUE;
      }
  return FALSE;
}

static Rank
rank_variable (const OrrNode *variable)
{
  OrrVariableType type = (OrrVariableType) orr_node_get (variable, "type")->integer;

  if (orr_node_get (variable, "measure")->integer == ORR_MEASURED_SAMPLES)
    return RANK_SAMPLES;
  if (orr_node_get (variable, "measure")->integer == ORR_MEASURED_LEVEL ||
      orr_node_get (variable, "measure")->integer == ORR_MEASURED_COUNT)
    return orr_node_get (variable, "measure")->integer == ORR_MEASURED_LEVEL && type != ORR_VARIABLE_BOOLEAN
               ? RANK_LEVEL
               : RANK_MEASURE;
  if (is_flowing (variable->parent, orr_node_get (variable, "name")->text))
    return RANK_FLOW;
  return type == ORR_VARIABLE_INTEGER || type == ORR_VARIABLE_REAL || type == ORR_VARIABLE_ARRAY
             ? RANK_VARIABLE
             : RANK_REST;
}

static void
add_parts (Lister *self, const OrrActor *actor)
{
  guint n_states = 0;

  for (guint i = 0; i < orr_node_count_children (actor->source); i++)
    {
      const OrrNode *part = orr_node_get_child (actor->source, i);

      n_states += part->type == &orr_state_type;
      if (part->type == &orr_joint_type)
        add (self, ORR_SHOWS_VARIABLE, orr_node_get (part, "name")->text, RANK_MOTION);
      else if (part->type == &orr_variable_type && orr_node_get (part, "type")->integer < ORR_VARIABLE_COLOR)
        add (self, ORR_SHOWS_VARIABLE, orr_node_get (part, "name")->text, rank_variable (part));
    }
  if (n_states > 0 || (actor->machine && actor->machine->automatic))
    add (self, ORR_SHOWS_STATE, NULL, n_states == 1 ? RANK_REST : RANK_STATE);
  if (actor->position != ORR_NONE || is_flowing (actor->source, "position"))
    add (self, ORR_SHOWS_VARIABLE, "position",
         is_flowing (actor->source, "position") ? RANK_SAMPLES : RANK_MOTION);
  if (actor->rotation != ORR_NONE || is_flowing (actor->source, "rotation"))
    add (self, ORR_SHOWS_VARIABLE, "rotation", RANK_MOTION);
}

static void
add_ports (Lister *self, const OrrActor *actor, OrrVisual *visual)
{
  g_autoptr (GArray) ports = orr_ports_list (orr_visual_get_wiring (visual), actor->node);
  g_auto (GStrv) fields = self->stage->in.trace->run ? NULL : orr_fields_list (visual, actor->node);

  for (guint i = 0; fields && fields[i] && !actor->cells; i++)
    add (self, ORR_SHOWS_FIELD, fields[i], RANK_FIELD);
  for (guint i = 0; i < ports->len; i++)
    {
      const OrrModelPort *port = &g_array_index (ports, OrrModelPort, i);

      if (port->role == ORR_ROLE_PORT || port->role == ORR_ROLE_STATE)
        add (self, port->is_input ? ORR_SHOWS_INPUT : ORR_SHOWS_OUTPUT, port->name,
             port->in_log && port->n_events == 0 ? RANK_REST
             : port->is_input                    ? RANK_INPUT
                                                 : RANK_OUTPUT);
    }
}

GArray *
orr_topics_list (OrrProject *project, guint32 actor)
{
  g_autoptr (GArray) ranks = orr_array_new (sizeof (Rank), NULL);
  Lister lister = { orr_project_get_stage (project), actor, make_topics (), ranks };
  const OrrActor *model = orr_stage_get_actor (lister.stage, actor);
  const GArray *survey = lister.stage->in.survey;

  if (model->cells)
    add (&lister, ORR_SHOWS_CELLS, NULL, RANK_CELLS);
  else
    add_parts (&lister, model);
  for (guint i = 0; model->cells && survey && i < survey->len; i++)
    {
      const OrrCellPort *port = &g_array_index (survey, OrrCellPort, i);

      if (port->model == model->model && port != model->cells->port)
        add (&lister, ORR_SHOWS_CELLS, port->name, RANK_VARIABLE);
    }
  add_ports (&lister, model, orr_project_get_visual (project));
  return lister.topics;
}

/* The most telling that suits @kind, or else the most telling. */
static void
choose_best (OrrProject *project, guint32 actor, int kind, gboolean must_suit, GArray *chosen)
{
  g_autoptr (GArray) all = orr_topics_list (project, actor);

  for (guint i = 0; i < all->len; i++)
    if ((int) orr_topic_choose_kind (&g_array_index (all, OrrTopic, i), orr_project_get_document (project)) ==
        kind)
      {
        g_array_append_val (chosen, g_array_index (all, OrrTopic, i));
        return;
      }
  if (all->len > 0 && !must_suit)
    g_array_append_val (chosen, g_array_index (all, OrrTopic, 0));
}

/* Whether the states of the models inside would say more: of a port, or of a share such as a utilisation. */
static gboolean
is_weak (const GArray *chosen, const OrrDocument *document, int kind)
{
  const OrrTopic *topic = chosen->len > 0 ? &g_array_index (chosen, OrrTopic, 0) : NULL;
  const OrrNode *part = topic ? orr_topic_find_part (topic, document) : NULL;

  if (!topic || kind >= 0)
    return !topic || (kind == ORR_CHARTED_AS_BREAKDOWN && topic->shows != ORR_SHOWS_STATE);
  return topic->shows == ORR_SHOWS_INPUT || topic->shows == ORR_SHOWS_OUTPUT ||
         (part && orr_node_get_measured (part) == ORR_MEASURED_LEVEL &&
          orr_node_get (part, "type")->integer == ORR_VARIABLE_REAL);
}

static GArray *
choose_for_model (OrrProject *project, guint32 actor, int kind)
{
  const OrrStage *stage = orr_project_get_stage (project);
  g_autoptr (GArray) own = make_topics ();
  g_autoptr (GArray) members = make_topics ();

  choose_best (project, actor, kind, FALSE, own);
  if (!is_weak (own, stage->in.document, kind))
    return g_steal_pointer (&own);
  for (guint32 i = actor, n_tried = 0;
       i != ORR_NONE && members->len < ORR_MAX_ADDED_TOPICS && n_tried < MAX_SEARCHED;
       i = orr_stage_walk (stage, i, actor), n_tried++)
    if (i != actor && !orr_stage_get_actor (stage, i)->is_spare && !orr_stage_get_actor (stage, i)->is_made)
      choose_best (project, i, kind < 0 ? ORR_CHARTED_AS_BREAKDOWN : kind, TRUE, members);
  return members->len > 0 ? g_steal_pointer (&members) : g_steal_pointer (&own);
}

GArray *
orr_topics_choose (OrrProject *project, guint32 actor, const OrrNode *node, guint32 cell, int kind)
{
  const OrrStage *stage = orr_project_get_stage (project);
  const char *name = orr_type_find (node->type, "name") >= 0 ? orr_node_get (node, "name")->text : "";
  g_autofree char *cell_variable = g_strconcat ("$", name, NULL);
  OrrTopic topic;

  if (actor == ORR_NONE)
    return make_topics ();
  if (node->type == &orr_port_type)
    topic = orr_topic_make (stage, actor,
                            orr_node_get (node, "direction")->integer == ORR_PORT_INPUT ? ORR_SHOWS_INPUT
                                                                                        : ORR_SHOWS_OUTPUT,
                            name, ORR_NONE);
  else if (orr_stage_get_actor (stage, actor)->cells)
    topic = orr_topic_make (stage, actor, ORR_SHOWS_CELLS,
                            node->type == &orr_cell_variable_type ? cell_variable : NULL, cell);
  else if (node->type == &orr_variable_type || node->type == &orr_joint_type)
    topic = orr_topic_make (stage, actor, ORR_SHOWS_VARIABLE, name, ORR_NONE);
  else if (node->type == &orr_state_type)
    topic = orr_topic_make (stage, actor, ORR_SHOWS_STATE, NULL, ORR_NONE);
  else
    return orr_node_is_model (node) ? choose_for_model (project, actor, kind) : make_topics ();
  return g_array_append_val (make_topics (), topic);
}

static void
search_actor (OrrProject *project, guint32 actor, const char *words, GArray *found)
{
  const OrrStage *stage = orr_project_get_stage (project);
  g_autoptr (GArray) all =
      orr_stage_get_actor (stage, actor)->is_spare ? make_topics () : orr_topics_list (project, actor);

  for (guint i = 0; i < all->len; i++)
    {
      g_autofree char *name = *words ? orr_topic_dup_name (&g_array_index (all, OrrTopic, i), stage) : NULL;

      if (!name || g_str_match_string (words, name, TRUE))
        g_array_append_val (found, g_array_index (all, OrrTopic, i));
    }
}

GArray *
orr_topics_search (OrrProject *project, const char *words, guint32 near, guint max_count)
{
  const OrrStage *stage = orr_project_get_stage (project);
  GArray *found = make_topics ();
  guint n_tried = 0;

  if (near != ORR_NONE)
    search_actor (project, near, words, found);
  for (guint32 i = orr_stage_walk (stage, ORR_NONE, ORR_NONE);
       i != ORR_NONE && found->len < max_count && n_tried++ < MAX_SEARCHED;
       i = orr_stage_walk (stage, i, ORR_NONE))
    if (i != near && !orr_stage_get_actor (stage, i)->is_made)
      search_actor (project, i, words, found);
  return g_array_set_size (found, MIN (found->len, max_count));
}

/* @names gains those of the model that were not the one. */
static gboolean
parse_in_actor (OrrProject *project, guint32 actor, const char *name, int kind, GArray *found,
                GPtrArray *names)
{
  const OrrStage *stage = orr_project_get_stage (project);
  OrrTopic whole = orr_topic_make (stage, actor, ORR_SHOWS_CELLS, NULL, ORR_NONE);
  g_autofree char *own = orr_stage_dup_name (stage, actor);
  g_autofree char *model = strstr (name, own) ? orr_topic_dup_name (&whole, stage) : NULL;
  g_autoptr (GArray) all = NULL;

  if (!model || !g_str_has_prefix (name, model))
    return FALSE;
  if (name[strlen (model)] == '(' && g_str_has_suffix (name, ")") &&
      orr_stage_get_actor (stage, actor)->cells)
    {
      whole.cell = g_intern_string (name + strlen (model));
      return g_array_append_val (found, whole) != NULL;
    }
  if (g_str_equal (name, model))
    {
      all = orr_topics_choose (project, actor, orr_stage_get_actor (stage, actor)->node, ORR_NONE, kind);
      g_array_append_vals (found, all->data, all->len);
      return all->len > 0;
    }
  all = orr_topics_list (project, actor);
  for (guint i = 0; i < all->len; i++)
    {
      g_ptr_array_add (names, orr_topic_dup_name (&g_array_index (all, OrrTopic, i), stage));
      if (g_str_equal (names->pdata[names->len - 1], name))
        return g_array_append_val (found, g_array_index (all, OrrTopic, i)) != NULL;
    }
  return FALSE;
}

static gboolean
parse_one (OrrProject *project, const char *name, int kind, GArray *found, GError **error)
{
  const OrrStage *stage = orr_project_get_stage (project);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *list = NULL;

  for (guint32 i = orr_stage_walk (stage, ORR_NONE, ORR_NONE); i != ORR_NONE;
       i = orr_stage_walk (stage, i, ORR_NONE))
    if (!orr_stage_get_actor (stage, i)->is_spare && parse_in_actor (project, i, name, kind, found, names))
      return TRUE;
  if (names->len == 0)
    return orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (project), 0,
                     _("has no chart “%s”, and no model of that name with something to chart"), name);
  g_ptr_array_set_size (names, (int) MIN (names->len, ORR_MAX_ADDED_TOPICS));
  list = g_strjoinv (", ", (char **) names->pdata);
  return orr_fail (error, ORR_ERROR_INVALID, orr_project_get_origin (project), 0,
                   _("has no “%s” to chart; it has %s"), name, list);
}

GArray *
orr_topics_parse (OrrProject *project, const char *names, int kind, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (*names ? names : " ", ";", -1);
  g_autoptr (GArray) found = make_topics ();

  for (guint i = 0; parts[i]; i++)
    if (!parse_one (project, g_strstrip (parts[i]), kind, found, error))
      return NULL;
  return g_steal_pointer (&found);
}
