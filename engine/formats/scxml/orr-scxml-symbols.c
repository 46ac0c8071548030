/* Reads and sets names, and the parts of values. Which model a name stands for is settled here where it can
 * be, so that another machine's variable is plain data. */

#include "formats/scxml/orr-scxml-terms.h"
#include "model/orr-expressions.h"

#include <glib/gi18n-lib.h>

static OrrScxmlSite
visit (OrrScxmlSite site, guint32 entity)
{
  site.model = orr_scxml_get_model (site.chart, entity);
  return site;
}

static const OrrEntity *
get_entity (OrrScxmlSite site, guint32 entity)
{
  return orr_population_get (site.chart->population, entity);
}

static void
note_if_absent (OrrScxml *chart, const OrrScxmlModel *model)
{
  if (!model->is_written && orr_model_has_behavior (model->body))
    orr_losses_add (chart->losses, _("Models outside the chart keep their first values"), model->path);
}

OrrScxmlDatum *
orr_scxml_declare_variable (OrrScxml *self, OrrScxmlModel *model, const OrrSymbol *variable)
{
  const OrrNode *node = orr_document_lookup (self->document, variable->owner);
  OrrScxmlDatum *datum = orr_scxml_declare (self, model, node, orr_node_get (node, "name")->text, NULL);
  g_autoptr (OrrExpr) initial = NULL;
  OrrArena arena = { 0 };

  if (datum->node)
    return datum;
  initial = orr_expressions_compile_property (orr_scxml_get_scope (self, node, "initial"), node, "initial");
  datum->node = node;
  datum->is_late = initial && (initial->fault || !orr_expr_is_constant (initial));
  datum->first = orr_scxml_spell (
      self, !initial || datum->is_late
                ? orr_names_make_zero (variable->type, &arena)
                : orr_expr_convert (orr_expr_run (initial, &(OrrExprContext){ .arena = &arena }),
                                    variable->type, &arena));
  orr_arena_clear (&arena);
  note_if_absent (self, model);
  return datum;
}

static const char *
read_parameter (OrrScxmlSite site, const OrrSymbol *symbol)
{
  OrrScxml *chart = site.chart;
  const OrrNode *node = orr_document_lookup (chart->document, symbol->owner);
  guint32 holder = orr_population_find_holder (chart->population, site.model->entity, node->parent);
  OrrScxmlDatum *datum = orr_scxml_declare (
      chart, holder == ORR_NONE ? site.model : orr_scxml_get_model (chart, holder), node,
      orr_node_get (node, "name")->text,
      orr_scxml_spell (chart, orr_population_read (chart->population, site.model->entity, symbol)));

  datum->node = node;
  return datum->id;
}

static const char *
read_port (OrrScxmlSite site, const char *name, gboolean is_input)
{
  OrrScxml *chart = site.chart;
  OrrScxmlPort *port = orr_scxml_get_port (chart, site.model, name, is_input);

  port->latest =
      orr_scxml_declare (chart, site.model, port,
                         orr_scxml_print (chart, "%s.%s", is_input ? "in" : "out", name), "undefined")
          ->id;

  /* Guards are tried before the value that has just come is kept. */
  return orr_scxml_print (chart, "orr.latest('%s', %s)", port->event, port->latest);
}

static const char *
read_state (OrrScxmlSite site, OrrExprType type)
{
  const char *first = orr_scxml_quote (site.chart, type.enumeration->members[0]);

  note_if_absent (site.chart, site.model);
  return site.model->state =
             orr_scxml_declare (site.chart, site.model, &site.model->state, "state", first)->id;
}

static const char *
read_clock (OrrScxmlSite site, gboolean is_since)
{
  OrrScxmlModel *model = site.model;

  orr_losses_add (site.chart->losses,
                  _("Time is read from the computer’s clock, and a guard on it is tried only at events"),
                     model->path);
  if (!is_since)
    return "orr.time()";
  model->entered = orr_scxml_declare (site.chart, model, &model->entered, "entered", "0")->id;
  return orr_scxml_print (site.chart, "(orr.time() - %s)", model->entered);
}

static OrrTerm
make_model (OrrScxmlSite site, guint32 entity)
{
  g_autofree char *path =
      entity == ORR_NONE ? NULL : orr_population_dup_path (site.chart->population, entity);

  if (!path)
    return orr_term_make ("undefined", ORR_EXPR_MODEL);
  return (OrrTerm){ orr_scxml_print (site.chart, "orr.model(%s)", orr_scxml_quote (site.chart, path)),
                    ORR_EXPR_TYPE (ORR_EXPR_MODEL), ORR_BINDS_WHOLE, .entity = entity, .count = 1 };
}

