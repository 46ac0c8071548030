#include "study/orr-means.h"

#include "base/orr-csv-field.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const OrrResponse *
get_response (const OrrMeans *self, guint index)
{
  return self->responses->pdata[index];
}

/* Gives a column to each of @responses that is of @kind. */
static void
place_responses (OrrMeans *self, const GArray *responses, OrrResponseKind kind, GHashTable *places)
{
  guint *columns = g_hash_table_lookup (self->columns, responses);

  for (guint i = 0; i < responses->len; i++)
    {
      OrrResponse *response = &g_array_index (responses, OrrResponse, i);
      g_autofree char *key = g_strconcat (response->name, "\n", response->unit, NULL);

      if (orr_response_get_group (response) != kind)
        continue;
      if (!g_hash_table_contains (places, key))
        {
          g_hash_table_insert (places, g_strdup (key), GUINT_TO_POINTER (self->responses->len));
          g_ptr_array_add (self->responses, response);
        }
      columns[i] = GPOINTER_TO_UINT (g_hash_table_lookup (places, key));
    }
}

static void
lay_out (OrrMeans *self, const GPtrArray *runs)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new ();

  for (guint i = 0; i < runs->len; i++)
    {
      const OrrReplication *run = runs->pdata[i];

      if (!run || g_hash_table_contains (self->columns, run->responses))
        continue;
      g_hash_table_insert (self->columns, (gpointer) run->responses, g_new (guint, run->responses->len + 1));
      g_ptr_array_add (lists, (gpointer) run->responses);
    }
  for (OrrResponseKind kind = 0; kind <= ORR_RESPONSE_STATISTIC; kind++)
    {
      g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

      for (guint i = 0; i < lists->len; i++)
        place_responses (self, lists->pdata[i], kind, places);
    }
}

static void
take_in (OrrMeans *self, guint point, const OrrReplication *run)
{
  const guint *columns = g_hash_table_lookup (self->columns, run->responses);

  (run->failure ? self->n_failed : self->n_sound)[point]++;
  for (guint i = 0; i < run->responses->len && !run->failure; i++)
    if (!isnan (run->values[i]))
      orr_estimate_add (&self->estimates[(gsize) point * self->responses->len + columns[i]], run->values[i]);
}

/* A tally that no run of a point has may be of a model that the point lacks, and stays without a value. */
static void
add_zeros (OrrMeans *self, guint point)
{
  for (guint i = 0; i < self->responses->len; i++)
    {
      OrrEstimate *estimate = &self->estimates[(gsize) point * self->responses->len + i];

      while (get_response (self, i)->kind == ORR_RESPONSE_TALLY && estimate->count > 0 &&
             estimate->count < self->n_sound[point])
        orr_estimate_add (estimate, 0);
    }
}

