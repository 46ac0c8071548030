#include "sim/orr-contacts-private.h"

#include "base/orr-array.h"
#include "model/orr-binding.h"
#include "model/orr-collider-shape.h"
#include "model/orr-placement.h"

#include <glib/gi18n-lib.h>

/* Where the shapes of a run are, and the boxes that they sweep. */

#define LEAST_REACH 4     /* times a shape's own size */
#define CHAIN_PLAY 5e-5   /* metres: more than a chain's tip wavers by */
#define LEAST_WINDOW 1000 /* nanoseconds */

typedef struct
{
  OrrBoundProperty property;
  OrrExpr *expr;
} FixedBinding;

typedef struct
{
  OrrMesh *mesh;    /* or NULL */
  char *failure;    /* why it has none, if it needs one */
  gboolean is_told; /* of that */
  GArray *bindings; /* FixedBinding, of its transform; or NULL */
} Look;

/* NaN where no binding sets it. */
typedef struct
{
  double size[3], position[3], rotation[3];
} Bound;

static void
binding_clear (gpointer data)
{
  orr_expr_free (((FixedBinding *) data)->expr);
}

static void
look_free (gpointer data)
{
  Look *look = data;

  g_clear_pointer (&look->mesh, orr_mesh_unref);
  g_clear_pointer (&look->bindings, g_array_unref);
  g_free (look->failure);
  g_free (look);
}

static Look *
get_look (OrrContacts *self, const OrrNode *model)
{
  Look *look = g_hash_table_lookup (self->looks, model);

  if (!look)
    g_hash_table_insert (self->looks, (gpointer) model, look = g_new0 (Look, 1));
  return look;
}

static void
prepare_binding (OrrContacts *self, const OrrNode *node)
{
  FixedBinding binding = { (OrrBoundProperty) orr_node_get (node, "property")->integer };
  Look *look;

  if (!orr_binding_is_transform (binding.property) || !(binding.expr = orr_binding_compile_fixed (node)))
    return;
  look = get_look (self, node->parent);
  if (!look->bindings)
    look->bindings = orr_array_new (sizeof binding, binding_clear);
  g_array_append_val (look->bindings, binding);
}

static void
prepare_mesh (OrrContacts *self, const OrrNode *model, const OrrSimOptions *options)
{
  Look *look = get_look (self, model);
  g_autoptr (GError) error = NULL;
  OrrRecipe recipe;

  if (!orr_recipe_from_node (model, &recipe))
    look->failure = g_strdup (_("no file is chosen"));
  else if (!options->get_mesh)
    look->failure = g_strdup (_("this run cannot read files"));
  else if (!(look->mesh = options->get_mesh (&recipe, options->mesh_data, &error)))
    look->failure = g_strdup (error->message);
}

void
orr_contacts_prepare_looks (OrrContacts *self, const OrrSimOptions *options)
{
  const OrrNode *root = orr_document_get_root (self->sim->document);

  self->looks = g_hash_table_new_full (NULL, NULL, NULL, look_free);
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_binding_type)
      prepare_binding (self, node);
    else if (node->type == &orr_model_type &&
             orr_shape_needs_file (orr_collider_shape_read (node, ORR_COLLIDER_SOLID).shape) &&
             orr_model_may_collide (self->sim->document, node))
      prepare_mesh (self, node, options);
}

static const OrrNode *
get_body (const OrrContacts *self, guint32 entity)
{
  return orr_population_get (self->sim->population, entity)->body;
}

gboolean
orr_contacts_is_bound (OrrContacts *self, guint32 entity)
{
  const Look *look = g_hash_table_lookup (self->looks, get_body (self, entity));

  return look && look->bindings;
}

typedef struct
{
  const OrrPopulation *population;
  guint32 entity;
} Scope;

static OrrExprValue
read_parameter (const OrrSymbol *symbol, gpointer data)
{
  const Scope *scope = data;

  return orr_population_read (scope->population, scope->entity, symbol);
}

static Bound
find_bound (OrrContacts *self, guint32 entity)
{
  const GArray *bindings = orr_contacts_get_entry (self, entity)->is_bound
                               ? get_look (self, get_body (self, entity))->bindings
                               : NULL;
  Bound bound = { { NAN, NAN, NAN }, { NAN, NAN, NAN }, { NAN, NAN, NAN } };
  Scope scope = { self->sim->population, entity };

  for (guint i = 0; bindings && i < bindings->len; i++)
    {
      const FixedBinding *binding = &g_array_index (bindings, FixedBinding, i);
      g_auto (OrrArena) arena = { 0 };

      orr_binding_transform (
          binding->property,
          orr_expr_run (binding->expr, &(OrrExprContext){ &arena, .read = read_parameter, .data = &scope }),
          bound.size, bound.position, bound.rotation, &arena);
    }
  return bound;
}

