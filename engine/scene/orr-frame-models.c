#include "base/orr-text.h"
#include "model/orr-parameters.h"
#include "model/orr-posing.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-shapes.h"
#include "scene/orr-stage-components.h"
#include "scene/orr-stance.h"
#include "trace/orr-run-changes.h"

#include <glib/gi18n-lib.h>

/* What a model last reported as its state, or else its latest output. */
static char *
describe_activity (const OrrFrame *self, const OrrActor *actor)
{
  const OrrTrace *trace = self->stage->in.trace;
  g_autoptr (GString) text = NULL;
  guint32 latest = ORR_NONE;

  for (guint i = 0; i < actor->channels->len; i++)
    {
      guint32 index = g_array_index (actor->channels, guint32, i);
      OrrEventKind kind = orr_trace_get_channel (trace, index)->kind;
      OrrRow after = self->values->tracks[index].after;

      if (after == 0 || kind == ORR_EVENT_INPUT)
        continue;
      if (latest == ORR_NONE || kind == ORR_EVENT_STATE || after > self->values->tracks[latest].after)
        latest = index;
      if (kind == ORR_EVENT_STATE)
        break;
    }
  if (latest == ORR_NONE)
    return NULL;
  text = g_string_new (NULL);
  if (orr_trace_get_channel (trace, latest)->kind == ORR_EVENT_OUTPUT)
    g_string_printf (text, "%s: ", orr_trace_get_channel (trace, latest)->port);
  orr_value_append (text, orr_trace_decode (trace, orr_values_get (self->values, latest, 0)),
                    ORR_VALUE_EXACT);
  return orr_text_dup_excerpt (orr_span (text->str), 200);
}

/* A platform is only tinted, so that what stands on it still stands out, in either theme. */
static OrrColor
choose_color (const OrrStage *stage, const OrrActor *actor, const OrrLook *look, OrrColor bound)
{
  OrrColor own = orr_stage_get_color (stage, actor, look);
  OrrColor color = bound ? bound : own;

  if (actor->is_platform)
    color = orr_color_mix (stage->in.theme->platforms[actor->depth % 2], color, 0.2);
  return (color & ~0xffu) | (own & 0xff);
}

/* A rod of light along its longest side, between two lamps. */
static void
add_beam (OrrFrame *self, guint32 index, const OrrStance *stance, OrrColor light)
{
  OrrVec size = orr_box_get_size (stance->body), middle = orr_box_get_center (stance->body);
  double length = MAX (size.x, MAX (size.y, size.z));
  double width = MIN (MIN (size.x, length / 12), MIN (size.y, size.z));
  OrrVec along = size.x == length   ? (OrrVec){ 1, 0, 0 }
                 : size.y == length ? (OrrVec){ 0, 1, 0 }
                                    : (OrrVec){ 0, 0, 1 };
  OrrVec ends[] = { orr_vec_madd (middle, along, (width - length) / 2),
                    orr_vec_madd (middle, along, (length - width) / 2) };
  OrrInstance rod = orr_instance_make_rod (orr_pose_apply (stance->pose, ends[0]),
                                           orr_pose_apply (stance->pose, ends[1]), width / 2, light);

  rod.actor = index;
  orr_frame_add (self, ORR_MESH_CYLINDER, rod);
  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    orr_frame_add (self, ORR_MESH_BOX,
                   orr_instance_make (stance->pose, orr_box_pad ((OrrBox){ ends[i], ends[i] }, width / 2),
                                      self->stage->in.theme->dim_ink, index));
}

/* A shadow is a patch as large as the box. Polygons, which are matt, lie at any angle within theirs. */
static gboolean
casts_shadow (const OrrStage *stage, const OrrLook *look)
{
  return !look->is_scenery &&
         (look->mesh == ORR_NONE ||
          !(((const OrrMesh *) stage->meshes->pdata[look->mesh])->flags & ORR_MESH_IS_MATT));
}

static void
add_solid (OrrFrame *self, guint32 index, const OrrLook *look, const OrrStance *stance)
{
  const OrrStage *stage = self->stage;
  const OrrColliderRules *rules = orr_stage_get_collider_rules (stage, index);
  OrrColor color = choose_color (stage, orr_stage_get_actor (stage, index), look, stance->color);
  gboolean has_color = look->color || look->is_painted || stance->color;
  OrrColor light = has_color ? color : stage->in.theme->sensor;
  OrrInstance instance, shadow;

  if (rules && rules->kind == ORR_COLLIDER_BEAM)
    {
      add_beam (self, index, stance, orr_color_with_alpha (light, 0.3));
      return;
    }
  if (rules && rules->kind == ORR_COLLIDER_SENSOR && !has_color)
    color = orr_color_with_alpha (light, look->opacity < 1 ? look->opacity : 0.12);
  instance = orr_instance_make (stance->pose, stance->body, color, index);

  for (guint axis = 0; axis < 3; axis++)
    instance.size[axis] *= look->mirrored >> axis & 1 ? -1 : 1;
  if (casts_shadow (stage, look) && (color & 0xff) == 0xff &&
      orr_frame_make_model_shadow (self, index, &shadow))
    orr_frame_add (self, ORR_MESH_SHADOW, shadow);
  orr_frame_add (self, look->mesh != ORR_NONE ? look->mesh : ORR_MESH_BOX, instance);
}

