#include "sim/orr-cast-private.h"

#include "base/orr-hash.h"
#include "expr/orr-expr-code.h"
#include "sim/orr-sim-books.h"
#include "sim/orr-spaces.h"
#include "trace/orr-cell-calls.h"

#include <glib/gi18n-lib.h>

/* What the names and the functions of an expression stand for in a run. */

/* The entities of one child of a model: a single one, or its replicas. */
typedef struct
{
  guint32 count;
  guint32 entities[];
} Members;

static const Members *
find_members (OrrSim *sim, guint32 entity, OrrId child)
{
  Members *members = orr_sim_recall (sim, entity, child);
  guint32 next, count;

  if (members)
    return members;
  next = orr_population_find_inside (sim->population, entity, orr_document_lookup (sim->document, child));
  count = next == ORR_NONE ? 0 : MAX (orr_population_get (sim->population, next)->count, 1);
  members = orr_sim_take (sim, sizeof (Members) + count * sizeof (guint32));
  for (; members->count < count; next = orr_population_get (sim->population, next)->end)
    members->entities[members->count++] = next;
  orr_sim_remember (sim, entity, child, members);
  return members;
}

/* @index is that of a replica, or ORR_EXPR_WHOLE. */
static OrrExprValue
read_child (OrrTurn *self, guint32 entity, const OrrSymbol *symbol, guint index)
{
  const Members *members = find_members (self->sim, entity, symbol->owner);
  OrrExprValue *items;

  if (symbol->type.kind != ORR_EXPR_ARRAY)
    index = 0;
  if (index != ORR_EXPR_WHOLE)
    return index < members->count ? orr_sim_get_model (self->sim, members->entities[index])
                                  : ORR_EXPR_NOTHING;
  items = orr_arena_alloc (self->context.arena, members->count * sizeof (OrrExprValue));
  for (guint i = 0; i < members->count; i++)
    items[i] = orr_sim_get_model (self->sim, members->entities[i]);
  return (OrrExprValue){ ORR_EXPR_ARRAY, members->count, .items = items };
}

static OrrExprValue
make_vector (OrrTurn *self, OrrVec vector)
{
  return orr_expr_vector (vector.x, vector.y, vector.z, self->context.arena);
}

static OrrVec
get_vector (OrrExprValue value)
{
  return (OrrVec){ value.parts[0], value.parts[1], value.parts[2] };
}

static OrrExprValue
read_name (OrrTurn *self, guint32 entity)
{
  g_autoptr (GString) name = g_string_new (NULL);

  orr_sim_append_name (self->sim, entity, name);
  return orr_expr_copy (orr_expr_string (orr_span (name->str)), self->context.arena);
}

static OrrPlacing
get_placing (const OrrSymbol *symbol)
{
  return symbol->role == ORR_NAME_POSITION ? ORR_PLACING_POSITION : ORR_PLACING_ROTATION;
}

