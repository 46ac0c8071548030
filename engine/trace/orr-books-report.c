#include "trace/orr-books.h"

#include <glib/gi18n-lib.h>

/* Reading the books at a moment, which changes nothing in them. */

/* One line up to now, or several pooled. */
typedef struct
{
  OrrStatKind kind;
  double count, time;
  OrrSummary summary;
} Draft;

static void
add_line (Draft *self, const OrrBooks *books, const OrrAccount *account, const OrrAccountLine *line,
          OrrTime now)
{
  self->kind = line->kind;
  self->count += line->count;
  self->time += (double) line->time;
  orr_summary_merge (&self->summary, &line->summary);
  for (guint i = 0; line->kind == ORR_STAT_STATE && i < account->folios->len; i++)
    {
      const OrrFolio *folio = account->folios->pdata[i];

      if (folio->state == line)
        self->time += (double) MAX (now - MAX (folio->entered, books->from), 0);
    }
  for (guint i = 0; line->meters && line->kind >= ORR_STAT_LEVEL && i < line->meters->len; i++)
    {
      const OrrMeter *meter = line->meters->pdata[i];

      orr_meter_draft (meter, now, &self->summary);
      self->count += line->kind == ORR_STAT_CELLS ? meter->latest : 0;
    }
}

/* The time that its models have spent in any state. */
static double
sum_states (const OrrBooks *books, const OrrAccount *account, OrrTime now)
{
  Draft all = { 0 };

  for (guint i = 0; i < account->lines->len; i++)
    if (((const OrrAccountLine *) account->lines->pdata[i])->kind == ORR_STAT_STATE)
      add_line (&all, books, account, account->lines->pdata[i], now);
  orr_summary_clear (&all.summary);
  return all.time;
}

static gboolean
is_weighted_by_time (OrrStatKind kind)
{
  return kind == ORR_STAT_LEVEL || kind == ORR_STAT_CELLS;
}

/* That of samples estimates their population's, and so needs two. */
static double
get_deviation (const Draft *self)
{
  double variance = orr_summary_get_variance (&self->summary), n = self->summary.weight;

  return is_weighted_by_time (self->kind) ? sqrt (variance) : n > 1 ? sqrt (variance * n / (n - 1)) : NAN;
}

static void
describe_spread (const Draft *self, double *figures)
{
  static const double percents[] = { 0, 50, 90, 95, 99, 100 };

  figures[ORR_STAT_MEAN] = orr_summary_get_mean (&self->summary);
  figures[ORR_STAT_DEVIATION] = get_deviation (self);
  orr_summary_get_percentiles (&self->summary, percents, G_N_ELEMENTS (percents), &figures[ORR_STAT_LOW]);
}

static void
fill_row (OrrStat *row, const Draft *draft, double seconds, double state_time)
{
  if (draft->kind != ORR_STAT_LEVEL)
    row->figures[ORR_STAT_N] = draft->count;
  if (draft->kind == ORR_STAT_STATE)
    {
      row->figures[ORR_STAT_SECONDS] = draft->time / ORR_SECOND;
      row->figures[ORR_STAT_SHARE] = state_time > 0 ? draft->time / state_time : NAN;
    }
  else if (!is_weighted_by_time (draft->kind))
    row->figures[ORR_STAT_RATE] = draft->count / seconds;
  describe_spread (draft, row->figures);
  if (draft->kind >= ORR_STAT_SAMPLES && draft->summary.weight == 0)
    row->note = g_strdup (_("nothing was observed"));
  for (guint i = 0; i < ORR_N_STAT_FIGURES; i++)
    row->figures[i] = isfinite (row->figures[i]) ? row->figures[i] : NAN;
}

static void
report_account (const OrrBooks *self, const OrrAccount *account, OrrStats *stats)
{
  double state_time = sum_states (self, account, stats->until);

  for (OrrStatKind kind = ORR_STAT_STATE; kind <= ORR_STAT_CELLS; kind++)
    for (guint i = 0; i < account->lines->len; i++)
      {
        const OrrAccountLine *line = account->lines->pdata[i];
        Draft draft = { 0 };

        if (line->kind != kind)
          continue;
        add_line (&draft, self, account, line, stats->until);
        if (!line->is_optional || draft.summary.weight > 0)
          {
            OrrStat *row = orr_stats_add (stats, account->path, kind, line->name, line->unit);

            row->model = account->model;
            row->node = account->node;
            fill_row (row, &draft, (double) (stats->until - stats->from) / ORR_SECOND, state_time);
          }
        orr_summary_clear (&draft.summary);
      }
}

static char *
describe_emptiness (OrrTime from, OrrTime until)
{
  return g_strdup_printf (_("the range is empty: measuring starts at %s, and ends at %s"),
                             orr_time_format (from).text, orr_time_format (until).text);
}

OrrStats *
orr_books_report (const OrrBooks *self, OrrTime now)
{
  OrrStats *stats = orr_stats_new (self->from, now);

  if (now <= self->from)
    stats->note = describe_emptiness (self->from, now);
  else if (self->is_sparse)
    stats->note = g_strdup_printf (
        _("with more than %u models, only measured ones are listed; ask for another by its path"),
           ORR_BOOKS_MAX_MODELS);
  for (guint i = 0; now > self->from && i < self->accounts->len; i++)
    report_account (self, self->accounts->pdata[i], stats);
  return stats;
}

/* A call of a statistic. */
typedef struct
{
  const OrrBooks *books;
  OrrTime now;
  const OrrExprContext *context;
  char *name;
  Draft draft;
  double state_time;
} Call;

