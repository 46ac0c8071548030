#include "project/orr-experiment-options.h"

#include "base/orr-array.h"
#include "model/orr-experiment-edit.h"
#include "model/orr-experiment-types.h"
#include "model/orr-parameters.h"

typedef struct
{
  GArray *options;
  char *query; /* folded */
  guint limit;
} List;

static void
option_clear (gpointer data)
{
  g_free (((OrrOption *) data)->label);
  g_free (((OrrOption *) data)->detail);
}

static List
begin (const char *query, guint limit)
{
  return (List){ orr_array_new (sizeof (OrrOption), option_clear), g_utf8_casefold (query, -1), limit };
}

static void
offer (List *self, const char *label, const char *detail, OrrId id)
{
  g_autofree char *folded = g_utf8_casefold (label, -1);

  if (self->options->len < self->limit && strstr (folded, self->query))
    g_array_append_vals (self->options, &(OrrOption){ g_strdup (label), g_strdup (detail), { .id = id } }, 1);
}

static GArray *
finish (List *self)
{
  g_free (self->query);
  return self->options;
}

GArray *
orr_experiment_list_all (const OrrDocument *document, const char *query, guint limit)
{
  const OrrNode *root = orr_document_get_root (document);
  List list = begin (query, limit);

  for (guint i = 0; i < orr_node_count_children (root); i++)
    if (orr_node_get_child (root, i)->type == &orr_experiment_type)
      offer (&list, orr_node_get (orr_node_get_child (root, i), "name")->text, NULL,
             orr_node_get_child (root, i)->id);
  return finish (&list);
}

/* An option's value is the id of @holder, and its label ends with the name of the parameter. */
static void
offer_parameters (List *list, const OrrDocument *document, const OrrNode *experiment, const OrrNode *holder)
{
  const OrrNode *body = orr_component_get_body (document, holder), *instance = body != holder ? holder : NULL;

  for (guint i = 0; body->parameters && i < body->parameters->len; i++)
    {
      const OrrNode *parameter = body->parameters->pdata[i];
      g_autofree char *name = orr_factor_dup_name (instance, parameter);

      if (!orr_experiment_varies (experiment, instance, parameter))
        offer (list, name, orr_parameter_get_text (instance, parameter), holder->id);
    }
}

GArray *
orr_experiment_list_parameters (const OrrDocument *document, const OrrNode *experiment, const char *query,
                                guint limit)
{
  const OrrNode *root = orr_document_get_root (document);
  List list = begin (query, limit);

  /* Those of definitions are seldom wanted, and come last. */
  for (int wants_definitions = FALSE; experiment && wants_definitions <= TRUE; wants_definitions++)
    for (const OrrNode *node = root; node && list.options->len < limit; node = orr_node_walk (node, root))
      if ((node == root || orr_node_is_model (node)) &&
          !orr_component_is_definition (node) == !wants_definitions)
        offer_parameters (&list, document, experiment, node);
  return finish (&list);
}

void
orr_experiment_choose_parameter (OrrDocument *document, const OrrNode *experiment, const OrrOption *option)
{
  const OrrNode *holder = orr_document_lookup (document, option->value.id);
  const OrrNode *body = holder ? orr_component_get_body (document, holder) : NULL;
  const char *dot = strrchr (option->label, '.');
  const OrrNode *parameter =
      body ? orr_node_find_named_child (body, &orr_parameter_type, dot ? dot + 1 : option->label) : NULL;

  if (parameter)
    orr_experiment_add_vary (document, experiment, body != holder ? holder : NULL, parameter);
}

GArray *
orr_experiment_list_responses (const OrrMeans *means, const char *query, guint limit)
{
  List list = begin (query, limit);

  for (guint i = 0; means && i < means->responses->len; i++)
    {
      const OrrResponse *response = means->responses->pdata[i];

      offer (&list, response->name, response->unit, i);
    }
  return finish (&list);
}