static OrrVec
override (OrrVec value, const double parts[3])
{
  return (OrrVec){ isnan (parts[0]) ? value.x : parts[0], isnan (parts[1]) ? value.y : parts[1],
                   isnan (parts[2]) ? value.z : parts[2] };
}

static void
refuse (const OrrNode *model, Look *look, GPtrArray *problems)
{
  g_autofree char *path = orr_node_dup_path (model);
  OrrProblem *problem;

  if (look->is_told)
    return;
  look->is_told = TRUE;
  problem = orr_problems_add (problems, ORR_SEVERITY_ERROR, NULL, model->line,
                              _("“%s” cannot collide without its mesh: %s"), path, look->failure);
  problem->node = model->id;
  problem->property = orr_node_get (model, "shape")->integer == ORR_SHAPE_MESH ? "mesh" : "picture";
}

gboolean
orr_contacts_make_solid (OrrContacts *self, OrrContactShape *shape, GPtrArray *problems)
{
  const OrrNode *model = get_body (self, shape->entity);
  Bound bound = find_bound (self, shape->entity);
  OrrColliderShape form =
      orr_collider_shape_read_sized (model, orr_colliders_get (self->colliders, shape->entity)->rules->kind,
                                     override (orr_placement_get_size (model), bound.size));
  Look *look = orr_shape_needs_file (form.shape) ? get_look (self, model) : NULL;

  if (look && !look->mesh)
    {
      refuse (model, look, problems);
      return FALSE;
    }
  shape->solid = orr_solid_make (orr_collider_shape_get_primitive (&form), look ? look->mesh : NULL,
                                 (OrrPose){ form.centre, ORR_QUAT_IDENTITY }, form.scale);
  return TRUE;
}

typedef struct
{
  OrrTrajectory *trajectory;
  gboolean is_settled; /* every move so far has been taken in */
  gboolean is_solved;  /* a chain moves it */
  const Bound *bound;  /* of the model that is being added, or NULL */
} Tracer;

static const OrrSegment *
override_segment (const OrrSegment *segment, const double parts[3], OrrSegment *copy)
{
  *copy = *segment;
  for (guint i = 0; i < 3; i++)
    if (!isnan (parts[i]))
      {
        memset (copy->terms[i], 0, sizeof copy->terms[i]);
        copy->terms[i][0] = parts[i];
      }
  return copy;
}

static void
add_stride (OrrPlacing placing, const OrrJoint *joint, const OrrSegment *segment, gpointer data)
{
  const Tracer *self = data;
  OrrSegment copy;

  if (self->bound && !joint)
    segment = override_segment (
        segment, placing == ORR_PLACING_POSITION ? self->bound->position : self->bound->rotation, &copy);
  if (joint && joint->kind == ORR_JOINT_REVOLUTE)
    orr_trajectory_add_turn (self->trajectory, joint->axis, joint->pivot, segment);
  else if (joint)
    orr_trajectory_add_slide (self->trajectory, joint->axis, segment);
  else if (placing == ORR_PLACING_POSITION)
    orr_trajectory_add_position (self->trajectory, segment);
  else if (segment->n_terms > 1 || segment->terms[0][0] != 0 || segment->terms[1][0] != 0 ||
           segment->terms[2][0] != 0)
    orr_trajectory_add_rotation (self->trajectory, segment);
}

static OrrTime trace (OrrContacts *self, guint32 entity, Tracer *tracer);

static void
keep_frame (OrrContacts *self, OrrContactEntry *entry, OrrPose frame)
{
  if (entry->frame == 0)
    entry->frame = g_array_set_size (self->frames, self->frames->len + 1)->len;
  g_array_index (self->frames, OrrPose, entry->frame - 1) = frame;
  entry->has_frame = TRUE;
}