/* An array of the replicas in @row, or with a @key of that field of each. */
static OrrTerm
list_row (OrrScxmlSite site, OrrTerm row, const OrrTerm *key)
{
  g_autofree OrrTerm *items = g_new (OrrTerm, row.count);
  guint32 entity = row.entity;

  for (guint i = 0; i < row.count; i++, entity = get_entity (site, entity)->end)
    items[i] = key ? orr_term_get_part (site, make_model (site, entity), *key) : make_model (site, entity);
  return (OrrTerm){ orr_scxml_print (site.chart, "[%s]", orr_term_join (site.chart, items, row.count)),
                    orr_expr_type_make_array (row.count > 0 ? items[0].type : ORR_EXPR_TYPE (ORR_EXPR_ANY)),
                    ORR_BINDS_WHOLE, .entity = row.entity, .count = key ? 0 : row.count };
}

static OrrTerm
read_child (OrrScxmlSite site, const OrrSymbol *symbol)
{
  guint32 first = orr_population_find_inside (site.chart->population, site.model->entity,
                                              orr_document_lookup (site.chart->document, symbol->owner));
  guint32 count = first == ORR_NONE ? 0 : get_entity (site, first)->count;

  if (symbol->type.kind != ORR_EXPR_ARRAY)
    return make_model (site, first);
  if (count > ORR_SCXML_MAX_MACHINES)
    return orr_term_ask_host (site, "row", make_model (site, first).text, symbol->name);
  return list_row (site, (OrrTerm){ .entity = first, .count = count }, NULL);
}

static const char *
read_name (OrrScxmlSite site)
{
  g_autoptr (GString) name = g_string_new (NULL);

  orr_entity_append_name (get_entity (site, site.model->entity), name);
  return orr_scxml_quote (site.chart, name->str);
}

static const char *
name_for_host (OrrScxmlSite site, const OrrSymbol *symbol)
{
  return orr_scxml_print (site.chart, "%s, %s", make_model (site, site.model->entity).text,
                          orr_scxml_quote (site.chart, symbol->name));
}

static const char *
read_input (OrrScxmlSite site, const OrrSymbol *symbol)
{
  OrrScxml *chart = site.chart;

  switch (symbol->role)
    {
    case ORR_NAME_VALUE:
      return site.value;
    case ORR_NAME_PORT:
      return "orr.port()";
    case ORR_NAME_MODEL:
      return read_name (site);
    case ORR_NAME_TIME:
    case ORR_NAME_SINCE:
      return read_clock (site, symbol->role == ORR_NAME_SINCE);
    case ORR_NAME_STATE:
      return read_state (site, symbol->type);
    case ORR_NAME_INPUT:
    case ORR_NAME_OUTPUT:
      return read_port (site, symbol->name, symbol->role == ORR_NAME_INPUT);
    case ORR_NAME_REPORT:
      return read_port (site, "state", FALSE);
    case ORR_NAME_FIELD:
      return orr_scxml_print (chart, "orr.part(%s, %s)", read_port (site, "state", FALSE),
                              orr_scxml_quote (chart, symbol->name));
    case ORR_NAME_PARAMETER:
      return read_parameter (site, symbol);
    case ORR_NAME_INDEX:
    case ORR_NAME_COUNT:
      return orr_scxml_spell (chart, orr_population_read (chart->population, site.model->entity, symbol));
    default:
      return orr_term_ask_host (site, "get", name_for_host (site, symbol), symbol->name).text;
    }
}

OrrTerm
orr_term_read (OrrScxmlSite site, const OrrSymbol *symbol)
{
  guint32 entity = site.model->entity;

  if (symbol->kind == ORR_SYMBOL_CONSTANT)
    return orr_term_from_constant (site.chart, &symbol->value);
  if (symbol->kind == ORR_SYMBOL_VARIABLE)
    return (OrrTerm){ orr_scxml_declare_variable (site.chart, site.model, symbol)->id, symbol->type,
                      ORR_BINDS_WHOLE };
  if (symbol->role == ORR_NAME_CHILD)
    return read_child (site, symbol);
  if (symbol->role == ORR_NAME_SELF || symbol->role == ORR_NAME_SCENE)
    return make_model (site, symbol->role == ORR_NAME_SELF ? entity : 0);
  if (symbol->role == ORR_NAME_PARENT)
    return make_model (site, get_entity (site, entity)->parent);
  return (OrrTerm){ read_input (site, symbol), symbol->type, ORR_BINDS_WHOLE };
}

static void
tell_host (OrrScxmlSite site, const char *place, const char *name, OrrTerm value)
{
  const char *arguments = orr_scxml_print (site.chart, "%s, %s", place, value.text);

  orr_scxml_add_script (site.chart, orr_term_ask_host (site, "set", arguments, name).text);
}

