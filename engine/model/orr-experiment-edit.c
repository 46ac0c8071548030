#include "model/orr-experiment-edit.h"

#include "base/orr-number.h"
#include "model/orr-edit.h"
#include "model/orr-experiment-types.h"
#include "model/orr-parameters.h"

#include <glib/gi18n-lib.h>

/* In seconds. */
#define USUAL_LENGTH 3600

const OrrNode *
orr_experiment_add (OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document), *added;
  const OrrNode *settings = orr_node_find_child (root, &orr_simulation_type);
  guint number = 1;
  OrrNode *node = orr_edit_make_numbered (document, &orr_experiment_type, root, _("experiment"), &number);

  if (!settings || orr_node_get (settings, "until")->real == 0)
    orr_node_init (node, "until", (OrrDatum){ .real = USUAL_LENGTH });
  orr_edit_begin (document, "%s", _("Add Experiment"));
  added = orr_edit_insert (document, node, root);
  orr_document_commit (document);
  return added;
}

const char *
orr_parameter_get_text (const OrrNode *instance, const OrrNode *parameter)
{
  const OrrNode *source = parameter;

  for (guint i = 0; instance && i < orr_node_count_children (instance); i++)
    {
      const OrrNode *child = orr_node_get_child (instance, i);

      if (child->type == &orr_override_type && orr_node_get (child, "parameter")->id == parameter->id)
        source = child;
    }
  return orr_node_get (source, "value")->text;
}

static char *
suggest_values (const char *present, OrrExprKind kind)
{
  double value;

  if (kind == ORR_EXPR_BOOLEAN)
    return g_strdup ("false, true");
  if (!orr_number_parse (orr_span (present), &value))
    return g_strdup (present);
  if (kind == ORR_EXPR_INTEGER)
    {
      double first = value < 0 ? value - 2 : MAX (value - 2, MIN (value, 1));

      return g_strconcat (orr_number_format (first).text, "..", orr_number_format (first + 4).text, NULL);
    }
  if (value == 0)
    return g_strdup ("0, 0.5, 1");
  return g_strjoin (", ", orr_number_format_rounded (value * 0.8, 6).text, orr_number_format (value).text,
                    orr_number_format_rounded (value * 1.2, 6).text, NULL);
}

const OrrNode *
orr_experiment_add_vary (OrrDocument *document, const OrrNode *experiment, const OrrNode *instance,
                         const OrrNode *parameter)
{
  OrrNode *node = orr_node_new (&orr_vary_type, orr_document_make_id (document));
  g_autofree char *values =
      suggest_values (orr_parameter_get_text (instance, parameter), orr_parameter_get_type (parameter).kind);
  const OrrNode *added;

  orr_node_init (node, "model", (OrrDatum){ .id = instance ? instance->id : 0 });
  orr_node_init (node, "parameter", (OrrDatum){ .id = parameter->id });
  orr_node_init (node, "values", (OrrDatum){ .text = values });
  orr_edit_begin (document, _("Vary %s"), orr_node_get (parameter, "name")->text);
  added = orr_edit_insert (document, node, experiment);
  orr_document_commit (document);
  return added;
}

gboolean
orr_experiment_varies (const OrrNode *experiment, const OrrNode *instance, const OrrNode *parameter)
{
  for (guint i = 0; i < orr_node_count_children (experiment); i++)
    {
      const OrrNode *child = orr_node_get_child (experiment, i);

      if (child->type == &orr_vary_type && orr_node_get (child, "parameter")->id == parameter->id &&
          orr_node_get (child, "model")->id == (instance ? instance->id : 0))
        return TRUE;
    }
  return FALSE;
}