/* Most of what carries a part stands still, and is gone through only once. */
static OrrTime
trace_inside (OrrContacts *self, guint32 entity, Tracer *tracer)
{
  OrrContactEntry *entry = orr_contacts_get_entry (self, entity);
  OrrTrajectory *trajectory = tracer->trajectory;
  OrrTime horizon;

  if (tracer->is_settled && entry->has_frame)
    {
      orr_trajectory_add_pose (trajectory, g_array_index (self->frames, OrrPose, entry->frame - 1));
      return ORR_TIME_END;
    }
  horizon = trace (self, entity, tracer);
  orr_trajectory_add_pose (
      trajectory, (OrrPose){ { 0, 0, orr_mover_get_floor (self->sim->mover, entity) }, ORR_QUAT_IDENTITY });
  if (tracer->is_settled && !tracer->is_solved && horizon == ORR_TIME_END &&
      orr_trajectory_get_rest (trajectory) == G_MININT64)
    keep_frame (self, entry, orr_trajectory_get_pose (trajectory, 0));
  return horizon;
}

/* Adds the motion of @entity in the world, and returns how far that is known. */
static OrrTime
trace (OrrContacts *self, guint32 entity, Tracer *tracer)
{
  guint32 parent = orr_sim_get_parent (self->sim, entity);
  OrrTime horizon = parent != 0 ? trace_inside (self, parent, tracer) : ORR_TIME_END, own;
  Bound bound;

  if (orr_contacts_get_entry (self, entity)->is_bound)
    {
      bound = find_bound (self, entity);
      tracer->bound = &bound;
    }
  own = orr_mover_visit_pose (self->sim->mover, entity, add_stride, tracer);
  tracer->bound = NULL;
  tracer->is_solved |= orr_mover_is_solved (self->sim->mover, entity);
  return MIN (horizon, own);
}

OrrSolid
orr_contacts_locate (OrrContacts *self, const OrrContactShape *shape)
{
  g_auto (OrrTrajectory) trajectory = ORR_TRAJECTORY_INIT;
  OrrSolid solid = shape->solid;

  trace (self, shape->entity, &(Tracer){ &trajectory });
  solid.body.pose = orr_pose_compose (orr_trajectory_get_pose (&trajectory, self->sim->now), solid.body.pose);
  return solid;
}

static double
measure (OrrBox box)
{
  return orr_vec_length (orr_box_get_size (box));
}

/* A long box would meet much that is never near at the same time, and a short one is soon out of date. So
 * the reach follows how crowded the last box was. */
static void
adapt_reach (OrrContactShape *shape, double size, gboolean was_cut)
{
  if (was_cut && shape->n_neighbours <= 2)
    shape->reach *= 2;
  else if (shape->n_neighbours > 8)
    shape->reach /= 2;
  shape->reach = MAX (shape->reach, LEAST_REACH * size);
  shape->n_neighbours = 0;
}

/* Brings its time forward until it travels no further than its reach. */
static OrrBox
sweep (OrrContactShape *shape, OrrTime now, double clearance)
{
  OrrBox own = orr_solid_get_box (&shape->solid);
  double size = measure (own) + clearance;

  adapt_reach (shape, size, shape->was_cut);
  for (shape->was_cut = FALSE;; shape->was_cut = TRUE)
    {
      OrrBox box = orr_trajectory_sweep (&shape->trajectory, own, now, shape->until);
      double excess = measure (box) / (size + shape->reach);

      if (excess <= 1 || shape->until - now <= LEAST_WINDOW)
        return box;
      shape->until =
          now + MAX ((OrrTime) ((double) (shape->until - now) / fmin (1.25 * excess, 64)), LEAST_WINDOW);
    }
}

void
orr_contacts_renew (OrrContacts *self, OrrContactShape *shape)
{
  const OrrColliderRules *rules = orr_colliders_get (self->colliders, shape->entity)->rules;
  double margin = rules->clearance + CHAIN_PLAY + ORR_ADVANCE_SLACK;
  Tracer tracer = { &shape->trajectory, .is_settled = TRUE };
  OrrTime now = self->sim->now;
  OrrBox box;

  orr_trajectory_reset (&shape->trajectory);
  shape->until = trace (self, shape->entity, &tracer);
  shape->play = tracer.is_solved ? CHAIN_PLAY : 0;
  shape->until = CLAMP (shape->until, now, ORR_TIME_MAX);
  box = sweep (shape, now, rules->clearance);
  box.min = orr_vec_sub (box.min, (OrrVec){ margin, margin, margin });
  box.max = orr_vec_add (box.max, (OrrVec){ margin, margin, margin });
  orr_broad_phase_set (self->broad, shape->renewal.shapes[0], box, rules->groups,
                       rules->mask & ~rules->shuns);

  /* Where a stretch of motion ends, the mover tells of the next. */
  orr_contacts_schedule (self, &shape->renewal, shape->was_cut ? shape->until : ORR_TIME_END);
}
