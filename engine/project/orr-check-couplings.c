#include "project/orr-check-private.h"

#include "base/orr-hash.h"
#include "model/orr-expressions.h"
#include "model/orr-parameters.h"

#include "formats/cdpp/orr-ma-import.h"

#include <glib/gi18n-lib.h>

static gboolean
is_repeated (OrrIdMap *seen, guint64 key)
{
  gboolean known = orr_id_map_lookup (seen, key) != ORR_NONE;

  orr_id_map_insert (seen, key, 0);
  return known;
}

static void
check_port (OrrCheck *self, const OrrNode *port, OrrIdMap *seen)
{
  OrrEnd end = orr_port_get_end (port);

  if (!*end.port)
    orr_check_report (self, ORR_SEVERITY_ERROR, port, "name", "%s", _("a port has no name"));
  else if (is_repeated (seen, orr_end_hash (end)))
    orr_check_report (self, ORR_SEVERITY_WARNING, port, "name",
                      end.is_input ? _("it has two inputs called “%s”")
                                   : _("it has two outputs called “%s”"), end.port);
}

/* NaN unless that formula of @node is a constant. */
static double
get_constant (const OrrNode *node, const char *property)
{
  g_autoptr (OrrExprScope) scope = orr_parameters_make_scope (node->parent);
  g_autoptr (OrrExpr) expr = orr_expressions_compile_property (scope, node, property);
  g_auto (OrrArena) arena = { 0 };

  return expr && orr_expr_is_constant (expr)
             ? orr_expr_get_real (orr_expr_run (expr, &(OrrExprContext){ &arena }))
             : NAN;
}

/* An index out of range leaves a link out, which is how a chain ends; but a fixed one would leave out all. */
static void
check_index (OrrCheck *self, const OrrNode *coupling, const char *property, const OrrNode *row,
             const char *title)
{
  OrrSpan source = orr_span_trim (orr_span (orr_node_get (coupling, property)->text));
  double index;

  if (orr_span_is_empty (source) || row == coupling->parent || row->type != &orr_model_type ||
      !*orr_node_get (row, "count")->text)
    return;
  index = get_constant (coupling, property);
  if (orr_span_is (source, "count") || index < 0 || index >= get_constant (row, "count"))
    orr_check_report (
        self, ORR_SEVERITY_WARNING, coupling, property,
        _("the coupling %s joins nothing: the replicas of “%s” are numbered from 0 to count - 1"), title,
           orr_node_get (row, "name")->text);
}

static void
check_coupling (OrrCheck *self, const OrrNode *coupling, OrrIdMap *seen)
{
  OrrEnd from = orr_coupling_get_end (self->document, coupling, ORR_SIDE_SOURCE);
  OrrEnd to = orr_coupling_get_end (self->document, coupling, ORR_SIDE_TARGET);
  g_autofree char *title = orr_coupling_describe (self->document, coupling);
  gboolean is_sound = orr_coupling_is_sound (self->document, coupling);
  gboolean lacks_source = is_sound && !orr_ports_has (self->wiring, from);
  OrrEnd lacking = lacks_source ? from : to;

  if (!is_sound)
    orr_check_report (
        self, ORR_SEVERITY_ERROR, coupling, NULL,
        _("the coupling %s is broken: it must join models inside its holder, or one and the holder"), title);
  else if (self->knows_log && (lacks_source || !orr_ports_has (self->wiring, to)))
    orr_check_report (self, ORR_SEVERITY_ERROR, coupling, lacks_source ? "from-port" : "to-port",
                      lacking.is_input ? _("the coupling %s is broken: “%s” has no input “%s”")
                                       : _("the coupling %s is broken: “%s” has no output “%s”"), title,
                                            orr_node_get (lacking.model, "name")->text, lacking.port);
  else if (is_repeated (seen, orr_hash_text (orr_coupling_is_indexed (coupling) ? title : "",
                                             orr_end_hash (from) * 3 + orr_end_hash (to))))
    orr_check_report (self, ORR_SEVERITY_WARNING, coupling, NULL,
                      _("the coupling %s is there twice"), title);
  else if (!orr_wiring_get_trace (self->wiring)->run && !orr_ma_has_made (coupling) &&
           orr_wiring_is_logged (self->wiring, from, to))
    orr_check_report (self, ORR_SEVERITY_NOTE, coupling, NULL,
                      _("the log has the coupling %s already"), title);
  if (!is_sound)
    return;
  check_index (self, coupling, "from-index", from.model, title);
  check_index (self, coupling, "to-index", to.model, title);
}

void
orr_check_couplings (OrrCheck *self, const OrrNode *scope)
{
  g_auto (OrrIdMap) seen = { 0 };

  orr_id_map_init (&seen);
  for (guint i = 0; i < orr_node_count_children (scope); i++)
    {
      const OrrNode *child = orr_node_get_child (scope, i);

      if (child->type == &orr_port_type)
        check_port (self, child, &seen);
      else if (child->type == &orr_coupling_type)
        check_coupling (self, child, &seen);
    }
}
