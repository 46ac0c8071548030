#include "model/orr-colliders.h"

#include "expr/orr-expr-lexer.h"
#include "model/orr-collider-shape.h"
#include "model/orr-joints.h"
#include "model/orr-parameters.h"

/* What a node says for itself, which its many entities share. */
typedef struct
{
  const OrrColliderRules *around, *rules; /* the latest that it was given, and what it made of them */
  OrrMount mount;
  gboolean starts_body, has_shape;
} Traits;

static const OrrColliderRules outermost = { ORR_COLLIDER_NONE, .groups = 1, .mask = G_MAXUINT64 };

static gboolean
asks_to_collide (const OrrNode *node)
{
  static gsize collides;
  OrrColliderKind kind;

  if (node->type != &orr_model_type)
    return FALSE;
  if (g_once_init_enter (&collides))
    g_once_init_leave (&collides, (gsize) orr_type_find (&orr_model_type, "collides"));
  kind = (OrrColliderKind) node->values[collides + 1].integer; /* the next row */
  return kind == ORR_COLLIDER_SOLID ? node->values[collides].integer != 0 : kind != ORR_COLLIDER_NONE;
}

gboolean
orr_document_has_colliders (const OrrDocument *document)
{
  return orr_document_tally (document, asks_to_collide) > 0;
}

gboolean
orr_model_may_collide (const OrrDocument *document, const OrrNode *model)
{
  for (; model && model->type == &orr_model_type; model = model->parent)
    {
      const OrrNode *definition = orr_document_lookup (document, orr_node_get (model, "instance-of")->id);

      if (asks_to_collide (model) || (definition && asks_to_collide (definition)))
        return TRUE;
      if (orr_node_get (model, "collider")->integer == ORR_COLLIDER_NONE)
        return FALSE;
      if (orr_node_get (model, "definition")->integer && orr_document_has_colliders (document))
        return TRUE;
    }
  return FALSE;
}

gboolean
orr_change_bears_on_colliders (const OrrChange *change)
{
  static const char *const names[] = { "collides",   "collider",  "groups", "collides-with",
                                       "name",       "clearance", "shape",  "instance-of",
                                       "definition", "count",     NULL };

  if (change->type == &orr_model_type)
    return change->kind != ORR_CHANGE_SET || g_strv_contains (names, change->property->name);
  return change->type == &orr_flow_type || change->type == &orr_controller_type ||
         change->type == &orr_transition_type || change->type == &orr_state_type ||
         change->type == &orr_binding_type ||
         (change->type == &orr_joint_type && change->kind != ORR_CHANGE_SET);
}

GStrv
orr_collider_split_groups (const char *text)
{
  GStrv names = g_strsplit_set (text, ",;", -1);
  guint count = 0;

  for (guint i = 0; names[i]; i++)
    {
      char *name = g_strstrip (names[i]);

      if (*name == '!')
        g_strchug (name + 1);
      if (*name)
        names[count++] = name;
      else
        g_free (name);
    }
  names[count] = NULL;
  return names;
}

/* The groups that @text names with a "!" or without. */
static guint64
read_groups (OrrColliders *self, const char *text, gboolean are_shunned)
{
  g_auto (GStrv) names = orr_collider_split_groups (text);
  guint64 bits = 0;

  for (guint i = 0; names[i]; i++)
    if ((*names[i] == '!') == are_shunned)
      {
        const char *name = names[i] + are_shunned;
        guint bit = GPOINTER_TO_UINT (g_hash_table_lookup (self->groups, name));

        if (bit == 0)
          {
            bit = MIN (g_hash_table_size (self->groups) + 1, ORR_MAX_GROUPS);
            g_hash_table_insert (self->groups, g_strdup (name), GUINT_TO_POINTER (bit));
          }
        bits |= G_GUINT64_CONSTANT (1) << bit;
      }
  return bits;
}

static void
amend_rules (OrrColliders *self, OrrColliderRules *rules, const OrrNode *node)
{
  OrrColliderKind kind = (OrrColliderKind) orr_node_get (node, "collider")->integer;
  const char *groups = orr_node_get (node, "groups")->text;
  const char *mask = orr_node_get (node, "collides-with")->text;

  if (kind != ORR_COLLIDER_SOLID || orr_node_get (node, "collides")->integer)
    rules->kind = kind;
  if (orr_node_get (node, "clearance")->real > 0)
    rules->clearance = orr_node_get (node, "clearance")->real;
  if (*groups)
    rules->groups = MAX (read_groups (self, groups, FALSE), 1);
  if (*mask)
    {
      guint64 met = read_groups (self, mask, FALSE);

      rules->mask = met ? met : G_MAXUINT64;
      rules->shuns = read_groups (self, mask, TRUE);
    }
}

static guint
hash_rules (gconstpointer data)
{
  const OrrColliderRules *rules = data;

  return rules->kind + 31 * g_int64_hash (&rules->groups) + 961 * g_int64_hash (&rules->mask) +
         g_double_hash (&rules->clearance);
}