OrrMeans *
orr_means_new (const OrrOutcomes *outcomes)
{
  const OrrDesign *design = orr_outcomes_get_design (outcomes);
  OrrMeans *self = g_new (OrrMeans, 1);
  guint n_points = orr_design_count_points (design), n_runs = orr_design_count_runs (design);
  /* More may come in meanwhile. */
  g_autoptr (GPtrArray) runs = g_ptr_array_sized_new (n_runs);

  *self = (OrrMeans){ outcomes,
                      design,
                      n_points,
                      g_ptr_array_new (),
                      .n_sound = g_new0 (guint, n_points),
                      .n_failed = g_new0 (guint, n_points),
                      .columns = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  for (guint i = 0; i < n_runs; i++)
    g_ptr_array_add (runs, (gpointer) orr_outcomes_get (outcomes, i));
  lay_out (self, runs);
  self->estimates = g_new0 (OrrEstimate, (gsize) n_points * self->responses->len + 1);
  for (guint i = 0; i < n_runs; i++)
    if (runs->pdata[i])
      take_in (self, i / design->n_replications, runs->pdata[i]);
  for (guint point = 0; point < n_points; point++)
    add_zeros (self, point);
  return self;
}

void
orr_means_free (OrrMeans *self)
{
  g_ptr_array_unref (self->responses);
  g_hash_table_unref (self->columns);
  g_free (self->n_sound);
  g_free (self->n_failed);
  g_free (self->estimates);
  g_free (self);
}

const OrrEstimate *
orr_means_get (const OrrMeans *self, guint point, guint response)
{
  return &self->estimates[(gsize) point * self->responses->len + response];
}

int
orr_means_find_telling (const OrrMeans *self)
{
  for (guint i = 0; i < self->responses->len; i++)
    {
      const OrrResponse *response = self->responses->pdata[i];

      if (response->kind == ORR_RESPONSE_RESULT || g_str_has_suffix (response->name, "time_in_system mean") ||
          g_str_has_suffix (response->name, "time in system mean"))
        return (int) i;
    }
  return 0;
}

int
orr_means_find (const OrrMeans *self, const char *name)
{
  for (guint i = 0; i < self->responses->len; i++)
    if (g_str_equal (get_response (self, i)->name, name))
      return (int) i;
  return -1;
}

static void
report_failures (const OrrMeans *self, guint point, const char *file, GPtrArray *problems)
{
  guint count = self->design->n_replications, run = point * count;
  g_autofree char *setting = orr_design_describe_point (self->design, point);

  while (!orr_outcomes_get (self->outcomes, run) || !orr_outcomes_get (self->outcomes, run)->failure)
    run++;
  orr_problems_add (
      problems, ORR_SEVERITY_ERROR, file, 0,
      _("%u of %u runs failed%s%s, and are left out of the means; the first is replication %u, with seed %.0f: %s"),
         self->n_failed[point], self->n_failed[point] + self->n_sound[point],
         *setting ? _(" with ") : "", setting, run % count + 1,
                       (double) orr_design_get_seed (self->design, run),
                       orr_outcomes_get (self->outcomes, run)->failure);
}

static void
report_gaps (const OrrMeans *self, guint response, const char *file, GPtrArray *problems)
{
  guint n_sound = 0, n_values = 0;

  for (guint point = 0; point < self->n_points; point++)
    {
      n_sound += self->n_sound[point];
      n_values += orr_means_get (self, point, response)->count;
    }
  if (n_values < n_sound)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, file, 0,
                      _("the result “%s” has no value in %u of %u runs, which its means leave out"),
                         get_response (self, response)->name, n_sound - n_values, n_sound);
}

static void
report_violations (const OrrMeans *self, guint response, const char *file, GPtrArray *problems)
{
  guint count = 0, first = 0, n_runs = orr_design_count_runs (self->design);
  g_autofree char *setting = NULL;

  for (guint run = n_runs; run-- > 0;)
    if (orr_outcomes_get (self->outcomes, run) &&
        orr_replication_get_value (orr_outcomes_get (self->outcomes, run), get_response (self, response)) > 0)
      {
        count++;
        first = run;
      }
  setting = orr_design_describe_point (self->design, first / self->design->n_replications);
  if (count > 0)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, file, 0,
                      _("%s in %u of %u runs, first with %s%sseed %.0f"),
                         get_response (self, response)->name, count, n_runs, setting, *setting ? ", " : "",
                         (double) orr_design_get_seed (self->design, first));
}

void
orr_means_list_problems (const OrrMeans *self, const char *file, GPtrArray *problems)
{
  for (guint point = 0; point < self->n_points; point++)
    if (self->n_failed[point] > 0)
      report_failures (self, point, file, problems);
  for (guint i = 0; i < self->responses->len; i++)
    if (get_response (self, i)->kind == ORR_RESPONSE_RESULT)
      report_gaps (self, i, file, problems);
    else if (get_response (self, i)->kind == ORR_RESPONSE_PROPERTY)
      report_violations (self, i, file, problems);
  if (self->design->n_replications == 1)
    orr_problems_add (problems, ORR_SEVERITY_WARNING, file, 0, "%s",
                      _("one replication gives no confidence interval; that takes at least two"));
}

