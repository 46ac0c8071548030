#include "formats/cdpp/orr-ev.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-text.h"
#include "expr/orr-expr.h"
#include "sim/orr-inputs.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED 40

typedef struct
{
  guint32 entity;
  const char *port;
} Target;

typedef struct
{
  const OrrPopulation *population;
  OrrExprScope *scope;
  GHashTable *targets; /* by the word that names them */
} Reader;

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrInput *) a)->time, ((const OrrInput *) b)->time);
}

static OrrSpan
take_word (OrrSpan *rest)
{
  OrrSpan word = { rest->start, rest->start };

  while (word.end < rest->end && !orr_is_blank (*word.end))
    word.end++;
  *rest = orr_span_trim ((OrrSpan){ word.end, rest->end });
  return word;
}

/* As the document spells it, or NULL. */
static const char *
find_input (const OrrEntity *entity, const char *name)
{
  for (guint i = 0; i < orr_node_count_children (entity->body); i++)
    {
      const OrrNode *node = orr_node_get_child (entity->body, i);

      if (node->type == &orr_port_type && orr_node_get (node, "direction")->integer == ORR_PORT_INPUT &&
          g_ascii_strcasecmp (orr_node_get (node, "name")->text, name) == 0)
        return orr_node_get (node, "name")->text;
    }
  return NULL;
}

static gboolean
fail_as_ambiguous (const OrrPopulation *population, Target first, guint32 second, GError **error)
{
  g_autofree char *a = orr_population_dup_path (population, first.entity);
  g_autofree char *b = orr_population_dup_path (population, second);

  return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("both %s and %s have that input; write %s.%s"), a, b, a, first.port);
}

static gboolean
find_target (const OrrPopulation *population, const char *word, Target *target, GError **error)
{
  const char *dot = strrchr (word, '.');
  g_autofree char *path = dot ? g_strndup (word, (gsize) (dot - word)) : NULL;
  g_autofree char *quoted = orr_text_dup_excerpt (orr_span (word), MAX_QUOTED);

  for (guint32 i = 1; i < population->n_authored;)
    {
      const char *port = find_input (orr_population_get (population, i), word);

      if (port && target->port)
        return fail_as_ambiguous (population, *target, i, error);
      if (port)
        *target = (Target){ i, port };
      i = port ? orr_population_get (population, i)->end : i + 1;
    }
  if (!target->port && path)
    {
      if ((target->entity = orr_population_find (population, path, error)) == ORR_NONE)
        return FALSE;
      target->port = find_input (orr_population_get (population, target->entity), dot + 1);
    }
  return target->port || orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("there is no input “%s”"), quoted);
}

static const Target *
get_target (Reader *self, OrrSpan name, GError **error)
{
  g_autofree char *word = orr_span_dup (name);
  Target *target = g_hash_table_lookup (self->targets, word);
  Target found = { 0 };

  if (!target && find_target (self->population, word, &found, error))
    g_hash_table_insert (self->targets, g_steal_pointer (&word), target = g_memdup2 (&found, sizeof found));
  return target;
}

static gboolean
read_time (OrrSpan word, OrrTime *time, GError **error)
{
  g_autofree char *text = orr_text_dup_excerpt (word, MAX_QUOTED);

  return orr_time_parse_logged (word, time) == ORR_TIME_VALID ||
         (orr_time_parse (text, time, NULL) && *time != ORR_TIME_END) ||
         orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a time such as 00:01:30:000"), text);
}

static char *
read_value (Reader *self, OrrSpan text, GError **error)
{
  g_autofree char *source = orr_span_dup (text);
  g_autoptr (OrrExpr) expr = NULL;
  double number;

  if (orr_number_parse_typed (source, &number))
    return g_strdup (orr_number_format (number).text);
  expr = orr_expr_compile (source, ORR_SYNTAX_EXPRESSION, self->scope, ORR_EXPR_TYPE (ORR_EXPR_ANY));
  if (!expr->fault)
    return g_steal_pointer (&source);
  orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", expr->fault);
  return NULL;
}

static gboolean
read_line (Reader *self, OrrSpan line, GArray *inputs, GError **error)
{
  OrrSpan time = take_word (&line);
  OrrSpan port = take_word (&line);
  OrrInput input = { .after = 0 };
  const Target *target;

  if (!read_time (time, &input.time, error))
    return FALSE;
  if (orr_span_is_empty (line))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("a line needs a time, a port and a value"));
  if (!(target = get_target (self, port, error)) || !(input.value = read_value (self, line, error)))
    return FALSE;
  input.entity = orr_population_get (self->population, target->entity)->key;
  input.port = g_strdup (target->port);
  g_array_append_val (inputs, input);
  return TRUE;
}

GArray *
orr_ev_read (const char *path, const OrrPopulation *population, GError **error)
{
  g_autofree char *content = orr_text_load (path, error);
  g_autoptr (GArray) inputs = orr_inputs_new (NULL);
  g_autoptr (OrrExprScope) scope = orr_expr_scope_new ();
  g_autoptr (GHashTable) targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Reader reader = { population, scope, targets };
  guint64 number = 0;

  if (!content)
    return NULL;
  for (OrrSpan text = orr_span (content); !orr_span_is_empty (text);)
    {
      OrrSpan line = orr_span_trim (orr_span_split (&text, '\n'));
      g_autoptr (GError) cause = NULL;

      number++;
      if (orr_span_is_empty (line) || strchr ("%#", *line.start) || read_line (&reader, line, inputs, &cause))
        continue;
      g_assert (cause);
      orr_fail (error, ORR_ERROR_INVALID, path, number, "%s", cause->message);
      return NULL;
    }
  g_array_sort (inputs, compare_times);
  return g_steal_pointer (&inputs);
}
