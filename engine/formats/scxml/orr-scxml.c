/* The chart as a whole: its data and functions, its machines side by side, and a region for their couplings.
 */

#include "formats/scxml/orr-scxml-private.h"

#include "base/orr-output.h"
#include "model/orr-names.h"

#include <glib/gi18n-lib.h>

#define NAMESPACE "urn:orrery:scxml:1"

typedef struct
{
  OrrScxml *chart;
  const char *name, *top, *wiring; /* ids */
  GHashTable *needs;               /* of the library */
  OrrOutput *output;               /* NULL the first time */
  OrrJob *job;
} Writer;

static gboolean
flush (Writer *self, GError **error)
{
  GString *out = self->chart->out;

  if (!self->output)
    orr_scxml_library_require (self->needs, out->str);
  else if (!orr_output_write (self->output, out->str, out->len, error))
    return FALSE;
  g_string_truncate (out, 0);
  return orr_job_check (self->job, error);
}

static void
declare_variables (OrrScxml *chart, OrrScxmlModel *model)
{
  const GPtrArray *symbols = orr_expr_scope_list (orr_scxml_get_scope (chart, model->body, NULL));

  for (guint i = 0; i < symbols->len; i++)
    if (((const OrrSymbol *) symbols->pdata[i])->kind == ORR_SYMBOL_VARIABLE)
      orr_scxml_declare_variable (chart, model, symbols->pdata[i]);
}

static void
add_data (OrrScxml *chart, gboolean has_library)
{
  orr_scxml_open (chart, "datamodel", NULL);
  if (has_library)
    orr_scxml_add_leaf (chart, "data", "id", "orr", "expr", "({})", NULL);
  for (guint i = 0; i < chart->data->len; i++)
    {
      const OrrScxmlDatum *datum = chart->data->pdata[i];

      orr_scxml_open (chart, "data", "id", datum->id, "expr", datum->first, "orr:model",
                      *datum->model->path ? datum->model->path : NULL, NULL);
      if (datum->node)
        orr_scxml_annotate (chart, datum->node);
      orr_scxml_close (chart, "data");
    }
  orr_scxml_close (chart, "datamodel");
}

