#include "study/orr-design.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-random.h"
#include "model/orr-experiment-types.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A spreadsheet keeps fifteen digits. */
#define SEED_LIMIT G_GUINT64_CONSTANT (1000000000000000)

static void
factor_clear (gpointer data)
{
  OrrFactor *self = data;

  g_free (self->name);
  g_free (self->unit);
  g_strfreev (self->values);
}

OrrDesign *
orr_design_new (void)
{
  OrrDesign *self = g_new (OrrDesign, 1);

  *self = (OrrDesign){ orr_array_new (sizeof (OrrFactor), factor_clear), 1, ORR_TIME_END, -1 };
  return self;
}

OrrDesign *
orr_design_copy (const OrrDesign *self)
{
  OrrDesign *copy = g_memdup2 (self, sizeof *self);

  copy->factors = orr_array_new (sizeof (OrrFactor), factor_clear);
  for (guint i = 0; i < self->factors->len; i++)
    {
      const OrrFactor *factor = orr_design_get_factor (self, i);

      orr_design_add_factor (copy, factor->name, factor->unit, (const char *const *) factor->values);
    }
  return copy;
}

void
orr_design_free (OrrDesign *self)
{
  g_array_unref (self->factors);
  g_free (self);
}

void
orr_design_add_factor (OrrDesign *self, const char *name, const char *unit, const char *const *values)
{
  OrrFactor factor = { g_strdup (name), g_strdup (unit), g_strdupv ((GStrv) values),
                       g_strv_length ((GStrv) values) };

  g_array_append_val (self->factors, factor);
}

/* Up to the next comma that is outside brackets and quotes. */
static const char *
find_item_end (const char *text)
{
  gboolean is_quoted = FALSE;

  for (int depth = 0; *text && (*text != ',' || depth > 0 || is_quoted); text++)
    if (is_quoted && *text == '\\' && text[1])
      text++;
    else if (*text == '"')
      is_quoted = !is_quoted;
    else if (!is_quoted)
      depth += (strchr ("([{", *text) != NULL) - (strchr (")]}", *text) != NULL);
  return text;
}

static gboolean
refuse_size (GError **error)
{
  return orr_fail (error, ORR_ERROR_LIMIT, NULL, 0,
                   _("An experiment can have at most %u runs"), ORR_MAX_RUNS);
}

/* @rest is what follows the two dots. */
static gboolean
add_range (GPtrArray *values, const char *item, double first, OrrSpan rest, GError **error)
{
  gboolean has_step = orr_span_find (rest, ':') < rest.end;
  double last, step = 1, steps;

  if (!orr_number_parse (orr_span_trim (orr_span_split (&rest, ':')), &last) ||
      (has_step && !orr_number_parse (orr_span_trim (rest), &step)) || step == 0)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” is not a range such as 1..10, or 0.1..0.9:0.2 with a step"), item);
  steps = floor ((last - first) / step + 1e-9);
  if (steps < 0)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("The range “%s” is empty"), item);
  if (steps + values->len >= ORR_MAX_RUNS)
    return refuse_size (error);
  for (guint i = 0; i <= (guint) steps; i++)
    {
      double value = first + i * step;

      /* Rounding to digits leaves what should have been zero. */
      value = fabs (value) < fabs (step) * 1e-9 ? 0 : value;
      g_ptr_array_add (values, g_strdup (orr_number_format_rounded (value, 14).text));
    }
  return TRUE;
}

static gboolean
add_item (GPtrArray *values, const char *name, OrrSpan span, GError **error)
{
  g_autofree char *item = orr_span_dup (orr_span_trim (span));
  const char *dots = strstr (item, "..");
  double first;

  if (!*item)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("A value of “%s” is missing; give a list such as 1, 2, 5 or a range such as 1..10"),
                        name);
  if (dots && orr_number_parse (orr_span_trim ((OrrSpan){ item, dots }), &first))
    return add_range (values, item, first, orr_span (dots + 2), error);
  g_ptr_array_add (values, g_steal_pointer (&item));
  return TRUE;
}

gboolean
orr_design_vary (OrrDesign *self, const char *name, const char *values, GError **error)
{
  g_autoptr (GPtrArray) list = g_ptr_array_new_with_free_func (g_free);
  const char *end;

  for (guint i = 0; i < self->factors->len; i++)
    if (g_str_equal (orr_design_get_factor (self, i)->name, name))
      return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is varied twice"), name);
  do
    {
      end = find_item_end (values);
      if (!add_item (list, name, (OrrSpan){ values, end }, error))
        return FALSE;
      values = end + 1;
    }
  while (*end);
  g_ptr_array_add (list, NULL);
  orr_design_add_factor (self, name, "", (const char *const *) list->pdata);
  return TRUE;
}