static gboolean
gather_variable (Call *self, const OrrAccount *account)
{
  for (OrrStatKind kind = ORR_STAT_COUNT; account && kind <= ORR_STAT_LEVEL; kind++)
    {
      const OrrAccountLine *line = orr_account_find_line (account, kind, self->name);

      if (line && line->node)
        {
          add_line (&self->draft, self->books, account, line, self->now);
          return TRUE;
        }
    }
  orr_expr_fail (self->context, _("“%s” is not measured; set the variable’s Measure"), self->name);
  return FALSE;
}

static gboolean
gather_states (Call *self, const OrrAccount *account, const OrrExprValue *states, guint n_states)
{
  for (guint i = 0; i < n_states; i++)
    {
      g_autofree char *name =
          states[i].kind == ORR_EXPR_ENUM     ? g_strdup (states[i].enumeration->members[states[i].length])
          : states[i].kind == ORR_EXPR_STRING ? g_strndup (states[i].text, states[i].length)
                                              : g_strdup ("?");
      const OrrAccountLine *line = account ? orr_account_find_line (account, ORR_STAT_STATE, name) : NULL;

      if (!line)
        {
          orr_expr_fail (self->context, _("no time is kept for a state “%s” of that model"), name);
          return FALSE;
        }
      add_line (&self->draft, self->books, account, line, self->now);
    }
  self->state_time += account ? sum_states (self->books, account, self->now) : 0;
  return TRUE;
}

static OrrExprValue
work_out_spread (const Call *self, OrrHostFunction function, const OrrExprValue *args)
{
  const OrrSummary *summary = &self->draft.summary;
  double number = function == ORR_HOST_PERCENTILE ? args[1].real : function == ORR_HOST_LOWEST ? 0 : 100;

  if (self->draft.kind == ORR_STAT_COUNT)
    return orr_expr_fail (self->context, _("“%s” is a count, which has only a total() and a rate()"),
                                            self->name);
  if (number < 0 || number > 100)
    return orr_expr_fail (self->context, _("a percentile is from 0 to 100"));
  if (summary->weight == 0)
    return orr_expr_fail (self->context, _("nothing was observed of “%s”"), self->name);
  if (function == ORR_HOST_AVERAGE)
    return orr_expr_real (orr_summary_get_mean (summary));
  if (function == ORR_HOST_DEVIATION)
    return isnan (get_deviation (&self->draft))
        ? orr_expr_fail (self->context, _("a deviation of “%s” needs two samples"), self->name)
                         : orr_expr_real (get_deviation (&self->draft));
  orr_summary_get_percentiles (summary, &(double){ number }, 1, &number);
  return orr_expr_real (number);
}

static OrrExprValue
work_out (const Call *self, OrrHostFunction function, const OrrExprValue *args)
{
  const Draft *draft = &self->draft;
  double sum = draft->summary.weight > 0 ? orr_summary_get_mean (&draft->summary) * draft->summary.weight : 0;

  if (function == ORR_HOST_SHARE)
    return self->state_time > 0
               ? orr_expr_real (draft->time / self->state_time)
               : orr_expr_fail (self->context, _("that model has spent no time in any state"));
  if (function == ORR_HOST_TOTAL)
    return orr_expr_real (draft->kind == ORR_STAT_COUNT   ? draft->count
                          : draft->kind == ORR_STAT_LEVEL ? sum / ORR_SECOND
                                                          : sum);
  if (function != ORR_HOST_RATE && function != ORR_HOST_OBSERVATIONS)
    return work_out_spread (self, function, args);
  if (draft->kind == ORR_STAT_LEVEL)
    return orr_expr_fail (self->context, _("“%s” is a level, which is not counted"), self->name);
  return orr_expr_real (function == ORR_HOST_RATE
                            ? draft->count / ((double) (self->now - self->books->from) / ORR_SECOND)
                            : draft->count);
}

OrrExprValue
orr_books_call (const OrrBooks *self, OrrTime now, guint32 model, OrrHostFunction function,
                const OrrExprValue *args, guint n_args, const OrrExprContext *context)
{
  gboolean is_own = args[0].kind != ORR_EXPR_ARRAY;
  OrrExprValue owner = is_own ? orr_expr_model (model, 0) : args[0].items[0];
  OrrExprValue word = is_own ? args[0] : args[0].items[1];
  g_autofree char *name = word.kind == ORR_EXPR_STRING ? g_strndup (word.text, word.length) : NULL;
  g_autofree char *emptiness = self && now <= self->from ? describe_emptiness (self->from, now) : NULL;
  const OrrExprValue *owners = owner.kind == ORR_EXPR_ARRAY ? owner.items : &owner;
  Call call = { self, now, context, name, { ORR_STAT_SAMPLES } };
  OrrExprValue result = ORR_EXPR_NOTHING;
  gboolean is_sound = TRUE;

  if (!self || !name || emptiness)
    return orr_expr_fail (context, "%s", emptiness ? emptiness : _("nothing is measured in this run"));
  for (guint i = 0; is_sound && i < (owner.kind == ORR_EXPR_ARRAY ? owner.length : 1); i++)
    {
      gboolean is_known = owners[i].kind == ORR_EXPR_MODEL && owners[i].length < self->folios->len;
      const OrrAccount *account = is_known ? orr_books_get_folio (self, owners[i].length)->account : NULL;

      is_sound = function == ORR_HOST_SHARE ? gather_states (&call, account, args + 1, n_args - 1)
                                            : gather_variable (&call, account);
    }
  if (is_sound)
    result = work_out (&call, function, args);
  orr_summary_clear (&call.draft.summary);
  return result;
}