/* What the user wrote for it: the label of its state, or else its own. NULL if there is none. */
static char *
dup_caption (const OrrFrame *self, const OrrActor *actor, const OrrLook *look)
{
  gboolean is_of_state =
      look->node && look->node->type == &orr_state_type && *orr_node_get (look->node, "label")->text;
  const char *written = is_of_state ? look->label : orr_node_get (actor->source, "label")->text;
  char *filled =
      orr_machine_dup_label (actor->machine, self->playhead, 0,
                             is_of_state ? (guint32) (look - orr_actor_get_look (actor, 0)) : ORR_NONE);

  return filled ? filled : *written ? g_strdup (written) : NULL;
}

/* For a model that has no label written for it. NULL if there is nothing to say. */
static char *
make_up_caption (const OrrFrame *self, const OrrActor *actor, const OrrLook *look)
{
  if (actor->cells)
    return NULL;
  if (*look->label)
    return g_strdup (look->label);
  if (actor->is_spare && orr_component_is_definition (actor->node))
    return g_strdup (_("definition"));
  return actor->is_platform || look->is_scenery || look->is_bare ? NULL : describe_activity (self, actor);
}

static gboolean
is_shape_of_link (const OrrNode *node)
{
  return node->parent->type == &orr_model_type &&
         orr_node_get (node->parent, "shape")->integer == ORR_SHAPE_NONE &&
         orr_posing_find_arm (node->parent);
}

/* A run may make a great many models, all alike, and the plain shapes within an instance or a robot's link
 * are its details. */
static gboolean
is_worth_naming (const OrrStage *stage, guint32 index, const OrrLook *look)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  gboolean is_detail = actor->is_inner && actor->source == actor->node && !actor->is_platform && !*look->name;

  /* A component on a link is its tool. */
  if (actor->is_inner &&
      (!orr_actor_is_component (actor) || orr_stage_get_actor (stage, actor->parent)->joints) &&
      orr_stage_find_component (stage, index) != ORR_NONE)
    return FALSE;
  return !actor->is_made && !is_detail && (stage->show_names || actor->is_spare) &&
         (*look->name || !is_shape_of_link (actor->node));
}

static void
add_label (OrrFrame *self, guint32 index, const OrrLook *look, const OrrStance *stance, gboolean is_preview)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  g_autofree char *caption = actor->cells ? NULL : dup_caption (self, actor, look);
  g_autofree char *preview = NULL;
  g_autofree char *name = NULL;
  OrrLabel label;

  if (!caption && !is_preview && !is_worth_naming (self->stage, index, look))
    return;
  caption = caption ? caption : make_up_caption (self, actor, look);
  if (!caption && !actor->cells && (look->is_scenery || look->is_bare) && !orr_actor_is_component (actor))
    return;
  if (is_preview)
    preview = g_strdup_printf (_("%s (preview)"), caption ? caption : "");
  if (self->stage->roster)
    name = orr_frame_dup_name (self, index);
  label = orr_label_make (actor->is_platform ? ORR_LABEL_PLATFORM : ORR_LABEL_MODEL,
                          name ? name : orr_node_get (actor->node, "name")->text, stance->pose, stance->body,
                          index);
  label.detail = preview ? preview : caption;
  orr_frame_add_label (self, label);
}

static void
add_body (OrrFrame *self, guint32 index, const OrrStance *stance)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  const OrrLook *tried = self->preview && !actor->cells ? orr_actor_find_look (actor, self->preview) : NULL;
  const OrrLook *look = tried ? tried : orr_actor_get_look (actor, orr_frame_get_state (self, index));

  if (actor->cells)
    orr_frame_add_cells (self, index);
  else if (look->hidden)
    return;
  else if (!look->is_bare)
    add_solid (self, index, look, stance);
  if (self->stage->show_labels)
    add_label (self, index, look, stance, tried != NULL);
}

static OrrTenure
find_tenure (const OrrFrame *self, const OrrActor *actor)
{
  gboolean acts = actor->machine || actor->channels->len > 0;

  if (actor->is_carried || actor->cells || orr_actor_is_animated (actor) ||
      (actor->machine && actor->machine->bindings->len > 0 &&
       orr_trace_has_changes (self->stage->in.trace)) ||
      !orr_actor_binds_steadily (actor) || (acts && self->easel->labels->len > 0))
    return ORR_LASTS_FOR_VERSION;
  return actor->looks->len > 1 || (actor->machine && actor->machine->states->len > 0) ||
                 orr_actor_may_send (actor, self->stage)
             ? ORR_LASTS_FOR_STATE
             : ORR_LASTS_FOR_EVER;
}

OrrTenure
orr_frame_add_model (OrrFrame *self, guint32 index)
{
  const OrrActor *actor = orr_stage_get_actor (self->stage, index);
  OrrStance stance;

  if (actor->hidden)
    return ORR_LASTS_FOR_EVER;
  stance = orr_frame_get_stance (self, index);
  if (stance.hidden)
    return ORR_LASTS_FOR_VERSION;
  add_body (self, index, &stance);
  if (orr_actor_is_animated (actor))
    orr_frame_add_animations (self, index);
  if (orr_actor_may_send (actor, self->stage))
    orr_frame_add_sendings (self, index);
  return find_tenure (self, actor);
}