char *
orr_factor_dup_name (const OrrNode *instance, const OrrNode *parameter)
{
  const OrrNode *holder = instance ? instance : parameter->parent;
  g_autofree char *path = holder->parent ? orr_node_dup_path (holder) : NULL;

  return g_strconcat (path ? path : "", path ? "." : "", orr_node_get (parameter, "name")->text, NULL);
}

static gboolean
vary_as (OrrDesign *self, const OrrDocument *document, const OrrNode *vary, GError **error)
{
  const OrrNode *parameter = orr_document_lookup (document, orr_node_get (vary, "parameter")->id);
  const OrrNode *instance = orr_document_lookup (document, orr_node_get (vary, "model")->id);
  g_autofree char *name = NULL;

  if (!parameter || parameter->type != &orr_parameter_type || (instance && !orr_node_is_model (instance)))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” varies a parameter that is not there"),
                        orr_node_get (vary->parent, "name")->text);
  name = orr_factor_dup_name (instance, parameter);
  return orr_design_vary (self, name, orr_node_get (vary, "values")->text, error);
}

static OrrTime
read_time (const OrrNode *node, const char *property, OrrTime otherwise)
{
  double seconds = orr_node_get (node, property)->real;

  return seconds > 0 ? llround (seconds * ORR_SECOND) : otherwise;
}

OrrDesign *
orr_design_new_from_node (const OrrDocument *document, const OrrNode *experiment, GError **error)
{
  g_autoptr (OrrDesign) self = orr_design_new ();

  self->n_replications = (guint) orr_node_get (experiment, "replications")->integer;
  self->until = read_time (experiment, "until", self->until);
  self->warm_up = read_time (experiment, "warm-up", self->warm_up);
  self->is_independent = !orr_node_get (experiment, "common-seeds")->integer;
  for (guint i = 0; i < orr_node_count_children (experiment); i++)
    if (orr_node_get_child (experiment, i)->type == &orr_vary_type &&
        !vary_as (self, document, orr_node_get_child (experiment, i), error))
      return NULL;
  return g_steal_pointer (&self);
}

gboolean
orr_design_check (const OrrDesign *self, GError **error)
{
  double count = self->n_replications;

  for (guint i = 0; i < self->factors->len; i++)
    count *= orr_design_get_factor (self, i)->n_values;
  if (count == 0)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("The experiment has no runs"));
  return count <= ORR_MAX_RUNS || refuse_size (error);
}

guint
orr_design_count_points (const OrrDesign *self)
{
  guint count = 1;

  for (guint i = 0; i < self->factors->len; i++)
    count *= orr_design_get_factor (self, i)->n_values;
  return count;
}

guint
orr_design_count_runs (const OrrDesign *self)
{
  return orr_design_count_points (self) * self->n_replications;
}

const char *
orr_design_get_value (const OrrDesign *self, guint point, guint factor)
{
  const OrrFactor *wanted = orr_design_get_factor (self, factor);

  for (guint i = factor + 1; i < self->factors->len; i++)
    point /= orr_design_get_factor (self, i)->n_values;
  return wanted->values[point % wanted->n_values];
}

char *
orr_design_describe_point (const OrrDesign *self, guint point)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->factors->len; i++)
    g_string_append_printf (text, "%s%s=%s", i ? ", " : "", orr_design_get_factor (self, i)->name,
                            orr_design_get_value (self, point, i));
  return g_string_free (text, FALSE);
}

gint64
orr_design_get_seed (const OrrDesign *self, guint run)
{
  OrrRandom random = { (guint64) self->seed, self->is_independent ? run / self->n_replications : 0,
                       run % self->n_replications };

  if (random.stream == 0 && random.drawn == 0)
    return self->seed;
  return (gint64) (orr_random_next (&random) % SEED_LIMIT);
}

guint64
orr_design_hash (const OrrDesign *self)
{
  const gint64 numbers[] = { self->until, self->warm_up, self->is_independent, self->seed };
  guint64 hash = 0;

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    hash = orr_hash_mix (hash, (guint64) numbers[i]);
  for (guint i = 0; i < self->factors->len; i++)
    {
      const OrrFactor *factor = orr_design_get_factor (self, i);

      hash = orr_hash_text (factor->name, orr_hash_mix (hash, factor->n_values));
      for (guint k = 0; k < factor->n_values; k++)
        hash = orr_hash_text (factor->values[k], hash);
    }
  return hash;
}