static gboolean
rules_equal (gconstpointer one, gconstpointer other)
{
  const OrrColliderRules *a = one, *b = other;

  return a->kind == b->kind && a->groups == b->groups && a->mask == b->mask && a->shuns == b->shuns &&
         a->clearance == b->clearance;
}

static const OrrColliderRules *
make_rules (OrrColliders *self, const OrrColliderRules *around, const OrrNode *node, const OrrNode *body)
{
  OrrColliderRules rules = *around, *shared;

  /* What a beam holds, such as its lamp, is no beam. */
  if (rules.kind == ORR_COLLIDER_BEAM)
    rules.kind = ORR_COLLIDER_NONE;
  if (body != node)
    amend_rules (self, &rules, body);
  amend_rules (self, &rules, node);
  if (!(shared = g_hash_table_lookup (self->rules, &rules)))
    g_hash_table_add (self->rules, shared = g_memdup2 (&rules, sizeof rules));
  return shared;
}

/* Whether @action glides or places a model by that @name, or sets its position or rotation. */
static gboolean
action_moves (const char *action, const char *name)
{
  gboolean is_own = g_str_equal (name, "self"), in_call = FALSE, after_name = is_own;

  for (OrrToken token = orr_token_read (action); token.kind > ORR_TOKEN_FAULT; token = orr_token_next (token))
    {
      g_autofree char *word = token.kind == ORR_TOKEN_NAME ? orr_token_dup_content (token) : NULL;

      if (word && g_str_equal (word, name) && in_call)
        return TRUE;
      if (word && after_name && (g_str_equal (word, "position") || g_str_equal (word, "rotation")))
        return TRUE;
      if (word)
        {
          in_call |= g_str_equal (word, "glide") || g_str_equal (word, "place");
          after_name = g_str_equal (word, name);
        }
      else if (strchr (",;{}=", token.text.end[-1]))
        {
          in_call = FALSE;
          after_name = is_own && strchr (";{}", token.text.end[-1]);
        }
    }
  return FALSE;
}

/* Whether @text ends a path with @name. With a @variable, it must be in what is assigned to that. */
static gboolean
gives_model (const char *text, const char *variable, const char *name)
{
  gboolean is_given = !variable;

  if (!strstr (text, name))
    return FALSE;
  for (OrrToken token = orr_token_read (text); token.kind > ORR_TOKEN_FAULT; token = orr_token_next (token))
    {
      g_autofree char *word = token.kind == ORR_TOKEN_NAME ? orr_token_dup_content (token) : NULL;

      if (!word)
        is_given &= !orr_token_is (token, ";") && !orr_token_is (token, "(");
      else if (is_given && g_str_equal (word, name) && !orr_token_is (orr_token_next (token), "."))
        return TRUE;
      else if (variable && g_str_equal (word, variable) && orr_token_is (orr_token_next (token), "="))
        is_given = TRUE;
    }
  return FALSE;
}

static const char *const *
list_actions (const OrrNode *part)
{
  static const char *const none[] = { NULL }, *const of_transition[] = { "action", NULL };
  static const char *const of_state[] = { "entry", "exit", NULL };

  return part->type == &orr_transition_type ? of_transition : part->type == &orr_state_type ? of_state : none;
}

/* Whether one of @parts moves whatever @variable holds, and that may be the model of that @name. */
static gboolean
variable_moves (const GPtrArray *parts, const OrrNode *variable, const char *name)
{
  const char *alias = orr_node_get (variable, "name")->text;
  gboolean holds = gives_model (orr_node_get (variable, "initial")->text, NULL, name), moves = FALSE;

  for (guint i = 0; i < parts->len && !holds; i++)
    for (const char *const *key = list_actions (parts->pdata[i]); *key; key++)
      holds |= gives_model (orr_node_get (parts->pdata[i], *key)->text, alias, name);
  for (guint i = 0; i < parts->len && holds && !moves; i++)
    for (const char *const *key = list_actions (parts->pdata[i]); *key; key++)
      moves |= action_moves (orr_node_get (parts->pdata[i], *key)->text, alias);
  return moves;
}

/* Whether @part, one of the @parts of @model or of one around it, changes where @model is in its parent. */
static gboolean
part_moves (const GPtrArray *parts, const OrrNode *part, const OrrNode *model, gboolean is_own)
{
  const char *name = is_own ? "self" : orr_node_get (model, "name")->text;

  for (const char *const *key = list_actions (part); *key; key++)
    if (action_moves (orr_node_get (part, *key)->text, name))
      return TRUE;
  if (part->type == &orr_variable_type)
    return variable_moves (parts, part, name);
  if (part->type == &orr_controller_type)
    return orr_node_get (part, "drives")->integer == ORR_DRIVES_POSITION &&
           (orr_node_get (part, "model")->id ? orr_node_get (part, "model")->id == model->id : is_own);
  if (part->type == &orr_binding_type)
    return is_own && orr_node_get (part, "property")->integer >= ORR_BOUND_POSITION &&
           orr_node_get (part, "property")->integer <= ORR_BOUND_HEADING;
  return part->type == &orr_flow_type && is_own && action_moves (orr_node_get (part, "of")->text, name);
}