static void
add_field (GString *out, const char *text)
{
  orr_csv_append_field (out, text);
  g_string_append_c (out, ',');
}

static void
add_number (GString *out, double number)
{
  add_field (out, isfinite (number) ? orr_number_format (number + 0.0).text : "");
}

static void
add_seed (GString *out, gint64 seed)
{
  g_string_append_printf (out, "%" G_GINT64_FORMAT ",", seed);
}

static void
add_heading (GString *out, const char *name, const char *suffix, const char *unit)
{
  g_autofree char *text = g_strconcat (name, suffix, *unit ? " [" : "", unit, *unit ? "]" : "", NULL);

  add_field (out, text);
}

static void
end_row (GString *out)
{
  out->str[out->len - 1] = '\n';
}

static GString *
start_table (const OrrDesign *design, const char *headings)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < design->factors->len; i++)
    add_heading (out, orr_design_get_factor (design, i)->name, "", orr_design_get_factor (design, i)->unit);
  return g_string_append (out, headings);
}

static void
start_row (GString *out, const OrrDesign *design, guint point)
{
  for (guint i = 0; i < design->factors->len; i++)
    add_field (out, orr_design_get_value (design, point, i));
}

static void
add_estimate (GString *out, const OrrEstimate *estimate)
{
  double margin = orr_estimate_get_margin (estimate);

  add_number (out, estimate->count > 0 ? estimate->mean : NAN);
  add_number (out, estimate->mean - margin);
  add_number (out, estimate->mean + margin);
  add_number (out, estimate->count);
}

GString *
orr_means_write (const OrrMeans *self)
{
  GString *out = start_table (self->design, "replications,failed,seed,");

  for (guint i = 0; i < self->responses->len; i++)
    {
      const OrrResponse *response = get_response (self, i);

      add_heading (out, response->name, "", response->unit);
      add_heading (out, response->name, " ci95 low", response->unit);
      add_heading (out, response->name, " ci95 high", response->unit);
      add_heading (out, response->name, " n", "");
    }
  end_row (out);
  for (guint point = 0; point < self->n_points; point++)
    {
      start_row (out, self->design, point);
      add_number (out, self->n_sound[point] + self->n_failed[point]);
      add_number (out, self->n_failed[point]);
      add_seed (out, self->design->seed);
      for (guint i = 0; i < self->responses->len; i++)
        add_estimate (out, orr_means_get (self, point, i));
      end_row (out);
    }
  return out;
}

static void
add_run (GString *out, const OrrMeans *self, guint number)
{
  const OrrReplication *run = orr_outcomes_get (self->outcomes, number);
  const guint *columns = run ? g_hash_table_lookup (self->columns, run->responses) : NULL;
  guint count = self->responses->len;
  g_autofree double *values = g_new (double, count + 1);

  if (!columns)
    return;
  for (guint i = 0; i < count; i++)
    values[i] = get_response (self, i)->kind == ORR_RESPONSE_TALLY && !run->failure &&
                        orr_means_get (self, number / self->design->n_replications, i)->count > 0
                    ? 0
                    : NAN;
  for (guint i = 0; i < run->responses->len; i++)
    values[columns[i]] = run->values[i];
  start_row (out, self->design, number / self->design->n_replications);
  add_number (out, number % self->design->n_replications + 1);
  add_seed (out, orr_design_get_seed (self->design, number));
  add_field (out, run->ending);
  for (guint i = 0; i < count; i++)
    add_number (out, values[i]);
  end_row (out);
}

GString *
orr_means_write_runs (const OrrMeans *self)
{
  GString *out = start_table (self->design, "replication,seed,ending,");

  for (guint i = 0; i < self->responses->len; i++)
    add_heading (out, get_response (self, i)->name, "", get_response (self, i)->unit);
  end_row (out);
  for (guint run = 0; run < self->n_points * self->design->n_replications; run++)
    add_run (out, self, run);
  return out;
}