/* An input of the scope of @esm, which need not be the one whose turn it is. */
static G_GNUC_NO_INLINE OrrExprValue
read_input (OrrTurn *self, const OrrEsm *esm, const OrrSymbol *symbol)
{
  OrrSim *sim = self->sim;
  const OrrProgram *program = esm->program;
  guint32 entity = orr_esm_get_entity (sim, esm);

  switch ((OrrNameRole) symbol->role)
    {
    case ORR_NAME_VALUE:
      return self->value;
    case ORR_NAME_PORT:
      return orr_expr_string (orr_span (
          self->port == ORR_NONE ? ""
                                 : orr_routes_get_port_name (sim->routes, program->body, self->port, TRUE)));
    case ORR_NAME_MODEL:
      return read_name (self, entity);
    case ORR_NAME_TIME:
      return orr_expr_real (orr_mover_read_clock (sim->mover, 0));
    case ORR_NAME_SINCE:
      return orr_expr_real (orr_mover_read_clock (sim->mover, esm->entered));
    case ORR_NAME_STATE:
      return esm->phase < symbol->type.enumeration->n_members
                 ? orr_expr_member (symbol->type.enumeration, esm->phase)
                 : ORR_EXPR_NOTHING;
    case ORR_NAME_INPUT:
    case ORR_NAME_OUTPUT:
      return program->keeps_ports ? esm->variables[program->n_variables + symbol->slot] : ORR_EXPR_NOTHING;
    case ORR_NAME_PARAMETER:
      return orr_turn_read_parameter (self, entity, symbol);
    case ORR_NAME_INDEX:
    case ORR_NAME_COUNT:
      return orr_population_read (sim->population, entity, symbol);
    case ORR_NAME_JOINT:
      return orr_expr_real (orr_mover_read_joint (sim->mover, entity, program->joints->pdata[symbol->slot]));
    case ORR_NAME_POSITION:
    case ORR_NAME_ROTATION:
      return make_vector (self, orr_mover_read_placing (sim->mover, entity, get_placing (symbol)));
    case ORR_NAME_SELF:
      return orr_sim_get_model (sim, entity);
    case ORR_NAME_PARENT:
      return entity > 0 ? orr_sim_get_model (sim, orr_sim_get_parent (sim, entity)) : ORR_EXPR_NOTHING;
    case ORR_NAME_SCENE:
      return orr_sim_get_model (sim, 0);
    case ORR_NAME_CHILD:
      return read_child (self, entity, symbol, ORR_EXPR_WHOLE);
    default:
      return ORR_EXPR_NOTHING;
    }
}

OrrExprValue
orr_turn_read (const OrrSymbol *symbol, gpointer data)
{
  OrrTurn *self = data;

  const OrrSim *sim = self->sim;

  /* The commonest are spared the set-up that the rest need. */
  if (symbol->role == ORR_NAME_VALUE)
    return self->value;
  if (symbol->role == ORR_NAME_PARAMETER)
    return orr_turn_read_parameter (self, orr_esm_get_entity (sim, self->esm), symbol);
  if (symbol->role == ORR_NAME_TIME && !sim->is_moving)
    return orr_expr_real ((double) sim->now / ORR_SECOND);
  if (symbol->role == ORR_NAME_PARENT && self->esm != sim->esms)
    return orr_sim_get_model (sim, orr_sim_get_parent (sim, orr_esm_get_entity (sim, self->esm)));
  return read_input (self, self->esm, symbol);
}

OrrExprValue
orr_turn_read_item (const OrrSymbol *symbol, guint index, gpointer data)
{
  OrrTurn *self = data;

  return read_child (self, orr_esm_get_entity (self->sim, self->esm), symbol, index);
}

static OrrEsm *
find_unloaded (OrrTurn *self, OrrExprValue model)
{
  OrrSim *sim = self->sim;
  g_autoptr (GString) name = NULL;

  if (orr_sim_has_model (sim, model))
    {
      orr_esm_set_up (sim, &sim->esms[model.length]);

      return &sim->esms[model.length];
    }
  if (model.kind != ORR_EXPR_MODEL)
    {
      orr_expr_fail (&self->context, _("there is no model here"));
      return NULL;
    }
  name = g_string_new (NULL);
  orr_sim_append_model (sim, model, name);
  orr_expr_fail (&self->context, _("the model “%s” has been destroyed"), name->str);
  return NULL;
}

OrrEsm *
orr_turn_find (OrrTurn *self, OrrExprValue model)
{
  OrrEsm *esm = find_unloaded (self, model);

  if (esm)
    orr_esm_load (self->sim, esm);
  return esm;
}

/* @symbol is NULL for a field that @esm lacks. */
static void
load_field (OrrSim *sim, const OrrEsm *esm, const OrrSymbol *symbol)
{
  static const OrrExprValue unchanging = { ORR_EXPR_UNDEFINED };

  if (symbol && symbol->kind == ORR_SYMBOL_VARIABLE && !esm->program->slots[symbol->slot].is_flowing)
    orr_mover_peek (sim->mover, orr_esm_get_entity (sim, esm), &esm->variables[symbol->slot]);
  else if (symbol && (symbol->role == ORR_NAME_CHILD || symbol->role == ORR_NAME_PARAMETER))
    orr_mover_peek (sim->mover, orr_esm_get_entity (sim, esm), &unchanging);
  else
    orr_esm_load (sim, esm);
}