static void
add_head (const Writer *self)
{
  OrrScxml *chart = self->chart;
  g_autoptr (GString) script = g_string_new (NULL);

  orr_scxml_library_append (self->needs, script);
  if (chart->offers->len > 0)
    g_string_append_printf (script, "orr.offers = [\n%s];\n", chart->offers->str);
  g_string_append (chart->out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  orr_scxml_open (chart, "scxml", "xmlns", "http://www.w3.org/2005/07/scxml", "xmlns:orr", NAMESPACE,
                  "version", "1.0", "name", self->name, "datamodel", "ecmascript", NULL);
  if (script->len > 0 || chart->data->len > 0)
    add_data (chart, script->len > 0);
  if (script->len > 0)
    orr_scxml_add_script (chart, script->str);
}

static gboolean
has_late_data (const OrrScxml *chart)
{
  for (guint i = 0; i < chart->data->len; i++)
    if (((const OrrScxmlDatum *) chart->data->pdata[i])->is_late)
      return TRUE;
  return FALSE;
}

/* Data are set before the script runs, so first values that may call it wait until now. */
static void
add_start (OrrScxml *chart)
{
  orr_scxml_open (chart, "onentry", NULL);
  for (guint i = 0; i < chart->data->len; i++)
    {
      const OrrScxmlDatum *datum = chart->data->pdata[i];

      if (datum->is_late && !datum->model->is_dormant)
        orr_scxml_add_assign (
            chart, datum->id,
            orr_scxml_translate ((OrrScxmlSite){ chart, datum->model, "undefined" }, datum->node, "initial"));
    }
  orr_scxml_close (chart, "onentry");
}

static gboolean
is_wired (const OrrScxmlPort *port)
{
  return port->latest || port->targets->len > 0;
}

static gboolean
has_wiring (const OrrScxml *chart)
{
  for (guint i = 0; i < chart->ports->len; i++)
    if (is_wired (chart->ports->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
add_wiring (const Writer *self)
{
  OrrScxml *chart = self->chart;

  orr_scxml_open (chart, "state", "id", self->wiring, NULL);
  for (guint i = 0; i < chart->ports->len; i++)
    {
      const OrrScxmlPort *port = chart->ports->pdata[i];

      if (!is_wired (port))
        continue;
      orr_scxml_open (chart, "transition", "event", port->event, "orr:model", port->model->path, "orr:port",
                      port->name, NULL);
      if (port->latest)
        orr_scxml_add_assign (chart, port->latest, ORR_SCXML_EVENT_VALUE);
      for (guint j = 0; j < port->targets->len; j++)
        orr_scxml_add_message (chart, port->targets->pdata[j], ORR_SCXML_EVENT_VALUE);
      orr_scxml_close (chart, "transition");
    }
  orr_scxml_close (chart, "state");
}

static gboolean
add_machines (Writer *self, gboolean are_dormant, GError **error)
{
  const GPtrArray *machines = self->chart->machines;

  for (guint i = 0; i < machines->len; i++)
    if (((const OrrScxmlModel *) machines->pdata[i])->is_dormant == are_dormant)
      {
        orr_scxml_add_machine (self->chart, machines->pdata[i]);
        orr_job_set_progress (self->job, ((self->output != NULL) + (i + 1.0) / machines->len) / 2);
        if (!flush (self, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
write_chart (Writer *self, GError **error)
{
  OrrScxml *chart = self->chart;
  gboolean is_parallel =
      !self->output || chart->lone == ORR_NONE || has_wiring (chart) || has_late_data (chart);

  add_head (self);
  if (is_parallel)
    orr_scxml_open (chart, "parallel", "id", self->top, NULL);
  if (has_late_data (chart))
    add_start (chart);
  if (!add_machines (self, FALSE, error))
    return FALSE;
  if (has_wiring (chart))
    add_wiring (self);
  if (is_parallel)
    orr_scxml_close (chart, "parallel");
  if (!add_machines (self, TRUE, error))
    return FALSE;
  orr_scxml_close (chart, "scxml");
  return flush (self, error);
}

/* Writes the chart to nowhere, to learn what it needs. What comes before the machines can only be tried
 * after. */
static gboolean
rehearse (Writer *self, GError **error)
{
  OrrScxml *chart = self->chart;

  for (guint i = 0; i < chart->machines->len; i++)
    declare_variables (chart, chart->machines->pdata[i]);
  if (!write_chart (self, error))
    return FALSE;
  add_start (chart);
  if (has_wiring (chart))
    add_wiring (self);
  orr_scxml_library_require (self->needs, chart->offers->str);
  return flush (self, error);
}

static const char *
name_chart (OrrScxml *chart, const char *origin)
{
  g_autofree char *name = g_filename_display_basename (origin);
  char *dot = strrchr (name, '.');

  if (dot)
    *dot = '\0';
  return orr_scxml_make_word (chart, name);
}

gboolean
orr_scxml_save (const OrrScxmlRequest *request, const char *path, OrrJob *job, GError **error)
{
  g_auto (OrrScxml) chart;
  g_autoptr (GHashTable) needs = g_hash_table_new (NULL, NULL);
  g_autoptr (OrrOutput) output = NULL;
  Writer writer = { &chart, .needs = needs, .job = job };

  orr_scxml_init (&chart, request->document, request->losses);
  if (!orr_scxml_cast (&chart, request, error))
    return FALSE;
  writer.name = name_chart (&chart, request->origin);
  writer.top = orr_scxml_claim (&chart, "machines");
  writer.wiring = orr_scxml_claim (&chart, "couplings");
  orr_losses_add (chart.losses,
                  _("How states look, and where they are drawn, is kept only in Orrery’s namespace"), NULL);
  if (chart.lone == ORR_NONE)
    orr_losses_add (chart.losses,
                    _("Machines that are due at once step in SCXML’s order, and not by their priorities"),
                       NULL);
  if (!rehearse (&writer, error) || !(writer.output = output = orr_output_open (path, error)))
    return FALSE;
  return write_chart (&writer, error) && orr_output_commit (output, error);
}
