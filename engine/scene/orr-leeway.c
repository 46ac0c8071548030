#include "scene/orr-leeway.h"

#include "model/orr-names.h"
#include "scene/orr-course.h"
#include "scene/orr-frame-private.h"
#include "trace/orr-run-changes.h"

/* Around a space's cells, besides one cell: its slab, its edges and their shadows. */
#define SPACE_RIM 0.6
#define SPACE_RIM_SHARE 0.002

static gboolean
is_steady (const OrrBinding *binding)
{
  guint32 steady = 1 << ORR_NAME_PARAMETER | 1 << ORR_NAME_INDEX | 1 << ORR_NAME_COUNT;

  return !binding->expression->traits && !(binding->expression->roles & ~steady);
}

static guint
count_bindings (const OrrActor *actor)
{
  return actor->machine ? actor->machine->bindings->len : 0;
}

static const OrrBinding *
get_binding (const OrrActor *actor, guint index)
{
  return &g_array_index (actor->machine->bindings, OrrBinding, index);
}

gboolean
orr_actor_binds_steadily (const OrrActor *self)
{
  for (guint i = 0; i < count_bindings (self); i++)
    if (!is_steady (get_binding (self, i)))
      return FALSE;
  return TRUE;
}

gboolean
orr_actor_has_shape (const OrrActor *self)
{
  for (guint i = 0; !self->hidden && i < self->looks->len; i++)
    if (self->cells || !(orr_actor_get_look (self, i)->is_bare || orr_actor_get_look (self, i)->hidden))
      return TRUE;
  return FALSE;
}

static void
note_binding (OrrLeeway *self, const OrrBinding *binding, const OrrTrace *trace)
{
  if (binding->property == ORR_BOUND_COLOR || binding->property == ORR_BOUND_VISIBLE)
    return;
  self->is_bound = TRUE;
  if (!is_steady (binding) || (binding->expression->roles && orr_trace_has_changes (trace)))
    *(binding->property <= ORR_BOUND_HEIGHT ? &self->swells
      : binding->property <= ORR_BOUND_Z    ? &self->roams
                                            : &self->turns) = TRUE;
}

OrrLeeway
orr_leeway_read (const OrrStage *stage, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  OrrLeeway self = { .body = actor->body };
  OrrBound bound = orr_stage_read_unbound (stage, index);

  for (guint i = 0; i < count_bindings (actor); i++)
    note_binding (&self, get_binding (actor, i), stage->in.trace);
  if (stage->in.levers && orr_actor_has_course (actor, stage))
    self.roams = self.turns = TRUE;
  if (self.is_bound)
    self.body = orr_actor_bind (actor, (OrrPlayhead){ 0 }, &bound);
  self.position = orr_vec_load (bound.position);
  self.rotation = orr_vec_load (bound.rotation);
  return self;
}

static void
add_animations (const OrrStage *stage, const OrrMachine *machine, OrrBox *box)
{
  OrrBox body = *box;

  for (guint i = 0; i < machine->animations->len; i++)
    {
      const OrrNode *node =
          orr_document_lookup (stage->in.document, g_array_index (machine->animations, OrrTrigger, i).node);

      for (guint end = 0; end < 2; end++)
        {
          OrrVec shift = orr_vec_load (orr_node_get (node, end ? "end" : "start")->vector);

          *box =
              orr_box_unite (*box, (OrrBox){ orr_vec_add (body.min, shift), orr_vec_add (body.max, shift) });
        }
    }
}

OrrExtent
orr_extent_find (const OrrStage *stage, guint32 index, OrrBox body)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  OrrExtent self = { body };

  if (actor->hidden)
    return (OrrExtent){ ORR_BOX_EMPTY };
  if (actor->cells)
    self.box = orr_box_pad (body, SPACE_RIM + orr_vec_length (actor->cells->grid.cell) +
                                      SPACE_RIM_SHARE * orr_vec_length (orr_box_get_size (body)));
  if (orr_actor_is_animated (actor))
    add_animations (stage, actor->machine, &self.box);
  if (orr_actor_is_animated (actor) || orr_actor_may_send (actor, stage))
    self.box = orr_box_unite (self.box, orr_box_pad (orr_pulse_get_ring (body, 1), actor->cells ? 1 : 0));

  /* A message rises from where the stage has the top of its sender, however that is turned or sized now. */
  if (orr_actor_may_send (actor, stage))
    {
      self.box = orr_box_unite (self.box, actor->body);
      self.margin = ORR_MESSAGE_REACH + (actor->is_carried ? orr_box_get_size (actor->body).z / 2 : 0);
    }
  return self;
}

double
orr_box_get_reach (OrrBox box)
{
  return orr_box_is_empty (box)
             ? 0
             : orr_vec_length ((OrrVec){ MAX (-box.min.x, box.max.x), MAX (-box.min.y, box.max.y),
                                         MAX (-box.min.z, box.max.z) });
}