static inline OrrFieldMemo *
get_memo (OrrSim *sim, const OrrEsm *esm, const char *name)
{
  return &sim->fields[orr_hash_mix ((guintptr) esm->program, (guintptr) name) % ORR_FIELD_MEMOS];
}

/* The variable of that name, where nothing moves and all is known about it already; otherwise NULL. */
static inline const OrrSymbol *
recall_variable (OrrSim *sim, OrrExprValue model, const char *name)
{
  const OrrEsm *esm = !sim->is_moving && orr_sim_has_model (sim, model) ? &sim->esms[model.length] : NULL;
  const OrrFieldMemo *memo = esm && (esm->flags & ORR_ESM_SET_UP) ? get_memo (sim, esm, name) : NULL;

  return memo && memo->program == esm->program && memo->name == name && memo->symbol &&
                 memo->symbol->kind == ORR_SYMBOL_VARIABLE
             ? memo->symbol
             : NULL;
}

static const OrrSymbol *
find_field (OrrTurn *self, const OrrEsm *esm, const char *name)
{
  OrrFieldMemo *memo = get_memo (self->sim, esm, name);

  if (memo->program != esm->program || memo->name != name)
    *memo = (OrrFieldMemo){ esm->program, name,
                            orr_names_find_field (orr_program_get_scope (esm->program, self->sim), name) };
  if (!memo->symbol)
    {
      g_autofree char *path = orr_sim_dup_path (self->sim, orr_esm_get_entity (self->sim, esm));

      orr_expr_fail (&self->context, _("“%s” has nothing called “%s”"), path, name);
    }
  return memo->symbol;
}

static G_GNUC_NO_INLINE OrrExprValue
read_any_field (OrrTurn *self, OrrExprValue model, const char *name, guint index)
{
  const OrrEsm *esm = find_unloaded (self, model);
  const OrrSymbol *symbol = esm ? find_field (self, esm, name) : NULL;
  OrrExprValue whole;

  if (esm)
    load_field (self->sim, esm, symbol);

  if (!symbol)
    return ORR_EXPR_NOTHING;
  if (symbol->role == ORR_NAME_CHILD)
    return read_child (self, model.length, symbol, index);
  whole = symbol->kind == ORR_SYMBOL_CONSTANT ? symbol->value
          : symbol->kind == ORR_SYMBOL_INPUT
              ? read_input (self, esm, symbol)
              : (esm == self->esm ? self->context.variables : esm->variables)[symbol->slot];
  return index == ORR_EXPR_WHOLE
             ? whole
             : orr_op_apply (ORR_OP_INDEX, whole, orr_expr_integer (index), self->context.arena);
}

static OrrExprValue
read_field (OrrExprValue model, const char *name, guint index, gpointer data)
{
  OrrTurn *self = data;
  const OrrSymbol *variable = recall_variable (self->sim, model, name);

  return variable && index == ORR_EXPR_WHOLE && !self->is_rehearsal
             ? self->sim->esms[model.length].variables[variable->slot]
             : read_any_field (self, model, name, index);
}

static void
write_motion (OrrTurn *self, const OrrEsm *esm, const OrrSymbol *symbol, OrrExprValue value)
{
  OrrSim *sim = self->sim;
  guint32 entity = orr_esm_get_entity (sim, esm);

  if (value.kind == ORR_EXPR_UNDEFINED)
    orr_expr_fail (&self->context, _("“%s” cannot be undefined"), symbol->name);
  else if (symbol->role == ORR_NAME_JOINT)
    orr_mover_write_joint (sim->mover, entity, esm->program->joints->pdata[symbol->slot],
                           orr_expr_get_real (value));
  else
    orr_mover_write_placing (sim->mover, entity, get_placing (symbol), get_vector (value));
}

static void
write_input (const OrrSymbol *symbol, OrrExprValue value, gpointer data)
{
  OrrTurn *self = data;

  if (symbol->role == ORR_NAME_OUTPUT)
    orr_turn_send (self, g_array_index (self->esm->program->ports, OrrPortPlan, symbol->slot).number, value);
  else
    write_motion (self, self->esm, symbol, value);
}