/* Its parts, which are listed once for all the models that it holds. */
static const GPtrArray *
list_parts (OrrColliders *self, const OrrNode *holder)
{
  GPtrArray *parts = g_hash_table_lookup (self->parts, holder);

  if (parts)
    return parts;
  g_hash_table_insert (self->parts, (gpointer) holder, parts = g_ptr_array_new ());
  for (guint i = 0; i < orr_node_count_children (holder); i++)
    if (!orr_node_is_model (orr_node_get_child (holder, i)))
      g_ptr_array_add (parts, (gpointer) orr_node_get_child (holder, i));
  return parts;
}

static gboolean
holder_moves (OrrColliders *self, const OrrNode *holder, const OrrNode *model, gboolean is_own)
{
  const GPtrArray *parts = holder->children ? list_parts (self, holder) : NULL;

  for (guint i = 0; parts && i < parts->len; i++)
    if (part_moves (parts, parts->pdata[i], model, is_own))
      return TRUE;
  return FALSE;
}

static OrrMount
find_mount (OrrColliders *self, const OrrNode *node, const OrrNode *body)
{
  if (orr_joint_find_next (body, NULL))
    return ORR_MOUNT_JOINTED;
  if (holder_moves (self, body, body, TRUE))
    return ORR_MOUNT_LOOSE;
  for (const OrrNode *holder = node->parent; holder->parent; holder = holder->parent)
    if (holder_moves (self, holder, node, FALSE))
      return ORR_MOUNT_LOOSE;
  return ORR_MOUNT_RIGID;
}

static gboolean
hears_contacts (OrrColliders *self, const OrrNode *body)
{
  const GPtrArray *parts = body->children ? list_parts (self, body) : NULL;

  for (guint i = 0; parts && i < parts->len; i++)
    if (((const OrrNode *) parts->pdata[i])->type == &orr_transition_type &&
        orr_cause_is_contact ((OrrCause) orr_node_get (parts->pdata[i], "on")->integer))
      return TRUE;
  return FALSE;
}

static const Traits *
get_traits (OrrColliders *self, const OrrColliderRules *around, const OrrNode *node, const OrrNode *body)
{
  Traits *traits = g_hash_table_lookup (self->traits, node);

  if (!traits)
    {
      g_hash_table_insert (self->traits, (gpointer) node, traits = g_new0 (Traits, 1));
      traits->mount = find_mount (self, node, body);
      traits->starts_body = asks_to_collide (node) || asks_to_collide (body) || hears_contacts (self, body);
    }
  if (traits->around != around)
    {
      traits->around = around;
      traits->rules = make_rules (self, around, node, body);
      traits->has_shape = traits->rules->kind != ORR_COLLIDER_NONE &&
                          orr_collider_shape_read (body, traits->rules->kind).shape != ORR_SHAPE_NONE;
    }
  return traits;
}

OrrColliders *
orr_colliders_new (void)
{
  OrrColliders *self = g_new0 (OrrColliders, 1);

  self->items = g_array_new (FALSE, FALSE, sizeof (OrrCollider));
  self->traits = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->parts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->rules = g_hash_table_new_full (hash_rules, rules_equal, g_free, NULL);
  self->groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
orr_colliders_free (OrrColliders *self)
{
  g_array_unref (self->items);
  g_hash_table_unref (self->traits);
  g_hash_table_unref (self->parts);
  g_hash_table_unref (self->rules);
  g_hash_table_unref (self->groups);
  g_free (self);
}

static void
note_solid (OrrColliders *self, guint32 model)
{
  while (model != ORR_NONE && !orr_colliders_get (self, model)->bears_solid)
    {
      OrrCollider *item = &g_array_index (self->items, OrrCollider, model);

      item->bears_solid = TRUE;
      model = item->mount == ORR_MOUNT_RIGID ? item->home : ORR_NONE;
    }
}

guint32
orr_colliders_add (OrrColliders *self, guint32 home, const OrrNode *node, const OrrNode *body,
                   gboolean is_made)
{
  const OrrCollider *around = home != ORR_NONE ? orr_colliders_get (self, home) : NULL;
  guint32 model = self->items->len;
  OrrCollider item = { &outermost, home, model };

  if (node->type == &orr_model_type && body->type == &orr_model_type)
    {
      const Traits *traits = get_traits (self, around ? around->rules : &outermost, node, body);

      item.rules = traits->rules;
      item.mount = is_made ? ORR_MOUNT_HELD : traits->mount;
      item.has_shape = (guint8) traits->has_shape;
      if (around && !traits->starts_body && item.mount == ORR_MOUNT_RIGID)
        item.body = around->body;
    }
  g_array_append_val (self->items, item);
  self->n_shapes += item.has_shape;
  if (item.has_shape && item.rules->kind == ORR_COLLIDER_SOLID)
    note_solid (self, model);
  return model;
}

void
orr_colliders_extend (OrrColliders *self, const OrrPopulation *population)
{
  for (guint32 i = self->items->len; i < population->entities->len; i++)
    {
      const OrrEntity *entity = orr_population_get (population, i);

      orr_colliders_add (self, entity->parent, entity->node, entity->body,
                         i >= population->n_authored && orr_component_is_definition (entity->node));
    }
}