void
orr_term_write (OrrScxmlSite site, const OrrSymbol *symbol, OrrTerm value)
{
  OrrScxml *chart = site.chart;

  if (symbol->kind == ORR_SYMBOL_VARIABLE)
    orr_scxml_add_assign (chart, orr_scxml_declare_variable (chart, site.model, symbol)->id,
                          orr_term_convert (chart, value, symbol->type).text);
  else if (symbol->role != ORR_NAME_OUTPUT)
    tell_host (site, name_for_host (site, symbol), symbol->name, value);
  else
    {
      if (value.type.kind == ORR_EXPR_MODEL)
        orr_losses_add (chart->losses,
                        _("A model is sent as its path, and only orr.host() can look into it"),
                           site.model->path);
      orr_scxml_add_message (chart, orr_scxml_get_port (chart, site.model, symbol->name, FALSE), value.text);
    }
}

static gboolean
is_name (OrrTerm key)
{
  return key.constant && key.constant->kind == ORR_EXPR_KEY;
}

/* NULL unless @model is one known model, and has it. */
static const OrrSymbol *
find_field (OrrScxmlSite site, OrrTerm model, OrrTerm key)
{
  if (model.count == 0 || model.pick || model.type.kind != ORR_EXPR_MODEL || !is_name (key))
    return NULL;
  return orr_names_find_field (orr_scxml_get_scope (site.chart, get_entity (site, model.entity)->body, NULL),
                               key.constant->text);
}

static OrrTerm
get_plain_part (OrrScxml *chart, OrrTerm whole, const char *key, OrrExprType type)
{
  return (OrrTerm){ orr_scxml_print (chart, "orr.part(%s, %s)", whole.text, key), type, ORR_BINDS_WHOLE };
}

static OrrTerm
pick_replica (OrrScxmlSite site, OrrTerm row, OrrTerm index)
{
  OrrTerm term = get_plain_part (site.chart, row, index.text, ORR_EXPR_TYPE (ORR_EXPR_MODEL));
  double place = index.constant ? orr_expr_get_real (*index.constant) : NAN;

  term.entity = row.entity;
  term.count = row.count;
  term.pick = index.text;
  if (!(place >= 0 && place < row.count))
    return term;
  for (guint i = 0; i < (guint) place; i++)
    term.entity = get_entity (site, term.entity)->end;
  return make_model (site, term.entity);
}

OrrTerm
orr_term_get_part (OrrScxmlSite site, OrrTerm whole, OrrTerm key)
{
  const OrrSymbol *field = find_field (site, whole, key);
  OrrTerm fields;

  if (field)
    return orr_term_read (visit (site, whole.entity), field);
  if (whole.count > 0 && whole.type.kind == ORR_EXPR_ARRAY)
    return is_name (key) ? list_row (site, whole, &key) : pick_replica (site, whole, key);
  if (whole.pick && is_name (key))
    {
      fields = list_row (site, whole, &key);
      return get_plain_part (site.chart, fields, whole.pick, orr_expr_type_get_item (fields.type));
    }
  if (whole.type.kind == ORR_EXPR_MODEL && is_name (key))
    return orr_term_ask_host (site, "get", orr_term_join (site.chart, (OrrTerm[]){ whole, key }, 2),
                              key.constant->text);
  return get_plain_part (site.chart, whole, key.text,
                         whole.type.kind == ORR_EXPR_VECTOR ? ORR_EXPR_TYPE (ORR_EXPR_REAL)
                         : is_name (key)                    ? ORR_EXPR_TYPE (ORR_EXPR_ANY)
                                                            : orr_expr_type_get_item (whole.type));
}

/* Which replica it is, only the running chart knows. */
static void
set_in_row (OrrScxmlSite site, OrrTerm row, OrrTerm key, OrrTerm item)
{
  guint32 entity = row.entity;

  for (guint i = 0; i < row.count; i++, entity = get_entity (site, entity)->end)
    {
      OrrTerm replica = make_model (site, entity);

      orr_scxml_open (site.chart, "if", "cond",
                      orr_scxml_print (site.chart, "orr.modulo(%s, %u) === %u", row.pick, row.count, i),
                      NULL);
      orr_term_update (site, replica, &key, 1, item);
      orr_scxml_close (site.chart, "if");
    }
}

OrrTerm
orr_term_update (OrrScxmlSite site, OrrTerm whole, const OrrTerm *keys, guint n_keys, OrrTerm item)
{
  const OrrSymbol *field = find_field (site, whole, keys[0]);
  const char *place = orr_term_join (site.chart, (OrrTerm[]){ whole, keys[0] }, 2);

  if (n_keys > 1)
    item = orr_term_update (site, orr_term_get_part (site, whole, keys[0]), keys + 1, n_keys - 1, item);
  if (!item.text)
    return item;
  if (whole.type.kind != ORR_EXPR_MODEL || !is_name (keys[0]))
    return (OrrTerm){ orr_scxml_print (site.chart, "orr.update(%s, %s)", place, item.text), whole.type,
                      ORR_BINDS_WHOLE };
  if (field)
    orr_term_write (visit (site, whole.entity), field, item);
  else if (whole.pick)
    set_in_row (site, whole, keys[0], item);
  else
    tell_host (site, place, keys[0].constant->text, item);
  return (OrrTerm){ NULL };
}