static void
measure (const OrrSymbol *variable, gpointer data)
{
  const OrrTurn *self = data;

  if (!self->is_rehearsal)
    orr_esm_measure (self->sim, self->esm, variable->slot);
}

static G_GNUC_NO_INLINE void
write_any_field (OrrTurn *self, OrrExprValue model, const char *name, OrrExprValue value)
{
  OrrEsm *esm = orr_turn_find (self, model);
  const OrrSymbol *symbol = esm ? find_field (self, esm, name) : NULL;

  if (symbol && symbol->kind != ORR_SYMBOL_VARIABLE && !symbol->is_settable)
    orr_expr_fail (&self->context, _("“%s” of another model cannot be set"), name);
  else if (symbol)
    value = orr_expr_admit (&self->context, symbol, value);
  if (!symbol || self->sim->cause || !orr_turn_may_change (self, esm))
    return;
  if (symbol->kind == ORR_SYMBOL_VARIABLE)
    orr_esm_set (self->sim, esm, symbol->slot, value);
  else
    write_motion (self, esm, symbol, value);
  orr_mover_touch (self->sim->mover, model.length);
  orr_esm_wake (self->sim, esm);
}

static void
write_field (OrrExprValue model, const char *name, OrrExprValue value, gpointer data)
{
  OrrSim *sim = ((OrrTurn *) data)->sim;
  const OrrSymbol *variable = recall_variable (sim, model, name);

  if (!variable || variable->type.kind != value.kind || value.kind == ORR_EXPR_ENUM || sim->cause)
    {
      write_any_field (data, model, name, value);
      return;
    }
  orr_esm_set (sim, &sim->esms[model.length], variable->slot, value);
  if (sim->esms[model.length].flags & ORR_ESM_RUNNING)
    orr_esm_wake (sim, &sim->esms[model.length]);
}

static OrrExprValue
call_controller (OrrTurn *self, const OrrSymbol *named, const OrrExprValue *args, guint n_args)
{
  OrrMover *mover = self->sim->mover;
  guint32 entity = orr_esm_get_entity (self->sim, self->esm);
  const OrrNode *controller = self->esm->program->controllers->pdata[named->slot];
  g_autoptr (GError) error = NULL;

  if (n_args == 0)
    return orr_expr_boolean (orr_mover_has_arrived (mover, entity, controller));
  if (!orr_mover_move (mover, entity, controller, args[0], n_args > 1 ? orr_expr_get_real (args[1]) : NAN,
                       &error))
    orr_expr_fail (&self->context, "%s", error->message);
  return ORR_EXPR_NOTHING;
}

/* The functions whose first argument is a model that has to exist. */
static OrrExprValue
call_on_model (OrrTurn *self, OrrHostFunction function, OrrEsm *esm, const OrrExprValue *args, guint n_args)
{
  OrrMover *mover = self->sim->mover;
  guint32 entity = args[0].length;
  OrrVec point = n_args > 1 && args[1].kind == ORR_EXPR_VECTOR ? get_vector (args[1]) : (OrrVec){ 0 };
  g_autoptr (GError) error = NULL;
  const OrrEsm *parent;

  if (function == ORR_HOST_WHERE)
    return make_vector (self, n_args > 1 ? orr_pose_apply (orr_mover_locate_inside (mover, entity), point)
                                         : orr_mover_locate (mover, entity).position);
  if (function == ORR_HOST_LOCAL)
    return make_vector (self,
                        orr_pose_apply (orr_pose_invert (orr_mover_locate_inside (mover, entity)), point));
  if (entity == 0)
    return orr_expr_fail (&self->context, _("the scene itself cannot be moved or destroyed"));
  if (!orr_turn_may_change (self, esm))
    return ORR_EXPR_NOTHING;
  if (function == ORR_HOST_DESTROY)
    orr_turn_destroy (self, esm);
  else if (function == ORR_HOST_PLACE)
    orr_mover_write_placing (mover, entity, ORR_PLACING_POSITION, point);
  else if (function == ORR_HOST_ATTACH && (parent = orr_turn_find (self, args[1])))
    orr_turn_attach (self, esm, parent);
  else if (function == ORR_HOST_GLIDE &&
           !orr_mover_glide (mover, entity, point, orr_expr_get_real (args[2]), &error))
    orr_expr_fail (&self->context, "%s", error->message);
  return ORR_EXPR_NOTHING;
}

/* Whatever is asked about is loaded, so that a guard is tried again when its contacts change. */
static OrrExprValue
call_on_contacts (OrrTurn *self, OrrHostFunction function, const OrrExprValue *args, guint n_args)
{
  OrrContacts *contacts = self->sim->contacts;
  guint32 entity = n_args > 0 ? args[0].length : 0, other = n_args > 1 ? args[1].length : ORR_NONE;
  double gap;

  if (n_args == 0)
    orr_esm_load (self->sim, self->sim->esms);
  if (function == ORR_HOST_CONTACTS)
    return orr_expr_integer (contacts ? (gint64) orr_contacts_count (contacts, entity) : 0);
  if (function == ORR_HOST_TOUCHING && n_args > 1 && !orr_sim_has_model (self->sim, args[1]))
    return orr_expr_boolean (FALSE);
  if (n_args > 1 && !orr_turn_find (self, args[1]))
    return ORR_EXPR_NOTHING;
  if (function == ORR_HOST_TOUCHING)
    return orr_expr_boolean (contacts && orr_contacts_are_touching (contacts, entity, other));
  gap = contacts ? orr_contacts_measure (contacts, entity, other) : INFINITY;
  return isfinite (gap)
             ? orr_expr_real (gap)
             : orr_expr_fail (&self->context, _("gap() needs two models that collide or are sensors"));
}

static OrrExprValue
call (OrrHostFunction function, const OrrSymbol *named, const OrrExprValue *args, guint n_args, gpointer data)
{
  OrrTurn *self = data;
  OrrEsm *esm = NULL;

  if (orr_host_function_is_statistic (function))
    return orr_books_call (self->sim->books, self->sim->now, orr_esm_get_entity (self->sim, self->esm),
                           function, args, n_args, &self->context);
  if (function == ORR_HOST_MOVE || function == ORR_HOST_ARRIVED)
    return call_controller (self, named, args, n_args);
  if (function == ORR_HOST_EXISTS && !orr_sim_has_model (self->sim, args[0]))
    return orr_expr_boolean (FALSE);
  if (n_args > 0 && !(esm = orr_turn_find (self, args[0])))
    return ORR_EXPR_NOTHING;
  if (function == ORR_HOST_EXISTS)
    return orr_expr_boolean (TRUE);
  if (function == ORR_HOST_CREATE)
    return orr_turn_create (self, orr_document_lookup (self->sim->document, named->owner), esm);
  if (orr_host_function_reads_cells (function))
    return orr_spaces_call (self, esm, function, args, n_args);
  if (function >= ORR_HOST_TOUCHING)
    return call_on_contacts (self, function, args, n_args);
  return call_on_model (self, function, esm, args, n_args);
}

const OrrExprHost orr_turn_host = { write_input, read_field, write_field, call, measure };

OrrRandom
orr_esm_fork_random (const OrrEsm *self, const OrrArc *arc, const OrrExpr *expr)
{
  guint64 part = expr == arc->guard ? 1 : expr == arc->index ? 2 : 3;

  return (OrrRandom){ self->random.seed,
                      orr_hash_mix (orr_hash_mix (self->random.stream, arc->node->id + part),
                                    self->random.drawn) };
}

OrrExprValue
orr_turn_try (OrrTurn *self, const OrrArc *arc, const OrrExpr *expr)
{
  OrrRandom random, *own = self->context.random;
  OrrExprValue value;

  if (!(expr->traits & ORR_EXPR_DRAWS))
    return orr_expr_run (expr, &self->context);
  random = orr_esm_fork_random (self->esm, arc, expr);
  self->context.random = &random;
  value = orr_expr_run (expr, &self->context);
  self->context.random = own;
  return value;
}
